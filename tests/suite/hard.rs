//! Puzzles that plain backtracking cannot settle, with no flag to say how. The timeouts only stop a failure from hanging.

use crate::support::{Run, Scratch, pipe, run};
use itertools::Itertools;

const BRICKS: &str = "grid 6 x 6 x 6\npiece B (count = 27) { #### / #### }\nconstraint fill\n";
const ELLS: &str = "grid 14 x 14\npiece L (count = 49) { #.. / ### }\n";
const SQUARES: &str = "grid 21 x 21\npiece O (count = 101) { ## / ## }\n";

fn ask(words: &str, puzzle: &str) -> Run {
    pipe(&format!("{words} - --timeout 200"), puzzle)
}

#[test]
fn colourings_and_weights_are_drawn() {
    let bricks = ask("solve", BRICKS);
    bricks.ends(1, &["every placement covers an even number of the coloured cells, and there are 27"]);
    assert_eq!(bricks.err.lines().filter(|line| !line.contains("marked")).join("").matches('#').count(), 27);
    ask("solve", ELLS).ends(1, &["leave no cell empty", "so 49 pieces must cover an odd number, and there are 98"]);
    ask("hint", &format!("{ELLS}constraint fill")).ends(1, &["there are 98", "marked #"]);
    ask("solve", SQUARES).ends(1, &["there are 100, so there is room for at most 100, not 101"]);
    ask("check", BRICKS).ends(0, &["there is no solution"]);
}

#[test]
fn counts_are_refuted_too() {
    for puzzle in [BRICKS, ELLS, SQUARES] {
        let count = ask("count", puzzle);
        count.ends(0, &["coloured cells"]);
        assert_eq!(count.answer(), "0");
    }
    assert_eq!(ask("count --shard 1/2 --format json", BRICKS).json()["sums"][0]["sum"], "0");
}

#[test]
fn a_tight_packing_needs_no_fill() {
    let box_of_twelve = "grid 3 x 20\npieces pentominoes\n";
    let nodes = |run: Run| run.err.lines().find(|line| line.starts_with("nodes")).unwrap().to_owned();
    let nodes = |run: Run| nodes(run).split([' ', ',']).nth(1).unwrap().parse::<u64>().unwrap();
    let [loose, filled] =
        ["", "constraint fill"].map(|fill| ask("count --stats --threads 1", &format!("{box_of_twelve}{fill}")));
    assert_eq!(loose.answer(), "8");
    assert!(nodes(loose) < nodes(filled) * 11 / 10);
    ask("solve", "grid 9 x 9\npieces pentominoes\npieces tetrominoes\n").ends(0, &[]);
}

#[test]
fn a_count_with_empty_cells_resumes_and_shards() {
    let scratch = Scratch::new();
    scratch.write("loose.puz", "grid 3 x 7\npieces tetrominoes\n");
    for flags in ["", "--distinct"] {
        let listed = scratch.run(&format!("solve loose.puz --all --format json {flags}")).json();
        let expected = listed["solutions"].as_array().unwrap().len().to_string();
        assert_eq!(scratch.run(&format!("count loose.puz --checkpoint saved{flags} {flags}")).answer(), expected);
        for (shard, solver) in [(1, "auto"), (2, "learning"), (3, "dlx")] {
            let part = format!("--shard {shard}/3 --solver {solver} --format json -o {shard}.json {flags}");
            scratch.run(&format!("count loose.puz {part}")).ends(0, &[]);
        }
        assert_eq!(scratch.run("merge 1.json 2.json 3.json").answer(), expected);
    }
}

/// A regular 25 x 25 sudoku with under half of its cells given.
fn large_sudoku() -> String {
    let is_given = |cell: usize| cell.pow(3) % 1009 % 100 < 48;
    let clue = |row: usize, column: usize| match is_given(25 * row + column) {
        true => ((5 * row + row / 5 + column) % 25 + 1).to_string(),
        false => ".".to_owned(),
    };
    let clues = (0..25).map(|row| (0..25).map(|column| clue(row, column)).join(" ")).join("\n");
    format!(
        "grid 25 x 25\npieces 1..25 (count = 25)\nconstraint fill\nconstraint distinct(rows, columns, blocks(5, 5))\n\
         constraint given({{\n{clues}\n}})"
    )
}

#[test]
fn the_portfolio_gives_the_same_solutions_on_any_number_of_threads() {
    let [alone, together] =
        [1, 3].map(|threads| ask(&format!("solve --limit 3 --stats --threads {threads}"), &large_sudoku()));
    alone.ends(0, &["clause learning"]);
    assert_eq!(alone.out, together.out);
}

#[test]
fn cdcl_refuses_what_needs_a_tree() {
    let scratch = Scratch::new();
    assert_eq!(run("count queens --solver learning").answer(), "92");
    scratch
        .run("count queens --solver learning --checkpoint saved")
        .ends(2, &["`--solver learning`", "`--checkpoint`"]);
    run("count queens --solver learning --estimate").ends(2, &["`--solver learning`", "`--estimate`"]);
}

#[test]
fn clauses_name_their_placements() {
    let clauses = pipe("export - --format cnf", "grid 1 x 3\npiece D { ## }\n").out;
    assert!(clauses.contains("c 1 \"D\" at 0,0 0,1\nc 2 \"D\" at 0,1 0,2\np cnf 2 "), "{clauses}");
    let clauses = pipe("export - --format cnf", "| a matrix\na b\na\nb\na b\n").out;
    assert!(clauses.contains("c 3 a b\np cnf 3 4\n"), "{clauses}");
}
