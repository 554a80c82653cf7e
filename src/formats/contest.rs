//! The input of two Lianliankan programming problems: integers, with commas or white space between them.
//!
//! In both, 0 is an empty cell, and paths stay on the board and turn at most twice.

use std::fmt::Write;

use crate::base::limits;
use crate::base::text::{Source, Span};
use crate::model::Game;
use crate::solvers::linking::paths::{Field, is_reachable};
use crate::solvers::linking::{Board, Rules, Square};
use crate::{Cell, Error, Message, SearchOptions, message};

const MOST_CHARACTERS_QUOTED: usize = 24;

/// A programming contest with a Lianliankan problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contest {
    /// One board and one pair, counted from 0. The answer is the path's number of cells, or 0.
    Huawei,
    /// Boards with lists of pairs, counted from 1, until `0 0`. Each answer is `YES` or `NO`.
    Hdu1175,
}

/// The answers, each on a line that ends in a newline.
pub(crate) fn judge(source: &Source, contest: Contest, options: &SearchOptions) -> Result<String, Error> {
    let mut reader = Reader { source, contest, rest: source.text(), last: &source.text()[..0] };
    let answers = match contest {
        Contest::Huawei => huawei(&mut reader)?,
        Contest::Hdu1175 => hdu1175(&mut reader, options)?,
    };
    match reader.word() {
        Some(_) => Err(reader.error(message!("too-many-numbers"))),
        None => Ok(answers),
    }
}

/// The contest whose input this is, if it is one.
pub(crate) fn dialect_of(text: &str) -> Option<Contest> {
    let source = Source::folded("", text);
    let fits = |&contest: &Contest| judge(&source, contest, &SearchOptions::new()).is_ok_and(|it| !it.is_empty());
    [Contest::Huawei, Contest::Hdu1175].into_iter().find(fits)
}

fn huawei(reader: &mut Reader<'_>) -> Result<String, Error> {
    let rows = reader.size(message!("number-of-rows"))?;
    let columns = reader.size(message!("number-of-columns"))?;
    let game = reader.game(rows, columns)?;
    let (from, to) = (reader.cell(game.board(), 0)?, reader.cell(game.board(), 0)?);
    Ok(format!("{}\n", game.path(from, to).map_or(0, |step| step.path().len())))
}

fn hdu1175(reader: &mut Reader<'_>, options: &SearchOptions) -> Result<String, Error> {
    let mut answers = String::new();
    loop {
        let rows = reader.size(message!("number-of-rows"))?;
        let columns = reader.size(message!("number-of-columns"))?;
        if (rows, columns) == (0, 0) {
            return Ok(answers);
        }
        let game = reader.game(rows, columns)?;
        let field = Field::new(game.board(), 0);
        for _ in 0..reader.size(message!("number-of-queries"))? {
            options.poll()?;
            let (from, to) = (reader.cell(game.board(), 1)?, reader.cell(game.board(), 1)?);
            let is_linked = game.check_pair(from, to).is_ok()
                && is_reachable(&field, field.spot(from), field.spot(to), game.rules().turn_limit());
            let _ = writeln!(answers, "{}", if is_linked { "YES" } else { "NO" });
        }
        if reader.is_at_end() {
            return Ok(answers);
        }
    }
}

struct Reader<'a> {
    source: &'a Source,
    contest: Contest,
    rest: &'a str,
    /// The word that was read last, at which errors point.
    last: &'a str,
}

impl<'a> Reader<'a> {
    fn is_at_end(&mut self) -> bool {
        self.rest = self.rest.trim_start_matches(is_separator);
        self.rest.is_empty()
    }

    fn word(&mut self) -> Option<&'a str> {
        if self.is_at_end() {
            return None;
        }
        (self.last, self.rest) = self.rest.split_at(self.rest.find(is_separator).unwrap_or(self.rest.len()));
        Some(self.last)
    }

    fn span(&self) -> Span {
        self.source.span_of(self.last)
    }

    fn quoted(&self) -> String {
        let start: String = self.last.chars().take(MOST_CHARACTERS_QUOTED).collect();
        format!("`{start}{}`", if start.len() < self.last.len() { "..." } else { "" })
    }

    /// An error at the last word, with the layout of the input as its hint.
    fn error(&self, message: impl Into<Message>) -> Error {
        let hint = match self.contest {
            Contest::Huawei => message!("huawei-input-hint"),
            Contest::Hdu1175 => {
                message!("hdu-input-hint")
            }
        };
        Error::new(message).with_hint(hint).at(&self.span())
    }

    /// The next integer, as whether it is negative and its digits without leading zeros. 0 has no digits.
    fn integer(&mut self, expected: impl FnOnce() -> Message) -> Result<(bool, &'a str), Error> {
        let Some(word) = self.word() else {
            return Err(self.error(message!("too-few-numbers", expected = expected())));
        };
        let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::new(message!("not-a-whole-number", word = self.quoted()))
                .with_hint(message!("only-integers"))
                .at(&self.span()));
        }
        let digits = digits.trim_start_matches('0');
        Ok((word.starts_with('-') && !digits.is_empty(), digits))
    }

    /// The next integer, or `None` if it is negative. One too large to hold reads as the largest.
    fn natural(&mut self, expected: Message) -> Result<Option<usize>, Error> {
        Ok(match self.integer(|| expected)? {
            (true, _) => None,
            (false, "") => Some(0),
            (false, digits) => Some(digits.parse().unwrap_or(usize::MAX)),
        })
    }

    fn size(&mut self, what: Message) -> Result<usize, Error> {
        self.natural(what.clone())?.ok_or_else(|| self.error(message!("cannot-be-negative", what)))
    }

    fn game(&mut self, rows: usize, columns: usize) -> Result<Game, Error> {
        if rows == 0 || columns == 0 {
            return Err(self.error(message!("empty-board")));
        }
        limits::CELLS.check(rows.saturating_mul(columns)).map_err(|error| error.at(&self.span()))?;
        let mut failure = None;
        let squares = (0..rows * columns).map_while(|read| {
            let expected = || message!("board-complete", rows, columns, read);
            match self.integer(expected).map_err(|error| failure = Some(error)).ok()? {
                (_, "") => Some(Square::Empty),
                (false, digits) => Some(Square::Tile(digits)),
                (true, _) => {
                    failure = Some(self.negative_tile());
                    None
                }
            }
        });
        let board = Board::new(rows, columns, squares);
        failure.map_or_else(|| Ok(Game::new(board, Rules::default())), Err)
    }

    fn negative_tile(&self) -> Error {
        Error::new(message!("not-a-tile", word = self.quoted())).with_hint(message!("not-a-tile-hint")).at(&self.span())
    }

    /// A row and a column, counted from `first`.
    fn cell(&mut self, board: &Board, first: usize) -> Result<Cell, Error> {
        let mut coordinate = |is_row: bool, count: usize| match self.natural(message!("cells-coordinate", is_row))? {
            Some(number) if (first..first + count).contains(&number) => Ok((number - first) as i32),
            _ => Err(Error::new(message!("coordinate-off-board", is_row, number = self.quoted()))
                .with_hint(message!("coordinate-off-board-hint", is_row, first, last = first + count - 1))
                .at(&self.span())),
        };
        let row = coordinate(true, board.rows())?;
        Ok(Cell::new(row, coordinate(false, board.columns())?))
    }
}

fn is_separator(character: char) -> bool {
    character == ',' || character.is_whitespace()
}

#[cfg(test)]
mod tests {
    use super::Contest::{Hdu1175, Huawei};
    use super::*;

    fn run(contest: Contest, text: &str) -> Result<String, Error> {
        judge(&Source::folded("input", text), contest, &SearchOptions::new())
    }

    #[test]
    fn huawei_gives_the_length_or_zero() {
        let board = "4,4,1,3,3，4,0,6,0,0,4,0,2,1,6,0,4,2";
        for (pair, answer) in [("2,0,3,2", 4), ("0,0,2,3", 0), ("0,0,0,1", 0), ("1,0,1,2", 0), ("0,1,0,1", 0)] {
            assert_eq!(run(Huawei, &format!("{board},{pair}")).unwrap(), format!("{answer}\n"), "{pair}");
        }
        assert_eq!(run(Huawei, "1 3\n07 -0 +7\n0 0 0 2\n").unwrap(), "3\n");
    }

    #[test]
    fn hdu1175_answers_every_query_of_every_board() {
        let case = "2 3  1 2 1  0 0 0  3  1 1 1 3  1 1 1 2  1 3 1 1 ";
        assert_eq!(run(Hdu1175, case).unwrap(), "YES\nNO\nYES\n");
        assert_eq!(run(Hdu1175, &format!("{case} 1 3  1 2 1  1  1 1 1 3  0 0")).unwrap(), "YES\nNO\nYES\nNO\n");
        assert_eq!(run(Hdu1175, "0 0").unwrap(), "");
    }

    #[test]
    fn errors_have_a_place_and_a_hint() {
        let cases = [
            (Huawei, "", 1, "too few numbers: the input ends before the number of rows"),
            (
                Huawei,
                "4,4,1,3,3",
                9,
                "too few numbers: the input ends before the 4 x 4 board is complete, after 3 cells",
            ),
            (Huawei, "1 2 1 1 0 0 0 1 5", 17, "too many numbers: the input should have ended before this one"),
            (Huawei, "1 2 1 春 0 0 0 1", 7, "`春` is not a whole number"),
            (Huawei, "1 2 1 -1 0 0 0 1", 7, "`-1` is not a tile"),
            (Huawei, "1 2 1 1 0 0 0 2", 15, "column `2` is off the board"),
            (Huawei, "-1 2", 1, "the number of rows cannot be negative"),
            (Huawei, "0 0", 3, "a board needs at least one row and one column"),
            (Huawei, "3000 3000", 6, "too many cells in a grid or picture: 9000000, and the limit is 4000000"),
            (Hdu1175, "1 2 1 1 1 0 1 1 2", 11, "row `0` is off the board"),
            (
                Hdu1175,
                "1 2 1 1 99999999999999999999 1 1 1 2",
                36,
                "too few numbers: the input ends before a cell's row",
            ),
        ];
        for (contest, text, column, message) in cases {
            let error = run(contest, text).unwrap_err();
            assert_eq!((error.message(), error.position()), (message, Some((1, column))));
            assert!(error.hint().is_some() && error.to_string().contains(message));
        }
    }
}
