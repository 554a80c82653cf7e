//! What rules about loops and groups make of some facts.
//!
//! The solver's reason for a fact has just the entries that matter, so those tell which argument it is.

use itertools::Itertools;

use super::Teller;
use super::claims::Form;
use super::rules::Argument;
use crate::base::message::Joint;
use crate::model::logic::{Graph, Method, Term, TermForm};
use crate::solvers::cdcl::Lit;
use crate::{Cell, Message, message};

impl Teller<'_> {
    pub(super) fn by_loop(&self, argument: &Argument<'_>) -> Option<(Method, Message)> {
        let (instance, _) = argument.only_rule()?;
        let (logic, facts) = (&self.board.logic, argument.facts());
        let is_line = |&lit: &Lit| matches!(self.form(lit), Form::Fence | Form::Link);
        if !matches!(logic.terms.form(logic.instances[instance].condition), TermForm::Loop(_))
            || !facts.iter().all(is_line)
        {
            return None;
        }
        let is_drawn = |lit: &&Lit| self.board.fact(**lit).is_some_and(|fact| fact.value == Some(1));
        let (drawn, to_draw) =
            (argument.premises.iter().filter(is_drawn).count(), argument.claims.iter().filter(is_drawn).count());
        let is_broken = argument.claims.is_empty();
        let (method, reason) = match (self.meeting_point(&facts), drawn) {
            (Some(point), 0) if to_draw == 0 && !is_broken => (Method::DeadEnd, message!("reason-dead-end", point)),
            (Some(point), 1) if is_broken => (Method::DeadEnd, message!("break-dead-end", point)),
            (Some(point), 1) if to_draw == 1 => (Method::OnlyWayOut, message!("reason-way-on", point)),
            (Some(point), 2) if to_draw == 0 && !is_broken => (Method::NoBranching, message!("reason-passes", point)),
            (Some(point), 3..) if is_broken => (Method::NoBranching, message!("break-branch", point)),
            (None, 3..) if drawn == argument.premises.len() && is_broken => {
                (Method::EarlyLoop, message!("break-early-loop"))
            }
            (None, 2..) if drawn == argument.premises.len() && to_draw == 0 => {
                return Some((
                    Method::EarlyLoop,
                    message!("say-early-loop", claims = self.claims(argument.claims, None)),
                ));
            }
            _ => return None,
        };
        Some((method, self.so(reason, argument)))
    }

    /// The cell or the vertex at which two or more lines all end, with its preposition.
    fn meeting_point(&self, lines: &[Lit]) -> Option<Message> {
        let cells = |&line: &Lit| &self.board.slot_of(line).cells;
        if self.form(*lines.get(1)?) == Form::Link {
            let shared = cells(&lines[0]).iter().find(|cell| lines.iter().all(|line| cells(line).contains(cell)))?;
            return Some(self.grid.point_name([*shared; 2]));
        }
        // Sides meet just when their cells lie in one block of two by two.
        let span = |along: fn(&Cell) -> i32| lines.iter().flat_map(cells).map(along).minmax().into_option();
        let ((top, bottom), (left, right)) = (span(|cell| cell.row)?, span(|cell| cell.column)?);
        let is_vertex = bottom - top == 1 && right - left == 1 && self.grid.lattice().has_four_sides();
        is_vertex.then(|| self.grid.point_name([Cell::new(top, left), Cell::new(bottom, right)]))
    }

    /// For groups of cells that must be one, must have a size, or must have so many clues.
    pub(super) fn by_groups(&self, argument: &Argument<'_>) -> Option<(Method, Message)> {
        let (instance, _) = argument.only_rule().filter(|&(instance, _)| self.board.scopes[instance].is_global)?;
        let terms = &self.board.logic.terms;
        let (form, size) = self.group_term(self.board.logic.instances[instance].condition)?;
        let graph = terms.graph(form.graph()?);
        let grows = |lit: &Lit| self.nodes_and_joins(graph).contains(lit);
        let (is_broken, are_added) = (argument.claims.is_empty(), argument.claims.iter().all(grows));
        if !graph.values.is_empty() || !are_added && argument.claims.iter().any(grows) {
            return None;
        }
        let rule = self.rules_named(&argument.quotes);
        let (method, reason) = match (form, size) {
            (TermForm::Connected(_), _) => {
                let members = self.cells_of(&argument.premises.iter().copied().filter(grows).collect_vec());
                let reason = match members[..] {
                    [a, b] if is_broken => message!("break-cut-off", rule, a, b),
                    [a, b] if are_added => message!("reason-one-way", rule, a, b),
                    [other] if !are_added && self.form(argument.claims[0]) == Form::Shading => {
                        message!("reason-cut-off", rule, other, places = self.places(argument.claims, None, Joint::And))
                    }
                    _ if are_added && !is_broken => return Some((Method::OnlyWayOut, self.by_quoting(argument))),
                    _ => return None,
                };
                (if are_added { Method::OnlyWayOut } else { Method::OutOfReach }, reason)
            }
            (TermForm::Size { among: None, .. }, Some(size)) => {
                let spot = self.spot(instance);
                match (is_broken, are_added) {
                    (true, _) if argument.premises.iter().all(grows) => {
                        (Method::Counting, message!("break-too-large", spot, size))
                    }
                    (true, _) => (Method::Counting, message!("break-too-small", spot, size)),
                    (_, true) => (Method::OnlyWayOut, message!("reason-room-to-grow", spot, size)),
                    (_, false) => (Method::Counting, message!("reason-no-larger", spot, size)),
                }
            }
            (&TermForm::Size { among: Some(among), node, .. }, Some(1)) => {
                let own = self.board.lit_of(graph.nodes[node as usize])?;
                let counted =
                    terms.node_set(among).iter().filter_map(|&node| self.board.lit_of(graph.nodes[node as usize]));
                let met = self.cells_of(&counted.filter(|lit| argument.premises.contains(lit)).collect_vec());
                let clue = |&cell: &Cell| Some(message!("spot-clue", label = self.clue_at(cell)?, cell));
                let clues = met.iter().map(clue).collect::<Option<Vec<_>>>()?;
                let cell = *self.cells_of(&[own]).first()?;
                match &clues[..] {
                    [a, b] if is_broken => (Method::KeptApart, message!("break-joined", rule, a, b)),
                    [a, b] if !are_added => (Method::KeptApart, message!("reason-apart", rule, a, b)),
                    [] if is_broken => (Method::OutOfReach, message!("break-no-clue", rule, cell)),
                    [] if are_added => (Method::OnlyWayOut, message!("reason-way-to-clue", rule, cell)),
                    [] if argument.claims == [!own] => (Method::OutOfReach, message!("reason-no-clue", rule, cell)),
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some((method, self.so(reason, argument)))
    }

    /// The one demand on groups in a condition, with the number that it must equal if it is a size. The condition may
    /// excuse a cell that is in no group.
    fn group_term(&self, condition: Term) -> Option<(&TermForm, Option<i64>)> {
        let terms = &self.board.logic.terms;
        match terms.form(condition) {
            form @ TermForm::Connected(_) => Some((form, None)),
            &TermForm::Is(size, number) => Some((terms.form(size), Some(number))),
            TermForm::Or(ways) => {
                let (form, number) =
                    self.group_term(*ways.iter().filter(|&&way| self.board.lit_of(way).is_none()).exactly_one().ok()?)?;
                let &TermForm::Size { graph, node, .. } = form else { return None };
                let is_off = !self.board.lit_of(terms.graph(graph).nodes[node as usize])?;
                ways.iter().filter_map(|&way| self.board.lit_of(way)).all(|lit| lit == is_off).then_some((form, number))
            }
            _ => None,
        }
    }

    /// The literals that make groups larger.
    fn nodes_and_joins(&self, graph: &Graph) -> impl Iterator<Item = Lit> {
        graph.terms().filter_map(|term| self.board.lit_of(term))
    }
}
