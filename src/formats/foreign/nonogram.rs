//! Writes a nonogram from any source as a `use` of a shipped one.

use itertools::Itertools;

use crate::base::sorting::OrderedByKey;
use crate::formats::imported::{list, long_list, using};
use crate::syntax::quoted;
use crate::{Error, message};

#[derive(Clone, Copy)]
pub(crate) struct Run {
    /// `None` if it is not known.
    pub length: Option<u32>,
    /// A position in the palette.
    pub colour: usize,
}

pub(crate) struct Nonogram {
    pub across: Vec<Vec<Run>>,
    pub downwards: Vec<Vec<Run>>,
    /// Each colour's own name, and how it looks as CSS says it.
    pub palette: Vec<(String, String)>,
}

impl Nonogram {
    pub fn statement(&self) -> Result<String, Error> {
        let used = self.across.iter().chain(&self.downwards).flatten().map(|run| run.colour).unique().sorted();
        let used = used.collect_vec();
        let letters = if used.len() > 1 { self.letters(&used)? } else { Vec::new() };
        let written = |run: &Run| match (run.length, letters.get(run.colour)) {
            (Some(length), None) => length.to_string(),
            (Some(length), Some(letter)) => format!("\"{length}{letter}\""),
            (None, Some(letter)) => format!("\"?{letter}\""),
            (None, None) => "\"?\"".to_owned(),
        };
        let clue = |runs: &Vec<Run>| if runs.is_empty() { list([0]) } else { list(runs.iter().map(written)) };
        let clues = |lines: &[Vec<Run>]| long_list(lines.iter().map(clue));
        let mut arguments = vec![("across", clues(&self.across)), ("downwards", clues(&self.downwards))];
        if letters.is_empty() {
            return Ok(using("nonogram", &arguments));
        }
        let entry = |&colour: &usize| format!("[\"{}\", {}]", letters[colour], quoted(&self.palette[colour].1));
        arguments.push(("palette", long_list(used.iter().map(entry))));
        Ok(using("coloured-nonogram", &arguments))
    }

    /// A letter for each colour of the palette that is used: the first of its name if that is free.
    fn letters(&self, used: &[usize]) -> Result<Vec<char>, Error> {
        const UNUSED: char = ' ';
        let mut letters = vec![UNUSED; self.palette.len()];
        // A name that is one letter already keeps it.
        for &colour in used.iter().ordered_by_key(|&&colour| self.palette[colour].0.len() != 1) {
            let own = self.palette[colour].0.chars().filter(char::is_ascii_alphabetic);
            let Some(letter) = own.chain('a'..='z').chain('A'..='Z').find(|letter| !letters.contains(letter)) else {
                let error = Error::new(message!("too-many-colours", count = used.len()));
                return Err(error.with_hint(message!("too-many-colours-hint")));
            };
            letters[colour] = letter;
        }
        Ok(letters)
    }
}
