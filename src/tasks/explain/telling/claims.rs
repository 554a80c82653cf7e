//! Facts as clauses. A value goes by what the board draws for it, so no unknown is named unless two look alike.

use std::sync::Arc;

use itertools::Itertools;

use super::Teller;
use crate::base::message::Joint;
use crate::base::sorting::OrderedByKey;
use crate::model::logic::{Label, Logic, Place, Places, Show, Sort, Unknown};
use crate::solvers::cdcl::Lit;
use crate::tasks::explain::board::{Slot, Subject};
use crate::tasks::explain::wording::MOST_LISTED;
use crate::{Cell, Message, ToMessage, message};

/// How the values of a slot appear on the board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    Shading,
    /// A cell has this or nothing.
    Symbol(Arc<str>),
    /// A line on the side of a cell.
    Fence,
    /// A link that is drawn as a border where it is false.
    Border,
    /// A line between the centres of cells.
    Link,
    /// So many of those.
    Links,
    /// A number or a label in a cell.
    Writing,
    /// Only its name tells it from another.
    Named(Arc<str>),
    Covered,
    InOnePiece,
    /// The placement of this slot.
    Piece(usize),
}

impl Form {
    pub fn of(logic: &Logic, unknown: &Unknown) -> Self {
        let is_own =
            |show: &&Show| show.restyled_unknown().is_some_and(|index| logic.unknowns[index].first == unknown.first);
        match (&unknown.sort, &unknown.places, logic.shows.iter().find(is_own)) {
            (Sort::Truth, Places::Cells(_), Some(Show::Marks { mark, .. })) => Self::Symbol(mark.clone()),
            (Sort::Truth, Places::Cells(_), _) => Self::Shading,
            (Sort::Truth, Places::Links(_), Some(Show::Values { places: Places::Edges(_), .. })) => Self::Border,
            (Sort::Truth, Places::Edges(_), _) => Self::Fence,
            (Sort::Truth, Places::Links(_) | Places::Arcs(_), _) => Self::Link,
            (Sort::Number, Places::Links(_), _) => Self::Links,
            (Sort::Number | Sort::Text(_), Places::Cells(_), _) => Self::Writing,
            _ => Self::Named(unknown.name.clone()),
        }
    }
}

impl Teller<'_> {
    pub(super) fn form(&self, lit: Lit) -> Form {
        let (slot, logic) = (self.board.slot_of(lit), &self.board.logic);
        match &slot.subject {
            &Subject::Variable(variable) => {
                let unknown = logic.unknown_of(variable);
                let (form, found) = (Form::of(logic, unknown), logic.unknowns.iter().filter(|other| !other.is_helper));
                let has_twin = found.filter(|other| Form::of(logic, other) == form).count() > 1;
                if has_twin { Form::Named(unknown.name.clone()) } else { form }
            }
            Subject::Mark(_) => match &self.puzzle.packing.as_ref().map_or(&[][..], |packing| &packing.pieces) {
                [only] => Form::Symbol(self.puzzle.shown_name(only.name()).into()),
                _ => Form::Writing,
            },
            Subject::Covered if slot.cells.len() == 1 => Form::Covered,
            Subject::Covered => Form::InOnePiece,
            Subject::Placement(_) => Form::Piece(self.board.fact(lit).map_or(0, |fact| fact.slot)),
        }
    }

    /// The value that a fact is about, as the board writes it.
    pub(super) fn label(&self, lit: Lit) -> Message {
        let Some(value) = self.board.fact(lit).and_then(|fact| fact.value) else { return message!("value-other") };
        let label = match (&self.board.slot_of(lit).subject, &self.puzzle.packing) {
            (&Subject::Variable(variable), _) => match self.board.logic.unknown_of(variable) {
                Unknown { sort: Sort::Truth, .. } => return message!("value-truth", holds = value != 0),
                unknown => unknown.label(value),
            },
            (Subject::Mark(_), Some(packing)) if value > 0 => {
                Label::read(self.puzzle.shown_name(packing.pieces[value as usize - 1].name()))
            }
            _ => return message!("value-empty"),
        };
        match label {
            Label::Number(number) => number.to_message(),
            Label::Text(text) if &*text == "." => message!("value-empty"),
            Label::Text(text) => text.to_message(),
        }
    }

    pub(super) fn labels(&self, lits: &[Lit], joint: Joint) -> Message {
        let in_order =
            lits.iter().ordered_by_key(|&&lit| self.board.fact(lit).map(|fact| (fact.value.is_none(), fact.value)));
        Message::some_of(in_order.map(|&lit| self.label(lit)).unique(), MOST_LISTED, joint)
    }

    /// So many of what a literal says is there: "2 lines".
    pub(super) fn things(&self, lit: Lit, count: usize) -> Option<Message> {
        let is_true = self.board.fact(lit)?.value == Some(1);
        Some(match self.form(lit) {
            Form::Shading if is_true => message!("things-shaded", count),
            Form::Symbol(symbol) if is_true => message!("things-symbol", count, symbol),
            Form::Fence | Form::Link if is_true => message!("things-lines", count),
            Form::Writing => message!("things-value", count, value = self.label(lit)),
            _ => return None,
        })
    }

    /// A place with the candidates that it has left: "r5c2 (3, 7)".
    pub(super) fn with_candidates(&self, slot: usize) -> Message {
        let left = self.left_in(slot);
        message!(
            "with-candidates",
            place = self.places(&left[..1], None, Joint::And),
            values = self.labels(&left, Joint::Comma)
        )
    }

    /// The places of some facts of one form. Sides are named from the `anchor` if they can be.
    pub(super) fn places(&self, lits: &[Lit], anchor: Option<Cell>, joint: Joint) -> Message {
        let slots = lits.iter().filter_map(|&lit| self.board.fact(lit)).map(|fact| fact.slot).sorted_unstable().dedup();
        let places = slots.map(|slot| self.place(&self.board.slots[slot])).collect_vec();
        let ends = |place: &Place| if let Place::Line(ends) = *place { Some(ends) } else { None };
        let name = |place: &Place| match *place {
            Place::Cell(cell) => cell.to_message(),
            Place::Line([a, b]) => a.link_name(b, false),
            Place::Arc([from, to]) => from.link_name(to, true),
            Place::Point(point) => self.grid.point_name(point),
            Place::Nowhere => "".into(),
        };
        let names = match (self.form(lits[0]), places[0]) {
            (Form::Fence | Form::Border, _) => self.sides(places.iter().filter_map(ends).collect(), anchor, joint),
            (Form::Named(name), Place::Nowhere) => vec![name.to_message()],
            (Form::Named(unknown), _) => {
                let at = |place: &Place| match place {
                    Place::Point(_) => name(place),
                    _ => message!("places-at", cells = name(place)),
                };
                places.iter().map(|place| message!("named-at", unknown, place = at(place))).collect()
            }
            (_, Place::Cell(_)) if joint == Joint::And => {
                stretches(&places.iter().flat_map(|place| place.cells()).collect_vec())
            }
            _ => places.iter().map(name).collect(),
        };
        Message::some_of(names, MOST_LISTED, joint)
    }

    pub(super) fn place(&self, slot: &Slot) -> Place {
        match (&slot.subject, &slot.cells[..]) {
            (&Subject::Variable(variable), _) => self.board.logic.place_of(variable),
            (Subject::Covered, &[a, b]) => Place::Line([a, b]),
            (_, cells) => Place::Cell(cells[0]),
        }
    }

    /// Some edges as the sides of few cells: "above and left of r2c3".
    fn sides(&self, mut edges: Vec<[Cell; 2]>, anchor: Option<Cell>, joint: Joint) -> Vec<Message> {
        if !self.grid.lattice().has_four_sides() || self.grid.layers() > 1 {
            return edges.into_iter().map(|edge| self.grid.edge_name(edge)).collect();
        }
        let mut names = Vec::new();
        let share = |edges: &[[Cell; 2]], cell: Cell| edges.iter().filter(|edge| edge.contains(&cell)).count();
        while let Some(cell) = (edges.iter().flatten().copied().filter(|&cell| self.grid.contains(cell)))
            .max_by_key(|&cell| (Some(cell) == anchor, share(&edges, cell)))
        {
            let side = |[a, b]: [Cell; 2]| match (a.row == b.row, cell == b) {
                (false, true) => message!("side-top"),
                (true, true) => message!("side-left"),
                (true, false) => message!("side-right"),
                (false, false) => message!("side-bottom"),
            };
            let sides = Message::list(edges.extract_if(.., |edge| edge.contains(&cell)).map(side), joint);
            names.push(message!("sides-of", sides, cell));
        }
        names
    }

    /// That all these facts are so.
    pub(super) fn claims(&self, lits: &[Lit], anchor: Option<Cell>) -> Message {
        let clause = |(values, all): (Vec<Lit>, Vec<Lit>)| self.clause(&values, &all, anchor);
        joined(self.alike(lits).into_iter().map(clause))
    }

    /// The same as the outcome of a step, which says of candidates that they are to be crossed out.
    pub(super) fn conclusion(&self, lits: &[Lit], anchor: Option<Cell>) -> Message {
        if !lits.iter().all(|&lit| self.is_crossing(lit)) {
            return self.claims(lits, anchor);
        }
        let crossed = self.alike(lits).into_iter().map(|(values, all)| {
            message!(
                "values-at",
                values = self.labels(&values, Joint::And),
                places = self.places(&all, None, Joint::And)
            )
        });
        message!("claim-cross-out", crossed = Message::list(crossed, Joint::Semicolon))
    }

    /// Groups facts by what is said of their places. Each group comes with the facts about its first place.
    fn alike(&self, lits: &[Lit]) -> Vec<(Vec<Lit>, Vec<Lit>)> {
        let facts = lits.iter().filter_map(|&lit| Some((self.board.fact(lit)?, lit)));
        let facts = facts.ordered_by_key(|(fact, _)| (!fact.holds, fact.slot, fact.value)).collect_vec();
        let mut groups: indexmap::IndexMap<_, (Vec<Lit>, Vec<Lit>)> = indexmap::IndexMap::new();
        for own in facts.chunk_by(|a, b| (a.0.slot, a.0.holds) == (b.0.slot, b.0.holds)) {
            let lits = own.iter().map(|&(_, lit)| lit).collect_vec();
            let left = self.few_left(&lits).map(|left| self.labels(&left, Joint::Or));
            let values = own.iter().map(|(fact, _)| fact.value).collect_vec();
            let key = (self.form(lits[0]), own[0].0.holds, values, left);
            groups.entry(key).or_insert_with(|| (lits.clone(), Vec::new())).1.extend(&lits);
        }
        // What is drawn comes before what is ruled out.
        let is_absent =
            |(values, _): &(Vec<Lit>, _)| self.board.fact(values[0]).is_some_and(|fact| fact.value == Some(0));
        groups.into_values().ordered_by_key(is_absent).collect()
    }

    /// The candidates that some marks leave to their one slot, if those are fewer than the marks.
    fn few_left(&self, marks: &[Lit]) -> Option<Vec<Lit>> {
        let mut left = self.left_in(self.board.fact(marks[0]).filter(|_| self.is_crossing(marks[0]))?.slot);
        left.retain(|&lit| !marks.contains(&!lit));
        Some(left).filter(|left| (1..marks.len()).contains(&left.len()))
    }

    fn clause(&self, values: &[Lit], all: &[Lit], anchor: Option<Cell>) -> Message {
        let fact = self.board.fact(values[0]).expect("only facts are claimed");
        let (count, is_true) = (all.len() / values.len(), (fact.value == Some(1)) == fact.holds);
        let places = self.places(all, anchor, Joint::And);
        match self.form(values[0]) {
            Form::Shading => message!("claim-shaded", places, count, is_true),
            Form::Symbol(symbol) => message!("claim-symbol", places, count, is_true, symbol),
            Form::Fence => message!("claim-fence", places, count, is_true),
            Form::Border => message!("claim-border", places, count, is_true = !is_true),
            Form::Link => message!("claim-link", places, count, is_true),
            Form::Covered => message!("claim-covered", places, count, is_true),
            Form::InOnePiece => message!("claim-one-piece", places, count, is_true),
            Form::Piece(slot) => {
                let Subject::Placement(placement) = &self.board.slots[slot].subject else { return places };
                message!(
                    "claim-piece",
                    name = placement.piece(),
                    cells = self.grid.cell_names(placement.cells()),
                    is_true
                )
            }
            form => {
                let (sense, values) = match self.few_left(values) {
                    Some(left) => ("only", self.labels(&left, Joint::Or)),
                    None => (if fact.holds { "is" } else { "not" }, self.labels(values, Joint::Or)),
                };
                match form {
                    Form::Links => message!("claim-links", places, count, sense, values),
                    _ => message!("claim-value", places, count, sense, values),
                }
            }
        }
    }
}

/// Clauses that are all true.
pub(super) fn joined(clauses: impl Iterator<Item = Message>) -> Message {
    let mut clauses = clauses.collect_vec();
    match clauses.pop() {
        Some(last) if !clauses.is_empty() => {
            message!("clauses-and", first = Message::list(clauses, Joint::Clauses), last)
        }
        last => last.unwrap_or("".into()),
    }
}

/// Some cells in order. Three or more that follow one another along a line are named by their ends.
pub(super) fn stretches(cells: &[Cell]) -> Vec<Message> {
    let step = if cells.iter().map(|cell| cell.column).all_equal() { Cell::new(1, 0) } else { Cell::new(0, 1) };
    let name = |stretch: &[Cell]| match *stretch {
        [first, _, .., last] => vec![message!("spot-block", first, last)],
        _ => stretch.iter().map(ToMessage::to_message).collect(),
    };
    cells.chunk_by(|&a, &b| b - a == step).flat_map(name).collect()
}
