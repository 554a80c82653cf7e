//! Patterns follow from the rules, and one that does not is never taught.

use itertools::Itertools;

use super::{constraint_puzzle, first_solution, steps_of};
use crate::SearchOptions;
use crate::base::random::Random;
use crate::language::SHIPPED;
use crate::syntax::Aid;
use crate::tasks::explain::Explainer;
use crate::tasks::logic::check_implied;

/// A small board of a genre, with so few clues that it mostly has many solutions.
fn loose_board(genre: &str, random: &mut Random) -> String {
    let (param, labels) = match genre {
        "araf" => ("clues", "1 1 2 3 3 4 5 . . . ."),
        "compass" => {
            ("compasses", "0,1,0,1 1,1,0,0 0,1,2,0 2,0,1,1 ?,?,?,? ?,?,?,? . . . . . . . . . . . . . . . . . .")
        }
        "country-road" => ("clues", ". . . . . . . . . . 2"),
        "five-cells" => ("clues", "3 3 . ."),
        "shikaku" => ("clues", "2 3 4 ? ? . . . . . . . . ."),
        "slitherlink" => ("clues", "3 3 3 3 3 1 0 . . . . . . . . . ."),
        "masyu" => ("pearls", "w w w w b b . . . . . . . ."),
        "hitori" => ("numbers", "1 1 2 2 3 3 4 5 6 . . . ."),
        "nurikabe" => ("clues", "2 2 ? . . . . . . . . . ."),
        _ => panic!("give `{genre}` loose boards here, on which to check its patterns"),
    };
    let (height, width) = (2 + random.below(4), 3 + random.below(3));
    let (labels, width) = (labels.split(' ').collect_vec(), if genre == "five-cells" { 5 } else { width });
    let mut row = || (0..width).map(|_| labels[random.below(labels.len())]).join(" ");
    let mut rows = (0..height).map(|_| row()).collect_vec();
    // Pearls side by side need room, and hardly ever come by chance on a board that has a solution.
    if genre == "masyu" && random.below(4) == 0 {
        rows.fill(["."; 6].join(" "));
        rows[height / 2] = ["w w w . . .", ". w w w . .", ". . b b . ."][random.below(3)].to_owned();
    }
    if genre == "country-road" {
        // A room is in one piece, so these are blocks.
        let sides = [1 + random.below(2), 1 + random.below(3)];
        let row = |r: usize| (0..width).map(|c| 10 * (r / sides[0]) + c / sides[1]).join(" ");
        let [rooms, clues] = [(0..height).map(row).join(" / "), rows.join(" / ")];
        return format!("use {genre}(rooms = {{ {rooms} }}, clues = {{ {clues} }})");
    }
    format!("use {genre}({param} = {{ {} }})", rows.join(" / "))
}

#[test]
fn every_shipped_pattern_follows_from_the_rules() {
    for &(genre, _) in SHIPPED.iter().filter(|(_, text)| text.contains("\npattern ")) {
        let mut untried =
            constraint_puzzle(&format!("use {genre}")).unwrap().aids.as_ref().unwrap().statements(Aid::Pattern);
        for seed in 0.. {
            let text = loose_board(genre, &mut Random::new(seed));
            assert!(seed < 3000, "no board of {genre} puts each of its patterns to the test");
            // A board may be refused, as for two numbers in one room.
            let Some(puzzle) = constraint_puzzle(&text).filter(|puzzle| first_solution(puzzle).is_some()) else {
                continue;
            };
            let aids = puzzle.aids.as_ref().unwrap();
            for statement in aids.statements(Aid::Pattern) {
                assert!(check_implied(&puzzle, statement, u64::MAX).expect(&text).1);
                if !aids.evaluate(&[statement], &puzzle.logic.terms).unwrap().instances.is_empty() {
                    untried.retain(|&other| other != statement);
                }
            }
            if seed >= 60 && untried.is_empty() {
                break;
            }
        }
    }
}

#[test]
fn a_pattern_gives_its_name_to_a_step() {
    let steps = steps_of("use slitherlink(clues = { . . . . / . 3 3 . / . . . . })");
    let reasoning = steps[0].reasoning.as_ref().unwrap();
    assert_eq!(reasoning.technique.name.to_string(), "Two 3s side by side");
    assert_eq!(reasoning.look.to_string(), "Look at the 3 at r2c2 and the 3 at r2c3.");
    // The loop may run round the two alone, so the side between them is left open.
    assert_eq!(steps[0].values.len(), 4);
}

#[test]
fn a_false_pattern_is_an_error_or_is_passed_over() {
    // Whichever solution is found, one of these patterns is true of it.
    let outcomes = ["a", "b"].map(|claim| {
        let puzzle =
            constraint_puzzle(&format!("find a, b\nrule a != b\npattern \"A hunch\": {claim} and a != b")).unwrap();
        let explainer = Explainer::new(&puzzle, &first_solution(&puzzle).unwrap(), &SearchOptions::new());
        explainer.map(|explainer| explainer.walk(&puzzle.blank()).next_step().unwrap().is_none()).ok()
    });
    assert_eq!(outcomes.into_iter().sorted().collect_vec(), [None, Some(true)]);
}
