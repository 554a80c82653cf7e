//! A new kind for linking puzzles, and the whole `engine` command line with it.
//!
//! `cargo run --example far_pairs -- solve examples/far-pairs.puz`

use std::process::ExitCode;

use puzzle_engine::kinds::{Argument, Kind, LinkPlan, LinkingRule, Registry, Type};
use puzzle_engine::{Board, Cell, Error, Move, Violation};

/// Everything that the engine needs to know of the kind.
pub fn kind() -> Kind {
    Kind::linking("far_pairs", "Tiles that are close together cannot be removed as a pair.", |arguments| {
        Ok(FarPairs { least: arguments.value("distance")?.number()? })
    })
    .argument(Argument::new("distance", Type::Number, "the fewest steps between the two tiles").default("2"))
}

#[derive(Clone, Copy)]
struct FarPairs {
    least: usize,
}

impl FarPairs {
    fn allows(self, from: Cell, to: Cell) -> bool {
        (from.row.abs_diff(to.row) + from.column.abs_diff(to.column)) as usize >= self.least
    }
}

impl LinkingRule for FarPairs {
    fn compile(&self, plan: &mut LinkPlan) -> Result<(), Error> {
        let rule = *self;
        plan.only_pairs(move |from, to| rule.allows(from, to));
        Ok(())
    }

    fn check_move(&self, _board: &Board, step: &Move) -> Result<(), Violation> {
        let [from, to] = step.ends();
        if self.allows(from, to) { Ok(()) } else { Err(Violation::new("the tiles are too close", [from, to])) }
    }
}

fn main() -> ExitCode {
    puzzle_engine::cli::main(&Registry::new().with(kind()))
}
