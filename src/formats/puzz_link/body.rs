//! The characters of an address's body, as they are read one after another.

use super::copy_it_whole;
use crate::base::text::Source;
use crate::{Error, message};

/// What is left of the body.
pub(super) struct Body<'a> {
    source: &'a Source,
    pub rest: &'a str,
    /// The character that was read last.
    last: &'a str,
}

/// In base 36. Capitals are other characters.
pub(super) fn value(mark: char) -> Option<u32> {
    mark.to_digit(36).filter(|_| !mark.is_ascii_uppercase())
}

/// The character that has a value below 36.
pub(super) fn digit(value: usize) -> char {
    char::from_digit(value as u32, 36).expect("the value is that of one character")
}

impl<'a> Body<'a> {
    pub fn new(source: &'a Source, text: &'a str) -> Self {
        Self { source, rest: text, last: &text[..0] }
    }

    /// Whether there is nothing before the end or the next `/`, so that a stream has been left out.
    pub fn is_at_a_stop(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with('/')
    }

    /// Passes this text if it comes next.
    pub fn skip(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).inspect(|&rest| self.rest = rest).is_some()
    }

    pub fn expect(&mut self, text: &str) -> Result<(), Error> {
        text.chars().try_for_each(|wanted| if self.next()? == wanted { Ok(()) } else { Err(self.stray()) })
    }

    pub fn next(&mut self) -> Result<char, Error> {
        let Some(mark) = self.rest.chars().next() else {
            let error = Error::new(message!("address-cut-off")).with_hint(copy_it_whole());
            return Err(error.at(&self.source.span_of(self.last)));
        };
        (self.last, self.rest) = self.rest.split_at(mark.len_utf8());
        Ok(mark)
    }

    pub fn stray(&self) -> Error {
        Error::new(message!("address-stray", mark = self.last))
            .with_hint(message!("address-stray-hint"))
            .at(&self.source.span_of(self.last))
    }

    pub fn digits(&mut self, count: usize, base: u32) -> Result<u32, Error> {
        (0..count).try_fold(0, |number, _| match value(self.next()?) {
            Some(digit) if digit < base => Ok(number * base + digit),
            _ => Err(self.stray()),
        })
    }

    /// A decimal number, up to the next `/` or the end.
    pub fn field(&mut self) -> Result<u32, Error> {
        const MOST_DIGITS: usize = 4;
        let length = self.rest.bytes().take_while(u8::is_ascii_digit).count().clamp(1, MOST_DIGITS);
        self.digits(length, 10)
    }

    /// Digits in some base, several to a character, the most significant first. Every writer gives them all, so too
    /// few is an error.
    pub fn packed(&mut self, length: usize, packing: Packing) -> Result<Vec<u32>, Error> {
        let mut digits = Vec::new();
        while digits.len() < length {
            let together = self.digits(1, packing.base.pow(packing.count))?;
            digits.extend((0..packing.count).rev().map(|place| together / packing.base.pow(place) % packing.base));
        }
        digits.truncate(length);
        Ok(digits)
    }
}

/// So many digits of a base in each character.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    base: u32,
    count: u32,
}

impl Packing {
    pub const BITS: Self = Self { base: 2, count: 5 };
    pub const TRIPLES: Self = Self { base: 3, count: 3 };

    pub fn base(self) -> usize {
        self.base as usize
    }

    pub fn write(self, digits: &[u32]) -> String {
        let together = |digits: &[u32]| {
            let padded = (0..self.count as usize).map(|place| digits.get(place).copied().unwrap_or(0));
            digit(padded.fold(0, |number, next| number * self.base + next) as usize)
        };
        digits.chunks(self.count as usize).map(together).collect()
    }
}
