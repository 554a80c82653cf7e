//! Plain data: values, dates, pieces, placements, unknowns, solutions, and a linking game in play.

mod assembly;
mod because;
mod colour;
pub(crate) mod date;
mod entries;
mod exact_cover;
mod game;
mod givens;
mod level;
pub(crate) mod logic;
mod matrix;
pub(crate) mod piece;
mod pose;
mod reasoning;
mod solution;
pub(crate) mod value;
mod violation;

pub(crate) use assembly::{AssemblyPiece, AssemblyProblem, Solid, Voxel};
pub use because::Because;
pub(crate) use colour::Colour;
pub(crate) use date::Date;
pub(crate) use entries::Entries;
pub use exact_cover::ExactCover;
pub(crate) use game::Badges;
pub use game::{Game, Refusal, Verdict};
pub(crate) use givens::{Given, Givens};
pub use level::Level;
pub(crate) use matrix::NamedMatrix;
pub(crate) use piece::Orientation;
pub use piece::{Piece, Placement};
pub use pose::Pose;
pub use reasoning::{Candidates, Link, Reasoning, Role, Stage, Technique};
pub use solution::Solution;
pub(crate) use value::{NamedValues, Spanned, Value};
pub use violation::Violation;
