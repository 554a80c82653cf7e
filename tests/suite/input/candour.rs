//! A run says what it did not do, advises only what would work, and destroys nothing when it is stopped.

use std::collections::BTreeSet;

use crate::support::{Scratch, pipe, run};

/// Its product is a prime, and to prove that takes far longer than any test waits.
const ENDLESS: &str = "param p: picture = {.}\ngrid 2 x 2\nfind a, b: 2..4000000\nrule a * b == 9999999999971 + count(p[c] == 1 for c in cells)";

#[test]
fn a_run_that_is_stopped_with_nothing_leaves_its_file_alone() {
    let scratch = Scratch::new();
    scratch.write("endless.puz", ENDLESS).write("lines.txt", "{. . / . .}");
    let commands = ["solve", "solve --all", "hint", "count", "solve --each p=lines.txt", "count --each p=lines.txt"];
    for command in commands {
        for file in ["kept.json", "kept.toml", "kept.txt"] {
            scratch.write(file, "precious");
            scratch.run(&format!("{command} endless.puz --timeout 0.1 -o {file}")).ends(3, &["stopped"]);
            assert_eq!(scratch.read(file), "precious", "{command} -o {file}");
        }
    }
    scratch.write("kept.json", "precious").run("generate sudoku --cards 9 --timeout 0 -o kept.json").ends(3, &[]);
    assert_eq!(scratch.read("kept.json"), "precious");
    assert_eq!(scratch.run("solve endless.puz --timeout 0.1 --format json").json()["status"], "stopped");
}

#[test]
fn notes_advise_only_what_is_taken() {
    let stopped = pipe("count - --timeout 0.1", ENDLESS);
    assert!(stopped.code == 3 && !stopped.err.contains("--checkpoint"), "{stopped:#?}");
    for puzzle in ["slitherlink", "queens"] {
        assert_eq!(run(&format!("count {puzzle}")).err, "");
    }
}

#[test]
fn verify_owns_that_it_did_not_look_for_a_better_solution() {
    let scratch = Scratch::new();
    scratch.write("p.puz", "find a, b: 1..3\nrule a != b\nmaximize a + b").write("plain.puz", "find a, b: 1..3");
    scratch.write("s.json", r#"{"solutions":[{"values":{"a":1,"b":2}}]}"#);
    scratch.run("verify p.puz s.json").ends(0, &["valid", "not checked", "3, is the best"]);
    let verified = scratch.run("verify p.puz s.json --format json").json();
    assert_eq!((&verified["best_checked"], &verified["objectives"][0]), (&false.into(), &3.into()));
    assert!(!scratch.run("verify plain.puz s.json").answer().contains("best"));
}

#[test]
fn clauses_with_helpers_have_one_shown_model_for_each_solution() {
    let exported = pipe("export - --format cnf", "find a: 1..3\nhelper h: 1..3\nrule a <= h");
    let numbers = |line: &str| -> Vec<i32> {
        line.split(' ').filter_map(|word| word.parse().ok()).filter(|&it| it != 0).collect()
    };
    let line = |start: &str| numbers(exported.out.lines().find(|line| line.starts_with(start)).unwrap());
    let clauses: Vec<_> = exported.out.lines().filter(|line| !line.starts_with(['c', 'p'])).map(numbers).collect();
    let holds = |model: u32, lit: i32| (model >> (lit.abs() - 1) & 1 == 1) == (lit > 0);
    let is_model = |&model: &u32| clauses.iter().all(|clause| clause.iter().any(|&lit| holds(model, lit)));
    let models: Vec<u32> = (0..1 << line("p cnf")[0]).filter(is_model).collect();
    let shown = line("c p show");
    let projected: BTreeSet<Vec<bool>> =
        models.iter().map(|&model| shown.iter().map(|&it| holds(model, it)).collect()).collect();
    assert_eq!((models.len(), projected.len()), (6, 3));
}
