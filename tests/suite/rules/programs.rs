//! Unknowns from Rust: the values of solutions, and kinds that add rules.
#![allow(dead_code, reason = "the example has a `main`")]

#[path = "../../../examples/no_loops.rs"]
mod no_loops;

use puzzle_engine::kinds::{Argument, Expr, Kind, Registry, Type};
use puzzle_engine::{Answer, Cell, Entry, Error, Format, Input, Loader, Params, Place, Puzzle, PuzzleFile};
use puzzle_engine::{SearchOptions, Solution, Style};

use super::{build, count_of};

const EVERY_SORT: &str = include_str!("../../saved/v1-values.puz");

fn first(puzzle: &Puzzle) -> Solution {
    puzzle.solutions(&SearchOptions::new()).unwrap().next().unwrap().unwrap()
}

#[test]
fn a_solutions_values_can_be_read() {
    let puzzle = build(EVERY_SORT).unwrap();
    let (solution, [a, b]) = (first(&puzzle), [Cell::new(0, 0), Cell::new(0, 1)]);
    assert_eq!(solution.value("total", Place::Nowhere), Some(Entry::Number(3)));
    assert_eq!(solution.value("digit", b), Some(2.into()));
    assert_eq!(solution.value("colour", a), Some("红".into()));
    assert_eq!(solution.value("fence", [b, a]), Some(true.into()));
    assert_eq!([solution.value("digit", Cell::new(1, 1)), solution.value("spare", Place::Nowhere)], [None, None]);
    assert_eq!(solution.objective(), Some(3));
    let sizes = puzzle.unknowns().map(|unknown| (unknown.name(), unknown.places().count(), unknown.values().count()));
    let wanted = [("total", 1, 10), ("digit", 2, 2), ("colour", 1, 2), ("fence", 12, 2), ("rope", 4, 3)];
    assert_eq!((sizes.collect::<Vec<_>>(), solution.values().count()), (wanted.to_vec(), 20));
}

#[test]
fn a_solution_can_be_built_from_values() {
    let puzzle = build(EVERY_SORT).unwrap();
    let solution = first(&puzzle);
    let built = puzzle.with_values(&Solution::from(solution.placements().to_vec()), solution.values()).unwrap();
    assert_eq!((&built, puzzle.verify(&built)), (&solution, Ok(())));

    let fault = |name, place, entry| {
        let changed = puzzle.with_values(&solution, [(name, place, entry)]);
        changed.and_then(|changed| puzzle.verify(&changed)).unwrap_err().to_string()
    };
    assert!(fault("total", Place::Nowhere, Some(4.into())).contains("The total adds up the digits"));
    assert!(fault("total", Place::Nowhere, None).contains("has no value"));
    assert!(fault("total", Place::Nowhere, Some(10.into())).contains("cannot be 10"));
    assert!(fault("total", Cell::new(0, 0).into(), Some(3.into())).contains("no such place"));
    assert!(fault("totl", Place::Nowhere, None).contains("did you mean `total`"));
}

#[test]
fn saved_values_still_open() {
    let puzzle = build(EVERY_SORT).unwrap();
    let saved =
        [("json", include_str!("../../saved/v1-values.json")), ("toml", include_str!("../../saved/v1-values.toml"))];
    for (ending, text) in saved {
        let solutions = puzzle.read_solutions(&Input::new(&format!("saved.{ending}"), text)).unwrap();
        assert_eq!((puzzle.verify(&solutions[0]), solutions), (Ok(()), vec![first(&puzzle)]));
    }
}

fn with_kind(kind: Kind, text: &str) -> Result<Puzzle, Error> {
    PuzzleFile::parse_with("test.puz", text, &Registry::new().with(kind))?.build(&Params::new())
}

#[test]
fn a_kind_reads_unknowns_and_has_helpers() {
    let count = |text| count_of(with_kind(no_loops::kind(), text));
    assert_eq!(count(include_str!("../../../examples/no-loops.puz")), 192);
    assert_eq!(count("grid 2 x 2\nfind l on links\nconstraint no_loops(l)\nconstraint no_loops(lines = not l)"), 14);
    assert_eq!(count("grid 2 x 2\npiece O (count = 0..1) { ## / ## }\nconstraint no_loops(together)"), 1);

    let puzzle = with_kind(no_loops::kind(), "grid 2 x 2\nfind l on links\nconstraint no_loops(l)").unwrap();
    let all_true = puzzle.unknowns().flat_map(|one| one.places()).map(|place| ("l", place, Some(true.into())));
    assert!(puzzle.verify(&puzzle.with_values(&Solution::default(), all_true).unwrap()).is_err());

    let inventory = Loader::new().registry(&Registry::new().with(no_loops::kind())).inventory().unwrap();
    assert!(
        inventory.render(&Style::new(Format::Text)).unwrap().contains("logic puzzles\n  no_loops(lines = EXPRESSION)")
    );
}

#[test]
fn a_kind_declares_what_solutions_list() {
    let kind = || {
        let kind = Kind::logic("queens", "Queens that are apart in rows and columns.", |arguments, rules| {
            let queen = rules.find("queen", Some(arguments.value("on")?.expression()), None);
            for line in arguments.value("lines")?.regions()? {
                let queens = Expr::call("count", [queen.at(line)]);
                rules.rule("A line has its queens", queens.equals(arguments.value("each")?.expression()));
            }
            Ok(())
        });
        kind.argument(Argument::new("lines", Type::Regions, ""))
            .argument(Argument::new("each", Type::Number, "").default("1"))
            .argument(Argument::new("on", Type::Expression, "").default("cells"))
    };
    assert_eq!(count_of(with_kind(kind(), "grid 3 x 3\nconstraint queens([rows, columns])")), 6);
    assert_eq!(count_of(with_kind(kind(), "grid 3 x 3\nconstraint queens(rows, 1 + 1, on = border)")), 9);
    let puzzle = with_kind(kind(), "grid 1 x 1\nconstraint queens(rows)").unwrap();
    assert_eq!(first(&puzzle).value("queen", Cell::new(0, 0)), Some(true.into()));
    let error = with_kind(kind(), "grid 1 x 1\nfind queen\nconstraint queens(rows)").unwrap_err();
    assert_eq!((error.message(), error.position()), ("the unknown `queen` appears twice", Some((3, 1))));
}

#[test]
fn expressions_in_rust_mean_what_they_do_in_a_file() {
    type Build = fn(Expr, Expr) -> Expr;
    let cases: [(&str, Build); 7] = [
        ("a + b * 2 == 3", |a, b| (a + b * 2).equals(3)),
        ("a / 2 < b % 3 - 1", |a, b| (a / 2).less_than(b % 3 - 1)),
        ("-a <= b and not a == b", |a, b| (-a.clone()).at_most(&b) & !a.equals(b)),
        ("a in [1, 2] or b in 0..1", |a, b| a.is_in([1, 2]) | b.is_in(0..=1)),
        ("a == 1 implies false", |a, _| a.equals(1).implies(false)),
        ("(if a < b then \"x\" else \"y\") == \"x\"", |a, b| Expr::if_else(a.less_than(b), "x", "y").equals("x")),
        ("max(a, b) == [a, b][1]", |a, b| Expr::call("max", [a.clone(), b.clone()]).equals(Expr::from([a, b]).at(1))),
    ];
    let applied = |build: Build| {
        let kind = Kind::logic("it", "", move |arguments, rules| {
            let [a, b] = [0, 1].map(|index| arguments.values("both")[index].expression());
            rules.rule("It holds", build(a, b));
            Ok(())
        });
        with_kind(
            kind.argument(Argument::new("both", Type::Expression, "").repeated()),
            "find a, b: -3..3\nconstraint it(a, b)",
        )
    };
    for (written, built) in cases {
        assert_eq!(
            count_of(applied(built)),
            count_of(build(&format!("find a, b: -3..3\nrule {written}"))),
            "{written}"
        );
    }
    let mistakes: [(&str, Build); 3] = [
        ("did you mean `distinct`", |a, b| Expr::call("distnct", [a, b])),
        ("`abs` takes only 1 argument", |a, b| Expr::call("abs", [a, b])),
        ("expected true or false", |a, b| a + b),
    ];
    for (words, built) in mistakes {
        let error = applied(built).unwrap_err();
        assert!(error.to_string().contains(words) && error.position() == Some((2, 1)), "{error}");
    }
}

#[test]
fn a_default_may_be_any_built_in_word() {
    let kind = Kind::logic("one", "", |arguments, rules| {
        rules.rule("One is true", Expr::call("count", [arguments.value("of")?.expression()]).equals(1));
        Ok(())
    });
    let kind = kind.argument(Argument::new("of", Type::Expression, "").default("covered"));
    assert_eq!(count_of(with_kind(kind, "grid 1 x 3\npiece A (count = any)\nconstraint one")), 3);
}
