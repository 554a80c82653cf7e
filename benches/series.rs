//! Times work on many puzzles at once against the same work done apart, whole process against whole process.
//!
//! `cargo bench --bench series -- [NAME...]`, with any of `sudokus`, `weekday`, `listing` and `design`. Everything runs
//! on one thread. Separate runs are timed on an even sample, and scaled to their whole number.
//!
//! `cargo bench --bench series -- peer PROGRAM FILE...` counts files of sudokus beside another solver instead. `PROGRAM
//! FILE` must print each line's number, a comma and its count.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use itertools::Itertools;
use puzzle_engine::{Params, PuzzleFile, SearchOptions};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

const RUNS: usize = 3;
const RUNS_BESIDE_A_PEER: usize = 15;
const SAMPLE: usize = 44;
const SUDOKUS: usize = 4000;
const GENERATED_SUDOKUS: u64 = 3;
const PENTOMINOES: [&str; 12] = ["F", "I", "L", "N", "P", "T", "U", "V", "W", "X", "Y", "Z"];

fn main() -> Fallible {
    let wanted = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect_vec();
    if let [mode, program, files @ ..] = &wanted[..]
        && mode == "peer"
    {
        println!("| file | ours, s | the peer, s | times as fast |\n| --- | --- | --- | --- |");
        return files.iter().try_for_each(|file| beside_a_peer(program, file));
    }
    type Section = fn() -> Fallible;
    let sections: [(&str, Section); 4] =
        [("sudokus", sudokus), ("weekday", weekday), ("listing", listing), ("design", design)];
    println!("| work | s | against | s | ratio |\n| --- | --- | --- | --- | --- |");
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|word| word == name);
    sections.iter().filter(|(name, _)| is_wanted(name)).try_for_each(|(_, run)| run())
}

fn scratch() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("series")
}

/// The least wall time of a few runs, in the scratch folder.
fn time(words: &str) -> Fallible<f64> {
    std::fs::create_dir_all(scratch())?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_engine"));
    command.args(words.split_whitespace()).args(["--threads", "1"]).current_dir(scratch());
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut least = f64::INFINITY;
    for _ in 0..RUNS {
        let start = Instant::now();
        if !command.status()?.success() {
            return Err(format!("`engine {words}` failed").into());
        }
        least = least.min(start.elapsed().as_secs_f64());
    }
    Ok(least)
}

/// Times `together`, and a sample of the `apart` runs that it replaces.
fn compare(together: &str, apart: &[String]) -> Fallible {
    // An odd step does not fall in with the cycle of the sudokus.
    let sample: Vec<f64> = apart.iter().step_by((apart.len() / SAMPLE) | 1).map(|words| time(words)).try_collect()?;
    let (ours, theirs) = (time(together)?, sample.iter().sum::<f64>() * apart.len() as f64 / sample.len() as f64);
    let against = format!("{} runs, from {}", apart.len(), sample.len());
    println!("| `{together}` | {ours:.3} | {against} | {theirs:.1} | {:.0} times as fast |", theirs / ours);
    Ok(())
}

/// The two take turns, so that a busy spell on the machine falls on both.
fn beside_a_peer(program: &str, file: &str) -> Fallible {
    let (mut ours, mut theirs) = (Command::new(env!("CARGO_BIN_EXE_engine")), Command::new(program));
    ours.args(["count", "sudoku", "--threads", "1", "--each", &format!("clues={file}")]);
    theirs.arg(file);
    let (mut least, mut printed) = ([f64::INFINITY; 2], [const { Vec::new() }; 2]);
    for _ in 0..RUNS_BESIDE_A_PEER {
        for (side, command) in [&mut ours, &mut theirs].into_iter().enumerate() {
            let start = Instant::now();
            printed[side] = command.output()?.stdout;
            least[side] = least[side].min(start.elapsed().as_secs_f64());
        }
    }
    if printed[0].strip_prefix(b"clues,count\n") != Some(&printed[1]) {
        return Err(format!("the counts of {file} differ").into());
    }
    println!("| {file} | {:.3} | {:.3} | {:.1} |", least[0], least[1], least[1] / least[0]);
    Ok(())
}

fn write(name: &str, text: &str) -> Fallible {
    std::fs::create_dir_all(scratch())?;
    Ok(std::fs::write(scratch().join(name), text)?)
}

/// The clues of a sudoku's file, as 81 characters.
fn clues(text: &str) -> String {
    let picture = text.split(['{', '}']).filter(|part| part.chars().filter(|c| !c.is_whitespace()).count() == 81);
    let with_clues = picture.max_by_key(|part| part.matches(char::is_numeric).count()).unwrap_or("");
    with_clues.split_whitespace().collect()
}

/// The shipped sudoku, which is a hard one, and three that the engine makes, each with its lines and digits shuffled.
fn sudokus() -> Fallible {
    let file = PuzzleFile::shipped("sudoku")?;
    let mut originals = vec![clues(file.text().unwrap_or(""))];
    for seed in 0..GENERATED_SUDOKUS {
        originals.push(clues(file.build(&Params::new())?.generate(&SearchOptions::new().seed(seed))?.text()));
    }
    let mut state = 1u64;
    let mut order = |length: usize| {
        let keyed = (0..length).map(|index| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 32, index)
        });
        keyed.sorted().map(|(_, index)| index).collect_vec()
    };
    let mut lines = Vec::new();
    for original in originals.iter().cycle().take(SUDOKUS) {
        let mut nine = || {
            order(3).into_iter().flat_map(|band| order(3).into_iter().map(move |line| 3 * band + line)).collect_vec()
        };
        let (rows, columns, digits) = (nine(), nine(), order(9));
        let mark = |(row, column): (&usize, &usize)| match original.as_bytes()[9 * row + column] {
            digit @ b'1'..=b'9' => char::from(b'1' + digits[usize::from(digit - b'1')] as u8),
            _ => '.',
        };
        lines.push(rows.iter().cartesian_product(&columns).map(mark).collect::<String>());
    }
    write("sudokus.txt", &lines.join("\n"))?;
    let apart = lines.iter().map(|line| format!("count sudoku --clues {{{line}}}")).collect_vec();
    compare("count sudoku --each clues=sudokus.txt", &apart)
}

fn weekday() -> Fallible {
    compare("count calendar-weekday --each date", &vec!["count calendar-weekday --date 2021-04-08".to_owned(); 2562])
}

fn listing() -> Fallible {
    let count = time("count kanoodle")?;
    for words in ["solve kanoodle --all", "solve kanoodle --all --format json"] {
        let seconds = time(words)?;
        println!("| `{words}` | {seconds:.3} | `count kanoodle` | {count:.3} | {:.1} times as long |", seconds / count);
    }
    Ok(())
}

/// The calendar's board and block, with any seven pentominoes.
fn design() -> Fallible {
    let calendar = PuzzleFile::shipped("calendar")?;
    let board = calendar.text().and_then(|text| text.split_inclusive('}').next()).ok_or("the calendar has no board")?;
    let file = |options: &str| {
        let rules = "constraint fill\nconstraint uncovered(date.month, date.day)";
        format!("{board}\npieces pentominoes ({options})\npiece O {{ ### / ### }}\n{rules}\n")
    };
    write("any-seven.puz", &file("count = 0..1"))?;
    let mut apart = Vec::new();
    for choice in PENTOMINOES.iter().combinations(7) {
        let name = format!("{}.puz", choice.iter().join(""));
        write(&name, &file(&format!("only = [{}]", choice.iter().join(", "))))?;
        apart.push(format!("count {name} --each date"));
    }
    compare("design any-seven.puz --each date", &apart)
}
