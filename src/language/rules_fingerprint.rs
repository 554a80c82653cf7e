//! The part of a [`Fingerprint`] that stands for the rules on a packing's pieces.
//!
//! Checkpoints and shard results hold this hash, so every word and space below is a file format. It looks like Rust,
//! but must not follow when a type or a field is renamed.

use itertools::Itertools;

use super::Fingerprint;
use crate::geometry::Cell;
use crate::model::logic::{Graph, Logic, Pattern, Run, Term, TermForm};

pub(super) fn fingerprint(logic: &Logic) -> String {
    let (terms, mut fingerprint) = (&logic.terms, Fingerprint::default());
    fingerprint.add_numbers(logic.roots().map(|root| root.index() as u32));
    for term in terms.reached_from(logic.roots()) {
        let form = terms.form(term);
        fingerprint.add(format_args!("{} {}", term.index(), spell_form(form)));
        if let TermForm::Size { among: Some(among), .. } = *form {
            fingerprint.add_numbers(terms.node_set(among).iter().copied());
        }
        if let TermForm::Congruent { layout, .. } = *form {
            fingerprint.add(terms.layout(layout).cells.iter().map(cell).format(", "));
        }
    }
    for graph in terms.iter().filter_map(|(_, form)| form.graph()).unique() {
        fingerprint.add(spell_graph(terms.graph(graph)));
    }
    fingerprint.finish()
}

fn spell_form(form: &TermForm) -> String {
    match form {
        TermForm::Constant(value) => format!("Constant({value})"),
        TermForm::Flag(variable) => format!("Flag(Variable({}))", variable.index()),
        TermForm::Not(inner) => format!("Not({})", term(inner)),
        TermForm::And(parts) => format!("And({})", list(parts)),
        TermForm::Or(parts) => format!("Or({})", list(parts)),
        TermForm::Is(number, value) => format!("Is({}, {value})", term(number)),
        TermForm::AtMost(number, bound) => format!("AtMost({}, {bound})", term(number)),
        TermForm::Equal(a, b) => format!("Equal({}, {})", term(a), term(b)),
        TermForm::Differ(a, b) => format!("Differ({}, {})", term(a), term(b)),
        TermForm::Sight(line) => format!("Sight({})", list(line)),
        TermForm::Distinct(parts) => format!("Distinct({})", list(parts)),
        TermForm::Runs { line, pattern } => format!("Runs {{ line: {}, {} }}", list(line), spell_pattern(pattern)),
        TermForm::Connected(graph) => format!("Connected(GraphId({}))", graph.0),
        TermForm::Loop(graph) => format!("Loop(GraphId({}))", graph.0),
        TermForm::Acyclic(graph) => format!("Acyclic(GraphId({}))", graph.0),
        TermForm::Joined { graph, ends: [a, b] } => {
            format!("Joined {{ graph: GraphId({}), ends: [{a}, {b}] }}", graph.0)
        }
        TermForm::Division(graph) => format!("Division(GraphId({}))", graph.0),
        TermForm::Congruent { graph, ends: [a, b], .. } => {
            format!("Congruent {{ graph: GraphId({}), ends: [{a}, {b}] }}", graph.0)
        }
        TermForm::Covered(at) => format!("Covered({})", cell(at)),
        TermForm::Together([a, b]) => format!("Together([{}, {}])", cell(a), cell(b)),
        TermForm::Number(variable) => format!("Number(Variable({}))", variable.index()),
        TermForm::Sum { parts, constant } => {
            let parts = parts.iter().map(|(weight, part)| format!("({weight}, {})", term(part))).join(", ");
            format!("Sum {{ parts: [{parts}], constant: {constant} }}")
        }
        TermForm::If { condition, then, otherwise } => {
            format!("If {{ condition: {}, then: {}, otherwise: {} }}", term(condition), term(then), term(otherwise))
        }
        TermForm::Product(a, b) => format!("Product({}, {})", term(a), term(b)),
        TermForm::Quotient(a, b) => format!("Quotient({}, {})", term(a), term(b)),
        TermForm::Remainder(a, b) => format!("Remainder({}, {})", term(a), term(b)),
        TermForm::Min(parts) => format!("Min({})", list(parts)),
        TermForm::Max(parts) => format!("Max({})", list(parts)),
        TermForm::Abs(inner) => format!("Abs({})", term(inner)),
        TermForm::Size { graph, node, among } => {
            let among = among.map_or("None".to_owned(), |set| format!("Some(NodeSetId({}))", set.0));
            format!("Size {{ graph: GraphId({}), node: {node}, among: {among} }}", graph.0)
        }
        TermForm::PieceAt(at) => format!("PieceAt({})", cell(at)),
        TermForm::Copies(piece) => format!("Copies({piece})"),
    }
}

fn spell_pattern(pattern: &Pattern) -> String {
    if let Some(lengths) = pattern.plain_lengths() {
        return format!("lengths: [{}]", lengths.iter().join(", "));
    }
    let Pattern { runs, blank, is_ring, in_any_order } = pattern;
    let run = |run: &Run| format!("{} of {}", run.length.unwrap_or(0), run.colour);
    format!("runs: [{}], blank: {blank}, ring: {is_ring}, any_order: {in_any_order}", runs.iter().map(run).join(", "))
}

fn spell_graph(graph: &Graph) -> String {
    let joins = graph.joins.iter().map(|join| {
        let [a, b] = join.ends;
        format!("Join {{ ends: [{a}, {b}], when: {} }}", term(&join.when))
    });
    format!(
        "Graph {{ nodes: {}, joins: [{}], values: {} }}",
        list(&graph.nodes),
        joins.format(", "),
        list(&graph.values)
    )
}

fn term(term: &Term) -> String {
    format!("Term({})", term.index())
}

fn list(terms: &[Term]) -> String {
    format!("[{}]", terms.iter().map(term).format(", "))
}

fn cell(cell: &Cell) -> String {
    format!("Cell {{ row: {}, column: {}, layer: {} }}", cell.row, cell.column, cell.layer)
}
