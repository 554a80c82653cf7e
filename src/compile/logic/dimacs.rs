//! A puzzle's rules as clauses in the DIMACS format.

use std::collections::BTreeSet;
use std::fmt::Write;

use itertools::Itertools;

use super::encoding::{Pieces, start, variable_terms};
use crate::base::text::printable;
use crate::language::{ConstraintPuzzle, Packing};
use crate::model::logic::{Logic, Sort};
use crate::solvers::cdcl::{Dimacs, Lit};
use crate::{Error, SearchOptions};

/// Comments say what the variables of the placements, unknowns and helpers mean. Those fix every other variable.
/// An objective is left out.
pub(crate) fn dimacs(puzzle: &ConstraintPuzzle, title: &str, options: &SearchOptions) -> Result<String, Error> {
    let logic = &puzzle.logic;
    refuse_group_rules(logic)?;
    let compiled = puzzle.packing.as_ref().map(Packing::compile).transpose()?;
    if let Some(checked) = compiled.as_ref().and_then(|it| Some(&it.packing.constraints[it.left_to_check()?])) {
        let message = format!("{checked} is checked on finished solutions, so the puzzle cannot be written as cnf");
        return Err(Error::new(message).with_hint("export the puzzle without this constraint").at(&checked.span));
    }
    let mut encoder = start(logic, compiled.as_ref().map_or(Pieces::None, Pieces::Sought), Dimacs::default())?;
    logic.instances.iter().for_each(|instance| encoder.require(encoder.truth, instance.condition, true));
    encoder.finish(options)?;

    let mut text = format!("c title: {}\n", printable(title));
    let mut shown = BTreeSet::new();
    let mut explain = |lit: Lit, meaning: String, is_helper: bool| {
        let _ = writeln!(text, "c {lit:?} {}", printable(&meaning));
        shown.extend((!is_helper).then(|| lit.var().index() + 1));
    };
    if let Some(compiled) = &compiled {
        encoder
            .placements
            .chosen
            .iter()
            .zip(0..)
            .for_each(|(&lit, option)| explain(lit, compiled.spell(option), false));
    }
    let terms = variable_terms(logic);
    for unknown in logic.unknowns.iter() {
        let mut explain = |lit, meaning| explain(lit, meaning, unknown.is_helper);
        for (place, variable) in unknown.entries() {
            let (term, cells) = (terms[variable.index()], place.cells().join(", "));
            let name = if cells.is_empty() { unknown.name.to_string() } else { format!("{}[{cells}]", unknown.name) };
            if unknown.sort == Sort::Truth {
                explain(encoder.literal(term), name);
            } else if let Some(direct) = encoder.numbers.direct.get(&term) {
                direct.iter().for_each(|&(value, lit)| explain(lit, format!("{name} == {}", unknown.label(value))));
            } else {
                let low = unknown.domain.bounds().low;
                let bits = encoder.numbers.bits[&term].iter().enumerate();
                bits.for_each(|(place, &bit)| explain(bit, format!("bit {place} of {name} - {low}")));
            }
        }
    }
    let mut clauses = encoder.out.to_string();
    if logic.unknowns.iter().any(|unknown| unknown.is_helper) {
        // One solution may have many values of the helpers. This line tells a model counter to count it once.
        let after_header = clauses.find('\n').map_or(0, |end| end + 1);
        clauses.insert_str(after_header, &format!("c p show {}\n", shown.iter().chain([&0]).join(" ")));
    }
    Ok(text + &clauses)
}

fn refuse_group_rules(logic: &Logic) -> Result<(), Error> {
    let mut reads_group = Vec::with_capacity(logic.terms.len());
    for (_, form) in logic.terms.iter() {
        let mut reads = form.graph().is_some();
        form.for_each_operand(|operand| reads |= reads_group[operand.index()]);
        reads_group.push(reads);
    }
    let Some(instance) = logic.instances.iter().find(|instance| reads_group[instance.condition.index()]) else {
        return Ok(());
    };
    Err(Error::new("a rule about groups, such as `connected`, `size` or `loop`, cannot be written as cnf")
        .with_hint("export the puzzle without this rule")
        .at(&logic.rules[instance.rule].span))
}
