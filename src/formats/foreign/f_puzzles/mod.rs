//! f-puzzles links: JSON packed with lz-string, with a key for each constraint.
//!
//! What the constraints mean was worked out from dclamage/SudokuSolver. Every key is read, known to change no answer, or
//! refused by name.

mod marks;
mod rules_text;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value};

use self::marks::{Board, LINES, Mark, is_unset, number, position, reading_of};
use super::sudoku::Sudoku;
use super::{comment, title};
use crate::base::limits;
use crate::base::message::Joint;
use crate::base::text::printable;
use crate::formats::imported::Imported;
use crate::{Error, Message, Note, message};

const LARGEST_SIDE: usize = 36;

/// Constraints that are only on or off, with their params in `sudoku-variants`.
const SWITCHES: [(&str, &str); 6] = [
    ("diagonal+", "rising_diagonal"),
    ("diagonal-", "falling_diagonal"),
    ("antiknight", "anti_knight"),
    ("antiking", "anti_king"),
    ("disjointgroups", "disjoint_groups"),
    ("nonconsecutive", "non_consecutive"),
];

/// Marks that have no rule of their own.
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

const READ_APART: [&str; 5] = ["size", "grid", "title", "author", "ruleset"];

/// These are about playing, and change no answer.
const IGNORED: [&str; 7] = [
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
    "fogofwar",
    "foglight",
];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Square {
    value: Value,
    given: bool,
    given_pencil_marks: Option<Vec<usize>>,
    /// Left out for the usual box, and `null` for none.
    #[serde(deserialize_with = "present")]
    region: Option<Option<u8>>,
    /// Its colour.
    c: Value,
}

fn present<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Option<u8>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

fn broken(key: &str) -> Error {
    Error::new(message!("f-puzzles-bad-key", key = format!("{key:.40}"))).with_hint(message!("f-puzzles-copy-again"))
}

pub(super) fn convert(packed: &str) -> Result<Imported, Error> {
    limits::PACKED_LINK.check(packed.len())?;
    // The unpacker looks one character ahead, and links often lose their padding.
    let json = lz_str::decompress_from_base64(&format!("{packed}=")).map(|text| String::from_utf16_lossy(&text));
    let Some(keys) = json.and_then(|json| serde_json::from_str::<Map<String, Value>>(&json).ok()) else {
        return Err(Error::new(message!("f-puzzles-cut-off")).with_hint(message!("f-puzzles-copy-again")));
    };
    let mut reader = Reader::new(&keys)?;
    let mut unknown = Vec::new();
    for (key, value) in keys.iter().filter(|(_, value)| !is_unset(value)) {
        if !reader.read(key, value)? {
            unknown.push(key.as_str());
        }
    }
    refuse(&unknown)?;

    let words = |key: &str| keys.get(key).and_then(Value::as_str).unwrap_or("");
    let constraints = keys.keys().map(String::as_str).filter(|key| reader.has(key)).collect_vec();
    let unread = rules_text::unexplained(words("ruleset"), reader.sudoku.side, &constraints);
    let heading = comment("by", words("author")) + &comment("rules", words("ruleset")) + &title(words("title"));
    let imported = Imported::new(heading + &reader.sudoku.statement(), reader.notes);
    Ok(if unread.is_empty() { imported } else { unfinished(imported, &unread) })
}

/// The file cannot be solved by mistake, since it ends with a requirement that fails until the user deletes it.
fn unfinished(imported: Imported, sentences: &[String]) -> Imported {
    const GUARD: &str = "// Write each of those as a `rule`, unless the constraints already say it. Then delete what follows.\n\
        require \"The link's rules in words are written as rules\" zh \"链接里的文字规则已写成 rule\": false\n";
    let rules = format!("{:.600}", printable(&sentences.join(" ")));
    let text = format!("{}\n{}{GUARD}", imported.text, comment("only in words", &sentences.join("\n")));
    let lack = Error::new(message!("f-puzzles-rules", rules)).with_hint(message!("f-puzzles-rules-hint"));
    Imported { text, lack: Some(lack), ..imported }
}

fn refuse(unknown: &[&str]) -> Result<(), Error> {
    let named =
        |keys: &mut dyn Iterator<Item = &&str>| Message::some_of(keys.map(|key| format!("`{key:.40}`")), 8, Joint::And);
    let mut constraints = unknown.iter().filter(|key| !DRAWINGS.contains(key)).peekable();
    let message = match constraints.peek() {
        _ if unknown.is_empty() => return Ok(()),
        Some(_) => message!("f-puzzles-unknown", keys = named(&mut constraints)),
        None => message!("f-puzzles-drawings", keys = named(&mut unknown.iter())),
    };
    Err(Error::new(message).with_hint(message!("f-puzzles-add-rule")))
}

struct Reader<'a> {
    keys: &'a Map<String, Value>,
    sudoku: Sudoku,
    notes: Vec<Note>,
}

impl<'a> Reader<'a> {
    /// Reads the grid.
    fn new(keys: &'a Map<String, Value>) -> Result<Self, Error> {
        let is_square = |rows: &Vec<Vec<Square>>| {
            (1..=LARGEST_SIDE).contains(&rows.len()) && rows.iter().all(|row| row.len() == rows.len())
        };
        let rows = keys.get("grid").and_then(|grid| Vec::deserialize(grid).ok()).filter(is_square);
        let rows = rows.ok_or_else(|| broken("grid"))?;
        let (side, squares) = (rows.len(), rows.iter().flatten().collect_vec());
        let mut sudoku = Sudoku::new(side);
        let digits = |square: &&Square| {
            let digits = match square.given {
                true => Vec::from_iter(number(&square.value)?),
                false => square.given_pencil_marks.clone().unwrap_or_default(),
            };
            digits.iter().all(|digit| (1..=side).contains(digit)).then_some(digits)
        };
        sudoku.givens = squares.iter().map(digits).collect::<Option<_>>().ok_or_else(|| broken("grid"))?;
        let boxes = (0..squares.len()).map(|position| Some(sudoku.box_of(position))).collect_vec();
        let region = |(square, &usual): (&&Square, _)| square.region.map_or(usual, |region| region.map(usize::from));
        sudoku.regions = Some(squares.iter().zip(&boxes).map(region).collect()).filter(|regions| *regions != boxes);

        let has_entries = squares.iter().any(|square| !square.given && !is_unset(&square.value));
        let has_colours = squares.iter().any(|square| !is_unset(&square.c));
        let remarks = [(has_entries, message!("f-puzzles-entries")), (has_colours, message!("f-puzzles-colours"))];
        let notes = remarks.into_iter().filter(|&(applies, _)| applies).map(|(_, remark)| Note::new(remark)).collect();
        Ok(Self { keys, sudoku, notes })
    }

    fn has(&self, key: &str) -> bool {
        self.keys.get(key).is_some_and(|value| !is_unset(value))
    }

    /// False if the key is not known.
    fn read(&mut self, key: &str, value: &Value) -> Result<bool, Error> {
        if let Some(&(_, param)) = SWITCHES.iter().find(|&&(name, _)| name == key) {
            self.sudoku.switches.push(param);
            return Ok(true);
        }
        let items = value.as_array().map_or(&[][..], Vec::as_slice);
        match key {
            _ if READ_APART.contains(&key) || IGNORED.contains(&key) => Ok(true),
            _ if items.is_empty() => Ok(false),
            _ if DRAWINGS.contains(&key) => Ok(items.iter().all(|drawing| self.repeats_a_constraint(drawing))),
            "negative" => Ok(items.iter().all(|name| self.read_negative(name))),
            "sandwichsum" => self.read_sandwiches(items).map(|()| true).ok_or_else(|| broken(key)),
            _ => {
                let Some(read) = reading_of(key) else { return Ok(false) };
                for item in items {
                    let entries =
                        Mark::deserialize(item).ok().and_then(|mark| read(&Board(self.sudoku.side), key, &mark));
                    entries
                        .ok_or_else(|| broken(key))?
                        .into_iter()
                        .for_each(|(param, entry)| self.sudoku.add(param, entry));
                }
                Ok(true)
            }
        }
    }

    /// A script that adds constraints to the site also draws each of them, for those who lack the script.
    fn repeats_a_constraint(&self, drawing: &Value) -> bool {
        let has_whispers = ["whispers", "germanwhispers", "dutchwhispers"].iter().any(|key| self.has(key));
        match drawing["fromConstraint"].as_str().map(|name| name.to_lowercase().replace(' ', "")) {
            Some(key) => self.has(&key) || key.ends_with("whispers") && has_whispers,
            None => drawing["isNewConstraint"] == true && (has_whispers || LINES.iter().any(|(key, _)| self.has(key))),
        }
    }

    /// "Every such mark is given." False unless `sudoku-variants` can say that.
    fn read_negative(&mut self, name: &Value) -> bool {
        let mut ratios = self.keys.get("ratio").and_then(Value::as_array).into_iter().flatten();
        let param = match name.as_str() {
            Some("xv") => "all_xv",
            Some("ratio") if ratios.all(|dot| matches!(number(&dot["value"]), Some(None | Some(2)))) => "non_double",
            _ => return false,
        };
        self.sudoku.switches.extend((!self.sudoku.switches.contains(&param)).then_some(param));
        true
    }

    fn read_sandwiches(&mut self, items: &[Value]) -> Option<()> {
        let board = Board(self.sudoku.side);
        let mut sums = [vec![None; board.0], vec![None; board.0]];
        for item in items {
            let mark = Mark::deserialize(item).ok()?;
            let (outside, Some(sum)) = (position(&mark.cell)?, number(&mark.value)?) else { continue };
            let first = *board.seen_from(outside)?.first()?;
            let (lines, index) = if outside.row == first.row { (0, first.row) } else { (1, first.column) };
            sums[lines][index as usize].replace(sum).is_none_or(|earlier| earlier == sum).then_some(())?;
        }
        for (param, sums) in ["sandwich_rows", "sandwich_columns"].into_iter().zip(sums) {
            for sum in sums.iter().filter(|_| sums.iter().any(Option::is_some)) {
                self.sudoku.add(param, sum.map_or("-1".to_owned(), |sum| sum.to_string()));
            }
        }
        Some(())
    }
}
