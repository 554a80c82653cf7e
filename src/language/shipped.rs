//! The puzzles that are built into the program.

use crate::{Message, message};

type Heading = fn() -> Message;

macro_rules! shipped {
    ($($group:expr => [$($name:literal,)*],)*) => {
        /// Each one's name and text.
        pub(crate) const SHIPPED: &[(&str, &str)] =
            &[$($(($name, include_str!(concat!("../../puzzles/", $name, ".puz"))),)*)*];

        /// Each heading that they are listed under, with its names.
        pub(crate) const SHIPPED_GROUPS: &[(Heading, &[&str])] = &[$((|| $group, &[$($name),*])),*];
    };
}

shipped! {
    message!("group-calendars") => [
        "calendar",
        "calendar-hex",
        "calendar-weekday",
    ],
    message!("group-toys") => [
        "bedlam",
        "chequers",
        "genius-square",
        "iq-fit",
        "iq-puzzler-pro",
        "iq-puzzler-pro-diagonal",
        "iq-puzzler-pro-pyramid",
        "kanoodle",
        "kanoodle-pyramid",
        "katamino",
        "soma",
        "turtles",
    ],
    message!("group-tilings") => [
        "dominoes",
        "hexiamonds",
        "pentominoes",
        "pentominoes-centred",
        "queens",
        "tetrahexes",
        "y-square",
    ],
    message!("group-linking") => [
        "lianliankan",
        "lianliankan-game",
        "shisen-sho",
        "shisen-sho-gravity",
        "shisen-sho-split",
    ],
    message!("group-numbers") => [
        "binairo",
        "futoshiki",
        "kakuro",
        "kenken",
        "killer-sudoku",
        "skyscrapers",
        "sudoku",
        "sudoku-variants",
        "suguru",
        "zebra",
    ],
    message!("group-shading") => [
        "akari",
        "battleships",
        "heyawake",
        "hitori",
        "lits",
        "minesweeper",
        "nonogram",
        "nurikabe",
        "star-battle",
        "tents",
    ],
    message!("group-lines") => [
        "fillomino",
        "hashi",
        "masyu",
        "numberlink",
        "shikaku",
        "slitherlink",
        "yajilin",
    ],
}
