//! All that a linking game says in words. The searches and the game itself deal only in data.

use super::Refusal;
use crate::base::message::Joint;
use crate::base::text::printable;
use crate::solvers::linking::{Hopeless, Loss, MovesLeft, NoDeal, OddClass};
use crate::{Cell, Error, Message, message};

const MOST_LABELS_NAMED: usize = 8;

impl Refusal {
    /// What `Display` says, as a message that can be worded in any language.
    pub fn words(&self) -> Message {
        match self {
            Self::SameCell(cell) => message!("same-cell", cell = cell.as_typed()),
            Self::OffBoard(cell) => message!("cell-off-board", cell = cell.as_typed()),
            Self::Empty(cell) => message!("cell-is-empty", cell = cell.as_typed()),
            Self::Wall(cell) => message!("cell-is-wall", cell = cell.as_typed()),
            Self::DifferentTiles(one, other) => {
                message!("different-tiles", one = printable(one), other = printable(other))
            }
            // A rule's name comes with its kind or its words quoted, and then its line.
            Self::Forbidden(rule) if rule.starts_with(['`', '"']) => forbidden(printable(rule).into()),
            Self::Forbidden(rule) => forbidden(format!("`{}`", printable(rule)).into()),
            Self::IllegalPath => message!("illegal-path"),
            Self::Undecided => message!("paths-undecided"),
            Self::NoPath => message!("no-path"),
            Self::TooManyTurns { needed, allowed } => message!("too-many-turns", needed, allowed),
        }
    }
}

pub(super) fn forbidden(rule: Message) -> Message {
    message!("pair-forbidden", rule)
}

/// Why a board cannot be cleared, and whether any move is left.
pub(super) fn hopeless(Hopeless { loss, moves_left, rules }: &Hopeless) -> Message {
    let left = match moves_left {
        MovesLeft::Some => message!("some-moves-left"),
        MovesLeft::None => message!("no-move-left"),
        MovesLeft::Perhaps => message!("perhaps-moves-left"),
    };
    let with_rules = |reason: Message| match rules.is_empty() {
        true => reason,
        false => message!("lost-under-rules", reason, rules = Message::list(rules, Joint::And)),
    };
    let cause = match loss {
        Loss::OddClass(class) => odd(class),
        Loss::NoMove => return with_rules(message!("no-pair-links", left)),
        Loss::OddGroup(1, cell) => message!("tile-never-links", cell = cell.as_typed()),
        Loss::OddGroup(size, cell) => message!("odd-group", cell = cell.as_typed(), size),
        Loss::Locked(tiles) => message!("tiles-locked", tiles),
        Loss::Exhausted => message!("every-way-is-dead"),
        Loss::Rejected => message!("every-clearing-breaks", rules = Message::list(rules, Joint::Or)),
    };
    let cause = if matches!(loss, Loss::Rejected | Loss::OddClass(_)) { cause } else { with_rules(cause) };
    match moves_left {
        MovesLeft::None => message!("lost-without-moves", left, cause),
        _ => message!("lost-with-moves", left, cause),
    }
}

pub(super) fn odd(OddClass { labels, tiles, is_left_over }: &OddClass) -> Message {
    let names = Message::quoted(labels.iter().map(|label| printable(label)), MOST_LABELS_NAMED, Joint::Or);
    if *is_left_over { message!("unmatched-tiles", tiles, names) } else { message!("odd-tiles", tiles, names) }
}

pub(super) fn no_deal(why: &NoDeal) -> Error {
    let more_room = message!("more-room-hint");
    let (fault, hint) = match why {
        NoDeal::OddClass(class) => (message!("no-deal-wins", cause = odd(class)), message!("odd-tiles-hint")),
        NoDeal::CellsCannotBeCleared => {
            (message!("no-deal-wins", cause = message!("cells-cannot-be-cleared")), more_room)
        }
        NoDeal::NoneFoundOnCells => (message!("no-deal-on-cells"), more_room),
        NoDeal::NoneFoundUnderChecks => (message!("no-deal-under-rules"), message!("no-deal-under-rules-hint")),
    };
    Error::new(fault).with_hint(hint)
}

pub(super) fn path_too_short() -> Error {
    not_a_path(message!("path-too-short"))
}

pub(super) fn path_jumps(from: Cell, to: Cell) -> Error {
    not_a_path(message!("path-jumps-between", from, to).with_cells_as_typed())
}

fn not_a_path(fault: Message) -> Error {
    Error::new(fault).with_hint(message!("list-every-cell"))
}
