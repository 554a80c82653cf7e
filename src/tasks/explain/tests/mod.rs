//! Steps, erasures and clashes, against plain evaluation and searches that share nothing with the solver.

mod backtracking;
mod mistakes;
mod ranges;

use std::sync::Arc;

use itertools::Itertools;

use self::backtracking::Model;
use super::Explainer;
use crate::formats::position::written_position;
use crate::language::{Body, ConstraintPuzzle, ParsedFile, SHIPPED};
use crate::model::logic::{Method, Step};
use crate::tasks::logic::LogicSearch;
use crate::tasks::solve::SolutionSearch;
use crate::{Input, Level, Params, Position, SearchOptions, Solution};

fn constraint_puzzle(text: &str) -> Option<Arc<ConstraintPuzzle>> {
    let checked = ParsedFile::new("test.puz", text, &Default::default()).unwrap().build(&Params::new()).ok()?;
    if let Body::Constraints(puzzle) = checked.body { Some(puzzle) } else { None }
}

fn first_solution(puzzle: &Arc<ConstraintPuzzle>) -> Option<Solution> {
    LogicSearch::new(puzzle, &SearchOptions::new()).unwrap().next().unwrap()
}

/// Each value follows from the quoted instances, and without any one of them some value does not.
/// The check ends at a question that is too much work for the model.
fn check_step(model: &Model<'_>, step: &Step, position: &Solution, solution: &Solution, name: &str) {
    let instances = step.quotes.iter().map(|quote| quote.instance).collect_vec();
    let placed = step.placements.iter().map(|placement| model.variable_of(placement));
    let variables = step.values.iter().map(|&(variable, _)| variable).chain(placed).collect_vec();
    assert!(step.values.iter().all(|&(variable, value)| solution.values.get(variable) == Some(value)));
    assert!(!variables.is_empty() && step.values.iter().all(|&(variable, _)| position.values.get(variable).is_none()));
    let forces_all = |instances: &[usize]| {
        let mut answers = variables.iter().map(|&variable| model.allows_other(instances, position, variable, solution));
        answers.find(|&allows| allows != Some(false)).map_or(Some(true), |allows| allows.map(|_| false))
    };
    let Some(follows) = forces_all(&instances) else { return };
    assert!(follows, "{name}: {step:?} does not follow from {position:?}");
    for spared in &instances {
        let others = instances.iter().copied().filter(|other| other != spared).collect_vec();
        let Some(follows) = forces_all(&others) else { return };
        assert!(!follows, "{name}: {step:?} does not need instance {spared} in {position:?}");
    }
}

/// Each hint starts afresh from the text of the position, as it does for a user. Returns the steps and where they end.
fn follow_hints(name: &str, puzzle: &Arc<ConstraintPuzzle>, solution: &Solution) -> (Vec<Step>, Solution) {
    let logic = puzzle.logic.with_optimum(solution.objective);
    let (model, explainer) =
        (Model::new(puzzle, &logic), Explainer::new(puzzle, solution, &SearchOptions::new()).unwrap());
    let (mut steps, mut position) = (Vec::new(), puzzle.blank());
    while let Some(step) = explainer.walk(&position).next_step().unwrap() {
        check_step(&model, &step, &position, solution, name);
        step.add_to(&mut position);
        let text = written_position(puzzle, &position);
        assert_eq!(Position::from(Input::new(name, text)).entries(puzzle, &mut Vec::new()).unwrap().known, position);
        steps.push(step);
    }
    (steps, position)
}

#[test]
fn hints_lead_through_every_shipped_genre() {
    // The library of variants has no clues of its own.
    let genres = SHIPPED
        .iter()
        .filter(|(name, _)| *name != "sudoku-variants")
        .filter_map(|&(name, text)| Some((name, constraint_puzzle(text)?)))
        .filter(|(_, puzzle)| puzzle.has_rules())
        .collect_vec();
    assert!(genres.len() >= 20);
    for (name, puzzle) in genres {
        let solution = first_solution(&puzzle).unwrap();
        let (steps, end) = follow_hints(name, &puzzle, &solution);
        assert_eq!(end, solution, "{name}");

        let explainer = Explainer::new(&puzzle, &solution, &SearchOptions::new()).unwrap();
        let is_easy = steps.iter().all(|step| step.level == Level::Easy);
        assert_eq!(explainer.left_open(&puzzle.blank(), Level::Easy).unwrap().is_empty(), is_easy, "{name}");
    }
}

/// A 4 x 4 sudoku's first step after its givens.
fn sudoku_step(givens: &str) -> Step {
    let rules = "grid 4 x 4\nfind digit on cells: 1..4\nrule for c in givens: digit[c] == givens[c]\n\
                 rule for house in rows + columns + blocks(2, 2): distinct(digit[house])";
    let puzzle = constraint_puzzle(&format!("let givens = {givens}\n{rules}")).unwrap();
    let (steps, _) = follow_hints(givens, &puzzle, &first_solution(&puzzle).unwrap());
    assert_eq!(steps[0].method, Method::Givens);
    steps[1].clone()
}

#[test]
fn singles_are_easy_and_quote_few_rules() {
    let summary = |step: Step| (step.method, step.quotes.len(), step.level);
    assert_eq!(
        summary(sudoku_step("{ 1 2 3 . / .... / .... / .... }".replace("....", ". . . .").as_str())),
        (Method::Direct, 1, Level::Easy)
    );
    assert_eq!(summary(sudoku_step("{ 12.. / .... / .... / ...3 }")).1, 2);
    assert_eq!(summary(sudoku_step("{ .... / ..1. / .1.. / .... }")), (Method::OnlyWay, 3, Level::Easy));
}

#[test]
fn an_objective_is_quoted_as_a_rule() {
    let puzzle = constraint_puzzle("find a, b: 0..5\nrule a + 2 * b <= 8\nmaximize 2 * a + 3 * b").unwrap();
    let solution = first_solution(&puzzle).unwrap();
    let (steps, end) = follow_hints("objective", &puzzle, &solution);
    assert_eq!(end.values, solution.values);
    assert!(
        steps[0].quotes.iter().any(|quote| quote.words.to_string().ends_with("which is 14") && quote.line == Some(3))
    );
}
