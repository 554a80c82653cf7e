//! Times solving and explaining logic puzzles, on one thread and inside this process.
//!
//! `cargo bench --bench logic -- [SECTION...]`, with `solve` or `hints`. The puzzles in
//! `benches/logic/` were made with `generate`.

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use itertools::Itertools;
use puzzle_engine::{Advice, Answer, Format, Input, Level, Params, Position, PuzzleFile, SearchOptions, Style};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Fallible {
    let sections = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect_vec();
    let is_wanted = |name: &str| sections.is_empty() || sections.iter().any(|section| section == name);
    if is_wanted("solve") {
        heading(&["puzzle", "size", "solved and proved unique, ms"]);
        for_each_file("large", prove_unique)?;
    }
    if is_wanted("hints") {
        heading(&["puzzle", "size", "hints", "level", "median, ms", "slowest, ms", "`--steps`, ms"]);
        for_each_file("hints", follow_hints)?;
    }
    Ok(())
}

fn heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

fn for_each_file(folder: &str, run: fn(&str, &str) -> Fallible) -> Fallible {
    let files = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/logic").join(folder))?;
    let paths: Vec<_> = files.map_ok(|file| file.path()).try_collect()?;
    for path in paths.into_iter().sorted() {
        run(&path.file_stem().unwrap_or_default().to_string_lossy(), &std::fs::read_to_string(&path)?)?;
    }
    Ok(())
}

fn prove_unique(name: &str, text: &str) -> Fallible {
    let started = Instant::now();
    let puzzle = PuzzleFile::parse(name, text)?.build(&Params::new())?;
    let solutions: Vec<_> = puzzle.solutions(&SearchOptions::new())?.take(2).try_collect()?;
    if solutions.len() != 1 {
        return Err(format!("{name} does not have one solution").into());
    }
    println!("| {name} | {} x {} | {:.0} |", puzzle.grid().rows(), puzzle.grid().columns(), milliseconds(started));
    Ok(())
}

/// A hint's time is all that `engine hint` does: reading the file and the position, solving, finding the step and
/// drawing it. Each starts from the position that the last one printed.
fn follow_hints(name: &str, text: &str) -> Fallible {
    let (options, style) = (SearchOptions::new(), Style::new(Format::Text));
    let build = || PuzzleFile::parse(name, text)?.build(&Params::new());
    let (mut position, mut level, mut times) = (Position::new(), Level::Easy, Vec::new());
    loop {
        let started = Instant::now();
        let hint = build()?.hint(&position, &options)?;
        std::hint::black_box(hint.render(&style)?);
        times.push(milliseconds(started));
        match (hint.advice(), hint.next_position()) {
            (Advice::Next(_), Some(next)) => position = Input::new("position", next).into(),
            (Advice::Finished, _) => break,
            (advice, _) => return Err(format!("{name} ends with {advice:?}").into()),
        }
        level = level.max(hint.level().unwrap_or(Level::Hard));
    }
    times.sort_by(f64::total_cmp);

    let started = Instant::now();
    let puzzle = build()?;
    puzzle.write_solutions(&options, 1, &Style::new(Format::Json).steps(true), &mut std::io::sink())?;
    let (path, grid, hints) = (milliseconds(started), puzzle.grid(), times.len() - 1);
    let (median, slowest) = (times[hints / 2], times[hints]);
    println!(
        "| {name} | {} x {} | {hints} | {level} | {median:.0} | {slowest:.0} | {path:.0} |",
        grid.rows(),
        grid.columns()
    );
    Ok(())
}

fn milliseconds(started: Instant) -> f64 {
    started.elapsed().as_secs_f64() * 1000.0
}
