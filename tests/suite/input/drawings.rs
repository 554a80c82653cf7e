//! Honeycombs, and drawings that are valid but get a warning.

use crate::support::pipe;

#[test]
fn honeycombs_of_words() {
    let solve = |grid: &str| {
        let rest = "piece A (rotate = false) { ## / #. }\npiece B (count = 3)\nconstraint uncovered(Jan)";
        pipe("solve - --all --format json", format!("grid hex {{\n{grid}\n}}\n{rest}"))
    };
    let expected = solve(". Jan Feb\n1 # 30\n4 May .").out;
    for grid in [
        "  Jan Feb\n1   #   30\n  4   May",
        "  Jan Feb\n  1   #  30\n    4 May",
        "   Jan   Feb\n 1     #     30\n    4    May",
        "\t\t  Jan  Feb\n\t\t1    #    30\n\t\t  4    \"May\"",
    ] {
        assert_eq!(solve(grid).out, expected, "{grid}");
    }
    solve("Jan Feb\n1   #   30\n4   May").ends(2, &["3 cells", "half a cell"]);
    let count = |grid: &str| pipe("count -", format!("grid hex {{\n{grid}\n}}\npiece A {{ ### }}"));
    assert_eq!(count("一月  二月\n   三月  四月\n五月  六月").answer(), "2");
    assert_eq!(count("aa  bb\n  cc  dd\nee  ff").answer(), "2");
    count("aa bbbbbb c\n dddd e f\ngg h iiiiii").ends(2, &["zigzag"]);
    count("    aa  bb\n  cc  dd\nee  ff").ends(0, &["slanting to the right"]);
    assert!(!count("aa  bb\n  cc  dd\n    ee  ff").err.contains("warning"));
}

#[test]
fn triangles_that_are_one_column_off() {
    let count = |grid: &str, piece: &str| pipe("count -", format!("grid triangle {grid}\npiece A {piece}"));
    count("{ .#. / ### }", "{ # }").ends(0, &["4\n", "<stdin>:1:", "the grid falls apart into 2", "before every row"]);
    count("{ .### / .### }", "{ # }").ends(0, &["the grid has rows that meet at fewer sides"]);
    count("{ ▼▲▼ }", "{ # }").ends(0, &["`▼` at (0, 0)"]);
    count("4 x 8", "{ .#. / ### }").ends(0, &["<stdin>:2:", "the piece `A` falls apart"]);
    for (grid, piece) in [("{ ..#. / .### }", "{ ..#. / .### }"), ("3 x 5", "{ .### / .### }"), ("{ ▲▼▲ }", "{ #.# }")]
    {
        assert!(!count(grid, piece).err.contains("warning"), "{grid} {piece}");
    }
}

#[test]
fn marks_that_look_like_part_of_a_cell() {
    pipe("count -", "grid 1 x 2\npiece A { #◢ }").ends(0, &["1\n", "`◢` is a whole cell"]);
    pipe("count -", "grid { ◥# }\npiece A").ends(0, &["2\n", "in the grid, `◥`"]);
    pipe("count -", "grid 1 x 2\npiece A { #o }").ends(0, &["1\n", "`#` and `o`"]);
    assert!(!pipe("count -", "grid { ◢# }\npiece A { #◢ }\nconstraint colours").err.contains("warning"));
}

#[test]
fn check_draws_what_it_read_and_lists_each_warning_once() {
    let file = "grid { a # / . b }\npiece Long { #◢ }\npiece Dot";
    let checked = pipe("check -", file);
    let drawing = [
        "  ┌───────┐",
        "  │ a   · │",
        "  └───┐   │",
        "      │ b │",
        "      └───┘",
        "",
        "  Long",
        "  ┌───────┐",
        "  │ ·   · │",
        "  └───────┘",
        "",
        "warning: <stdin>:2:12: in the piece `Long`, `◢` is a whole cell",
    ];
    assert!(checked.out.contains(&drawing.join("\n")) && checked.err.is_empty(), "{}{}", checked.out, checked.err);
    assert!(pipe("check - --format json", file).json()["warnings"][0].as_str().unwrap().contains('◢'));
    crate::support::run("check shisen-sho --board [[1,22],[22,1]]").ends(0, &["  1  22\n  22 1\n"]);
}
