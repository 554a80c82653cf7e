//! Feeds arbitrary bytes to each reader, for `fuzz/` and for the seeded mutation tests. Errors are fine; panics are not.

use std::sync::atomic::{AtomicU32, Ordering};

use crate::base::text::decode;
use crate::geometry::Lattice;
use crate::syntax::Drawing;
use crate::{Contest, Error, Format, Input, Loader, Params, PuzzleFile, SearchOptions, Style};

/// A mutation can make a puzzle as hard as it likes, so searches stop after a few slices.
fn briefly() -> SearchOptions {
    let polls = AtomicU32::new(0);
    SearchOptions::new().stop_when(move || polls.fetch_add(1, Ordering::Relaxed) > 3)
}

fn with_text(bytes: &[u8], read: impl FnOnce(&str) -> Result<(), Error>) {
    if let Err(error) = decode("input", bytes).and_then(|decoded| read(&decoded.text)) {
        assert!(error.to_string().starts_with("error: "));
    }
}

fn exercise(file: &PuzzleFile, params: &Params) -> Result<(), Error> {
    const LARGEST_SEARCHED: usize = 400;
    let puzzle = file.build(&params.clone().today(2026, 12, 3))?;
    let pieces = puzzle.pieces().len();
    if puzzle.grid().volume() + pieces > LARGEST_SEARCHED {
        return Ok(());
    }
    let mut solutions = puzzle.solutions(&briefly().distinct(true)).or_else(|_| puzzle.solutions(&briefly()))?;
    if let Some(solution) = solutions.next().transpose()? {
        assert_eq!(puzzle.verify(&solution), Ok(()));
        assert!(!puzzle.draw(&solution).is_empty());
        puzzle.render(&solution, &Style::new(Format::Svg))?;
    }
    Ok(())
}

/// A `.puz` file.
pub fn puz(bytes: &[u8]) {
    with_text(bytes, |text| exercise(&PuzzleFile::parse("input", text)?, &Params::new()));
}

/// A picture file, on each lattice.
pub fn picture(bytes: &[u8]) {
    for lattice in Lattice::NAMED {
        with_text(bytes, |text| Drawing::from_text("input", text)?.read(lattice).map(drop));
        with_text(bytes, |text| Drawing::from_text("input", text)?.read_shape(lattice).map(drop));
    }
}

/// The value of a param of each type, and saved solutions.
pub fn params(bytes: &[u8]) {
    for (puzzle, name) in
        [("calendar-weekday", "date"), ("genius-square", "blockers"), ("lianliankan", "from"), ("lianliankan", "turns")]
    {
        with_text(bytes, |text| {
            PuzzleFile::shipped(puzzle)?.build(&Params::new().set(name, text).today(2026, 12, 3)).map(drop)
        });
    }
    with_text(bytes, |text| PuzzleFile::shipped("nonogram")?.build(&Params::new().set("across", text)).map(drop));
    for puzzle in ["turtles", "lianliankan", "slitherlink", "zebra"] {
        with_text(bytes, |text| {
            PuzzleFile::shipped(puzzle)?.verify(&Params::new(), &Input::new("input", text)).map(drop)
        });
    }
}

/// A person's position, in a puzzle of each family and with each sort of unknown.
pub fn position(bytes: &[u8]) {
    for name in ["slitherlink", "futoshiki", "akari", "zebra", "soma", "lianliankan", "sokoban", "peg-triangle"] {
        with_text(bytes, |text| {
            let puzzle = PuzzleFile::shipped(name)?.build(&Params::new())?;
            puzzle.at(&Input::new("input", text).into())?.solutions(&briefly())?.next().transpose().map(drop)
        });
    }
}

/// Knuth's exact-cover text.
pub fn dlx(bytes: &[u8]) {
    with_text(bytes, |text| {
        Loader::new().open(&Input::new("input.dlx", text))?.build(&Params::new())?.count(&briefly()).map(drop)
    });
}

/// A BurrTools file.
pub fn burr(bytes: &[u8]) {
    with_text(b"", |_| exercise(&Loader::new().problem("1").convert(&Input::new("input", bytes))?, &Params::new()));
}

/// A link of any site, or a game ID.
pub fn address(bytes: &[u8]) {
    with_text(b"", |_| exercise(&Loader::new().open(&Input::new("input", bytes))?, &Params::new()));
}

/// A nonogram in a `.non` file.
pub fn non(bytes: &[u8]) {
    with_text(b"", |_| exercise(&Loader::new().open(&Input::new("input.non", bytes))?, &Params::new()));
}

/// The JSON inside an f-puzzles link, which damage to the packed text would seldom leave readable.
pub fn f_puzzles(bytes: &[u8]) {
    with_text(bytes, |json| {
        let link = format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(json));
        exercise(&Loader::new().open(&Input::new("input", link))?, &Params::new())
    });
}

/// Web Paint-by-Number's XML.
pub fn webpbn(bytes: &[u8]) {
    with_text(b"", |_| exercise(&Loader::new().problem("1").open(&Input::new("input.xml", bytes))?, &Params::new()));
}

/// A sudoku in an `.sdk` or `.ss` file.
pub fn sdk(bytes: &[u8]) {
    with_text(b"", |_| exercise(&Loader::new().open(&Input::new("input.sdk", bytes))?, &Params::new()));
}

/// Levels in an `.xsb` or `.sok` file.
pub fn sokoban(bytes: &[u8]) {
    with_text(b"", |_| exercise(&Loader::new().open(&Input::new("input.sok", bytes))?, &Params::new()));
}

/// An answer as a person writes one, for each sort of unknown and for pieces.
pub fn answer(bytes: &[u8]) {
    let on_lines = "grid 2 x 3\nfind shaded on cells\nfind line on links";
    let in_rooms = "grid 2 x 3\nfind same on links\nshow same as rooms";
    let pieces = "grid 2 x 3\npiece A (count = any) { ## }\npiece B\nrule covered[0, 0]";
    for file in [on_lines, in_rooms, pieces, "grid 2 x 3\nfind fence on edges", "grid 2 x 3\nfind n on cells: 0..3"] {
        with_text(bytes, |text| {
            PuzzleFile::parse("puzzle", file)?.verify(&Params::new(), &Input::new("input", text)).map(drop)
        });
    }
}

/// Contest input, in both dialects.
pub fn contest(bytes: &[u8]) {
    for contest in [Contest::Huawei, Contest::Hdu1175] {
        with_text(bytes, |text| contest.judge(&Input::new("input", text), &briefly()).map(drop));
    }
}

#[cfg(test)]
mod tests {
    use crate::base::random::Random;
    use crate::language::SHIPPED;

    const SPLINTERS: [&str; 30] = [
        "{",
        "}",
        "(",
        ")",
        "[",
        "]",
        ",",
        "\"",
        "/",
        "|",
        "#",
        ".",
        "..",
        " ",
        "\t",
        "\n",
        "\r",
        "=",
        ":",
        "@",
        "-1",
        "0",
        "99999999999",
        "any",
        "月",
        "，",
        "“",
        "\u{301}",
        "\0",
        "//",
    ];

    const WORDS_OF_RULES: [&str; 36] = [
        " not ",
        " and ",
        " or ",
        " implies ",
        " in ",
        " if ",
        " else ",
        " for x in cells",
        " == ",
        " < ",
        " + ",
        " - ",
        "-",
        " * ",
        " / ",
        " % ",
        "cells",
        "links",
        "edges",
        "arcs",
        "vertices",
        "points",
        "true",
        "[]",
        "[0]",
        "(0, 0)",
        "\"x\"",
        "{ 1 }",
        ".row",
        "9223372036854775807",
        "999999999",
        "rows",
        "covered",
        "area",
        "congruent",
        "polyforms(3)",
    ];

    /// Swapping whole words leaves far more files valid than damage to bytes does, and so reaches the evaluator.
    fn reworded(seed: &str, random: &mut Random) -> String {
        let is_letter = |c: &char| c.is_alphanumeric() || *c == '_';
        let marks: Vec<char> = seed.chars().collect();
        let mut words: Vec<String> =
            marks.chunk_by(|a, b| is_letter(a) && is_letter(b)).map(String::from_iter).collect();
        let names: Vec<usize> = (0..words.len()).filter(|&index| words[index].starts_with(|c| is_letter(&c))).collect();
        for _ in 0..=random.below(2) {
            let [index, donor] = [(); 2].map(|()| names[random.below(names.len())]);
            let word = WORDS_OF_RULES[random.below(WORDS_OF_RULES.len())];
            words[index] = match random.below(3) {
                0 => words[donor].clone(),
                _ if word.starts_with([' ', '.']) => format!("{}{word}{}", words[index], words[donor]),
                _ => word.to_owned(),
            };
        }
        words.concat()
    }

    /// The files that start libFuzzer off on a target.
    fn seeds(target: &str) -> Vec<String> {
        let folder = std::fs::read_dir(format!("{}/fuzz/seeds/{target}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let mut texts: Vec<_> = folder.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
        texts.sort();
        texts
    }

    fn mutated(seed: &[u8], random: &mut Random) -> Vec<u8> {
        let mut bytes = seed.to_vec();
        for _ in 0..=random.below(3) {
            let start = random.below(bytes.len() + 1);
            let end = (start + random.below(12)).min(bytes.len());
            let donor = random.below(seed.len());
            match random.below(5) {
                0 => _ = bytes.drain(start..end),
                1 => _ = bytes.splice(start..start, seed[donor..].iter().copied().take(random.below(30))),
                2 => bytes.insert(start, random.below(256) as u8),
                _ => {
                    _ = bytes.splice(
                        start..end.min(start + random.below(2)),
                        SPLINTERS[random.below(SPLINTERS.len())].bytes(),
                    )
                }
            }
        }
        bytes
    }

    fn damage(read: fn(&[u8]), seeds: &[&str], rounds: usize) {
        let mut random = Random::new(7);
        for seed in seeds.iter().cycle().take(rounds) {
            let bytes = mutated(seed.as_bytes(), &mut random);
            assert!(std::panic::catch_unwind(|| read(&bytes)).is_ok(), "{:?}", String::from_utf8_lossy(&bytes));
        }
    }

    #[test]
    fn damaged_shipped_puzzles_never_panic() {
        damage(super::puz, &SHIPPED.iter().map(|(_, text)| *text).collect::<Vec<_>>(), 4000);
    }

    #[test]
    fn damaged_rules_never_panic() {
        let seeds = seeds("puz");
        for seed in &seeds {
            super::exercise(&crate::PuzzleFile::parse("seed", seed).unwrap(), &crate::Params::new()).unwrap();
        }
        damage(super::puz, &seeds.iter().map(String::as_str).collect::<Vec<_>>(), 600);
        let mut random = Random::new(7);
        for seed in seeds.iter().cycle().take(1500) {
            let text = reworded(seed, &mut random);
            assert!(std::panic::catch_unwind(|| super::puz(text.as_bytes())).is_ok(), "{text}");
        }
        let saved = r#"{"values": {"fence": [[[-1, 0], [0, 0], true], [[0, 0], [0, 1], null]], "zebra": 5}}"#;
        damage(super::params, &["[[3, 1], [], 0..2, (1, 2), \"?\"]", saved], 200);
    }

    #[test]
    fn damaged_addresses_and_nonograms_never_panic() {
        for (read, target) in [(super::address as fn(&[u8]), "address"), (super::non, "non")] {
            damage(read, &seeds(target).iter().map(String::as_str).collect::<Vec<_>>(), 2000);
        }
    }

    #[test]
    fn other_damaged_puzzles_and_answers_never_panic() {
        let readers = [
            (super::f_puzzles as fn(&[u8]), "f_puzzles"),
            (super::webpbn, "webpbn"),
            (super::sdk, "sdk"),
            (super::sokoban, "sokoban"),
        ];
        for (read, target) in readers.into_iter().chain([(super::answer as fn(&[u8]), "answer")]) {
            damage(read, &seeds(target).iter().map(String::as_str).collect::<Vec<_>>(), 600);
        }
    }

    #[test]
    fn damaged_positions_never_panic() {
        damage(super::position, &seeds("position").iter().map(String::as_str).collect::<Vec<_>>(), 200);
    }

    #[test]
    fn other_damaged_input_never_panics() {
        damage(
            super::picture,
            &["Title\n1,3,\"a b\"\n,6,\n", " # #\n# # #\n", "{ 春 \"x y\" | . # / a b | c d }", "a\tb\n\tc\n"],
            4000,
        );
        let tables = [
            "b = np.array([[1., nan], # top\n ['a\\'', \"\\u6771\"]], dtype='<U1');",
            "[[[1 2]\n [3 4]]\n\n [[5 6]\n [7 8]]]",
            "```\n['ab'; 'ba']\n```",
            "{\"board\": [(1, None), (True, 2)]}",
            "A =\n Columns 1 through 2\n  1  2\n  3  4\n Column 3\n  5\n  6\n",
            "   0  1\n0  1.0  NaN\n1  2  1\n[2 rows x 2 columns]",
            ",0,1\n0, \"a\",b\n1,b,a\n",
            "#AMe\n[Puzzle]\n1...\n..2.\n.3..\n...4\n",
            "*-----*\n|1.|.X|\n|--+--|\n│.2│3.│\n",
            "  Jan 二月\n10  #   \"a b\"\n  11  12\n",
        ];
        damage(super::picture, &tables, 6000);
        let calendar = "param d: date = tomorrow\ngrid { Déz Jui 4 四 Mar Mars 금 Пт }\npiece A\nconstraint uncovered(d.month, d.weekday)";
        damage(super::puz, &[calendar, "grid triangle { .▲. / ▲▼▲ }\npiece A { .#. / #◣# }"], 600);
        let solutions = [
            r#"{"solutions": [{"moves": [{"path": [[2,0],[2,1],[3,1],[3,2]], "turns": 2}]}]}"#,
            r#"[{"piece": "T1", "cells": [[0,0]], "edges": ["d","C","d","A"]}]"#,
        ];
        damage(
            super::params,
            &["Thu 2026-12-03", "十二月三日 周四", "A6, B1 (2,0) 3,4", solutions[0], solutions[1]],
            1500,
        );
        damage(
            super::dlx,
            &["| c\n2:3|p q r | x y\np q x y:A\np r x:A y\np x:B\nq x:A\nr y:B\n", "Ｐ q |x\nＰ x：Ａ\nq x:A\n"],
            4000,
        );
        let shapes =
            r#"<shapes><voxel x="2" y="1" z="1" name="a">#1+</voxel><voxel x="1" y="1" z="1">#1</voxel></shapes>"#;
        let problem = r#"<problem maxHoles="1"><shapes><shape id="1" min="1" max="2"/></shapes><result id="0"/><bitmap><pair piece="0" result="0"/></bitmap></problem>"#;
        damage(
            super::burr,
            &[&format!("<puzzle><gridType type=\"0\"/>{shapes}<problems>{problem}</problems></puzzle>")],
            4000,
        );
        damage(super::contest, &["2 3  1 2 1  0 0 0  2  1 1 1 3  1 1 1 2  0 0", "2,2,1,0,1,0,0,0,1,0"], 4000);
    }
}
