//! The puzzles that are built into the program.

macro_rules! shipped {
    ($($group:literal: [$($name:literal,)*],)*) => {
        /// Each one's name and text.
        pub(crate) const SHIPPED: &[(&str, &str)] =
            &[$($(($name, include_str!(concat!("../../puzzles/", $name, ".puz"))),)*)*];

        /// Each heading that they are listed under, with its names.
        pub(crate) const SHIPPED_GROUPS: &[(&str, &[&str])] = &[$(($group, &[$($name),*])),*];
    };
}

shipped! {
    "Calendars": [
        "calendar",
        "calendar-hex",
        "calendar-weekday",
    ],
    "Toys": [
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
    "Tilings and placings": [
        "dominoes",
        "hexiamonds",
        "pentominoes",
        "pentominoes-centred",
        "queens",
        "tetrahexes",
        "y-square",
    ],
    "Tile linking": [
        "lianliankan",
        "lianliankan-game",
        "shisen-sho",
        "shisen-sho-gravity",
        "shisen-sho-split",
    ],
    "Logic: numbers": [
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
    "Logic: shading and placing": [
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
    "Logic: lines and areas": [
        "fillomino",
        "hashi",
        "masyu",
        "numberlink",
        "shikaku",
        "slitherlink",
        "yajilin",
    ],
}
