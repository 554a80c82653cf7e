//! Statements, their names and their layout, and what `check` says of them.

use puzzle_engine::{Answer, Format, Style};

use super::{build, counts, facts, refusals};
use crate::support::{Scratch, pipe};

#[test]
fn unknowns_have_places_and_values() {
    counts(
        "",
        &[
            ("find a, b", 4),
            ("find a: [2, 3, 5]", 3),
            ("find a: -1..1\nhelper b: 1..9\nrule b > a", 3),
            ("grid 1 x 2\nfind a on cells: [\"x\", \"y\", \"z\"]", 9),
            ("grid 1 x 2\nfind a on links", 2),
            ("grid 1 x 2\nfind a on edges", 128),
            ("grid 3 x 3\nfind a on [(0, 0), (2, 2)]", 4),
            ("grid 3 x 3\nfind a on { # . # }", 4),
            ("find a, b: 1..3\nrule a != b\nmaximize a + b", 2),
            ("find a: 1..3\nfind b\nminimize a", 2),
        ],
    );
}

#[test]
fn a_statement_goes_on_over_lines() {
    counts(
        "find a, b: 1..3",
        &[
            ("rule a == 1\n  and b == 1", 1),
            ("rule a == 1\n  or b == 1", 5),
            ("rule a > 1\n  implies b == 1", 5),
            ("rule a == // why\n\n  b +\n  1", 2),
            ("rule \"Words\":\n  a == b", 3),
            ("rule \"Words\"\n  for n in 1..3\n  if n > 1:\n  a != n", 3),
            ("rule a in [\n1,\n2,\n]", 6),
            ("let f(x) =\n  if x > 1\n  then 1\n  else 2\nrule f(a) == b", 3),
            ("let n =\n  2\nrule a == n", 3),
        ],
    );
}

#[test]
fn functions_are_constraint_kinds() {
    let start = "find a, b: 1..4\nlet above(x, by) = x == b + by";
    counts(
        start,
        &[
            ("constraint above(a, 1)", 3),
            ("constraint above(by = 2, x = a)", 2),
            ("constraint above(a - 1, by = 2)", 1),
        ],
    );
    counts("grid 1 x 3\npiece A (count = 2)", &[("let fill() = connected(covered)\nconstraint fill", 2)]);
    refusals(
        start,
        &[("let f(x) = x + 1\nconstraint f(a)", "true or false"), ("let f(x) = f(x)\nrule f(a)", "itself")],
    );
}

#[test]
fn a_users_name_wins_and_calls_look_among_functions() {
    facts(
        "grid 4 x 4\nlet blocks = blocks(2, 2)\nlet up = 7\nlet sum(list) = 5\nlet count = 2\nlet In = 1",
        "length(blocks) == 4 and up == 7 and sum([]) == 5 and count([true]) == count - In",
    );
    facts("let n = 2\nlet steps = [up, -up]\nlet m = -n\nlet k = max(n, 1)", "steps[1] == down and m == -2 and k == 2");
}

#[test]
fn a_known_expression_stands_for_any_value() {
    counts(
        "param n: int = 1 + 1\nlet twice(k) = 2 * k",
        &[
            ("grid n x twice(n)\npiece D (count = n * n) { ## }", 5),
            ("grid (n + 1) x length([1, 2])\npiece D (count = width + 1) { ## }", 3),
            ("grid n x n\npiece A\nconstraint within(A, [c for c in cells if c.row == c.column])", 2),
            ("grid n x n\npieces 1..n + 1", 24),
            ("grid 2 x 3\npiece A (count = any)\nconstraint count(A, in = windows(2, 2), is = n - 1)", 6),
        ],
    );
}

/// Each of these was a valid file before the language had expressions, and had this many solutions.
#[test]
fn words_of_expressions_are_still_names_and_labels() {
    let words = "if then else for in and or not implies on as find rule use show helper maximize cells links width \
        height up covered piece sum only a-b a+ + - < a<b -x 且 % x";
    for word in words.split_whitespace() {
        let cases = [
            (format!("grid 1 x 3\npiece {word}\nconstraint within({word}, [(0, 0), (0, 1)])"), 2),
            (format!("grid {{ {word} b c }}\npiece P\nconstraint uncovered({word})"), 2),
            (format!("let other = {word}\ngrid {{ {word} b c }}\npiece P\nconstraint uncovered([other, b])"), 1),
        ];
        cases.iter().for_each(|(text, wanted)| counts("", &[(text, *wanted)]));
        if !word.starts_with('-') {
            counts("", &[(&format!("let {word} = 3\ngrid 1 x {word}\npiece P (count = {word})"), 1)]);
            counts("", &[(&format!("param {word}: picture = {{ ## }}\ngrid {word}\npiece P"), 2)]);
        }
    }
}

#[test]
fn chinese_names_and_full_width_marks_are_read() {
    let text = "puzzle “数独”\nparam 提示：picture ＝ ｛ １ ． ／ ． ． ｝\ngrid box（提示）\nfind 数字 on cells：1．．2\n\
        let 不同（线）＝ distinct（数字【线】）\nrule “每行、每列不重复” for 线 in rows ＋ columns：不同（线）\n\
        rule “已知数” for 格 in 提示：数字［格］＝＝ 提示［格］";
    let solved = pipe("solve - --all --format json", text).json();
    assert_eq!(solved["solutions"], serde_json::json!([{"values": {"数字": [[1, 2], [2, 1]]}}]));
    pipe("check -", text).ends(0, &["每行、每列不重复"]);
}

#[test]
fn list_params_come_from_flags_and_toml() {
    let scratch = Scratch::new();
    let file = "param lists: list\nparam ends: list = []\ngrid 1 x 2\nfind n: 0..99\n\
        rule n == sum(x for one in lists for x in one if x != \"?\") + sum(c.column for c in ends)";
    scratch.write("p.puz", file).write("p.toml", "lists = [[3, \"?\"], [], [2]]\nends = [[0, 1]]");
    let n = |flags: &str| {
        scratch.run(&format!("solve p.puz --format json {flags}")).json()["solutions"][0]["values"]["n"].clone()
    };
    assert_eq!(n("--lists '[[3, 1], [2]]' --ends '[(0, 1), (0, 1)]'"), 8);
    assert_eq!(n("--lists '【［３，１］，1..2】'"), 7);
    assert_eq!(n("--params p.toml"), 6);
    scratch.run("solve p.puz --lists 3,1").ends(2, &["[[3, 1], [2]]"]);
    scratch.run("solve p.puz --lists 3").ends(2, &["square brackets"]);
}

fn checked(text: &str) -> String {
    let summary = build(text).unwrap().check().unwrap();
    summary.render(&Style::new(Format::Json)).unwrap()
}

#[test]
fn check_counts_unknowns_and_instances() {
    let report = checked(
        "grid 2 x 3\nfind s on cells\nhelper l on links: 0..2\nrule \"Apart\" for a, b in links: s[a] + s[b] == l[a, b]",
    );
    for words in ["unknowns: 13", "s on 6 cells", "helper l on 7 links: 0..2", "7 instances: Apart"] {
        assert!(report.contains(words), "{report}");
    }
    assert!(!report.contains("no rule reads") && !report.contains("has no instance"), "{report}");
}

#[test]
fn check_warns_of_what_nothing_reads() {
    let report = checked(
        "let pearls = { w W / b ? }\ngrid box(pearls)\nfind s on cells\nfind spare\nrule connected(s)\n\
        rule \"White\" for c in pearls if pearls[c] == \"w\": s[c]\nrule \"Black\" for c in pearls if pearls[c] == \"b\": s[c]\n\
        rule \"Grey\" for c in pearls if pearls[c] == \"g\": s[c]",
    );
    for words in ["no rule reads the unknown `spare`", "Grey\\\" has no instance", "no rule reads the clue `W` at r1c2"]
    {
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn check_says_whether_an_implied_rule_is_true() {
    let square = "grid 3 x 3\nfind n on cells: 1..3\nrule for line in rows + columns: distinct(n[line])\n";
    let report = checked(&format!("{square}implied \"Rows add up\" for line in rows: sum(n[line]) == 6"));
    assert!(report.contains("implied, on line 4, and true of every solution: Rows add up"), "{report}");
    let false_one = format!("{square}implied for c in cells: n[c] != 2 or c != (1, 1)\ntry false");
    let error = build(&false_one).unwrap().check().unwrap_err().to_string();
    assert!(error.contains("the other rules do not imply this one"), "{error}");
    counts(&false_one, &[("", 12)]);
}

#[test]
fn the_manuals_examples_are_right() {
    let blocks =
        |page: &'static str| page.split("```").filter_map(|block| block.strip_prefix("text")).collect::<Vec<_>>();
    assert_eq!(pipe("count -", blocks(include_str!("../../../docs/rules.md"))[0]).answer(), "1");
    let (scratch, uses) = (Scratch::new(), blocks(include_str!("../../../docs/rules.md")));
    assert_eq!(scratch.write("limit.puz", uses[1]).pipe("count -", uses[2]).answer(), "4");
    let (scratch, kinds) = (Scratch::new(), blocks(include_str!("../../../docs/extending.md")));
    scratch.write("kinds.puz", kinds[0]).pipe("check -", kinds[1]).ends(0, &["touches(X, region = row(0))"]);
    assert_eq!(scratch.pipe("count -", kinds[2]).answer(), "12");
}

#[test]
fn words_may_be_given_in_other_languages() {
    let scratch = Scratch::new();
    let file = "puzzle \"Pairs\" zh \"成对\" zh-Hant “成對”\nparam n: int = 4 \"the side\" zh \"边长\"\ngrid 2 x n\n\
        piece D (count = any) { ## }\nconstraint fill\nrule \"Flat first\" // why\n  zh \"先横放\": together[(0, 0), (0, 1)]";
    scratch.write("pairs.puz", file).write("user.puz", "puzzle \"Mine\" zh \"我的\"\nuse \"pairs.puz\"");
    scratch.run("check pairs.puz").ends(0, &["Pairs", "Flat first"]);
    assert_eq!(scratch.run("count user.puz").answer(), "2");
    scratch.run("generate pairs.puz --n 6").ends(0, &["zh \"成对\"", "= 6 \"the side\" zh \"边长\"", "zh \"先横放\""]);
    scratch.run("generate user.puz").ends(0, &["\"Mine\" zh \"我的\"", "\"the side\" zh \"边长\"", "zh \"先横放\""]);
    counts("find a", &[("rule \"a\" in \"abc\"", 2)]);
    refusals("find a", &[("puzzle \"A\" zh \"甲\" zh \"乙\"", "`zh` appears twice")]);
}
