//! What is too large or too deep is refused, on a small stack too.

use super::{build, refusals};

#[cfg(unix)]
fn chain(first: &str, link: impl Fn(usize) -> String, last: &str) -> String {
    format!("{first}\n{}\n{last}", (1..=600).map(link).collect::<Vec<_>>().join("\n"))
}

#[cfg(unix)]
#[test]
fn deep_files_fit_a_stack_of_one_megabyte() {
    use std::process::Command;

    use crate::support::Scratch;

    let nested =
        |open: &str, core: &str, close: &str, depth| format!("{}{core}{}", open.repeat(depth), close.repeat(depth));
    let deepest_allowed = [
        nested("(", "p", ")", 64),
        nested("any([", "p", "])", 32),
        nested("all(", "p", " for i in [1])", 31),
        nested("(p implies p or p and 1 == 2 + 3 * ", "p", ")", 49),
        format!("{0} == {0}", nested("[", "p", "]", 64)),
    ];
    let too_deep = [
        format!("rule {}", nested("(", "p", ")", 65)),
        format!("rule {}", nested("not ", "p", "", 1000)),
        format!("rule {}", nested("p implies ", "p", "", 1000)),
        format!("rule {}", nested("if p then ", "p", " else p", 1000)),
        chain("let a0 = p", |n| format!("let a{n} = not a{}", n - 1), "rule a600"),
        chain("let f0(x) = x", |n| format!("let f{n}(x) = f{}(x)", n - 1), "rule f600(p)"),
        chain("let f0(x) = x", |n| format!("let f{n}(x) = all(f{}(x) for i in [1] if true)", n - 1), "rule f600(p)"),
        chain("find a601", |n| format!("find a{n}: 1..length([a{}])", n + 1), ""),
        chain("let a601 = 1", |n| format!("param a{n}: int = a{} + 1", n + 1), "rule a1 > 0"),
    ];
    // An overflow would end the whole process, so each file gets its own.
    let scratch = Scratch::new();
    let check = |rest: &str| {
        let path = scratch.write("deep.puz", format!("find p\n{rest}")).path("deep.puz");
        let shell = ["-c", "ulimit -s 1024; exec \"$0\" check \"$1\"", env!("CARGO_BIN_EXE_engine")];
        let output = Command::new("sh").args(shell).arg(path).env("LC_ALL", "C").output().unwrap();
        (output.status.code(), String::from_utf8_lossy(&output.stderr).contains("levels of nesting"))
    };
    too_deep.iter().for_each(|rest| assert_eq!(check(rest), (Some(2), true), "{rest:.80}"));
    deepest_allowed.iter().for_each(|rule| assert_eq!(check(&format!("rule {rule}")), (Some(0), false), "{rule}"));
}

#[test]
fn sizes_past_a_limit_are_refused_before_they_are_made() {
    refusals(
        "grid 100 x 100\nfind s on cells",
        &[
            ("rule for a in cells for b in cells for c in cells: s[a]", "steps of evaluation"),
            ("rule for a, b in pairs(cells): s[a] or s[b]", "values in a list"),
            ("rule sum(1..1000000000000) > 0", "values in a list"),
            ("find n on cells: 1..1000000", "values for all unknowns"),
            (&format!("rule \"a\" in \"{}\"", "b".repeat(10_001)), "bytes in a string"),
            ("find n: 0..1000000000", "values for one unknown"),
        ],
    );
    refusals("grid 1001 x 1000", &[("find s on cells", "too many unknowns")]);
    refusals("grid 2000 x 1001", &[("find s on edges", "values in a list")]);
}

/// Work for the square of the cells would pass the limit on steps.
#[test]
fn what_a_loop_does_not_change_is_worked_out_once() {
    let rules = "grid 120 x 120\nfind s on cells\nlet alone(map, c) = size(not map, c, among = border) <= count(map)\n\
        rule for c in cells if c in [d for d in cells if d.row > 0]: alone(s, c) or count(s) > 5 + c.row";
    assert_eq!(build(rules).unwrap().unknowns().count(), 1);
}

/// With a literal for each value of each link, this would take gigabytes.
#[test]
fn a_long_chain_of_choices_is_answered() {
    let chain: String = (0..8000).map(|n| format!("if a == {n} then {n} else ")).collect();
    assert_eq!(super::count_of(build(&format!("find a: 0..8000\nrule 5 == ({chain}0)"))), 1);
}
