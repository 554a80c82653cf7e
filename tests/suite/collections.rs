//! `--each NAME=FILE`: the shared search against separate puzzles, the forms of real collections, and bad lines.

use std::io::{BufRead, BufReader, Read, Write};

use crate::support::{Scratch, pipe};
use itertools::Itertools;
use puzzle_engine::{Format, Input, Params, PuzzleFile, SearchOptions, Status, Style};

const EASY: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

struct Dice(u64);

impl Dice {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % end
    }
}

/// Parts of the first solutions, of which some have a wrong cell, as words and in braces.
fn random_pictures(file: &PuzzleFile, kept_in_ten: usize, dice: &mut Dice) -> Vec<String> {
    let puzzle = file.build(&Params::new()).unwrap();
    let (rows, columns) = (puzzle.grid().rows(), puzzle.grid().columns());
    let solutions: Vec<_> = puzzle.solutions(&SearchOptions::new()).unwrap().take(8).try_collect().unwrap();
    let picture = |number: usize| {
        let mut marks = vec!["."; rows * columns];
        for placement in solutions[number % solutions.len()].placements() {
            for cell in placement.cells().filter(|_| dice.below(10) < kept_in_ten) {
                marks[cell.row as usize * columns + cell.column as usize] = placement.piece();
            }
        }
        if number.is_multiple_of(4) {
            marks[dice.below(rows * columns)] = puzzle.pieces()[dice.below(puzzle.pieces().len())].name();
        }
        match number % 3 {
            0 => format!("{{{}}}", marks.chunks(columns).map(|row| row.join(" ")).join(" / ")),
            _ => marks.concat(),
        }
    };
    (0..24).map(picture).collect()
}

#[test]
fn every_line_has_the_count_and_the_solutions_of_its_own_puzzle() {
    let files = [
        ("grid 4 x 4\npieces 1..4 (count = 4)\nconstraint fill\nconstraint distinct(rows, columns, blocks(2, 2))", 2),
        ("grid 6 x 6\npieces 1..6 (count = 6)\nconstraint fill\nconstraint distinct(rows, columns, blocks(2, 3))", 4),
        ("grid 4 x 5\npieces pentominoes (count = 0..1)\nconstraint fill", 2),
        ("grid 4 x 4\npiece D (count = any) { ## }\npiece L (count = 0..2) { #. / ## }\nconstraint fill", 3),
        ("grid 3 x 4\npiece D (count = 1..2) { ## }\npiece L { #. / ## }", 6),
        ("grid 5 x 5\npiece Q (count = 5)\nconstraint distinct(rows, columns)", 4),
        ("grid 3 x 3\npieces 1..3 (count = 3)\nconstraint fill\nconstraint distinct(rows)\nconstraint given(p)", 3),
    ];
    let mut dice = Dice(1);
    for (rules, kept_in_ten) in files {
        let file =
            PuzzleFile::parse("a.puz", &format!("param p: picture = {{.}}\n{rules}\nconstraint given(p)")).unwrap();
        let pictures = random_pictures(&file, kept_in_ten, &mut dice);
        let text = pictures.join("\n");
        let collection = || file.collection(&Params::new(), "p", "lines", text.as_bytes()).unwrap();
        let alone = |picture: &String| file.build(&Params::new().set("p", picture)).unwrap();
        let count = |picture| alone(picture).count(&SearchOptions::new()).unwrap().to_u64().unwrap();
        let expected = pictures.iter().map(count).collect_vec();
        assert!(expected.iter().any(|&count| count > 0), "{rules}");

        let mut listings = Vec::new();
        for threads in [1, 3] {
            let (options, mut counts, mut json) = (SearchOptions::new().threads(threads), Vec::new(), Vec::new());
            let keep = |line, count: puzzle_engine::Count| {
                counts.push((line, count.to_u64().unwrap()));
                Ok(())
            };
            collection().count(&options, keep).unwrap();
            assert_eq!(counts, (1..).zip(expected.iter().copied()).collect_vec(), "{rules}\n{text}");
            let written = collection().write_solutions(&options, 20, &Style::new(Format::Json), &mut json).unwrap();
            assert_eq!(written.solutions(), expected.iter().map(|&count| count.min(20)).sum::<u64>(), "{rules}");
            listings.push(json);
        }
        assert_eq!(listings[0], listings[1], "{rules}");
        let verification = file.verify(&Params::new(), &Input::new("saved", listings.remove(0))).unwrap();
        assert!(verification.verdicts().iter().all(Result::is_ok), "{rules}");
    }
}

#[test]
fn a_line_is_a_square_if_the_picture_shapes_the_grid() {
    let count = |puzzle: &str, lines: &str| pipe(&format!("count {puzzle}=-"), lines);
    let wanted = count("slitherlink --each clues", "3../.../..3").answer().to_owned();
    for line in ["3.......3", "3.. ... ..3", "3 . . . . . . . 3", "3,.,.,.,.,.,.,.,3"] {
        assert_eq!(count("slitherlink --each clues", line).answer(), wanted, "{line}");
    }
    assert_eq!(count("slitherlink --each clues", "no.7 3..............3 easy").answer(), "clues,count\n1,706");
    count("slitherlink --each clues", "3..........3").ends(2, &["12 cells", "`/`"]);
    assert_eq!(count("slitherlink --each clues", "{33}").answer(), "clues,count\n1,1");

    // The light is in the one open cell, or in either of two.
    let walls = "# two Akaris, v1.0\n####.####\n############..##\n#............#...\n";
    assert_eq!(count("akari --each walls", walls).answer(), "walls,count\n2,1\n3,2");
    count("akari --each walls", "####.####\n#1..................").ends(2, &["20 cells"]);
}

#[test]
fn a_solution_is_never_taken_for_its_puzzle() {
    const SOLVED: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
    let count = |line: String| pipe("count sudoku --each clues=-", line);
    for damaged in [&EASY[1..], &EASY[..40], &format!("{EASY}."), &EASY.replace('.', "0")[..80]] {
        count(format!("{damaged},{SOLVED}")).ends(2, &[&format!("has {} cells", damaged.len())]);
    }
    // These four cells can swap their digits.
    let open: String =
        SOLVED.char_indices().map(|(at, c)| if [32, 35, 41, 44].contains(&at) { '.' } else { c }).collect();
    assert_eq!(count(format!("{SOLVED},{open}")).answer(), "clues,count\n1,2");
    assert_eq!(count(format!("#{HARD}\n# {HARD}\n100,{SOLVED}")).answer(), "clues,count\n3,1");
}

#[test]
fn the_forms_of_real_collections_are_read() {
    let zeros = EASY.replace('.', "0");
    let rows = |between: &str| EASY.as_bytes().chunks(9).map(|row| str::from_utf8(row).unwrap()).join(between);
    let lines = [
        format!("\u{feff}# 数独\r\n\r\n{EASY}\r\n"),
        format!("sep=;\n;;\n1;{EASY};\n;;\n"),
        format!("```text\n\n{EASY}\n```\n"),
        format!("2\n// two\n{zeros}"),
        format!("quizzes,solutions\n\n{zeros},{}\n", "1".repeat(81)),
        format!("\r\r0000183b305c {zeros}  1.2\r"),
        format!("\n\n{HARD} ED=10.7/1.2/1.2\n\u{1a}"),
        format!("\n\n\"{HARD}\";hard\n"),
        format!("\n\n{{{}}} # rows\n", rows(" / ")),
        format!("\n\n{}\n", rows("/")),
        format!("\n\n{}\n", rows(" ")),
        format!("\n\n{}\n", zeros.chars().join(",")),
        format!("\n\n{}\n", EASY.replace('.', "-")),
    ];
    let utf16 = lines[0].encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let gbk = [b"# \xca\xfd\xb6\xc0\n\n", EASY.as_bytes()].concat();
    for bytes in lines.iter().map(String::as_bytes).chain([&utf16[..], &gbk[..]]) {
        let run = pipe("count sudoku --each clues=-", bytes);
        assert_eq!(run.answer(), "clues,count\n3,1", "{}", String::from_utf8_lossy(bytes));
    }
}

/// Gives one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut bytes[..1])
    }
}

#[test]
fn lines_are_the_same_however_the_bytes_arrive() {
    let (file, text) = (PuzzleFile::shipped("sudoku").unwrap(), format!("\u{feff}{EASY}\r\n\r\n{HARD}"));
    for bytes in [text.as_bytes(), &text.encode_utf16().flat_map(u16::to_be_bytes).collect_vec()] {
        let collection = file.collection(&Params::new(), "clues", "slow", Trickle(bytes)).unwrap();
        assert_eq!(collection.cases().map(|case| case.unwrap().0).collect_vec(), [1, 3]);
    }
}

#[test]
fn a_picture_may_shape_the_grid_or_be_read_by_rules() {
    let scratch = Scratch::new();
    scratch.write("tray.puz", "param tray: picture\ngrid tray\npiece D (count = any) { ## }\nconstraint fill");
    scratch.write("trays.txt", "# trays\n### / ###\n{####}\n##. / .#.\n");
    assert_eq!(scratch.run("count tray.puz --each tray=trays.txt").answer(), "tray,count\n2,3\n3,1\n4,0");
    let solved = scratch.run("solve tray.puz --each tray=trays.txt --format json").json();
    assert_eq!(solved["solutions"][1]["params"]["tray"], "3");
    assert_eq!(solved["unsolvable"], serde_json::json!(["4"]));
    scratch.run("solve tray.puz --each tray=trays.txt --format svg").ends(0, &["tray = 3"]);
    scratch.write("boards.txt", "{A A / B B}\n{A B / B A}\n");
    scratch.run("solve shisen-sho --each board=boards.txt").ends(0, &["board = 1"]);
    scratch.run("count shisen-sho --each board=boards.txt").ends(2, &["does not apply"]);
}

#[test]
fn a_bad_line_is_named_and_the_answers_before_it_are_kept() {
    let scratch = Scratch::new();
    for (bad, message) in
        [(&EASY[..80], "80 cells"), (&*EASY.replace('7', "z"), "`z` at r1c5"), ("{1 2", "never closed")]
    {
        scratch.write("list.txt", format!("{EASY}\n\n{HARD}\n{bad}\n{EASY}\n"));
        let run = scratch.run("count sudoku --each clues=list.txt --threads 2");
        run.ends(2, &["list.txt:4:", message]);
        assert_eq!(run.out, "clues,count\n1,1\n3,1\n");
    }
    let counted = scratch.run("count sudoku --each clues=list.txt --format json").json();
    assert_eq!((&counted["status"], counted.get("count")), (&"stopped".into(), None));
    for saved in ["saved.json", "saved.toml"] {
        scratch.run(&format!("solve sudoku --each clues=list.txt -o {saved}")).ends(2, &["list.txt:4:"]);
        scratch.run(&format!("verify sudoku {saved}")).ends(0, &["2 solutions"]);
    }
}

#[test]
fn what_cannot_go_with_a_file_of_pictures_is_refused_by_name() {
    let scratch = Scratch::new();
    scratch.write("list.txt", EASY).write("empty.txt", "# nothing\n");
    for flag in ["--estimate", "--checkpoint state.toml", "--shard 1/2"] {
        scratch.run(&format!("count sudoku --each clues=list.txt {flag}")).ends(2, &[flag.split(' ').next().unwrap()]);
    }
    scratch.run("count sudoku --each clues=list.txt -o list.txt").ends(2, &["which is an input"]);
    assert_eq!(scratch.read("list.txt"), EASY);
    scratch.run("count sudoku --each clues=empty.txt").ends(2, &["no pictures"]);
    scratch.run("count sudoku --each clues=missing.txt").ends(2, &["no file missing.txt"]);
    scratch.run("count sudoku --each clues").ends(2, &["--each clues=FILE"]);
}

#[test]
fn each_answer_comes_before_the_next_line_is_sent() {
    let scratch = Scratch::new();
    let mut child = scratch.command("count sudoku --each clues=- --timeout 60").spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    writeln!(input, "{EASY}").unwrap();
    assert_eq!(output.nth(1).unwrap().unwrap(), "1,1");
    writeln!(input, "{HARD}").unwrap();
    assert_eq!(output.next().unwrap().unwrap(), "2,1");
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_stopped_count_is_still_a_whole_document() {
    let file = PuzzleFile::shipped("sudoku").unwrap();
    let (collection, mut json) =
        (file.collection(&Params::new(), "clues", "one", EASY.as_bytes()).unwrap(), Vec::new());
    let counted =
        collection.write_counts(&SearchOptions::new().stop_when(|| true), &Style::new(Format::Json), &mut json);
    assert_eq!(counted.unwrap().status(), Status::Stopped);
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&json).unwrap()["status"], "stopped");
}

#[test]
fn a_line_is_shown_as_a_value_of_a_series_is() {
    let scratch = Scratch::new();
    scratch.write("lines.txt", "{ 3 3 }\n");
    scratch.run("solve slitherlink --each clues=lines.txt --steps").ends(0, &["Step 1 of"]);
    scratch.write("most.puz", "param clues: picture\ngrid clues\nfind x: 0..7\nmaximize x");
    scratch.run("solve most.puz --each clues=lines.txt").ends(0, &["clues = 1 (value 7)"]);
}
