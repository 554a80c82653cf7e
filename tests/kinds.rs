//! Kinds from outside the crate: the two examples, and one that breaks the board's symmetry.
#![allow(dead_code, reason = "the examples have a `main` each")]

#[path = "../examples/anti_knight.rs"]
mod anti_knight;
#[path = "../examples/far_pairs.rs"]
mod far_pairs;

use puzzle_engine::kinds::{Argument, Arrangement, Compiler, Kind, PackingRule, Registry, Type};
use puzzle_engine::{Cell, Error, Params, Puzzle, PuzzleFile, Refusal, SearchOptions, Solution, Violation};

/// The pieces that are `heavy` may not lie in the top row.
struct Sink(Vec<bool>);

impl PackingRule for Sink {
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        compiler.retain(|placement| !self.0[placement.piece_index()] || placement.cells().all(|cell| cell.row > 0));
        Ok(())
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        let heavy = solution.placements().iter().filter(|placement| self.0[placement.piece_index()]);
        Violation::unless_none(
            "a heavy piece floats",
            heavy.flat_map(|placement| placement.cells()).filter(|cell| cell.row == 0),
        )
    }
}

fn build(text: &str) -> Result<Puzzle, Error> {
    let sink = Kind::packing("sink", "Heavy pieces avoid the top row.", |arguments| {
        let is_heavy = |piece| arguments.piece_option(piece, "heavy").map_or(Ok(false), |value| value.boolean());
        Ok(Sink(arguments.pieces().iter().map(is_heavy).collect::<Result<_, _>>()?))
    });
    let sink = sink.piece_option(Argument::new("heavy", Type::Boolean, "whether it sinks").default("false"));
    let registry = Registry::new().with(anti_knight::kind()).with(far_pairs::kind()).with(sink);
    PuzzleFile::parse_with("test.puz", text, &registry)?.build(&Params::new())
}

fn solutions(puzzle: &Puzzle) -> Vec<Solution> {
    puzzle.solutions(&SearchOptions::new()).unwrap().map(Result::unwrap).collect()
}

fn distinct(text: &str) -> u64 {
    build(text).unwrap().count(&SearchOptions::new().distinct(true)).unwrap().to_u64().unwrap()
}

#[test]
fn anti_knight_compiles_to_what_its_check_allows() {
    let text = include_str!("../examples/anti-knight.puz");
    let (puzzle, plain) =
        (build(text).unwrap(), solutions(&build(&text.replace("constraint anti_knight", "")).unwrap()));
    assert_eq!(plain.len(), 288);
    let allowed: Vec<&Solution> = plain.iter().filter(|solution| puzzle.verify(solution).is_ok()).collect();
    let found = solutions(&puzzle);
    assert_eq!((found.len(), allowed.len()), (24, 24));
    assert!(found.iter().all(|solution| allowed.contains(&solution)));
    assert!(distinct(text) < 24);
}

#[test]
fn far_pairs_binds_paths_clearing_and_verifying() {
    let text = include_str!("../examples/far-pairs.puz");
    let puzzle = build(text).unwrap();
    assert!(matches!(puzzle.game().unwrap().path(Cell::new(0, 0), Cell::new(0, 1)), Err(Refusal::Forbidden(_))));
    assert_eq!(puzzle.verify(&solutions(&puzzle)[0]), Ok(()));
    let neighbours = "grid { AA }\nconstraint connect\nconstraint clear\n";
    let strict = build(&format!("{neighbours}constraint far_pairs")).unwrap();
    assert!(solutions(&strict).is_empty());
    let violation = strict.verify(&solutions(&build(neighbours).unwrap())[0]).unwrap_err();
    assert!(violation.to_string().starts_with("`far_pairs` on line 4 fails"), "{violation}");
}

#[test]
fn an_unknown_kind_can_break_symmetry() {
    assert_eq!(distinct("grid 3 x 3\npiece A\nconstraint sink"), 3);
    assert_eq!(distinct("grid 3 x 3\npiece A (heavy = true)\nconstraint sink"), 4);
}

#[test]
fn checks_and_suggestions_follow_from_the_declaration() {
    let hint = |text: &str| build(text).unwrap_err().hint().unwrap().to_owned();
    assert_eq!(hint("grid 2 x 2\npiece A\nconstraint anti_night"), "did you mean `anti_knight`?");
    assert_eq!(hint("grid { AA }\nconstraint far_pairs(distanse = 2)"), "did you mean `distance`?");
    assert_eq!(hint("grid 2 x 2\npiece A (heavy = true)"), "add `constraint sink`");
    assert_eq!(hint("grid 2 x 2\npiece A (heavy = 3)\nconstraint sink"), "write `true` or `false`");
}
