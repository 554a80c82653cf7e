//! Boards of linking games, as players and programs hand them over.

use puzzle_engine::{ParamType, Params, PuzzleFile, SearchOptions};

use crate::support::{Scratch, pipe, run};

const SPLIT_ROWS: &str = "gravity(up, in = top_half)\nconstraint gravity(down, in = bottom_half)";
const SPLIT_COLUMNS: &str = "gravity(left, in = left_half)\nconstraint gravity(right, in = right_half)";
const GATHER_ROWS: &str = "gravity(down, in = top_half)\nconstraint gravity(up, in = bottom_half)";
const GATHER_COLUMNS: &str = "gravity(right, in = left_half)\nconstraint gravity(left, in = right_half)";

#[test]
fn each_shift_mode_moves_tiles_as_its_written_rules_do() {
    const BOARD: &str = "{ A A . B . / . C . . D / E . F . . / . . G . H / I . . J . }";
    let modes = [
        ("still", "alike(A)".to_owned()),
        ("down", "gravity(down, in = all)".to_owned()),
        ("up", "gravity(up, in = all)".to_owned()),
        ("left", "gravity(left, in = all)".to_owned()),
        ("right", "gravity(right, in = all)".to_owned()),
        ("split_up_down", SPLIT_ROWS.to_owned()),
        ("split_left_right", SPLIT_COLUMNS.to_owned()),
        ("gather_up_down", GATHER_ROWS.to_owned()),
        ("gather_left_right", GATHER_COLUMNS.to_owned()),
        ("shear_left_right", "gravity(left, in = top_half)\nconstraint gravity(right, in = bottom_half)".to_owned()),
        ("shear_down_up", "gravity(down, in = left_half)\nconstraint gravity(up, in = right_half)".to_owned()),
        ("scatter", format!("{SPLIT_ROWS}\nconstraint {SPLIT_COLUMNS}")),
        ("gather", format!("{GATHER_ROWS}\nconstraint {GATHER_COLUMNS}")),
    ];
    let after_a_move = |file: &PuzzleFile, params: Params| {
        let mut game = file.build(&params).unwrap().game().unwrap();
        let [from, to] = game.moves()[0].ends();
        game.play(from, to).unwrap();
        game.board().tiles().map(|(cell, label)| format!("{label}{cell}")).collect::<String>()
    };
    let shipped = PuzzleFile::shipped("lianliankan-game").unwrap();
    let shift = shipped.param("shift").unwrap();
    assert_eq!(shift.value_type(), ParamType::Choice);
    assert_eq!(shift.choices(), modes.each_ref().map(|(name, _)| *name));
    let mut boards = std::collections::BTreeSet::new();
    for (mode, rules) in &modes {
        let written = format!("grid {BOARD}\nconstraint connect\nconstraint {rules}\nconstraint clear");
        let board = after_a_move(&shipped, Params::new().set("board", BOARD).set("shift", mode));
        assert_eq!(board, after_a_move(&PuzzleFile::parse("", &written).unwrap(), Params::new()), "{mode}");
        assert!(boards.insert(board), "{mode} is like an earlier mode");
        let sample = shipped.build(&Params::new().set("shift", mode)).unwrap().game().unwrap();
        assert!(sample.hint(&SearchOptions::new()).unwrap().is_some(), "{mode}");
    }
}

#[test]
fn a_choice_is_one_of_its_words() {
    run("solve lianliankan-game --shift sideways")
        .ends(2, &["`sideways`", "`still`", "`gather_left_right`", "`gather`"]);
    run("solve lianliankan-game --help").ends(0, &["split_up_down"]);
    let dealt = run("generate lianliankan-game --board {AB/AB} --shift Split-Left-Right");
    assert!(dealt.answer().contains("] = \"split_left_right\""), "{dealt:#?}");
    pipe("solve -", dealt.answer()).answer();
    pipe("solve -", pipe("generate -", "use lianliankan-game(board = {AB/AB}, shift = down)").answer()).answer();
    let file =
        "param side: [2, 3] = 2\nparam way: [\"on foot\", up] = up\nfind a: 1..side\nrule way == \"up\" or a == 1";
    assert_eq!(pipe("count - --side 3", file).answer(), "3");
    assert_eq!(pipe("count - --each way", file).answer(), "way,count\non foot,1\nup,2");
    pipe("count -", "param a: [x, y] = z\ngrid 1 x 1\npiece A").ends(2, &["cannot be `z`"]);
    pipe("count -", "param a: choice = z").ends(2, &["no words to choose from"]);
}

#[test]
fn a_board_without_cells_points_to_the_whole_game() {
    run("solve lianliankan --board {AB/BA}").ends(2, &["hint: with a board of your own", "lianliankan-game"]);
    run("solve lianliankan --board {1334/0600/4021/6042}").ends(0, &["length 4", "warning", "lianliankan-game"]);
    assert_eq!(run("solve lianliankan --board {AA} --from 0,0 --to 0,1").err, "");
    assert_eq!(run("solve lianliankan --turns 3").err, "");
}

#[test]
fn a_negative_number_is_a_wall_or_nothing_as_the_user_says() {
    let board = "--board '{1 -1 -1 1}' --format json";
    for puzzle in [
        "lianliankan-game",
        "shisen-sho",
        "shisen-sho-gravity",
        "shisen-sho-split",
        "lianliankan --from 0,0 --to 0,3 --margin 1",
    ] {
        run(&format!("solve {puzzle} {board}")).ends(2, &["`-1`", "--negatives wall", "--negatives empty"]);
        for (meaning, length) in [("empty", 4), ("wall", 6)] {
            let solved = run(&format!("solve {puzzle} {board} --negatives {meaning}")).json();
            let moves = solved["solutions"][0]["moves"].as_array().unwrap();
            assert_eq!((moves.len(), moves[0]["path"].as_array().unwrap().len()), (1, length), "{puzzle} {meaning}");
        }
    }
    let as_tiles = run(&format!("solve shisen-sho {board} --negatives tile")).json();
    assert_eq!(as_tiles["solutions"][0]["moves"].as_array().unwrap().len(), 2);

    let own = "grid { A -2 A }\nconstraint connect\nconstraint clear\n";
    pipe("solve -", own).ends(2, &["`-2`", "constraint negatives(wall)"]);
    pipe("solve -", format!("{own}constraint negatives(wall)")).ends(1, &[]);
    pipe("solve -", format!("{own}constraint negatives(empty)")).answer();

    let scratch = Scratch::new();
    scratch.write("now.csv", "1.0,-1.0,-1.0,1.0\n");
    let hint = "hint shisen-sho --board {1221} --margin 0 --position now.csv";
    scratch.run(hint).ends(2, &["--negatives empty"]);
    scratch.run(&format!("{hint} --negatives empty")).ends(0, &["length 4"]);
}
