//! What a file says about making new puzzles.
//!
//! Where the clues shape the board, as a Kakuro's walls do, there is no solution to draw until they are there. The
//! file's *sketch* is a second, looser puzzle whose unknowns say where they go. It has the `sketch` statements, and
//! those of the file's own rules that read none of the params which it fills in.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::eval::Evaluator;
use super::{ConstraintPuzzle, Offer, Params, ParsedFile};
use crate::base::text::{Translated, suggestion};
use crate::kinds::Equipment;
use crate::model::logic::{Logic, Term};
use crate::syntax::{Aid, ClueDeclaration, Derivation, Sketched, Statement, StatementForm};
use crate::{Cell, Error, Grid, Level, Solution};

pub(crate) struct Sketch {
    pub puzzle: ConstraintPuzzle,
    /// The `prefer` statements, whose terms are the puzzle's.
    pub preferences: Logic,
    /// For each place of a picture, by its param and its cells: the condition that it gets a clue.
    pub presences: Vec<(String, Vec<Cell>, Term)>,
}

/// One instance of a `clue` statement with words.
pub(crate) struct Sentence {
    pub condition: Term,
    pub words: Translated,
    /// The `rule` statement that says it.
    pub rule: String,
}

/// Evaluates a file's sketch on a board that its params need not describe yet.
pub(crate) struct Sketcher<'a> {
    pub file: &'a ParsedFile,
    pub params: &'a Params,
    pub board: &'a Arc<Grid>,
    /// What the word `level` stands for. It is "any" if none is asked for.
    pub level: Option<Level>,
}

impl Sketcher<'_> {
    fn evaluator(&self) -> Evaluator<'_> {
        let mut evaluator = Evaluator::new(self.file, self.params);
        evaluator.enter(&Rc::new(Equipment::new(self.board.clone(), Vec::new())));
        evaluator.allow_unknowns();
        evaluator.sketched_level = Some(self.level.map_or("any".into(), |level| level.to_string()));
        evaluator
    }

    /// The values that `sketch PARAM = VALUE` statements give on this board, as flags would set them.
    pub fn settings(&self) -> Result<Vec<(String, String)>, Error> {
        let mut evaluator = self.evaluator();
        let setting =
            |Sketched { param, derivation }: &Sketched| Ok((param.text.clone(), evaluator.setting(&derivation.value)?));
        self.file.sketched().filter(|sketched| sketched.derivation.names.is_empty()).map(setting).collect()
    }

    /// Its solutions give the `kept` clues, as far as the sketch's labels can be told before there is one.
    pub fn sketch(&self, kept: &[Offer]) -> Result<Sketch, Error> {
        self.evaluator().sketch(self.board, kept).map_err(|error| self.file.traced(error))
    }

    /// The labels that a solution of the sketch gives.
    pub fn offers(&self, solution: &Solution) -> Result<Vec<Offer>, Error> {
        let mut evaluator = self.evaluator();
        evaluator.solution = Some(solution);
        let offers = self.file.sketched_clues().map(|(clue, derivation)| evaluator.offers(clue, derivation));
        offers.flatten_ok().try_collect().map_err(|error| self.file.traced(error))
    }
}

impl ParsedFile {
    fn sketched(&self) -> impl Iterator<Item = &Sketched> {
        self.statements().iter().filter_map(|statement| match &statement.form {
            StatementForm::Sketch(sketched) => Some(sketched),
            _ => None,
        })
    }

    /// Each `sketch` that gives a value must be for a param, and go place by place just if that holds clues.
    pub fn check_sketched(&self) -> Result<(), Error> {
        for Sketched { param, derivation } in self.sketched() {
            let Ok((declared, _)) = self.param(&param.text) else {
                let hint = suggestion(&param.text, self.params().map(|(param, _)| &*param.name.text));
                return Err(Error::new(format!("there is no param `{}`", param.text)).with_hint(hint).at(&param.span));
            };
            if self.clue_of(declared).is_some() == derivation.names.is_empty() {
                let hint = "write `sketch CLUES[PLACE] = LABEL` for declared clues, and else `sketch PARAM = VALUE`";
                return Err(Error::new("clues are sketched place by place, and other params whole")
                    .with_hint(hint)
                    .at(&param.span));
            }
        }
        Ok(())
    }

    /// Each clue that the sketch fills in, with how it does. A later statement takes the place of an earlier one.
    pub fn sketched_clues(&self) -> impl Iterator<Item = (&ClueDeclaration, &Derivation)> {
        self.clues().filter_map(|(param, clue)| {
            let last = self.sketched().filter(|sketched| sketched.param.text == param.name.text).last()?;
            Some((clue, &last.derivation))
        })
    }

    /// The positions of the sketch's rules, or with [`Aid::SketchPrefer`] of its preferences.
    pub(super) fn statements_of_sketch(&self, wanted: Aid) -> Vec<usize> {
        let filled: HashSet<&str> = self.sketched_clues().map(|(clue, _)| &*clue.param.text).collect();
        let is_shared = |statement: &Statement| match statement.form {
            StatementForm::Rule { .. } => wanted == Aid::SketchRule,
            StatementForm::Constraint { .. } => wanted == Aid::SketchRule && self.is_logic(statement),
            StatementForm::Aid { aid: Aid::Prefer, .. } => wanted == Aid::SketchPrefer,
            _ => false,
        };
        let belongs = |statement: &Statement| {
            matches!(statement.form, StatementForm::Aid { aid, .. } if aid == wanted)
                || is_shared(statement) && !self.definitions_read_by(statement).any(|one| is_among(one, &filled))
        };
        self.statements().iter().positions(belongs).collect()
    }

    /// The positions of the `prefer` statements that are about the clues, and read no unknown.
    pub fn preferences_about_clues(&self) -> Vec<usize> {
        let clues: HashSet<&str> = self.clues().map(|(param, _)| &*param.name.text).collect();
        let is_one = |statement: &Statement| {
            matches!(statement.form, StatementForm::Aid { aid: Aid::Prefer, .. })
                && self.definitions_read_by(statement).any(|one| is_among(one, &clues))
                && !self.definitions_read_by(statement).any(is_find)
        };
        self.statements().iter().positions(is_one).collect()
    }

    /// To read an unknown is not to read what its places depend on, since a blank board has them all. But a helper
    /// may mean nothing without the clues.
    fn definitions_read_by<'a>(&'a self, statement: &'a Statement) -> impl Iterator<Item = &'a Statement> {
        self.read_by([statement], |one| !matches!(&one.form, StatementForm::Find(find) if !find.is_helper))
            .into_iter()
            .map(|index| &self.statements()[index])
    }
}

fn is_find(statement: &Statement) -> bool {
    matches!(statement.form, StatementForm::Find(_))
}

fn is_among(statement: &Statement, params: &HashSet<&str>) -> bool {
    matches!(&statement.form, StatementForm::Param(param) if params.contains(&*param.name.text))
}
