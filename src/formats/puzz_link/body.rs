//! The streams that the body of an address is made of. Each fills a known number of slots, and ends when they are full.

use itertools::Itertools;

use super::copy_it_whole;
use crate::base::text::Source;
use crate::{Error, message};

/// A slot holds the label that a picture would have there.
pub(super) type Slots = Vec<String>;

pub(super) const BLANK: &str = ".";
pub(super) const ANY: &str = "?";

/// What is left of the body, and the size of its board.
pub(super) struct Body<'a> {
    source: &'a Source,
    rest: &'a str,
    /// The character that was read last.
    last: &'a str,
    pub rows: usize,
    pub columns: usize,
}

/// What some characters of a stream stand for: labels, and then blanks.
struct Run(Slots, u32);

fn clue(label: impl ToString) -> Option<Run> {
    Some(Run(vec![label.to_string()], 0))
}

fn blanks(count: u32) -> Option<Run> {
    Some(Run(Vec::new(), count))
}

/// In base 36. Capitals are other characters.
fn value(mark: char) -> Option<u32> {
    mark.to_digit(36).filter(|_| !mark.is_ascii_uppercase())
}

impl<'a> Body<'a> {
    pub fn new(source: &'a Source, text: &'a str, rows: usize, columns: usize) -> Self {
        let rest = text.trim_end_matches('/');
        Self { source, rest, last: &rest[..0], rows, columns }
    }

    pub fn cells(&self) -> usize {
        self.rows * self.columns
    }

    pub fn has_more(&self) -> bool {
        !self.rest.is_empty()
    }

    /// Text that is left over could be anything, so it is refused.
    pub fn finish(self) -> Result<(), Error> {
        if !self.has_more() {
            return Ok(());
        }
        let error = Error::new(message!("address-goes-on", rest = format!("{:.40}", self.rest)));
        let hint = message!("address-goes-on-hint");
        Err(error.with_hint(hint).at(&self.source.span_of(self.rest)))
    }

    fn next(&mut self) -> Result<char, Error> {
        let Some(mark) = self.rest.chars().next() else {
            let error = Error::new(message!("address-cut-off")).with_hint(copy_it_whole());
            return Err(error.at(&self.source.span_of(self.last)));
        };
        (self.last, self.rest) = self.rest.split_at(mark.len_utf8());
        Ok(mark)
    }

    fn stray(&self) -> Error {
        Error::new(message!("address-stray", mark = self.last))
            .with_hint(message!("address-stray-hint"))
            .at(&self.source.span_of(self.last))
    }

    fn digits(&mut self, count: usize, base: u32) -> Result<u32, Error> {
        (0..count).try_fold(0, |number, _| match value(self.next()?) {
            Some(digit) if digit < base => Ok(number * base + digit),
            _ => Err(self.stray()),
        })
    }

    /// `read` is given a character and its value, and gives `None` for one that the stream does not have.
    fn stream(
        &mut self,
        length: usize,
        read: impl Fn(&mut Self, char, Option<u32>) -> Result<Option<Run>, Error>,
    ) -> Result<Slots, Error> {
        let mut slots = Vec::new();
        // The site takes missing slots as blank, but it never leaves any out, so text that stops early has been cut.
        while slots.len() < length {
            let mark = self.next()?;
            let Run(labels, blanks) = read(self, mark, value(mark))?.ok_or_else(|| self.stray())?;
            slots.extend(labels.into_iter().chain((0..blanks).map(|_| BLANK.to_owned())));
        }
        slots.truncate(length);
        Ok(slots)
    }

    /// Hexadecimal numbers.
    pub fn numbers(&mut self, length: usize) -> Result<Slots, Error> {
        self.stream(length, |body, mark, value| {
            Ok(match (mark, value) {
                ('.', _) => clue(ANY),
                ('-', _) => clue(body.digits(2, 16)?),
                ('+', _) => clue(body.digits(3, 16)?),
                (_, Some(number @ 0..16)) => clue(number),
                _ => value.and_then(|run| blanks(run - 15)),
            })
        })
    }

    /// Numbers up to 4, each with up to two blanks after it, for each cell.
    pub fn small_numbers(&mut self) -> Result<Slots, Error> {
        self.stream(self.cells(), |_, mark, value| {
            Ok(match (mark, value) {
                ('.', _) => clue(ANY),
                (_, Some(both @ 0..=14)) => Some(Run(vec![(both % 5).to_string()], both / 5)),
                (_, Some(run @ 16..)) => blanks(run - 15),
                _ => None,
            })
        })
    }

    /// One number in base 36 for each cell.
    pub fn dense_numbers(&mut self) -> Result<Slots, Error> {
        self.stream(self.cells(), |body, mark, value| {
            Ok(match mark {
                '.' => blanks(1),
                '%' | '@' => clue(ANY),
                '-' => clue(body.digits(2, 36)?),
                _ => value.and_then(clue),
            })
        })
    }

    /// One of three labels for each cell, three cells to a character.
    pub fn triples(&mut self, labels: [&str; 3]) -> Result<Slots, Error> {
        self.stream(self.cells(), |_, _, value| {
            let unpacked = |packed: u32| [9, 3, 1].map(|unit| labels[(packed / unit % 3) as usize].to_owned());
            Ok(value.filter(|&packed| packed < 27).map(|packed| Run(unpacked(packed).into(), 0)))
        })
    }

    /// Numbers with a direction, such as `2>`, for each cell.
    pub fn arrows(&mut self) -> Result<Slots, Error> {
        const SIGNS: [&str; 5] = ["", "^", "v", "<", ">"];
        self.stream(self.cells(), |body, mark, value| {
            let (direction, number) = match value {
                Some(run @ 10..) => return Ok(blanks(run - 9)),
                Some(direction @ 5..) => (direction - 5, body.digits(2, 16)?.to_string()),
                Some(direction) if body.rest.starts_with('.') => (direction, body.next().map(|_| ANY.to_owned())?),
                Some(direction) => (direction, body.digits(1, 16)?.to_string()),
                None => return Ok(clue(ANY).filter(|_| mark == '+')),
            };
            Ok(clue(number + SIGNS[direction as usize]))
        })
    }

    /// This label or a blank for each cell.
    pub fn marks(&mut self, label: &str) -> Result<Slots, Error> {
        self.stream(self.cells(), |_, _, value| {
            Ok(match value {
                Some(gap @ 0..18) => Some(Run(vec![label.to_owned()], gap)),
                _ => value.and_then(|run| blanks(run - 17)),
            })
        })
    }

    /// Five to a character. Every writer gives them all, so too few is an error.
    pub fn bits(&mut self, length: usize) -> Result<Vec<bool>, Error> {
        let groups: Vec<u32> = (0..length.div_ceil(5)).map(|_| self.digits(1, 32)).try_collect()?;
        Ok((0..length).map(|index| groups[index / 5] & (16 >> (index % 5)) != 0).collect())
    }

    /// A decimal number with a `/` after it.
    pub fn field(&mut self) -> Result<u32, Error> {
        const MOST_DIGITS: usize = 3;
        let length = self.rest.bytes().take_while(u8::is_ascii_digit).count().clamp(1, MOST_DIGITS);
        let number = self.digits(length, 10)?;
        if !self.has_more() || self.next()? == '/' { Ok(number) } else { Err(self.stray()) }
    }

    /// For each cell: nothing if it is open, or else its sums downwards and across, where 0 is none.
    pub fn blocks(&mut self) -> Result<Vec<Option<[u32; 2]>>, Error> {
        let mut cells = Vec::new();
        while cells.len() < self.cells() {
            match self.next()? {
                '.' => cells.push(Some([0, 0])),
                run @ 'k'..='z' => cells.extend(('k'..=run).map(|_| None)),
                mark => cells.push(Some([self.sum_of(mark)?, self.sum()?])),
            }
        }
        cells.truncate(self.cells());
        Ok(cells)
    }

    pub fn sum(&mut self) -> Result<u32, Error> {
        self.next().and_then(|mark| self.sum_of(mark))
    }

    fn sum_of(&self, mark: char) -> Result<u32, Error> {
        match (mark, mark.to_digit(36)) {
            ('-', _) => Ok(0),
            ('A'..='Z', Some(digit)) => Ok(digit + 10),
            (_, Some(sum @ 0..20)) => Ok(sum),
            _ => Err(self.stray()),
        }
    }
}
