//! How the clues of a new puzzle are laid out.

use serde::{Deserialize, Serialize};

/// A motion of the board that takes each place with a clue to another. The labels may differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Symmetry {
    /// A half turn.
    Rotate,
    /// Left and right change places.
    Mirror,
}
