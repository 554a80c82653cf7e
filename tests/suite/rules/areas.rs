//! The words for a division into areas.

use super::{counts, facts, refusals};

#[test]
fn divisions_are_counted_once_each() {
    // OEIS A145835 has the divisions of a square, and A004003 its tilings by dominoes.
    counts("grid 2 x 2\nfind same on links", &[("rule division(same)", 12), ("rule not division(same)", 4)]);
    counts("grid 3 x 3\nfind same on links", &[("rule division(same)", 1434)]);
    counts(
        "grid 4 x 4\nfind same on links",
        &[
            ("rule for c in cells: shaped(same, c, { ## })", 36),
            ("rule for c in cells: shaped(same, c, \"O4\")", 1),
            ("rule for c in cells: shaped(same, c, [\"i4\", \"T4\"]) and congruent(same, c, (0, 0))", 4),
            ("rule for c in cells: shaped(same, c, polyforms(4))", 117),
            ("rule for c in cells: shaped(same, c, \"tetrominoes\")", 117),
            ("rule division(same)\nrule for c in cells: size(same, c) == 4", 117),
        ],
    );
}

#[test]
fn known_areas_have_cells_borders_and_shapes() {
    facts(
        "let p = { a a b / a c b / c c b }\ngrid box(p)",
        "count(area(p, (0, 0))) == 3 and area(p, (0, 0))[1, 0] and not area(p, (0, 0))[1, 1]
        count(borders(p)[(0, 0)]) == 2 and count(borders(p)[(1, 2)]) == 2 and count(borders(p == \"b\")) == 8
        congruent(p, (0, 0), (2, 0)) and not congruent(p, (0, 0), (0, 2)) and not congruent(p == \"a\", (2, 2), (2, 2))
        shaped(p, (1, 1), { ## / #. }) and shaped(p, (0, 2), { ### }) and not shaped(p, (0, 2), { #.# })",
    );
}

#[test]
fn walls_enclose_rooms_and_may_end_inside_one() {
    facts(
        "grid 2 x 3\nlet walls = [[(0, 1), (0, 0)], [(1, 0), (1, 1)], [(0, 1), (0, 2)], [(0, 0), (-1, 0)]]",
        "rooms(walls) == [column(0), [c for c in cells if c.column > 0]] and rooms([]) == [cells]",
    );
}

#[test]
fn size_counts_the_true_cells_of_a_map() {
    counts(
        "grid 1 x 3\nfind s, t on cells\nrule all(s)",
        &[
            ("rule size(s, (0, 0), among = t) == 1", 3),
            ("rule size(s, (0, 0), among = ({ 1 2 1 } == 1)) == 2", 8),
            ("rule size(s, (0, 0), among = { 1 . 0 }) == 2", 8),
        ],
    );
}

#[test]
fn a_number_can_be_its_own_size_with_no_cap() {
    // A row's areas are a Carlitz composition (OEIS A003242).
    let own_size = "rule for c in cells: size(n, c) == n[c]";
    counts(
        &format!("find n on cells: 1..500\n{own_size}"),
        &[("grid 1 x 14", 1152), ("grid 1 x 12", 378), ("grid 3 x 3", 445)],
    );
    counts(
        &format!("grid 1 x 24\nfind n on cells: 1..24\n{own_size}"),
        &[
            ("rule for c in cells: n[c] == n[0, 0]", 1),
            ("rule count(n[a] != n[b] for a, b in links) == 1", 22),
            ("rule n[0, 0] == 11 and n[0, 11] == n[0, 23]", 155),
        ],
    );
}

#[test]
fn mistakes_with_areas_are_explained() {
    refusals(
        "grid 2 x 2\nfind s on cells\nfind n on cells: 1..3",
        &[
            ("rule division(s)", "a map on links"),
            ("rule shaped(s, (0, 0), \"Q\")", "no tetromino or pentomino"),
            ("rule shaped(s, (0, 0), 5)", "a shape"),
            ("rule size(s, (0, 0), among = n) == 1", "a map of true and false"),
            ("rule length(rooms([[(0, 0), (1, 1)]])) == 1", "two neighbouring cells"),
        ],
    );
}
