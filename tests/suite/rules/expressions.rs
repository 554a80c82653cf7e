//! Operators, look-ups and built-in words.

use super::{counts, facts, refusals};

#[test]
fn operators_bind_as_the_table_says() {
    facts(
        "",
        "1 + 2 * 3 == 7 and 10 - 3 - 2 == 5 and 2 * -3 == -6 and 12 / 2 / 3 == 2
        1..1 + 2 == [1, 2, 3] and 3..1 == [] and 2 in 1..3
        true or false and false
        not 1 == 2 and not not true
        false implies false implies false
        (true or true implies false) == false
        (if true then 1 else 2 + 5) == 1 and (if false then 1 else if true then 2 else 3) == 2
        -7 / 2 == -4 and -7 % 2 == 1 and 7 / -2 == -4 and 7 % -2 == -1
        true + true == 2 and false * 5 == 0
        3 ≠ 4 and 3 ≤ 3 and 4 ≥ 3 and 2 × 3 ÷ 2 == 3
        [1] + [2, 3] == 1..3 and [[1], [2]] != [[1], [3]] and [1] != [1, 1]
        (1, 2) + (3, 4) == (4, 6) and (1, 2) - up == (2, 2) and -(1, 2) == (-1, -2) and 2 * right == (0, 2)
        (1, 2).row == 1 and (1, 2).column == 2 and (1, 2).layer == 0 and (1, 2, 3).layer == 3
        (1, 2) in [(0, 0), (1, 2)] and [1, 2] in [[1, 2]] and 3 not in [1, 2]",
    );
}

#[test]
fn a_known_left_side_spares_the_right() {
    facts("", "true or 1 / 0 == 1\n not (false and [][0])\n false implies [][0]\n if true then true else [][0]");
    refusals("find a", &[("rule a or 1 / 0 == 1", "divides by 0"), ("rule 9223372036854775807 + 1 > 0", "overflows")]);
}

#[test]
fn plain_integers_in_text_are_numbers() {
    facts(
        "let labels = { 7 -1 007 +7 }\ngrid labels",
        r#""7" == 7 and "-1" == -1 and "007" != 7 and "+7" != 7 and "a" != 1
        [is_number(labels[c]) for c in labels] == [true, true, false, false]
        number("12+") == 12 and number(12) == 12
        join([2, "→"]) == "2→" and join(1..3) == 123 and join([1, "?"], by = ",") == "1,?" and join([]) == ""
        split("16\\", "\\") == [16, ""] and split(102, 0) == [1, 2] and split("ab", "") == ["a", "b"]
        "+" in "12+" and 1 in "12+" and 2 in 123 and "x" not in "12+""#,
    );
}

#[test]
fn lists_are_made_taken_apart_and_looked_into() {
    facts(
        "let tens = [10, 20, 30]",
        "[n * 2 for n in 1..4 if n != 2] == [2, 6, 8]
        [a + b for a in 1..2 for b in a..2] == [2, 3, 4]
        sum(a * b for a, b in zip(tens, 1..3)) == 140 and zip([1], [2], [3]) == [[1, 2, 3]]
        tens[0] == 10 and tens[1..2] == [20, 30] and tens[1..0] == []
        pairs(1..3) == [[1, 2], [1, 3], [2, 3]] and reverse(tens) == [30, 20, 10] and length(tens) == 3
        all([]) and not any([]) and count([true, false, true]) == 2 and sum([]) == 0 and product([]) == 1
        product(tens) == 6000 and min(tens) == 10 and max(tens) == 30 and max(1, 2) == 2 and abs(-3) == 3
        distinct(tens) and not distinct([[1, 2], [1, 2]]) and distinct([(0, 1), (1, 0)])
        SUM(tens) == 60 and True",
    );
    refusals(
        "find a: 0..2",
        &[
            ("rule all(true for n in 1..a)", "known"),
            ("rule count([1]) == 1", "true or false"),
            ("rule a == 1 AND true", "lower case"),
            ("rule min([]) == a", "at least one value"),
        ],
    );
}

#[test]
fn maps_are_looked_up_by_place() {
    facts(
        "let p = { 1 . # / . x 5 }\nlet q = { . 2 . / . . 5 }\ngrid box(p)",
        r##"p[(0, 0)] == 1 and p[0, 1] == "." and p[(0, 2)] == "#" and p[(9, 9)] == "."
        p[row(0)] == [1, "#"] and [c for c in p] == [(0, 0), (0, 2), (1, 1), (1, 2)]
        (0, 0) in p and (0, 1) not in p and length(cells) == 6
        (p == 5)[(1, 2)] and not (p == 5)[(0, 1)] and count(p == 5) == 1
        length(p == q) == 5 and count(p == q) == 1 and sum(q + 1) == 9 and max(q) == 5
        q[p] == [5] and sum(only(q, column(1))) == 2"##,
    );
    facts(
        "grid 2 x 2\nfind l on links\nfind n on links: 0..3\nfind e on edges\nrule all(l) and all(n == 2) and all(e)",
        "l[(0, 0), (0, 1)] and l[(0, 1), (0, 0)] and l[[(0, 0), (1, 0)]]
        not l[(0, 0), (1, 1)] and n[(0, 0), (1, 1)] == 0 and n[(0, 0), (0, -1)] == 0
        n[(0, 0)] == [2, 2] and length(e[(0, 0)]) == 4 and e[(0, 0), (-1, 0)]
        sum(n[links]) == 8 and count(e[edges]) == 12",
    );
}

#[test]
fn the_grid_has_words_for_its_parts() {
    facts(
        "let p = { a a b b / c c b b / c c c 1 }\ngrid box(p)",
        "height == 3 and width == 4 and length(links) == 17 and length(edges) == 31 and length(border) == 10
        rows[1] == row(1) and columns[0] == [(0, 0), (1, 0), (2, 0)] and links[0] == [(0, 0), (0, 1)]
        blocks(3, 2)[1][0..2] == [(0, 2), (0, 3), (1, 2)]
        [length(room) for room in regions(p)] == [1, 2, 4, 5]
        [up, down, left, right] == [(-1, 0), (1, 0), (0, -1), (0, 1)] and length(directions) == 4
        length(neighbours((0, 0))) == 2 and length(around((0, 0))) == 3 and length(around((1, 1))) == 8
        length(windows(2, 2)) == 6 and windows(2, 2)[1] == [(0, 1), (0, 2), (1, 1), (1, 2)]
        ray((0, 0), (1, 1)) == [(1, 1), (2, 2)] and ray((0, 0), right, through = [(0, 1), (0, 3)]) == [(0, 1)]",
    );
    facts("grid hex 2 x 2", "length(directions) == 6 and length(links) == 5 and length(edges) == 19");
    facts("grid 2 x 2 x 2", "length(directions) == 6 and length(links) == 12 and length(around((0, 0, 0))) == 7");
    facts("grid triangle 2 x 3", "length(links) == 6");
    facts("grid { ### / #.# }", "length(windows(1, 2)) == 2 and windows(2, 2) == []");
}

#[test]
fn groups_follow_cells_values_and_lines() {
    counts(
        "grid 2 x 2\nfind s on cells",
        &[
            ("rule connected(s)", 14),
            ("rule not connected(s)", 2),
            ("rule connected(s, steps = directions + [(1, 1), (1, -1)])", 16),
            ("rule connected(only(s, [(0, 0), (1, 1)]))", 12),
            ("rule size(s, (0, 0)) == 0", 8),
            ("rule size(s, (0, 0)) == 3", 3),
            ("rule size(s, (0, 0), among = row(1)) == 2", 2),
            ("rule joined(s, (0, 0), (1, 1))", 3),
            ("rule runs(s[cells], 2)", 3),
            ("rule runs(s[cells], [1, 1])", 3),
            ("rule runs(s[cells], []) and runs(s[cells], [0])", 1),
        ],
    );
    counts("grid 1 x 3\nfind n on cells: 1..3", &[("rule for c in cells: size(n, c) == n[c]", 3)]);
    counts("grid 1 x 3\nfind t on cells: [\"a\", \"b\"]", &[("rule joined(t, (0, 0), (0, 2))", 2)]);
    counts(
        "grid 2 x 3\nfind l on links",
        &[
            ("rule loop(l)", 3),
            ("rule count(l) == 5 and size(l, (0, 0)) == 6", 15),
            ("rule count(l) == 2 and connected(l)", 10),
        ],
    );
    counts("grid 2 x 2\nfind e on edges", &[("rule loop(e)", 13)]);
    counts("grid hex 1 x 2\nfind e on edges", &[("rule loop(e)", 3)]);
}

#[test]
fn unknown_text_is_only_compared() {
    let start = "find a, b: [\"red\", \"green\", \"蓝\"]";
    counts(
        start,
        &[("rule a != b", 6), ("rule a in [\"red\", \"蓝\"] and b == a", 2), ("rule distinct([a, b, \"red\"])", 2)],
    );
    refusals(start, &[("rule a == \"blue\"", "can never be"), ("rule a + 1 == 2", "expected a number")]);
}

#[test]
fn rules_read_the_packing() {
    counts(
        "grid 2 x 3\npiece D (count = any) { ## }\npiece M (count = any)",
        &[
            ("rule all(covered) and copies(M) == 0", 3),
            ("rule all(covered) and together[(0, 0), (0, 1)]", 5),
            ("rule all(piece == M)", 1),
            ("rule piece[(0, 0)] == 0 and count(covered) == 1", 5),
            ("constraint fill\nfind n: 0..9\nrule n == copies(D) and n > 1", 14),
            ("constraint fill\nminimize copies(M)", 3),
        ],
    );
}

#[test]
fn a_comment_that_reads_as_a_divisor_is_refused() {
    let start = "param n: int = 2\nlet rooms = rows\ngrid 2 x 2\nfind s on cells";
    let refused = ["4 // 2", "4//2", "4 // n", "4 // (n + 0)", "n // 2 + 1", "4 // length(rows) // half", "(4 // 2)"];
    refused.iter().for_each(|rest| refusals(start, &[(&format!("rule count(s) == {rest}"), "/ ")]));
    refusals(start, &[("rule for k in [2]: count(s) == [4][0] // k", "write `[4][0] / k`")]);
    for comment in ["2 rows would not do", "all", "why", "rooms", "s", "2 * 2", "1-4", "0-based", "全部"] {
        counts(start, &[(&format!("rule count(s) == 4 // {comment}"), 1)]);
    }
    counts(start, &[("rule all(s) // 1", 1), ("rule count(s) == // 2\n 4", 1)]);
}

#[test]
fn an_unknown_with_no_places_is_false_everywhere() {
    for places in ["[]", "[c for c in cells if false]", "[l for l in links if false]", "[[a, b] for a, b in []]"] {
        facts(
            &format!("grid 2 x 2\nfind a on {places}\nfind n on {places}: 0..2\nfind l on links\nfind k: 0..1"),
            "count(a[(0, 0)]) == 0 and sum(n[(0, 0)]) == 0 and count(a) == 0 and count(a[links]) == 0
            not a[(0, 0), (0, 1)] and n[(0, 0), (0, 1)] + k == k and n[links[0]] < k + 1
            connected(a) and connected(n > 0) and not loop(a) and links[0] not in a and count(a or l) == count(l)",
        );
    }
    facts("grid 2 x 2\nfind a on [c for c in cells if false]", "not a[(0, 0)] and size(a, (0, 0)) == 0");
    facts("grid 2 x 2\nfind a on [l for l in links if false]", "size(a, (0, 0)) == 1");
    counts(
        "",
        &[
            ("use tents(trees = { . . }, across = [0], downwards = [0, 0])", 1),
            ("use hashi(islands = { 1 . / . 1 })", 0),
        ],
    );
}

#[test]
fn group_words_take_every_map_that_has_groups() {
    counts("grid 1 x 3\nfind x on cells: 1..2", &[("rule connected(x)", 2), ("rule not connected(x)", 6)]);
    counts("grid 1 x 3\nfind x on cells: [\"a\", \"b\"]", &[("rule connected(only(x, [(0, 0), (0, 1)]))", 4)]);
    facts("grid 1 x 3", "connected({ a a . }) and not connected({ a . a }) and not connected({ a b . })");
    counts("grid 2 x 3\nfind l on links", &[("rule loop(only(l, column(0) + column(1)))", 8)]);
    counts("grid 1 x 2\nfind e on edges", &[("rule loop(only(e, (0, 0)))", 8)]);
}

#[test]
fn text_is_compared_with_a_wide_number() {
    counts(
        "find a: [\"none\", 5, 20000000]\nfind b: 0..2",
        &[
            ("rule a == b * 10000000", 1),
            ("rule b * 10000000 != a", 8),
            ("rule a in [b * 10000000, 5]", 4),
            ("rule distinct(a, b * 10000000, 0)", 5),
        ],
    );
}
