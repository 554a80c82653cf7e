//! Pieces have what unknowns have: uniqueness, the clues that clash, explained steps, levels and sizes.

use serde_json::{Value, json};

use crate::support::{pipe, run};

const NEWSPAPER: &str =
    "53..7.... / 6..195... / .98....6. / 8...6...3 / 4..8.3..1 / 7...2...6 / .6....28. / ...419..5 / ....8..79";
const TRAY: &str = "grid 3 x 4\npiece L { #.. / ### }\npiece J { #.. / ### }\npiece O { ## / ## }\nconstraint fill\n";

fn sudoku(command: &str, clues: &str) -> crate::support::Run {
    run(&format!("{command} sudoku --clues '{{{clues}}}' --format json"))
}

fn rules(answer: &Value) -> Vec<&str> {
    answer["because"].as_array().unwrap().iter().map(|because| because["rule"].as_str().unwrap()).collect()
}

#[test]
fn a_packing_says_whether_its_solution_is_the_only_one() {
    assert_eq!(sudoku("solve", NEWSPAPER).json()["unique"], true);
    assert_eq!(sudoku("solve", &format!("{:.<81}", "123456789")).json()["unique"], false);
    run("solve calendar --date 12-3").ends(0, &["there are other solutions"]);
}

#[test]
fn a_mistyped_digit_is_named_by_every_command() {
    // The 3 repeats nothing, so it is not plain that it is wrong.
    let mistyped = NEWSPAPER.replace(".6....28.", ".6....23.");
    for command in ["solve", "hint"] {
        let answer = sudoku(command, &mistyped).json();
        let clue = answer["because"].as_array().unwrap().iter().find(|because| because["cells"] == json!([[6, 7]]));
        assert_eq!(clue.unwrap()["rule"], "A given stays", "{answer}");
        let suspects = answer["reason"].as_str().unwrap().lines().next().unwrap();
        assert!(suspects.contains("the 3 at r7c8"), "{answer}");
    }
    run(&format!("count sudoku --clues '{{{mistyped}}}'")).ends(0, &["the 3 at r7c8"]);

    let repeated = sudoku("solve", &NEWSPAPER.replace("53..7", "53.57")).json();
    assert_eq!(rules(&repeated).len(), 3, "{repeated}");
    assert!(repeated["reason"].as_str().unwrap().starts_with("this clue looks wrong: the 5 at r1c4"), "{repeated}");
}

#[test]
fn a_misplaced_piece_of_a_card_is_named() {
    let card = format!("{TRAY}constraint given({{ . O O . / . O O . / L . . L }})");
    let answer = pipe("solve - --format json", card).json();
    assert_eq!(rules(&answer).first(), Some(&"A given stays"), "{answer}");
    assert!(answer["reason"].as_str().unwrap().contains(": the L at r3c1\n"), "{answer}");
}

#[test]
fn every_step_of_a_sudoku_is_one_digit_with_its_rules() {
    let answer = sudoku("solve --steps", NEWSPAPER).json();
    let steps = answer["steps"].as_array().unwrap();
    assert_eq!((steps.len(), &answer["level"]), (NEWSPAPER.matches('.').count(), &json!("easy")));
    for step in steps {
        assert!(answer["solutions"][0]["placements"].as_array().unwrap().contains(&step["placements"][0]));
        assert!(rules(step).iter().all(|rule| rule.starts_with("No digit repeats in a ")) && !rules(step).is_empty());
    }
}

#[test]
fn hints_cross_cells_out_on_the_way_to_each_star() {
    let (mut position, mut stars, mut crosses) = ("{}".to_owned(), 0, 0);
    loop {
        let hint = run(&format!("hint star-battle --position '{position}' --format json")).json();
        let [_] = &hint["solutions"][0]["placements"].as_array().unwrap()[..] else { break };
        assert!(!rules(&hint).is_empty(), "{hint}");
        stars += 1;
        crosses += hint["solutions"][0]["gaps"].as_array().map_or(0, Vec::len);
        position = hint["position"].as_str().unwrap().to_owned();
    }
    assert!(stars == 6 && crosses > 0 && position.matches('x').count() == crosses, "{position}");
}

#[test]
fn a_wrong_cross_is_erased() {
    let hint = run("hint star-battle --position '{ x . . . . . }' --format json");
    assert_eq!((hint.code, &hint.json()["erase_gaps"]), (1, &json!([[0, 0]])));
    assert_eq!(run("count star-battle --position '{\"gaps\": [[0, 0]]}'").answer(), "0");
    assert_eq!(run("count queens --position '{ x x x x x x x . }'").answer(), "4");
}

#[test]
fn star_battle_takes_areas_and_stars() {
    let rows = |side: usize| ('A'..).take(side).map(|row| row.to_string().repeat(side)).collect::<Vec<_>>().join("/");
    assert_eq!(run(&format!("count star-battle --areas '{{{}}}'", rows(5))).answer(), "14");
    assert_eq!(run(&format!("count star-battle --areas '{{{}}}' --stars 2", rows(8))).answer(), "2");
}

#[test]
fn a_mark_is_called_by_the_symbol_that_is_drawn() {
    run("hint star-battle").ends(0, &["needs 1 ★", "r6c3 has a ★"]);
    assert_eq!(run("hint star-battle --format json").json()["solutions"][0]["placements"][0]["piece"], "S");
}

#[test]
fn hints_lead_through_a_puzzle_of_pieces_and_unknowns() {
    let text = "grid { ##. / .## }\npiece D (count = 2) { ## }\nconstraint fill\nfind lit on cells\n\
                rule for l in links: together[l] == (lit[l[0]] != lit[l[1]])\nrule lit[0, 0]";
    let hint = |position: &str| pipe(&format!("hint - --position '{position}' --format json"), text).json();
    for start in ["{}", "{ D D . / . . . }", "{ # x . / . . . }"] {
        let mut position = start.to_owned();
        for _ in 0..6 {
            position = hint(&position)["position"].as_str().unwrap_or_else(|| panic!("{position}")).to_owned();
        }
        pipe(&format!("hint - --position '{position}'"), text).ends(0, &["already"]);
    }
    assert_eq!(hint("{ . D . / . D . }")["take_back"][0]["piece"], "D");
}

#[test]
fn a_position_that_breaks_a_rule_is_answered_with_what_to_take_back() {
    let attacking = "queens --position '{ Q . . . . . . . / . Q . . . . . . }'";
    run(&format!("hint {attacking}")).ends(1, &["Erase the Q at", "No piece repeats in a diagonal"]);
    run(&format!("solve {attacking}")).ends(1, &["one of these two entries is wrong"]);
    assert_eq!(run(&format!("count {attacking}")).answer(), "0");

    let on_the_date = "hint calendar --date 1-1 --position '{ O O O / O O O }'";
    run(on_the_date).ends(1, &["Take back O at Jan", "must stay open"]);
    let overlapping = json!([
        {"piece": "O", "cells": [[0, 0], [0, 1], [1, 0], [1, 1]]},
        {"piece": "L", "cells": [[0, 1], [1, 1], [1, 2], [1, 3]]},
    ]);
    pipe(&format!("hint - --position '{overlapping}'"), TRAY).ends(1, &["Take back", "overlap"]);
    pipe("hint - --position '{ O O O . }'", TRAY).ends(2, &["wrong shape"]);
}

#[test]
fn a_card_has_the_level_that_its_steps_have() {
    for (puzzle, level) in
        [("sudoku --size 6x6", "easy"), ("sudoku", "medium"), ("kanoodle", "easy"), ("kanoodle", "hard")]
    {
        let card = run(&format!("generate {puzzle} --level {level}"));
        let answer = pipe("solve - --steps --format json", card.answer()).json();
        assert_eq!(answer["level"], level, "{puzzle}");
        assert!(answer["steps"].as_array().unwrap().iter().all(|step| !rules(step).is_empty()), "{answer}");
    }
}

#[test]
fn generate_takes_a_size() {
    for (puzzle, size, cells) in
        [("sudoku", "4x4", 16), ("pentominoes", "5x12", 60), ("queens", "6x6", 6), ("star-battle", "5x5", 5)]
    {
        let made = run(&format!("generate {puzzle} --size {size}"));
        let answer = pipe("solve - --format json", made.answer()).json();
        let placements = answer["solutions"][0]["placements"].as_array().unwrap();
        let covered: usize = placements.iter().map(|piece| piece["cells"].as_array().unwrap().len()).sum();
        assert_eq!((covered, &answer["unique"]), (cells, &json!(true)), "{puzzle}");
    }
    assert!(pipe("generate - --size 2x6", TRAY).answer().contains("grid 2 x 6"));
    run("generate queens --size 6x7").ends(2, &["square", "6x6"]);
    run("generate calendar --size 6x7").ends(2, &["cannot change a board that is drawn"]);
    run("generate pentominoes --size 7x9").ends(1, &["60", "63"]);
}

#[test]
fn each_new_star_battle_has_new_areas() {
    let areas = |seed: u32| {
        let made = run(&format!("generate star-battle --seed {seed}"));
        assert!(!made.answer().contains("given"));
        made.answer().split(['{', '}']).nth(1).unwrap().to_owned()
    };
    assert_ne!(areas(1), areas(2));
}
