//! What a puzzle's unknowns and rules come to, and their likely mistakes.

use itertools::Itertools;

use super::check::{Findings, lattice_in_words};
use super::logic::check_implied;
use super::tuning::IMPLIED_CHECK_WORK;
use crate::base::message::Joint;
use crate::language::{ConstraintPuzzle, ParsedFile, shipped};
use crate::model::logic::{Goal, Logic, Place, Places, Rule, Sort, Term, TermForm, Unknown};
use crate::syntax::Aid;
use crate::{Error, Message, ToMessage, message};

const MOST_LINES_OF_ONE_SORT: usize = 100;
const MOST_VALUES_LISTED: usize = 6;

impl Findings {
    pub fn of_logic(file: &ParsedFile, puzzle: &ConstraintPuzzle) -> Result<Self, Error> {
        let mut findings = match &puzzle.packing {
            // Rules may break a symmetry of the packing, and tell equal pieces apart.
            Some(packing) => Self::of_pieces(file, &packing.compile()?),
            None => Self::of_file(file),
        };
        let (grid, logic) = (&puzzle.grid, &puzzle.logic);
        if puzzle.packing.is_none() && grid.cells().next().is_some() {
            let size = grid.size()[..if grid.layers() > 1 { 3 } else { 2 }].iter().join(" x ");

            findings.description.push(message!(
                "about-grid",
                lattice = lattice_in_words(grid),
                size,
                cells = grid.cells().count()
            ));
        }
        findings.describe_logic(logic);
        findings.check_implied(puzzle)?;
        findings.warn_of_unread_unknowns(puzzle);
        for rule in logic.rules.iter().filter(|rule| rule.instance_count == 0 && !is_spare(rule)) {
            findings.warn(&rule.span, message!("rule-without-instance", rule = rule.words));
        }
        if let Some(instance) = logic.instances.iter().find(|instance| instance.condition == Term::FALSE) {
            findings.warn_unsolvable(puzzle.violation(instance).words());
        }
        Ok(findings)
    }

    fn describe_logic(&mut self, logic: &Logic) {
        if !logic.unknowns.is_empty() {
            self.description.push(message!("about-unknowns", count = logic.variable_count()));
            self.list(logic.unknowns.iter().map(unknown_in_words));
        }
        let instances = logic.rules.iter().map(|rule| rule.instance_count).sum::<usize>();
        let rules: Vec<&Rule> = logic.rules.iter().filter(|rule| !is_spare(rule)).collect();
        self.description.push(message!("about-rules", rules = rules.len(), instances));
        self.list(
            rules.iter().map(|rule| {
                message!("about-rule", line = rule.line, instances = rule.instance_count, rule = rule.words)
            }),
        );
        if let Some(objective) = &logic.objective {
            let goal = if objective.goal == Goal::Maximize { message!("maximize") } else { message!("minimize") };
            let bounds = logic.terms.bounds(objective.value);
            self.description.push(message!("about-objective", goal, low = bounds.low, high = bounds.high));
        }
        self.logic_size = Some((logic.variable_count(), logic.rules.clone()));
    }

    fn check_implied(&mut self, puzzle: &ConstraintPuzzle) -> Result<(), Error> {
        let statements = puzzle
            .aids
            .iter()
            .flat_map(|aids| [Aid::Implied, Aid::Pattern].map(|aid| aids.written_by_user(aid)))
            .concat();
        for &statement in &statements {
            let (Rule { line, words, .. }, is_proved) =
                check_implied(puzzle, statement, IMPLIED_CHECK_WORK / statements.len() as u64)?;
            self.description.push(match is_proved {
                true => message!("implied-is-proved", line, rule = words),
                false => message!("implied-is-open", line, rule = words),
            });
        }
        Ok(())
    }

    fn list(&mut self, lines: impl ExactSizeIterator<Item = Message>) {
        let more = lines.len().saturating_sub(MOST_LINES_OF_ONE_SORT);
        let lines = lines.take(MOST_LINES_OF_ONE_SORT).chain((more > 0).then(|| message!("and-more", more)));
        self.description.extend(lines.map(|line| message!("indented", line)));
    }

    /// Each such variable multiplies the number of solutions. A helper that is only partly read does no harm.
    fn warn_of_unread_unknowns(&mut self, puzzle: &ConstraintPuzzle) {
        let logic = &puzzle.logic;
        let mut is_read = vec![false; logic.variable_count()];
        for term in logic.terms.reached_from(logic.roots()) {
            if let TermForm::Flag(variable) | TermForm::Number(variable) = logic.terms.form(term) {
                is_read[variable.index()] = true;
            }
        }
        let is_for_aids =
            |it: &Unknown| it.is_helper && puzzle.aids.as_ref().is_some_and(|aids| aids.read(it.span.text()));
        for unknown in logic.unknowns.iter().filter(|unknown| unknown.domain.len() > 1 && !is_for_aids(unknown)) {
            let unread = unknown.entries().filter(|(_, variable)| !is_read[variable.index()]).collect_vec();
            let message = message!("unread-unknown", name = unknown.name);
            if unread.len() == unknown.places.len() && !unread.is_empty() {
                self.warn(&unknown.span, message);
            } else if !unread.is_empty() && !unknown.is_helper {
                let places = unread.iter().map(|(place, _): &(Place, _)| place.cells().join("-"));
                self.warn(
                    &unknown.span,
                    message!(
                        "unread-unknown-at",
                        message,
                        places = Message::some_of(places, MOST_VALUES_LISTED, Joint::And)
                    ),
                );
            }
        }
    }
}

/// `digit on 81 cells: 1..9`.
fn unknown_in_words(unknown: &Unknown) -> Message {
    let name = match unknown.is_helper {
        true => message!("helper-unknown", name = unknown.name),
        false => unknown.name.to_message(),
    };
    let subject = match &unknown.places {
        Places::Single => name,
        Places::Cells(cells) => message!("on-cells", name, count = cells.len()),
        Places::Links(links) => message!("on-links", name, count = links.len()),
        Places::Edges(edges) => message!("on-edges", name, count = edges.len()),
        Places::Arcs(arcs) => message!("on-arcs", name, count = arcs.len()),
        Places::Points(points) => message!("on-points", name, count = points.len()),
    };
    let (domain, bounds) = (&unknown.domain, unknown.domain.bounds());
    let values = match unknown.sort {
        Sort::Truth => message!("true-or-false"),
        Sort::Number if bounds.high.abs_diff(bounds.low) < domain.len() as u64 => {
            format!("{}..{}", bounds.low, bounds.high).into()
        }
        _ => Message::some_of(
            domain.values().map(|value| unknown.label(value).to_string()),
            MOST_VALUES_LISTED,
            Joint::Or,
        ),
    };
    message!("about-unknown", subject, values)
}

/// A shipped genre has a rule for every sort of clue, and a puzzle need not have them all.
fn is_spare(rule: &Rule) -> bool {
    rule.instance_count == 0 && shipped::has_statement(&rule.span)
}
