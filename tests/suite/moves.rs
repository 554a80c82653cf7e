//! Puzzles whose pieces move, and assemblies that come apart, through the command line.

use std::sync::atomic::{AtomicUsize, Ordering};

use puzzle_engine::{Params, PuzzleFile, SearchOptions};
use serde_json::json;

use crate::support::{Scratch, pipe, run};

const FROGS: &str = "grid 1 x 5
piece toad (at = [(0, 0), (0, 1)])
piece frog (at = [(0, 3), (0, 4)])
move step for c in 0..3: [toad, 0] -> [0, toad] on [(0, c), (0, c + 1)]
move step for c in 0..3: [frog, 0] -> [0, frog] on [(0, c + 1), (0, c)]
move hop for c in 0..2: [toad, frog, 0] -> [0, frog, toad] on [(0, c), (0, c + 1), (0, c + 2)]
move hop for c in 0..2: [frog, toad, 0] -> [0, toad, frog] on [(0, c + 2), (0, c + 1), (0, c)]
goal within(toad, [(0, 3), (0, 4)])
goal within(frog, [(0, 0), (0, 1)])";

const LEVELS: &str = "; Straight\n\n######\n#@$ .#\n######\n\n; Round\n\n 5#\n##-.-#\n#-$--#\n#@---#\n6#\n";

#[test]
fn toads_and_frogs_change_places_in_the_known_number_of_moves() {
    // With n of each it takes n (n + 2) moves, and either side may begin.
    assert_eq!(pipe("solve - --format json", FROGS).json()["objective"], 8);
    assert_eq!(pipe("count -", FROGS).answer(), "2");
    pipe("solve -", FROGS).ends(0, &["toad(◇frog)", "8 moves, proved"]);
}

#[test]
fn a_move_is_a_step_a_line_or_a_trip_as_the_file_says() {
    // The published figures of the best-known layout.
    let file = include_str!("../../puzzles/huarong-dao.puz");
    for (per, fewest) in [("piece", 81), ("line", 90), ("step", 116)] {
        let text = file.replace("per = piece", &format!("per = {per}"));
        assert_eq!(pipe("solve - --format json", text).json()["objective"], fewest);
    }
    assert_eq!(run("count huarong-dao --positions").answer(), "25955");
    assert_eq!(run("count fifteen --board '{ 1 2 3 / 4 5 6 / 7 . 8 }' --positions").answer(), "181440");
}

#[test]
fn a_series_is_not_ranked_by_its_numbers_of_shortest_solutions() {
    let counted = run("count hanoi --each discs=1..3");
    assert!(counted.err.contains("in 3 cases") && !counted.err.contains("hardest"), "{counted:?}");
}

#[test]
fn a_puzzle_with_no_solution_says_why() {
    run("solve fifteen --board '{ 1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 15 14 . }'").ends(1, &["parity"]);
    run("solve peg-solitaire --last 0,2").ends(1, &["odd or even"]);
    run("solve sokoban --board '{ ##### / #$@.# / ##### }'").ends(1, &["box at r2c2 can never get"]);
}

#[test]
fn a_search_that_needs_too_much_memory_says_what_it_proved() {
    run("solve peg-solitaire --memory 1").ends(3, &["more than 1 MB", "at least"]);
}

#[test]
fn a_hint_goes_on_from_any_form_of_position() {
    let level = "hint sokoban --board '{ ####### / #@-$-.# / ####### }' --format json";
    let path = r#"{"moves": [{"path": [[1, 1], [1, 2], [1, 3]]}]}"#;
    for position in ["{ rR }", "{ 2r }", "{ ####### / #--@$.# / ####### }", path] {
        assert_eq!(run(&format!("{level} --position '{position}'")).json()["moves_left"], 1, "{position}");
    }
    run(&format!("{level} --position '{{ ru }}'")).ends(2, &["cannot be played", "step 2"]);
}

#[test]
fn a_lost_game_says_how_many_moves_to_take_back() {
    let lost = run("hint sokoban --board '{ ######## / #@$.---# / ######## }' --position '{ RRR }' --format json");
    assert_eq!((lost.code, &lost.json()["undo"]), (1, &json!(2)));
}

#[test]
fn an_answer_is_played_step_by_step() {
    let lurd = run("solve sokoban --format lurd").answer().to_owned();
    pipe("verify sokoban -", &lurd).ends(0, &["valid"]);
    run(&format!("verify sokoban '{{ {lurd} }}'")).ends(0, &["valid"]);
    pipe("verify sokoban -", &lurd[..3]).ends(1, &["does not meet the goal"]);
    pipe("verify sokoban -", "ll").ends(1, &["step 2"]);
    pipe("verify rush-hour -", "A: right").ends(2, &["cannot be read as moves"]);
}

#[test]
fn a_level_of_a_sokoban_file_is_chosen_by_number_or_title() {
    let scratch = Scratch::new();
    scratch.write("set.sok", LEVELS).write("open.xsb", "#####\n#@$.#\n## ##\n");
    scratch.run("solve set.sok --format lurd").ends(0, &["RR", "first of 2 levels"]);
    for problem in ["2", "Round"] {
        assert_eq!(scratch.run(&format!("solve set.sok --problem {problem} --format json")).json()["objective"], 2);
    }
    scratch.run("solve set.sok --problem 3").ends(2, &["from 1 to 2"]);
    scratch.run("solve open.xsb").ends(2, &["walk out"]);
}

#[test]
fn harder_starts_take_more_moves() {
    for name in ["sokoban", "hanoi", "peg-triangle"] {
        let moves = ["easy", "hard"].map(|level| {
            let made = run(&format!("generate {name} --level {level} --seed 1"));
            pipe("solve - --format json", made.answer()).json()["objective"].as_u64().unwrap()
        });
        assert!(moves[0] < moves[1], "{name}: {moves:?}");
    }
    let cards = "generate lunar-lockout --cards 1 --level easy --seed 1";
    let moves = &run(&format!("{cards} --format jsonl")).json()["objective"];
    run(&format!("{cards} --format svg")).ends(0, &[&format!("easy · {moves} move")]);
}

#[test]
fn every_position_is_drawn_and_exported() {
    assert_eq!(run("solve hanoi --discs 2 --format svg").answer().matches(">disc<").count(), 2 * 4);
    assert_eq!(run("export hanoi --discs 2 --format dot").answer().matches("shape = box").count(), 9);
}

fn assembly(picture: &str) -> String {
    format!(
        "let drawn = {{ {picture} }}\ngrid box(drawn)\npieces drawn\nconstraint given(drawn)\nconstraint comes_apart"
    )
}

#[test]
fn an_assembly_comes_apart_only_through_its_opening() {
    let solved = pipe("solve - --steps --format json", assembly("AAAAA / A.BBA / A...A / A..AA"));
    assert!(solved.answer().contains(r#""level":"2""#), "{solved:?}");
    pipe("solve -", assembly("AAAAA / A.BBA / A...A / AA.AA")).ends(1, &["no solution"]);
}

#[test]
fn a_closed_cage_is_not_searched_for_every_way_that_its_pieces_rattle() {
    let rows = ["AAAAAAAAA", "AB.C.D.EA", "A.......A", "AF.G.H.IA", "A.......A", "AJ.K.L.MA", "AAAAAAAAA"];
    pipe("solve -", assembly(&rows.join(" / "))).ends(1, &["no solution"]);
}

/// Nine dominoes lie loose in a box, and the last two rows are its way out.
fn box_of_dominoes(way_out: &str) -> String {
    let rows = "AAAAAAAAAAAA / A.BB.CC.DD.A / A..........A / A.EE.FF.GG.A / A..........A / A.HH.II.JJ.A";
    assembly(&format!("{rows} / AAAAAAAAA..A / A..........A / {way_out}"))
}

#[test]
fn loose_pieces_find_their_way_out_of_a_winding_box() {
    let file = box_of_dominoes("A..AAAAAAAAA");
    assert_eq!(pipe("count - --memory 20", &file).answer(), "1");
    // The fewest moves are among too many positions, so others are given, and no level.
    let solved = pipe("solve - --steps --memory 20 --format json", &file).json();
    let moves = solved["disassembly"]["moves"].as_array().unwrap();
    assert_eq!(moves.iter().filter(|one| one["distance"].is_null()).count(), 9);
    assert!(solved["disassembly"]["level"].is_null());
    pipe("solve - --steps --memory 20", &file).ends(0, &["the level is not known"]);
}

#[test]
fn the_smaller_of_two_pieces_is_the_one_that_slides() {
    pipe("solve - --steps", assembly("AAAAA / A.BBA / A...A / A..AA")).ends(0, &["1. B: left, by 1", "2. B: down"]);
}

#[test]
fn a_piece_is_named_even_by_a_condition_that_never_holds() {
    let file = |goal: &str| format!("grid 2 x 3\npieces {{ AB. / ... }}\nmove slide(all)\n{goal}");
    assert_eq!(pipe("count - --positions", file("")).answer(), "15");
    assert_eq!(pipe("count - --positions", file("goal copies(B) == 2")).answer(), "30");
}

#[test]
fn a_count_that_runs_out_of_memory_gives_its_bound_as_data() {
    let stopped = run("count hanoi --discs 12 --memory 1 --format json");
    stopped.ends(3, &[r#"{"status":"stopped","reason":"#, "any solution takes at least"]);
    run("hint hanoi --all").ends(2, &["leave `--all` out"]);
}

/// Z can never leave, and it is the last piece to be tried with the others, which rattle above it.
fn plugged_box() -> String {
    let blocks = "ABB.CC.DD.EE.A / ABB.CC.DD.EE.A / A............A / AFF.GG.HH.II.A / AFF.GG.HH.II.A";
    assembly(&format!("AAAAAAAAAAAAAA / {blocks} / AAAAAA..AAAAAA / AAAAAZZZZAAAAA / AAAAAA..AAAAAA"))
}

#[test]
fn a_check_that_outgrows_the_memory_gives_no_answer() {
    for file in [plugged_box(), plugged_box() + "\nfind x: 1..2"] {
        for command in ["solve -", "count -", "count - --solver learning", "count - --threads 1", "hint -"] {
            pipe(&format!("{command} --memory 4"), &file).ends(3, &["needs more memory than `--memory` allows"]);
        }
    }
}

#[test]
fn a_check_that_is_stopped_midway_gives_no_answer() {
    let puzzle = PuzzleFile::parse("plug.puz", &plugged_box()).unwrap().build(&Params::new()).unwrap();
    let polls = AtomicUsize::new(0);
    let options = SearchOptions::new().stop_when(move || polls.fetch_add(1, Ordering::Relaxed) % 300 == 299);
    assert!(puzzle.count(&options).unwrap_err().is_stopped());
    assert!(puzzle.solutions(&options).unwrap().next().unwrap().unwrap_err().is_stopped());
}
