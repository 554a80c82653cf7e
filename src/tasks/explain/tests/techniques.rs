//! Each technique is found by its shape, and is put in the words that a person would use.

use super::{constraint_puzzle, explanation, first_solution, steps_of};
use crate::model::logic::Step;
use crate::tasks::explain::Explainer;
use crate::{Language, Level, Role, SearchOptions};

/// The first step of a technique.
fn first(steps: &[Step], id: &str) -> Step {
    let is_it = |step: &&Step| step.reasoning.as_ref().unwrap().technique.id == id;
    steps.iter().find(is_it).unwrap_or_else(|| panic!("no step is {id}")).clone()
}

#[test]
fn a_clue_speaks_for_itself() {
    let step = first(&steps_of("use slitherlink(clues = { 3 . . / . . 0 })"), "counting");
    assert_eq!(explanation(&step, Language::English), "The 0 at r2c3 rules out all four of its sides.");
    assert_eq!(explanation(&step, Language::Chinese), "r2c3 的 0 表示它的四条边都没有线。");
}

#[test]
fn sudoku_techniques_are_found_and_worded() {
    // But for the first, these come from Simon Tatham's Solo.
    for (id, clues, words) in [
        (
            "x-wing",
            "100000569492056108056109240009640801064010000218035604040500016905061402621000005",
            "In row 2 the 7 can only be at r2c4 or r2c8, and in row 6 the 7 can only be at r6c4 or r6c8.",
        ),
        (
            "locked-candidates",
            "5......3.27135......4..1.25...63..9..4.5.7.6..6..14...71.4..2......65487.5......9",
            "That leaves no room for another in column 3, so cross out 8 at r1c3 and r5c3.",
        ),
        (
            "hidden-pair",
            "6..4.17...3...584.9.4.2........7..5....5.8....1..4........5.3.2.291...8...32.6..5",
            "In row 6, 7 and 8 can only be at r6c1 (2, 3, 7, 8) and r6c9 (6, 7, 8).",
        ),
        (
            "naked-triple",
            "6..4.17...3...584.9.4.2........7..5....5.8....1..4........5.3.2.291...8...32.6..5",
            "In box 6, r5c8 (3, 6), r6c7 (6, 9) and r6c8 (3, 6, 9) have only 3, 6 and 9 between them.",
        ),
        (
            "swordfish",
            "..6..7.4.....6...17.8.9...5..3...6.268..1..544.5...1..9...2.8.32...5.....3.1..5..",
            "That leaves no room for another in column 4, column 6 and column 7",
        ),
    ] {
        // The same sudoku as marks and as an unknown with rules.
        for text in [format!("use sudoku(clues = {{{clues}}})"), format!("use sudoku-variants(givens = {{{clues}}})")] {
            let puzzle = constraint_puzzle(&text).unwrap();
            let explainer = Explainer::new(&puzzle, &first_solution(&puzzle).unwrap(), &SearchOptions::new()).unwrap();
            let mut walk = explainer.walk(&puzzle.blank());
            let step = first(&std::iter::from_fn(|| walk.next_step().unwrap()).collect::<Vec<_>>(), id);
            assert!(explanation(&step, Language::English).contains(words), "{}", explanation(&step, Language::English));
            assert!(!step.has_entries() && !step.reasoning.unwrap().crossed_out.is_empty());
            assert_eq!(step.level, Level::Medium);
        }
    }
}

#[test]
fn subsets_and_fish_hold_by_plain_means() {
    let steps = steps_of(
        "use sudoku(clues = {..6..7.4.....6...17.8.9...5..3...6.268..1..544.5...1..9...2.8.32...5.....3.1..5..})",
    );
    assert_eq!(first(&steps, "swordfish").reasoning.unwrap().crossed_out.len(), 7);
}

#[test]
fn a_line_s_overlap_names_its_run() {
    let steps = steps_of("use nonogram(across = [[4], [1]], downwards = [[1], [1], [1], [1], [1]])");
    let words = "Row 1 has one run of 4.\nThe run of 4 lies between r1c1 and r1c5. \
                 Pushed to either end it covers the middle, so r1c2 to r1c4 are shaded.";
    assert_eq!(explanation(&first(&steps, "overlap"), Language::English), words);
}

#[test]
fn a_chain_ends_with_the_rule_that_breaks() {
    let steps = steps_of(
        "grid 1 x 3\nfind lit on cells\nlet a = lit[(0, 0)]\nlet b = lit[(0, 1)]\nlet c = lit[(0, 2)]\n\
                          rule \"First\": a implies b\nrule \"Second\": b implies c\nrule \"Third\": not (a and c)",
    );
    let chain = first(&steps, "chain").reasoning.unwrap().chain;
    assert_eq!(
        chain.iter().map(|link| link.role).collect::<Vec<_>>(),
        [Role::Supposes, Role::Follows, Role::Follows, Role::Breaks]
    );
    assert_eq!(chain[0].words.to_string(), "Suppose that r1c1 is shaded.");
    assert!(chain[3].words.to_string().starts_with("But then \""), "{chain:?}");
}

#[test]
fn a_few_cases_of_one_rule_are_not_hard() {
    let steps = steps_of("grid 3 x 3\nfind sea on cells\nrule \"Two\": size(not sea, (0, 0)) == 2");
    assert_eq!(first(&steps, "branching-chain").level, Level::Medium);
}
