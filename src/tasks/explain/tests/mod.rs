//! Steps, erasures and clashes, against plain evaluation and searches that share nothing with the solver.

mod backtracking;
mod checking;
mod mistakes;
mod patterns;
mod ranges;
mod techniques;

use std::sync::Arc;

use itertools::Itertools;

use self::backtracking::Model;
use self::checking::Checker;
use super::Explainer;
use crate::formats::position::written_position;
use crate::language::{Body, ConstraintPuzzle, ParsedFile, SHIPPED};
use crate::model::logic::Step;
use crate::tasks::logic::LogicSearch;
use crate::tasks::solve::SolutionSearch;
use crate::{Input, Language, Params, Position, SearchOptions, Solution};

fn constraint_puzzle(text: &str) -> Option<Arc<ConstraintPuzzle>> {
    let checked = ParsedFile::new("test.puz", text, &Default::default()).unwrap().build(&Params::new()).ok()?;
    if let Body::Constraints(puzzle) = checked.body { Some(puzzle) } else { None }
}

fn first_solution(puzzle: &Arc<ConstraintPuzzle>) -> Option<Solution> {
    LogicSearch::new(puzzle, &SearchOptions::new()).unwrap().next().unwrap()
}

/// Each hint starts afresh from the text of the position, as it does for a user. Returns the steps and where they end.
fn follow_hints(name: &str, puzzle: &Arc<ConstraintPuzzle>, solution: &Solution) -> (Vec<Step>, Solution) {
    let explainer = Explainer::new(puzzle, solution, &SearchOptions::new()).unwrap();
    let model = Model::new(&puzzle.spelt_out().unwrap(), &explainer.board.logic);
    let mut checker = Checker::new(name, &explainer.board, model, solution);
    let (mut steps, mut position) = (Vec::new(), puzzle.as_set().unwrap());
    let mut walk = explainer.walk(&position);
    while let Some(deduction) = walk.next_deduction().unwrap() {
        checker.check(&walk.reasoner, &deduction, &position);
        let step = walk.take(&deduction);
        if step.has_entries() {
            step.add_to(&mut position);
            let text = written_position(puzzle, &position);
            assert_eq!(
                Position::from(Input::new(name, text)).entries(puzzle, &mut Vec::new()).unwrap().known,
                position
            );
        }
        // A hint for pieces goes on until it has placed one.
        if !step.values.is_empty() || !step.placements.is_empty() {
            walk = explainer.walk(&position);
        }
        steps.push(step);
    }
    checker.finish();
    (steps, position)
}

fn steps_of(text: &str) -> Vec<Step> {
    let puzzle = constraint_puzzle(text).unwrap();
    follow_hints(text, &puzzle, &first_solution(&puzzle).unwrap()).0
}

fn explanation(step: &Step, language: Language) -> String {
    step.reasoning.as_ref().unwrap().explanation().in_language(language)
}

#[test]
fn hints_lead_through_every_shipped_genre() {
    // The library of variants has no clues of its own.
    let genres = SHIPPED
        .iter()
        .filter(|(name, _)| *name != "sudoku-variants")
        .filter_map(|&(name, text)| Some((name, constraint_puzzle(text)?)))
        .filter(|(_, puzzle)| puzzle.has_rules() || puzzle.marks().is_some())
        .collect_vec();
    assert!(genres.len() >= 50);
    for (name, puzzle) in genres {
        let mut search = LogicSearch::new(&puzzle, &SearchOptions::new()).unwrap();
        let solution = search.next().unwrap().unwrap();
        let (steps, end) = follow_hints(name, &puzzle, &solution);
        if search.next().unwrap().is_none() {
            assert_eq!((end.placements(), &end.values), (solution.placements(), &solution.values), "{name}");
        }
        // The Zebra puzzle's unknowns are its nouns, and its table shows them.
        for step in steps.iter().filter(|_| name != "zebra") {
            let reasoning = step.reasoning.as_ref().unwrap();
            let [english, chinese] = [Language::English, Language::Chinese].map(|language| {
                let lines = [&reasoning.look, &reasoning.technique.name, &reasoning.explanation()];
                lines.map(|words| words.in_language(language)).join("\n")
            });
            assert!(!english.contains('`') && !english.contains("(line "), "{name}: {english}");
            let has_word = chinese.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_lowercase));
            assert!(!has_word, "{name}: {chinese}");
        }
    }
}

#[test]
fn an_objective_is_quoted_as_a_rule() {
    let puzzle = constraint_puzzle("find a, b: 0..5\nrule a + 2 * b <= 8\nmaximize 2 * a + 3 * b").unwrap();
    let solution = first_solution(&puzzle).unwrap();
    let (steps, end) = follow_hints("objective", &puzzle, &solution);
    assert_eq!(end.values, solution.values);
    assert!(
        steps
            .iter()
            .flat_map(|step| &step.quotes)
            .any(|quote| quote.words.to_string().ends_with("which is 14") && quote.line == Some(3))
    );
}
