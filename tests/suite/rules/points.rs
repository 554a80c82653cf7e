//! Vertices and points, as lists of cells and as places.

use serde_json::json;

use super::{counts, facts, refusals};
use crate::support::{Scratch, pipe};

#[test]
fn a_point_is_the_cells_that_meet_at_it() {
    facts(
        "grid 2 x 3",
        "length(vertices) == 12 and length(points) == 15
        vertices[0] == [(-1, -1), (-1, 0), (0, -1), (0, 0)]
        [length(p) for p in points[0..3]] == [1, 2, 2, 4]
        corners((1, 2)) == vertices[[6, 7, 10, 11]]
        all(a + (1, 1) == d and b + (1, -1) == c for a, b, c, d in vertices)",
    );
    facts("grid { # # / # . }", "length(vertices) == 8 and length(points) == 5");
}

#[test]
fn unknowns_stand_on_points() {
    counts(
        "grid 1 x 2",
        &[
            ("find x on vertices", 64),
            ("find x on points: 1..3", 27),
            ("find x on [p for p in points if length(p) == 2]\nrule x[(0, 1), (0, 0)]", 1),
            ("find x on points\nrule x[(0, 0)] and not x[[(0, 1)]]", 2),
            ("find x on vertices\nrule for c in cells: count(x[corners(c)]) == 1", 6),
            ("find x on vertices\nfind y on cells\nrule for v in x: x[v] == any(y[v])", 4),
            ("find x on corners((0, 0))\nrule count(not x) == count(v not in x for v in vertices)", 6),
        ],
    );
}

#[test]
fn what_is_no_point_is_refused() {
    refusals(
        "grid 2 x 3\nfind x on vertices",
        &[
            ("rule x[(0, 0)]", "expected a vertex"),
            ("rule all(x[row(0)])", "expected a point"),
            ("find y on corners((7, 7))", "is not on the grid"),
            ("find y on corners((0, 0)): 1..2\nrule y[vertices[11]] == 1", "no value at"),
        ],
    );
    refusals("grid 2 x 2 x 2", &[("find x on vertices", "has no `vertices`")]);
}

#[test]
fn values_on_vertices_are_saved_and_hinted() {
    let text = "grid 1 x 1\nfind peg on vertices\nrule for v in vertices: peg[v] == (v[0] == (0, 0))";
    let solved = pipe("solve - --format json", text).json();
    assert_eq!(solved["solutions"][0]["values"], json!({"peg": [[[0, 0], [1, 1], true]]}));
    let scratch = Scratch::new();
    scratch.write("saved.json", solved.to_string()).pipe("verify - saved.json", text).ends(0, &[]);
    let position =
        json!({"values": {"peg": [[[-1, -1], [0, 0], false], [[-1, 0], [0, 1], false], [[0, -1], [1, 0], false]]}});
    scratch.write("position.json", position.to_string());
    let hint = scratch.pipe("hint - --position position.json", text);
    hint.ends(0, &["peg at the bottom-right corner of r1c1 is true"]);
}

#[test]
fn a_hint_quotes_a_clue_at_its_vertex() {
    pipe("hint -", "use creek(clues = { . . . / . . . / . . 1 })")
        .ends(0, &["the 1 at the bottom-right corner of r2c2"]);
}

#[test]
fn diagonals_are_typed_without_quotes() {
    let (scratch, text) = (Scratch::new(), "use slant(clues = { . . . / . . . / . . . })");
    for position in ["/\\\n\\.\n", "/ \\\n\\ .\n"] {
        let hint = scratch.write("position.txt", position).pipe("hint - --position position.txt", text);
        hint.ends(0, &["means that r2c2 is \\", "The diagonals make no loop"]);
    }
}
