//! Rules that no `rule` statement gives: that a solution is a best one, that it agrees with a position, and those that
//! constraints are spelt out as.

use super::{Assignment, Clue, Goal, Instance, Logic, Rule, Term};
use crate::base::text::{Source, Span};
use crate::{Cell, Message, message};

/// Lines count from 1.
const NO_LINE: usize = 0;

/// The condition of an [`Instance`], with its cells and its clues.
type Added = (Term, Box<[Cell]>, Box<[Clue]>);

impl Rule {
    /// Whether its instances are the entries of a person's position.
    pub fn is_position(&self) -> bool {
        self.line == NO_LINE
    }
}

impl Logic {
    /// The same solutions with no objective, given its best value.
    pub fn with_optimum(&self, best: Option<i64>) -> Self {
        let mut logic = self.clone();
        if let Some((objective, best)) = logic.objective.take().zip(best) {
            let (words, condition) = match objective.goal {
                Goal::Maximize => (message!("rule-greatest", best), logic.terms.at_least(objective.value, best)),
                Goal::Minimize => (message!("rule-least", best), logic.terms.at_most(objective.value, best)),
            };
            logic.add_rule(words, Some(objective.span.line()), objective.span, [(condition, [].into(), [].into())]);
        }
        logic
    }

    /// With one more instance for each value of a position.
    pub fn with_entries(&self, position: &Assignment) -> Self {
        let mut logic = self.clone();
        let mut entries: Vec<Added> = Vec::new();
        for (_, variable) in self.unknowns.iter().flat_map(|unknown| unknown.entries()) {
            let term = logic.terms.of_variable(variable);
            entries.extend(position.get(variable).map(|value| (logic.terms.is(term, value), [].into(), [].into())));
        }
        if !entries.is_empty() {
            logic.add_rule(message!("the-position"), None, Source::new("the position", "").whole(), entries);
        }
        logic
    }

    /// A rule that is on no line is a position.
    pub fn add_rule(
        &mut self,
        words: Message,
        line: Option<usize>,
        span: Span,
        added: impl IntoIterator<Item = Added>,
    ) {
        let (rule, mut instance_count) = (self.rules.len(), 0);
        for (condition, cells, clues) in added {
            instance_count += 1;
            if condition != Term::TRUE {
                self.instances.push(Instance { rule, condition, cells, clues });
            }
        }
        self.rules.push(Rule { words, span, line: line.unwrap_or(NO_LINE), instance_count });
    }
}
