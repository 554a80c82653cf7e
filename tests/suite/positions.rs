//! `solve` and `count` from a person's own board.

use crate::support::{Scratch, pipe, run};

const STRIP: &str = "grid 2 x 6\npiece D (count = any) { ## }\nconstraint fill\n";
const MIDDLE: &str = "--position '{..DD../..DD..}'";
const LYING: &str = "--position '{. . D:1 D:1 . . / . . D:2 D:2 . .}'";

fn strip() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("strip.puz", STRIP);
    scratch
}

#[test]
fn solutions_keep_the_position_and_only_its_symmetries_apply() {
    let scratch = strip();
    assert_eq!(scratch.run(&format!("count strip.puz {LYING}")).answer(), "4");
    assert_eq!(scratch.run(&format!("count strip.puz {LYING} --distinct")).answer(), "3");
    assert_eq!(scratch.run("count strip.puz --position '{D...../D.....}' --distinct").answer(), "8");
    scratch.run(&format!("solve strip.puz {LYING} --all -o all.json")).answer();
    scratch.run("verify strip.puz all.json").ends(0, &["4 solutions"]);
    scratch.run(&format!("count strip.puz {MIDDLE}")).ends(2, &["several ways"]);
}

#[test]
fn a_dead_end_has_no_solution() {
    let scratch = strip();
    let dead = "strip.puz --position '{. D:1 D:1 . . . / D:2 D:2 . . . .}'";
    assert_eq!(scratch.run(&format!("count {dead}")).answer(), "0");
    scratch.run(&format!("solve {dead}")).ends(1, &["nothing can cover r1c1"]);
}

#[test]
fn checkpoints_and_shards_belong_to_their_position() {
    let scratch = strip();
    assert_eq!(scratch.run(&format!("count strip.puz {LYING} --checkpoint c.toml")).answer(), "4");
    scratch.run("count strip.puz --checkpoint c.toml").ends(2, &["another puzzle"]);
    scratch.run("count strip.puz --position '{D...../D.....}' --checkpoint c.toml").ends(2, &["another puzzle"]);
    let renumbered = "--position '{. . D:7 D:7 . . / . . D:1 D:1 . .}'";
    assert_eq!(scratch.run(&format!("count strip.puz {renumbered} --checkpoint c.toml")).answer(), "4");

    for shard in 1..=2 {
        scratch.run(&format!("count strip.puz {LYING} --distinct --shard {shard}/2 -o {shard}.json")).answer();
    }
    assert_eq!(scratch.run("merge 1.json 2.json").answer(), "3");
    scratch.run("count strip.puz --distinct --shard 2/2 -o other.json").answer();
    assert_eq!(scratch.run("merge 1.json other.json").code, 2);
}

#[test]
fn a_linking_puzzle_is_solved_from_the_board_as_it_stands() {
    let solved = run("solve shisen-sho --board '{AA/BB}' --position '{../BB}' --format json");
    assert_eq!(solved.json()["solutions"][0]["moves"].as_array().map(Vec::len), Some(1));
}

#[test]
fn what_cannot_start_from_a_position_is_refused_by_name() {
    run("count queens --each n=4..5 --position '{Q}'").ends(2, &["--each", "--position"]);
    let scratch = Scratch::new();
    scratch.write("m.dlx", "a\na\n").run("solve m.dlx --position '{a}'").ends(2, &["`--position` does not apply"]);
}

#[test]
fn a_param_named_position_keeps_its_flag() {
    let scratch = Scratch::new();
    scratch.write("p.puz", STRIP.replace("grid 2 x 6", "param position: int = 6\ngrid 2 x position"));
    assert_eq!(scratch.run("count p.puz --position 3").answer(), "3");
    assert_eq!(scratch.run("count p.puz --position 3 --engine-position '{D../D..}'").answer(), "2");
}

#[test]
fn a_digit_is_explained_by_the_regions_that_force_it() {
    let text = "grid 4 x 4\npieces 1..4 (count = 4)\nconstraint fill\nconstraint distinct(rows, columns, blocks(2, 2))";
    let hint = pipe("hint - --position '{ .2.. / ..1. / .... / .... }'", text);
    hint.ends(0, &["Technique: Last place.", "only r1c1 can hold a 1.", "The 1 at r2c3 rules out"]);
}
