//! The sizes past which input is refused. `docs/limits.md` lists them for users.

use crate::Error;

/// One limit: what it bounds, and the most that is allowed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub what: &'static str,
    pub most: u64,
}

pub(crate) const FILE_BYTES: Limit = Limit { what: "bytes in a file", most: 64 << 20 };
pub(crate) const NESTING: Limit = Limit { what: "levels of nesting", most: 64 };
pub(crate) const CELLS: Limit = Limit { what: "cells in a grid or picture", most: 4_000_000 };
pub(crate) const PATH_STEPS: Limit = Limit { what: "steps for a path to choose from", most: 64 };
pub(crate) const STEP_LENGTH: Limit = Limit { what: "rows, columns or layers in one step", most: 8 };
pub(crate) const MARGIN: Limit = Limit { what: "rings of margin", most: 100 };
pub(crate) const LIST_VALUES: Limit = Limit { what: "values in a list", most: 4_000_000 };
pub(crate) const PUZ_TOKENS: Limit = Limit { what: "lines and values outside pictures", most: 1_000_000 };
pub(crate) const PUZ_MARKS: Limit = Limit { what: "words and signs outside pictures", most: 3_000_000 };
pub(crate) const USED_FILES: Limit = Limit { what: "used files", most: 200 };
pub(crate) const USED_BYTES: Limit = Limit { what: "bytes in used files", most: 8 << 20 };
pub(crate) const LOCALS: Limit = Limit { what: "parameters and loop variables at once", most: 64 };
pub(crate) const FORMULA_DEPTH: Limit = Limit { what: "levels of nesting in an expression", most: 100 };
pub(crate) const EVALUATION_DEPTH: Limit = Limit { what: "levels of nesting, with calls and names", most: 400 };
pub(crate) const TEXT_BYTES: Limit = Limit { what: "bytes in a string or label that rules read", most: 10_000 };
pub(crate) const STEPS: Limit = Limit { what: "steps of evaluation", most: 100_000_000 };
pub(crate) const VARIABLES: Limit = Limit { what: "unknowns, counting each place", most: 1_000_000 };
pub(crate) const DOMAIN_VALUES: Limit = Limit { what: "values for one unknown", most: 4_000_000 };
pub(crate) const POSSIBILITIES: Limit = Limit { what: "values for all unknowns together", most: 50_000_000 };
pub(crate) const INSTANCES: Limit = Limit { what: "instances of rules", most: 2_000_000 };
pub(crate) const RUN_STATES: Limit = Limit { what: "states for runs on a ring or in any order", most: 1_000_000 };
pub(crate) const TERM_SIZE: Limit = Limit { what: "parts in the compiled rules", most: 20_000_000 };
pub(crate) const ENCODED_LITERALS: Limit = Limit { what: "literals in the rules as clauses", most: 60_000_000 };
pub(crate) const EXPLAINED_LITERALS: Limit = Limit { what: "literals in rules to explain", most: 20_000_000 };
pub(crate) const ADDRESS_SIDE: Limit = Limit { what: "rows or columns in an address", most: 300 };
pub(crate) const LEVEL_SIDE: Limit = Limit { what: "cells in a row of a Sokoban level", most: 300 };
/// Unpacking can take memory for the square of its length.
pub(crate) const PACKED_LINK: Limit = Limit { what: "characters in an f-puzzles link", most: 20_000 };
pub(crate) const PIECES: Limit = Limit { what: "pieces", most: 200_000 };
pub(crate) const ORIENTATION_CELLS: Limit = Limit { what: "cells in all orientations of all pieces", most: 20_000_000 };
pub(crate) const PLACEMENTS: Limit = Limit { what: "placements", most: 4_000_000 };
pub(crate) const MATRIX_ENTRIES: Limit = Limit { what: "entries in the exact-cover matrix", most: 10_000_000 };
/// The table of steps grows with the product of these two.
pub(crate) const MOVE_PLACEMENTS: Limit = Limit { what: "placements in a puzzle of moves", most: 20_000 };
pub(crate) const MOVE_STEPS: Limit = Limit { what: "possible steps in a puzzle of moves", most: 100_000 };
pub(crate) const SUM: Limit = Limit { what: "units in a weighted sum", most: 2_000_000_000 };
pub(crate) const SERIES_CASES: Limit = Limit { what: "cases in a series", most: 100_000 };
pub(crate) const CHOICES: Limit = Limit { what: "choices of pieces", most: 1_000_000 };
pub(crate) const PIECES_TO_CHOOSE: Limit = Limit { what: "pieces to choose from", most: 2_000 };
pub(crate) const FIGURES: Limit = Limit { what: "solutions on one SVG sheet", most: 10_000 };
pub(crate) const STEP_PLACES: Limit = Limit { what: "places in all the boards of the steps", most: 20_000_000 };
pub(crate) const SVG_BYTES: Limit = Limit { what: "bytes in an SVG sheet", most: 768 << 20 };
pub(crate) const DOT_NODES: Limit = Limit { what: "states in an exported graph", most: 100_000 };
pub(crate) const CELLS_TO_MAKE: Limit = Limit { what: "cells in the tray and pieces to make", most: 200_000 };
pub(crate) const CHARACTERS_TO_ENGRAVE: Limit = Limit { what: "characters to engrave", most: 10_000 };
pub(crate) const TRIANGLES: Limit = Limit { what: "triangles in the pieces of an STL file", most: 5_000_000 };
pub(crate) const NEW_PUZZLE_CELLS: Limit = Limit { what: "cells in a new logic puzzle", most: 2500 };
pub(crate) const NEW_BOARD_CELLS: Limit = Limit { what: "cells in a new linking board", most: 40_000 };
pub(crate) const CARDS: Limit = Limit { what: "cards", most: 1000 };
pub(crate) const BOOK_PUZZLES: Limit = Limit { what: "puzzles in a book", most: 10_000 };
pub(crate) const STREAMED_CARDS: Limit = Limit { what: "puzzles in a data set", most: 100_000_000 };
pub(crate) const SHARDS: Limit = Limit { what: "shards", most: 10_000 };

impl Limit {
    pub fn check(self, amount: impl TryInto<u64>) -> Result<(), Error> {
        match amount.try_into().unwrap_or(u64::MAX) {
            amount if amount <= self.most => Ok(()),
            amount => Err(self.exceeded(amount)),
        }
    }

    pub fn exceeded(self, amount: impl std::fmt::Display) -> Error {
        Error::new(format!("too many {}: {amount}, and the limit is {}", self.what, self.most))
            .with_hint("make the input smaller, or split it into several puzzles")
    }
}
