//! Shisen-Sho in a terminal: `cargo run --example play [gravity]`.
//!
//! It shows what a game needs from the library: moves with their paths, undo, hints and fair reshuffles.

use std::error::Error;
use std::io::{self, Write};
use std::time::{Duration, Instant, SystemTime};

use puzzle_engine::{Cell, Game, Params, PuzzleFile, SearchOptions, Square};

const TILES: &str = "AAAABBBB/CCCCDDDD/EEEEFFFF/GGGGHHHH/JJJJKKKK/LLLLMMMM";
const HELP: &str = "Name two equal tiles, such as `a1 c1`. A line with at most two turns must join them, and it may \
                    leave the board.\nOr type `hint`, `undo`, `shuffle` or `quit`.";

fn new_game(falls: bool) -> Result<Game, puzzle_engine::Error> {
    let file = PuzzleFile::shipped(if falls { "shisen-sho-gravity" } else { "shisen-sho" })?;
    file.build(&Params::new().set("board", TILES))?.game()
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = new_game(std::env::args().any(|argument| argument == "gravity"))?;
    game.reshuffle(&options())?;
    let (mut lines, mut out) = (io::stdin().lines(), io::stdout());
    writeln!(out, "{HELP}")?;
    while !game.is_cleared() {
        write!(out, "\n{}\n{} moves possible> ", draw(&game), game.moves().len())?;
        out.flush()?;
        match lines.next().transpose()? {
            Some(line) if line.trim() != "quit" => writeln!(out, "{}", obey(&mut game, &line))?,
            _ => return Ok(writeln!(out)?),
        }
    }
    Ok(writeln!(out, "You cleared the board!")?)
}

/// A fresh seed, and two seconds to think.
fn options() -> SearchOptions {
    let seed = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as u64);
    let start = Instant::now();
    SearchOptions::new().seed(seed).stop_when(move || start.elapsed() > Duration::from_secs(2))
}

/// Carries out one line, and returns the reply.
fn obey(game: &mut Game, line: &str) -> String {
    match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        ["hint"] => match game.hint(&options()) {
            Ok(Some(step)) => format!("Try {}.", step.ends().map(name).join(" ")),
            Ok(None) => "This board is lost: undo or shuffle.".to_owned(),
            Err(error) => format!("No hint: {}.", error.message()),
        },
        ["undo"] => match game.undo() {
            Some(step) => format!("Took back {}.", step.ends().map(name).join(" ")),
            None => "There is nothing to undo.".to_owned(),
        },
        ["shuffle"] => match game.reshuffle(&options()) {
            Ok(()) => "This deal can be won.".to_owned(),
            Err(error) => format!("Not shuffled: {}.", error.message()),
        },
        [from, to] => match parse(from).zip(parse(to)).map(|(from, to)| game.play(from, to)) {
            Some(Ok(step)) => format!("Removed. Path length {}, turns {}.", step.path().len(), step.turns()),
            Some(Err(refusal)) => format!("No: {refusal}."),
            None => HELP.to_owned(),
        },
        _ => HELP.to_owned(),
    }
}

fn letter(column: i32) -> char {
    char::from(b'a' + column as u8)
}

/// `a1` is the top left.
fn name(cell: Cell) -> String {
    format!("{}{}", letter(cell.column), cell.row + 1)
}

fn parse(name: &str) -> Option<Cell> {
    let column = name.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
    let row: u8 = name[1..].parse().ok()?;
    Some(Cell::new(i32::from(row) - 1, column.into()))
}

fn draw(game: &Game) -> String {
    let (board, columns) = (game.board(), 0..game.board().columns() as i32);
    let mut text = format!("   {}\n", columns.clone().flat_map(|column| [' ', letter(column)]).collect::<String>());
    for row in 0..board.rows() as i32 {
        let faces = columns.clone().map(|column| match board.square(Cell::new(row, column)) {
            Square::Tile(label) => label,
            Square::Wall => "#",
            _ => ".",
        });
        text += &format!("{:2}  {}\n", row + 1, faces.collect::<Vec<_>>().join(" "));
    }
    text
}
