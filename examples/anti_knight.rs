//! A new kind for packing puzzles, and the whole `engine` command line with it.
//!
//! `cargo run --example anti_knight -- solve examples/anti-knight.puz`

use std::process::ExitCode;

use puzzle_engine::kinds::{Argument, Arrangement, Compiler, Kind, PackingRule, Registry, Type};
use puzzle_engine::{Cell, Error, Grid, Violation};

/// Everything that the engine needs to know of the kind.
pub fn kind() -> Kind {
    Kind::packing("anti_knight", "No two copies of a piece are a knight's move apart.", |arguments| {
        Ok(AntiKnight { pieces: arguments.value("pieces")?.pieces()? })
    })
    .argument(Argument::new("pieces", Type::Pieces, "the pieces that it applies to").default("all"))
}

struct AntiKnight {
    pieces: Vec<usize>,
}

/// Every two cells that are a knight's move apart, once.
fn knight_moves(grid: &Grid) -> impl Iterator<Item = [Cell; 2]> {
    let steps = [(1, -2), (1, 2), (2, -1), (2, 1)].map(|(down, right)| Cell::new(down, right));
    grid.cells().flat_map(move |from| steps.map(|step| [from, from + step])).filter(|&[_, to]| grid.contains(to))
}

impl PackingRule for AntiKnight {
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        for cells in knight_moves(compiler.grid()) {
            for &piece in &self.pieces {
                let rivals = compiler.touching(&cells, |placement| placement.piece_index() == piece);
                compiler.limit(rivals, 0..=1)?;
            }
        }
        Ok(())
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        for cells in knight_moves(solution.grid()) {
            if let [first, second] = solution.touching(&cells)[..]
                && first.piece() == second.piece()
                && self.pieces.contains(&first.piece_index())
            {
                return Err(Violation::new(format!("{} is a knight's move from itself", first.piece()), cells));
            }
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    puzzle_engine::cli::main(&Registry::new().with(kind()))
}
