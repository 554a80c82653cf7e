//! `runs` round a ring, in any order, with `?` and in colours.

use super::{counts, facts, refusals};

#[test]
fn each_form_means_what_it_says() {
    facts(
        "let bits(text) = [mark == \"x\" for mark in split(text, \"\")]",
        r#"
        runs(bits("x.xx"), [1, "?"]) and not runs(bits("x..."), [1, "?"])
        runs(bits("x.xx"), [2, 1], any_order = true) and not runs(bits("x.xx"), [2, 1])
        runs(bits("x.xx"), ["?", 1], any_order = true)
        runs(bits("x.xx"), 3, ring = true) and runs(bits("xxxx"), 4, ring = true)
        runs(bits("xx.xxx.x."), [1, 2, 3], ring = true) and not runs(bits("xx.xxx.x."), [3, 2, 1], ring = true)
        runs([1, 1, 2, 0, 2], [2, 1, 1], colours = [1, 2, 2]) and not runs([1, 3], 1, colours = 1)
        runs(["a", "-", "b", "a"], [2, 1], colours = ["a", "b"], blank = "-", ring = true)
        "#,
    );
}

#[test]
fn they_are_counted_and_negated() {
    counts(
        "grid 1 x 8\nfind s on cells",
        &[
            ("rule runs(s, \"?\")", 36),
            ("rule runs(s, \"?\", ring = true)", 8 * 7 + 1),
            ("rule runs(s, [1, 3], ring = true)", 8 * 3),
            ("rule not runs(s, [1, 3], ring = true)", 256 - 8 * 3),
            ("rule runs(s, [1, 2, 3], any_order = true)", 6),
        ],
    );
    counts(
        "grid 1 x 4\nfind p on cells: [\".\", \"r\", \"b\"]",
        &[
            ("rule runs(p, [1, 2], colours = [\"r\", \"b\"], blank = \".\")", 3),
            ("rule runs(p, [1, 2], colours = \"r\", blank = \".\")", 1),
            ("rule not runs(p, [], colours = [], blank = \".\")", 80),
        ],
    );
    counts(
        "",
        &[("use \"https://puzz.link/p?nonogram/2/1/1.2\"", 1), ("use \"https://puzz.link/p?nonogram/2/1/1g.\"", 1)],
    );
}

#[test]
fn mistakes_are_named() {
    refusals(
        "grid 1 x 300\nfind s on cells\nfind p on cells: [\"white\", \"red\"]",
        &[
            ("rule runs(p, 1, colours = \"red\")", "needs the argument `blank`"),
            ("rule runs(p, 1, colours = \"rde\", blank = \"white\")", "rde"),
            ("rule runs(p, 1, colours = \"white\", blank = \"white\")", "cannot have the blank value"),
            ("rule runs(p, [1, 2], colours = [\"red\"], blank = \"white\")", "2 and 1"),
            ("rule runs(s, 1, ring = s[0, 0])", "that is known"),
            ("rule runs(s, 1..14, any_order = true)", "the limit is 1000000"),
        ],
    );
}
