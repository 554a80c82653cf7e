//! Times the shortest solutions of puzzles whose pieces move, in one process and on one thread.
//!
//! `cargo bench --bench moves -- [PUZZLE FILE]`. PUZZLE is a shipped puzzle with a `board`. FILE has one board a line:
//! its fewest moves, or -1 if it has no solution, then a space and its rows with `/` between them. Without them, the
//! boards are generated. A time covers building the puzzle from its board, searching, and checking the solution.

use std::error::Error;
use std::time::Instant;

use puzzle_engine::{GenerateOptions, Level, Params, PuzzleFile, SearchOptions};

const GENERATED: [&str; 5] = ["huarong-dao", "rush-hour", "lunar-lockout", "sokoban", "fifteen"];
const BOARDS: usize = 10;
const RUNS: usize = 5;

/// A picture, and its fewest moves.
type Board = (String, Option<i64>);

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    println!("| puzzle | boards | ms for all, the best of {RUNS} runs |\n| --- | --- | --- |");
    match &arguments[..] {
        [name, file] => report(name, &read(&std::fs::read_to_string(file)?)?),
        _ => GENERATED.into_iter().try_for_each(|name| report(name, &generate(name)?)),
    }
}

fn read(text: &str) -> Result<Vec<Board>, Box<dyn Error>> {
    let board = |line: &str| {
        let (moves, rows) = line.split_once(' ').ok_or("a line has the fewest moves, a space and the board")?;
        Ok((format!("{{ {rows} }}"), Some(moves.parse::<i64>()?).filter(|&moves| moves >= 0)))
    };
    text.lines().map(board).collect()
}

fn generate(name: &str) -> Result<Vec<Board>, Box<dyn Error>> {
    let example = PuzzleFile::shipped(name)?.build(&Params::new())?;
    let deck =
        example.generate_deck(&GenerateOptions::new().cards(BOARDS).level(Level::Hard), &SearchOptions::new())?;
    let board = |card: &puzzle_engine::Challenge| {
        let (_, picture) = card.params().iter().find(|(name, _)| name == "board")?;
        Some((picture.to_owned(), card.solution().objective()))
    };
    Ok(deck.challenges().iter().filter_map(board).collect())
}

fn report(name: &str, boards: &[Board]) -> Result<(), Box<dyn Error>> {
    let (file, mut best) = (PuzzleFile::shipped(name)?, f64::MAX);
    for _ in 0..RUNS {
        let start = Instant::now();
        for (picture, fewest) in boards {
            let puzzle = file.build(&Params::new().set("board", picture))?;
            let solution = puzzle.solutions(&SearchOptions::new().threads(1))?.next().transpose()?;
            assert_eq!(solution.and_then(|solution| solution.objective()), *fewest, "{picture}");
        }
        best = best.min(start.elapsed().as_secs_f64());
    }
    println!("| {name} | {} | {:.1} |", boards.len(), 1000.0 * best);
    Ok(())
}
