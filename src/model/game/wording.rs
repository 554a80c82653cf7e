//! All that a linking game says in words. The searches and the game itself deal only in data.

use itertools::Itertools;

use super::Refusal;
use crate::base::text::{plural, printable, some_of};
use crate::solvers::linking::{Hopeless, Loss, MovesLeft, NoDeal, OddClass};
use crate::{Cell, Error};

const MOST_LABELS_NAMED: usize = 8;

pub(super) enum Message<'a> {
    Refusal(&'a Refusal),
    Hopeless(&'a Hopeless),
    Odd(&'a OddClass),
    NoDeal(&'a NoDeal),
    PathTooShort,
    PathJumps(Cell, Cell),
}

pub(super) struct Words {
    pub text: String,
    /// What to do about it, if it is an error.
    hint: Option<&'static str>,
}

impl From<Message<'_>> for Error {
    fn from(message: Message<'_>) -> Self {
        let Words { text, hint } = words(message);
        hint.into_iter().fold(Self::new(text), Self::with_hint)
    }
}

pub(super) fn words(message: Message<'_>) -> Words {
    const MORE_ROOM: &str = "allow more turns or a margin, or move the walls or the tiles' cells";
    const EVERY_CELL: &str = "list every cell from one tile to the other, both tiles included";
    let odd = |class| words(Message::Odd(class)).text;
    let (text, hint) = match message {
        Message::Refusal(refusal) => {
            let text = match refusal {
                Refusal::SameCell(cell) => format!("both ends are the same cell, {cell}"),
                Refusal::OffBoard(cell) => format!("the cell {cell} is off the board"),
                Refusal::Empty(cell) => format!("the cell {cell} is empty"),
                Refusal::Wall(cell) => format!("the cell {cell} is a wall"),
                Refusal::DifferentTiles(one, other) => {
                    format!("`{}` and `{}` are different tiles", printable(one), printable(other))
                }
                // A constraint's name comes with its kind quoted, and then its line.
                Refusal::Forbidden(rule) if rule.starts_with('`') => {
                    format!("the rule {} forbids this pair", printable(rule))
                }
                Refusal::Forbidden(rule) => format!("the rule `{}` forbids this pair", printable(rule)),
                Refusal::IllegalPath => {
                    "the path is blocked, crosses itself, leaves the margin or turns too often".into()
                }
                Refusal::Undecided => {
                    "the rules reject every path that was tried, and there are too many to try all".into()
                }
                Refusal::NoPath => "no path joins the two tiles, with any number of turns".into(),
                Refusal::TooManyTurns { needed, allowed } => {
                    format!("the best path needs {}, and the limit is {allowed}", plural(needed, "turn"))
                }
            };
            (text, None)
        }
        Message::Hopeless(Hopeless { loss, moves_left }) => {
            let (left, link) = match moves_left {
                MovesLeft::Some => ("some moves are left", "but"),
                MovesLeft::None => ("no move is left", "and"),
                MovesLeft::Perhaps => ("some moves may be left", "but"),
            };
            let text = match loss {
                Loss::OddClass(class) => format!("{}; {left}", odd(class)),
                Loss::NoMove => format!("{left}: no two equal tiles can be linked"),
                Loss::OddGroup(1, cell) => format!("{left}, {link} the tile at {cell} can never be linked"),
                Loss::OddGroup(size, cell) => {
                    format!("{left}, {link} the tile at {cell} is one of {size} that can pair only with each other")
                }
                Loss::Locked(tiles) => format!("{left}, {link} {} can never be freed", plural(*tiles, "tile")),
                Loss::Exhausted => format!("{left}, {link} every way of playing on comes to a dead end"),
                Loss::Rejected(rules) => {
                    format!("{left}, {link} every way of clearing the board breaks {}", rules.iter().join(" or "))
                }
            };
            (text, None)
        }
        Message::Odd(OddClass { labels, tiles }) => {
            let names = some_of(labels.iter().map(|label| format!("`{}`", printable(label))), MOST_LABELS_NAMED, "or");
            let there_are = if *tiles == 1 { "there is 1 tile".into() } else { format!("there are {tiles} tiles") };
            (format!("{there_are} {names}, and an odd number cannot be paired off"), None)
        }
        Message::NoDeal(NoDeal::OddClass(class)) => {
            (format!("no deal can be won: {}", odd(class)), Some("add or remove one such tile"))
        }
        Message::NoDeal(NoDeal::CellsCannotBeCleared) => {
            ("no deal can be won: these cells cannot be cleared even if all tiles are equal".into(), Some(MORE_ROOM))
        }
        Message::NoDeal(NoDeal::NoneFoundOnCells) => {
            ("found no deal that can be won on these cells".into(), Some(MORE_ROOM))
        }
        Message::NoDeal(NoDeal::NoneFoundUnderChecks) => {
            ("found no deal that can be won under these rules".into(), Some("try another seed, or ease the rules"))
        }
        Message::PathTooShort => ("a path needs at least two cells".into(), Some(EVERY_CELL)),
        Message::PathJumps(from, to) => (format!("the path jumps from {from} to {to}"), Some(EVERY_CELL)),
    };
    Words { text, hint }
}
