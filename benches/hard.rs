//! Times first solutions and refutations that are hard for backtracking, beside CaDiCaL and CP-SAT, and counts of
//! loops beside Graphillion.
//!
//! `cargo bench --bench hard -- [WORD...]` runs the instances whose names have one of the words, or all of them. Our
//! time is the whole process; a peer's is its solver alone, as `benches/peers.py` reports it. The peers are installed
//! with pip under `target/`, unless `PEERS_PYTHON` names an interpreter that has them.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use itertools::{Itertools, iproduct};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

const PEERS: [&str; 3] = ["python-sat", "ortools", "graphillion"];
const SEEDS: u64 = 5;
/// The boards whose loops are counted.
const LOOP_SIDES: [usize; 2] = [10, 12];
const RUNS: usize = 3;
/// Anything slower counts as this.
const CAP_SECONDS: f64 = 5.0;

fn main() -> Fallible {
    let words = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect_vec();
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hard");
    std::fs::create_dir_all(&scratch)?;
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    let wanted = instances().into_iter().filter(|(name, _)| is_wanted(name));
    let write = |(name, text): (String, String)| {
        let file = scratch.join(format!("{name}.puz"));
        std::fs::write(&file, text).map(|()| (name, file))
    };
    let files: Vec<(String, PathBuf)> = wanted.map(write).try_collect()?;
    let python = python(&scratch)?;
    if is_wanted("loops") {
        count_loops(&python, &scratch)?;
    }
    if files.is_empty() {
        return Ok(());
    }

    println!("| instance | answer | ours, s | CaDiCaL, s | CP-SAT, s |\n| --- | --- | --- | --- | --- |");
    let (mut our_total, mut best_total) = (0.0, 0.0);
    for (name, file) in files {
        let (answer, ours) = solve(&file)?;
        let [cadical, cp_sat] = peers(&python, &file, answer)?;
        println!("| {name} | {answer} | {ours:.3} | {cadical:.3} | {cp_sat:.3} |");
        our_total += ours;
        best_total += cadical.min(cp_sat);
    }
    println!("\nIn total we take {our_total:.2} s, and the better peer on each {best_total:.2} s.");
    Ok(())
}

/// Each time is the least of a few runs. It is an error if the counts differ.
fn count_loops(python: &Path, scratch: &Path) -> Fallible {
    println!("| loops on the edges of | ours, s | Graphillion, s | times as fast |\n| --- | --- | --- | --- |");
    for side in LOOP_SIDES {
        let file = scratch.join(format!("loops-{side}.puz"));
        std::fs::write(&file, format!("grid {side} x {side}\nfind fence on edges\nrule loop(fence)\n"))?;
        let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..RUNS {
            let start = Instant::now();
            let count = output(&mut engine("count", &file))?;
            ours = ours.min(start.elapsed().as_secs_f64());
            let report = output(peer(python).arg("loops").arg(side.to_string()).env("OMP_NUM_THREADS", "1"))?;
            let (their_count, seconds) = report.trim().split_once(' ').ok_or("a peer gave no time")?;
            if their_count != count.trim() {
                return Err(format!("{side} x {side}: we count {count}, and the peer counts {their_count}").into());
            }
            theirs = theirs.min(seconds.parse()?);
        }
        println!("| {side} x {side} | {ours:.3} | {theirs:.3} | {:.1} |", theirs / ours);
    }
    println!();
    Ok(())
}

fn peer(python: &Path) -> Command {
    let mut command = Command::new(python);
    command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers.py"));
    command
}

fn output(command: &mut Command) -> Fallible<String> {
    let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn python(scratch: &Path) -> Fallible<PathBuf> {
    if let Some(python) = std::env::var_os("PEERS_PYTHON") {
        return Ok(python.into());
    }
    let environment = scratch.join("venv");
    output(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
    output(Command::new(environment.join("bin/pip")).arg("install").args(PEERS))?;
    Ok(environment.join("bin/python"))
}

fn engine(verb: &str, file: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_engine"));
    command.arg(verb).arg(file).args(["--threads", "1"]);
    command
}

/// The answer, and the least wall time of a few runs.
fn solve(file: &Path) -> Fallible<(&'static str, f64)> {
    let (mut answer, mut least) = ("", CAP_SECONDS);
    for _ in 0..RUNS {
        let start = Instant::now();
        let status = engine("solve", file).arg(format!("--timeout={CAP_SECONDS}")).output()?.status;
        least = least.min(start.elapsed().as_secs_f64());
        answer = match status.code() {
            Some(0) => "solved",
            Some(1) => "unsolvable",
            Some(3) => return Ok(("unknown", CAP_SECONDS)),
            _ => return Err(format!("solving {} ended with {status}", file.display()).into()),
        };
    }
    Ok((answer, least))
}

/// Their times. It is an error if one of them contradicts our answer.
fn peers(python: &Path, file: &Path, answer: &str) -> Fallible<[f64; 2]> {
    let time = |format: &str| -> Fallible<f64> {
        let exported = file.with_extension(format);
        std::fs::write(&exported, output(engine("export", file).args(["--format", format]))?)?;
        let report = output(peer(python).arg(&exported).arg(CAP_SECONDS.to_string()))?;
        let (theirs, seconds) = report.trim().split_once(' ').ok_or("a peer gave no time")?;
        if theirs != answer && theirs != "unknown" && answer != "unknown" {
            return Err(format!("{}: we say {answer}, and the peer says {theirs}", exported.display()).into());
        }
        Ok(seconds.parse()?)
    };
    Ok([time("cnf")?, time("dlx")?])
}

/// Each one's name and text.
fn instances() -> Vec<(String, String)> {
    type Maker = fn(&mut Random) -> String;
    let makers: [(&str, Maker); 3] = [("sudoku-25", sudoku), ("latin-30", latin_square), ("stars-17", stars)];
    let seeded = iproduct!(makers, 1..=SEEDS)
        .map(|((name, make), seed)| (format!("{name}-{seed}"), make(&mut Random(Pcg64Mcg::seed_from_u64(seed)))));
    // One more than fit.
    let crosses = [(13, 15, 30), (14, 14, 30), (14, 15, 33), (15, 15, 35)].map(|(rows, columns, count)| {
        let text = format!("grid {rows} x {columns}\npiece X (count = {count}) {{ .#. / ### / .#. }}\n");
        (format!("crosses-{rows}x{columns}"), text)
    });
    seeded.chain(crosses).collect()
}

struct Random(Pcg64Mcg);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    fn order(&mut self, length: usize) -> Vec<usize> {
        (0..length).sorted_by_cached_key(|_| self.0.next_u64()).collect()
    }
}

fn picture(side: usize, mut word: impl FnMut(usize, usize) -> String) -> String {
    let rows = (0..side).map(|row| (0..side).map(|column| word(row, column)).join(" ")).join("\n");
    format!("{{\n{rows}\n}}")
}

/// A square to complete, of which so many cells in a hundred are given.
fn completion(square: &[Vec<usize>], regions: &str, given: usize, random: &mut Random) -> String {
    let side = square.len();
    let (digits, ranks) = (random.order(side), random.order(side * side));
    let clues = picture(side, |row, column| match 100 * ranks[row * side + column] < given * side * side {
        true => (digits[square[row][column]] + 1).to_string(),
        false => ".".to_owned(),
    });
    format!(
        "grid {side} x {side}\npieces 1..{side} (count = {side})\nconstraint fill\n\
         constraint distinct({regions})\nconstraint given({clues})\n"
    )
}

/// A regular solution with its bands, stacks, rows and columns shuffled.
fn sudoku(random: &mut Random) -> String {
    let mut lines = || {
        let bands = random.order(5);
        bands.into_iter().flat_map(|band| random.order(5).into_iter().map(move |line| 5 * band + line)).collect_vec()
    };
    let (rows, columns) = (lines(), lines());
    let row = |&row: &usize| columns.iter().map(|column| (5 * row + row / 5 + column) % 25).collect();
    completion(&rows.iter().map(row).collect_vec(), "rows, columns, blocks(5, 5)", 45, random)
}

/// The cyclic square, mixed by swapping cycles between two rows and then transposing.
fn latin_square(random: &mut Random) -> String {
    const SIDE: usize = 30;
    let mut square = (0..SIDE).map(|row| (0..SIDE).map(|column| (row + column) % SIDE).collect_vec()).collect_vec();
    for _ in 0..2000 {
        let (rows, start) = (random.order(SIDE), random.below(SIDE));
        let (upper, lower) = (square[rows[0]].clone(), square[rows[1]].clone());
        let next = |&column: &usize| upper.iter().position(|&digit| digit == lower[column]).filter(|&at| at != start);
        for column in std::iter::successors(Some(start), next) {
            (square[rows[0]][column], square[rows[1]][column]) = (lower[column], upper[column]);
        }
        square = (0..SIDE).map(|column| square.iter().map(|row| row[column]).collect()).collect();
    }
    completion(&square, "rows, columns", 64, random)
}

/// Star Battle with four stars. The areas grow at random from fours of neighbouring stars of a regular solution.
fn stars(random: &mut Random) -> String {
    const SIDE: usize = 17;
    let shift = random.below(SIDE);
    let mut stars =
        iproduct!(0..SIDE, 0..4).map(|(row, star)| (row, (shift + 2 * row + 4 * star) % SIDE)).collect_vec();
    let mut areas = [[None; SIDE]; SIDE];
    for area in ('A'..='Z').take(SIDE) {
        stars.sort_unstable();
        let (top, left) = stars[0];
        stars.sort_by_cached_key(|&(row, column)| 2 * (row.abs_diff(top) + column.abs_diff(left)) + random.below(3));
        stars.drain(..4).for_each(|(row, column)| areas[row][column] = Some(area));
    }
    while areas.as_flattened().contains(&None) {
        let (row, column) = (random.below(SIDE), random.below(SIDE));
        let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][random.below(4)];
        let beside =
            areas.get(row.wrapping_add_signed(down)).and_then(|row| *row.get(column.wrapping_add_signed(right))?);
        areas[row][column] = areas[row][column].or(beside);
    }
    let areas = picture(SIDE, |row, column| areas[row][column].into_iter().collect());
    let counts = ["rows", "columns", "regions(areas)"].map(|of| format!("constraint count(S, in = {of}, is = 4)\n"));
    format!(
        "let areas = {areas}\ngrid areas\npiece S (count = any)\n{}constraint apart(S, corners = true)\n",
        counts.concat()
    )
}
