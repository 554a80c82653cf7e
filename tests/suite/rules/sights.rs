//! `sight`, `inside` and `map`.

use super::{counts, facts, refusals};

#[test]
fn a_sight_ends_at_the_first_false_entry() {
    facts(
        "grid 1 x 4\nfind s on cells",
        "
        sight([]) == 0 and sight([true, true, false, true]) == 2
        sight(s) == s[0, 0] + all(s[cells[0..1]]) + all(s[cells[0..2]]) + all(s)
        sight([true, s[0, 0], true, false, s[0, 1]]) == 1 + 2 * s[0, 0]
        ",
    );
    let seen = "rule sum(sight(s[ray((1, 2), step)]) for step in directions) == 5";
    counts("grid { ..#.. / ##### / ..#.. }\nfind s on cells", &[(seen, 8), ("rule sight(s[row(1)]) > 3", 8)]);
    refusals("find n: 1..3", &[("rule sight([n]) == 1", "true or false")]);
}

/// The inside is found again by flooding from the outside, for every loop of the grid.
#[test]
fn the_inside_of_a_fence_is_what_the_outside_cannot_reach() {
    let flooded = "let open = map([[a, b], not fence[a, b]] for a, b in links)\n\
        let leaks(c) = any(not fence[a, b] for a, b in edges if c in [a, b] and not (a in cells and b in cells))";
    for grid in ["3 x 3", "hex { ### / ### }"] {
        facts(
            &format!("grid {grid}\nfind fence on edges\nrule loop(fence)\n{flooded}"),
            "all(inside(fence)[c] != any(joined(open, c, d) and leaks(d) for d in cells) for c in cells)",
        );
    }
    // A square of 3 x 3 cells has 213 loops, and one of them encloses it all.
    counts(
        "grid 3 x 3\nfind fence on edges\nrule loop(fence)",
        &[("rule any(inside(fence))", 213), ("rule all(inside(fence))", 1), ("rule count(inside(fence)) == 2", 12)],
    );
    counts("grid { ### / #.# / ### }\nfind fence on edges\nrule loop(fence)", &[("rule all(inside(fence))", 1)]);
}

#[test]
fn a_cell_on_a_loop_of_links_is_not_inside_it() {
    let start = |grid: &str| format!("grid {grid}\nfind line on links\nrule loop(line)");
    counts(&start("3 x 3"), &[("rule inside(line)[1, 1]", 1), ("rule not any(inside(line))", 12)]);
    counts(&start("4 x 4"), &[("rule count(inside(line)) == 4", 1), ("rule any(inside(line)[border])", 0)]);
    counts(&start("hex { ### / ### / ### }"), &[("rule any(inside(line))", 4)]);
    facts(&start("4 x 4"), "all(inside(line)[c] implies not any(line[c]) for c in cells)");
}

#[test]
fn only_a_flat_loop_has_an_inside() {
    refusals(
        "",
        &[
            ("grid 2 x 2\nfind s on cells\nrule any(inside(s))", "a map on links or edges"),
            ("grid 2 x 2 x 2\nfind l on links\nrule any(inside(l))", "has no `inside`"),
            ("grid 2 x 2\nfind l on [[(0, 0), (1, 1)]]\nrule any(inside(l))", "not between neighbours"),
        ],
    );
}

#[test]
fn a_map_is_made_of_its_entries_in_any_order() {
    facts(
        "grid 2 x 2\nfind s on cells\nlet m = map([c, 2 * c.row + c.column] for c in reverse(cells))",
        "
        m[cells] == [0, 1, 2, 3] and length(map([])) == 0
        map([[b, a], s[a]] for a, b in links)[(0, 1), (1, 1)] == s[0, 1]
        count(map([v, true] for v in vertices)) == 9 and count(map([arc, true] for arc in arcs)) == 8
        map([[arcs[0], 1], [[(1, 1), (0, 1)], 2]])[(1, 1), (0, 1)] == 2
        connected(map([c, s[c]] for c in cells)) == connected(s)
        ",
    );
    refusals(
        "grid 2 x 2\nfind s",
        &[
            ("rule all(map([(0, 0), true] for n in 1..2))", "two values at (0, 0)"),
            ("rule all(map([1, 2]))", "a place and a value"),
            ("rule all(map([[(5, 5), true]]))", "not on the grid"),
            ("rule all(map([[(0, 0), [true]]]))", "a single value"),
        ],
    );
}
