//! Vertices and points, as lists of cells and as places.

use super::{counts, facts, refusals};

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
