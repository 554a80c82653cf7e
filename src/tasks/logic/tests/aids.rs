//! What speeds a long search up changes none of its solutions.

use std::sync::Arc;

use itertools::Itertools;

use super::{all, build, examine, spelt};
use crate::SearchOptions;
use crate::base::random::Random;
use crate::compile::logic::Selectors;
use crate::language::{ConstraintPuzzle, SHIPPED};
use crate::solvers::Outcome;
use crate::solvers::cdcl::{Solver, rechecking_reasons};
use crate::syntax::Aid;
use crate::tasks::logic::{LogicSearch, Session, check_implied};
use crate::tasks::solve::SolutionSearch;

/// A picture with a label from `label` in each cell.
fn picture([height, width]: [usize; 2], mut label: impl FnMut(usize, usize) -> String) -> String {
    format!("{{ {} }}", (0..height).map(|row| (0..width).map(|column| label(row, column)).join(" ")).join(" / "))
}

/// A board with few clues and so many solutions, on which the genre's implied rules are likely to have instances.
fn loose_board(genre: &str, random: &mut Random) -> String {
    let size = [4 + random.below(3), 4 + random.below(3)];
    match genre {
        "heyawake" => {
            let corner = [random.below(2), random.below(2)];
            let (end, notch) = (size.map(|side| side - random.below(2)), random.below(2));
            let is_inside = |row, column| {
                (corner[0]..end[0]).contains(&row)
                    && (corner[1]..end[1] - notch * usize::from(row == 2)).contains(&column)
            };
            let rooms = picture(
                size,
                |row, column| if is_inside(row, column) { "a".into() } else { format!("r{row}c{column}") },
            );
            let count = ((end[0] - corner[0]) * (end[1] - corner[1]) / 3 + random.below(2)).max(5);
            let clues =
                picture(size, |row, column| if [row, column] == corner { count.to_string() } else { ".".into() });
            format!("use heyawake(rooms = {rooms}, clues = {clues})")
        }
        "shikaku" => {
            let area = [12, 15, 16, 20][random.below(4)];
            let label = |row, column| match [row, column] {
                [2, 2] => area.to_string(),
                _ => if random.below(6) == 0 { "?" } else { "." }.to_owned(),
            };
            format!("use shikaku(clues = {})", picture(size, label))
        }
        _ => panic!("give `{genre}` loose boards here, on which to check its implied rules"),
    }
}

#[test]
fn every_shipped_implied_rule_follows_from_the_other_rules() {
    let genres = SHIPPED.iter().filter(|(_, text)| text.contains("\nimplied ")).map(|&(genre, _)| genre);
    for genre in genres {
        let mut solvable = 0;
        for seed in 0..30 {
            let text = loose_board(genre, &mut Random::new(seed));
            let puzzle = build(&text).expect(&text);
            let (aids, mut instances) = (puzzle.aids.as_ref().unwrap(), 0);
            for statement in aids.statements(Aid::Implied) {
                instances += aids.evaluate(&[statement], &puzzle.logic.terms).unwrap().instances.len();
                assert!(check_implied(&puzzle, statement, u64::MAX).expect(&text).1);
            }
            let has_solution = || LogicSearch::new(&puzzle, &SearchOptions::new()).unwrap().next().unwrap().is_some();
            solvable += usize::from(instances > 0 && has_solution());
        }
        assert!(solvable >= 5, "only {solvable} boards of {genre} put its implied rules to the test");
    }
}

/// An aid that fails to evaluate is passed over in silence, so nothing else would show a slip in a shipped one.
#[test]
fn every_shipped_aid_can_be_evaluated() {
    let genres = SHIPPED.iter().filter(|(_, text)| text.contains("\ntry ") || text.contains("\nimplied "));
    for (genre, _) in genres {
        let puzzle = build(&format!("use {genre}")).unwrap();
        let aids = puzzle.aids.as_ref().unwrap();
        aids.evaluate(&aids.statements(Aid::Implied), &puzzle.logic.terms).unwrap();
        for statement in aids.statements(Aid::Try) {
            let stronger = puzzle.with_rules(aids.evaluate(&[statement], &puzzle.logic.terms).unwrap());
            let mut search = LogicSearch::new(&Arc::new(stronger), &SearchOptions::new()).unwrap();
            assert!(search.next().unwrap().is_some(), "the sample of {genre} breaks a `try`");
        }
    }
}

/// `open` is tried false first, and it takes a long search to see that seven holes do not house eight pigeons.
const SLOW_START: &str = "find open, a, b\ngrid 8 x 7\nhelper sits on cells\n\
    rule for line in rows: open or any(sits[line])\n\
    rule for line in columns for c, d in pairs(line): not (sits[c] and sits[d])\n";

fn listed(text: &str) -> (Vec<String>, u64) {
    let mut search = LogicSearch::new(&build(text).unwrap(), &SearchOptions::new()).unwrap();
    let first = search.next().unwrap();
    let work = search.stats().unwrap().work;
    (first.into_iter().chain(all(search)).map(|solution| spelt(&solution)).sorted().collect(), work)
}

#[test]
fn aids_bring_the_same_solutions_sooner() {
    let (plain, work) = listed(SLOW_START);
    assert_eq!(plain.len(), 4);
    for aids in ["implied open", "try open", "try open and a", "try false\ntry open and not b\ntry open"] {
        let (aided, aided_work) = listed(&format!("{SLOW_START}{aids}"));
        assert_eq!(aided, plain, "{aids}");
        assert!(aided_work < work / 2, "`{aids}` takes {aided_work} of {work}");
    }
    for aids in ["try not open", "try a and not a"] {
        assert_eq!(listed(&format!("{SLOW_START}{aids}")).0, plain, "{aids}");
    }
}

/// The solutions, and how many variables the solver had.
fn solutions_of(puzzle: &Arc<ConstraintPuzzle>, is_reinforced: bool) -> (Vec<String>, usize) {
    let mut session = Session::new(puzzle, Selectors::None, &SearchOptions::new()).unwrap();
    if is_reinforced {
        session.encoding.solver().consequences(&[]);
        session.encoding.reinforce(u64::MAX);
    }
    let (mut listing, mut found) = (session.listing(), Vec::new());
    while session.advance(&mut listing, u64::MAX) == Ok(Outcome::Solution(())) {
        found.push(spelt(&session.checked_solution().unwrap()));
    }
    (found.into_iter().sorted().collect(), Solver::variable_count(session.encoding.solver()))
}

#[test]
fn literals_for_anchors_keep_the_solutions() {
    let heads = [
        ("grid 3 x 4\nfind x on cells", "x[c]"),
        ("grid hex 3 x 3\nfind x on cells", "x[c]"),
        ("grid 3 x 3\nfind x on links\nrule division(x)", "true"),
    ];
    let (mut anchored, mut solutions) = (0, 0);
    let compare = |seed: u64| {
        let (mut random, (head, is_on)) = (Random::new(seed), heads[seed as usize % heads.len()]);
        let anchors = (0..3).map(|third| format!("cells[{}]", 3 * third + random.below(3))).collect_vec();
        let mut pick = |choices: &[&'static str]| choices[random.below(choices.len())];
        let count = pick(&["== 1", "== 1", ">= 1", "in 1..2"]);
        let sizes =
            anchors.iter().map(|it| format!("size(x, {it}) {}", pick(&["== 2", "== 3", "in 1..4", "in 2..3", ">= 1"])));
        let text = format!(
            "{head}\nrule {}\nrule for c in cells: {is_on} implies size(x, c, among = [{}]) {count}",
            sizes.format(" and "),
            anchors.join(", ")
        );
        let puzzle = build(&text).expect(&text);
        let [plain, reinforced] = [false, true].map(|is_reinforced| solutions_of(&puzzle, is_reinforced));
        assert_eq!(plain.0, reinforced.0, "{text}");
        anchored += usize::from(reinforced.1 > plain.1);
        solutions += plain.0.len();
    };
    assert!(rechecking_reasons(|| (0..45).for_each(compare)) > 0);
    assert!(anchored > 15 && solutions > 200, "only {anchored} had anchors, and there were {solutions} solutions");
}

#[test]
fn a_choice_of_counts_has_the_solutions_that_plain_evaluation_gives() {
    for allowed in (0..=4).powerset().filter(|allowed| allowed.len() > 1) {
        let text = format!("find a, b, c\nfind n: 1..3\nrule count(a, b or c, n == 1, n <= 1) in {allowed:?}");
        assert!(matches!(examine(&text, 0), Some(Ok(_))), "{text}");
    }
}
