//! The streams that give each clue some characters of its own, and each run of blanks one character.
//!
//! A code says how one clue is read and written. Reading and writing a whole stream is the same for them all.

use itertools::Itertools;

use super::body::{Body, digit, value};
use crate::Error;
use crate::language::{BLANK, Stream};

pub(super) const ANY: &str = "?";
const ARROWS: [&str; 5] = ["", "↑", "↓", "←", "→"];

/// A label, and how many of the blanks after it share its characters.
type Read = Option<(String, usize)>;
/// The characters of a label, and how many blanks they stand for too.
type Written = Option<(String, usize)>;

pub(super) struct Code {
    /// This character stands for one blank, and each after it up to `z` for one more.
    blanks: Option<char>,
    /// It is given the clue's first character, and gives `None` if the code has no such.
    read: fn(&mut Body<'_>, char, &Stream) -> Result<Read, Error>,
    /// It is given the label and the number of blanks after it, and gives `None` if the code has no such label.
    write: fn(&str, usize, &Stream) -> Written,
}

impl Code {
    fn first_blank(&self, stream: &Stream) -> Option<usize> {
        Some(value(stream.blanks.or(self.blanks)?)? as usize)
    }

    pub fn read(&self, body: &mut Body<'_>, length: usize, stream: &Stream) -> Result<Vec<String>, Error> {
        let mut slots = Vec::new();
        // The site takes missing slots as blank, but it never leaves any out, so text that stops early has been cut.
        while slots.len() < length {
            let mark = body.next()?;
            let run = value(mark).and_then(|value| (value as usize).checked_sub(self.first_blank(stream)?));
            let (label, blanks) = match (stream.codes.iter().find(|(code, _)| code.starts_with(mark)), run) {
                (Some((_, label)), _) => (label.clone(), 0),
                (_, Some(more)) => (BLANK.to_owned(), more),
                _ => (self.read)(body, mark, stream)?.ok_or_else(|| body.stray())?,
            };
            slots.push(label);
            slots.extend(std::iter::repeat_n(BLANK.to_owned(), blanks));
        }
        slots.truncate(length);
        Ok(slots)
    }

    /// The error is the position of a label that it cannot write.
    pub fn write(&self, slots: &[String], stream: &Stream) -> Result<String, usize> {
        const MOST_BLANKS: usize = 36;
        let (mut text, mut position) = (String::new(), 0);
        let first_blank = self.first_blank(stream);
        while let Some(label) = slots.get(position) {
            let blanks = slots[position + 1..].iter().take(MOST_BLANKS).take_while(|slot| *slot == BLANK).count();
            let means_something_else = |(written, _): &(String, usize)| {
                let is_run = written
                    .chars()
                    .next()
                    .and_then(value)
                    .zip(first_blank)
                    .is_some_and(|(own, first)| own as usize >= first);
                is_run || stream.codes.iter().any(|(code, _)| written.starts_with(code))
            };
            let (written, taken) = match (stream.codes.iter().find(|(_, known)| known == label), first_blank) {
                (Some((code, _)), _) => (code.clone(), 0),
                (_, Some(first)) if label == BLANK => {
                    let more = blanks.min(MOST_BLANKS - 1 - first);
                    (digit(first + more).into(), more)
                }
                _ => (self.write)(label, blanks, stream).filter(|it| !means_something_else(it)).ok_or(position)?,
            };
            text += &written;
            position += 1 + taken;
        }
        Ok(text)
    }
}

fn alone(text: impl ToString) -> Option<(String, usize)> {
    Some((text.to_string(), 0))
}

/// The marks before longer hexadecimal numbers, each with its count of digits and what it adds to them.
const LONG_NUMBERS: [(char, usize, u32); 3] = [('-', 2, 0), ('+', 3, 0), ('=', 3, 4096)];

fn read_number(body: &mut Body<'_>, mark: char) -> Result<Option<String>, Error> {
    Ok(match LONG_NUMBERS.into_iter().find(|&(known, ..)| known == mark) {
        Some((_, digits, least)) => Some((least + body.digits(digits, 16)?).to_string()),
        None if mark == '.' => Some(ANY.to_owned()),
        None => value(mark).filter(|&number| number < 16).map(|number| number.to_string()),
    })
}

fn write_number(label: &str) -> Option<String> {
    if label == ANY {
        return Some(".".to_owned());
    }
    let number: u32 = label.parse().ok()?;
    let long = |(mark, digits, least): (char, usize, u32)| {
        let rest = number.checked_sub(least).filter(|rest| rest >> (4 * digits) == 0)?;
        Some(format!("{mark}{rest:0digits$x}"))
    };
    if number < 16 { Some(format!("{number:x}")) } else { LONG_NUMBERS.into_iter().find_map(long) }
}

pub(super) const NUMBERS: Code = Code {
    blanks: Some('g'),
    read: |body, mark, _| Ok(read_number(body, mark)?.and_then(alone)),
    write: |label, _, _| write_number(label).and_then(alone),
};

/// Numbers up to 4, each with up to two blanks after it.
pub(super) const SMALL_NUMBERS: Code = Code {
    blanks: Some('g'),
    read: |_, mark, _| {
        let both = value(mark).filter(|&both| both < 15).map(|both| ((both % 5).to_string(), both as usize / 5));
        Ok(if mark == '.' { alone(ANY) } else { both })
    },
    write: |label, blanks, _| match label.parse::<usize>() {
        Ok(number @ ..5) => Some((digit(number + 5 * blanks.min(2)).into(), blanks.min(2))),
        _ => alone(".").filter(|_| label == ANY),
    },
};

/// One number in base 36 for each cell.
pub(super) const DENSE_NUMBERS: Code = Code {
    blanks: None,
    read: |body, mark, _| {
        Ok(match mark {
            '.' => alone(BLANK),
            '%' | '@' => alone(ANY),
            '-' => alone(body.digits(2, 36)?),
            _ => value(mark).and_then(alone),
        })
    },
    write: |label, _, _| match (label, label.parse::<usize>()) {
        (BLANK, _) => alone("."),
        (ANY, _) => alone("@"),
        (_, Ok(number @ ..36)) => alone(digit(number)),
        (_, Ok(number @ ..1296)) => alone(format!("-{}{}", digit(number / 36), digit(number % 36))),
        _ => None,
    },
};

/// A clue of only one sort, with up to 17 blanks after it.
pub(super) const GAPS: Code = Code {
    blanks: Some('i'),
    read: |_, mark, stream| Ok(stream.params[0].first_labels(1).pop().zip(value(mark).map(|gap| gap as usize))),
    write: |label, blanks, stream| {
        (stream.params[0].first_labels(1) == [label]).then(|| (digit(blanks.min(17)).into(), blanks.min(17)))
    },
};

/// A clue of two sorts, with up to 7 blanks after it.
pub(super) const DOTS: Code = Code {
    blanks: Some('g'),
    read: |_, mark, stream| {
        let labels = stream.params[0].first_labels(2);
        Ok(value(mark).and_then(|both| Some((labels.get(both as usize % 2)?.clone(), both as usize / 2))))
    },
    write: |label, blanks, stream| {
        let sort = stream.params[0].first_labels(2).iter().position(|known| known == label)?;
        Some((digit(2 * blanks.min(7) + sort).into(), blanks.min(7)))
    },
};

/// A direction and a number, perhaps after a digit for the cell's colour.
pub(super) const ARROWS_WITH_NUMBERS: Code = Code { blanks: Some('a'), read: read_arrow, write: write_arrow };

fn read_arrow(body: &mut Body<'_>, mut mark: char, stream: &Stream) -> Result<Read, Error> {
    let mut before = "";
    if !stream.before.is_empty() {
        before = value(mark).and_then(|colour| stream.before.get(colour as usize)).ok_or_else(|| body.stray())?;
        mark = body.next()?;
    }
    let (direction, number) = match (mark, value(mark)) {
        ('+', _) => (0, ANY.to_owned()),
        ('-', _) => (body.digits(1, 5)?, body.digits(3, 16)?.to_string()),
        (_, Some(direction @ ..5)) if body.skip(".") => (direction, ANY.to_owned()),
        (_, Some(direction @ ..5)) => (direction, body.digits(1, 16)?.to_string()),
        (_, Some(direction @ ..10)) => (direction - 5, body.digits(2, 16)?.to_string()),
        _ => return Ok(None),
    };
    let label = format!("{before}{number}{}", ARROWS[direction as usize]);
    // Where a number needs an arrow, one that has none says nothing.
    let says_nothing = direction == 0 && !stream.params[0].allows(&label);
    Ok(alone(if says_nothing { format!("{before}{ANY}") } else { label }))
}

fn write_arrow(label: &str, _: usize, stream: &Stream) -> Written {
    let colours = stream.before.iter().enumerate().filter(|(_, before)| label.starts_with(*before));
    let (colour, rest) = match colours.max_by_key(|(_, before)| before.len()) {
        Some((colour, before)) => (colour.to_string(), &label[before.len()..]),
        None => stream.before.is_empty().then(|| (String::new(), label))?,
    };
    let direction = ARROWS.iter().rposition(|arrow| rest.ends_with(arrow))?;
    let number = rest.strip_suffix(ARROWS[direction])?;
    match number.parse::<u32>() {
        Ok(number @ ..16) => alone(format!("{colour}{direction}{number:x}")),
        Ok(number @ ..256) => alone(format!("{colour}{}{number:x}", direction + 5)),
        Ok(number @ ..4096) => alone(format!("{colour}-{direction}{number:x}")),
        _ => alone(format!("{colour}{direction}.")).filter(|_| matches!(number, ANY | "")),
    }
}

/// The runs around a cell. Two or more are the digits of one number, with 0 for `?`: each entry has their count,
/// their base and what is added.
const SEVERAL_RUNS: [(u32, u32, u32); 3] = [(2, 6, 360), (3, 4, 396), (4, 2, 460)];

pub(super) const RINGS: Code = Code {
    blanks: Some('g'),
    read: |body, mark, _| {
        let number = match (mark, value(mark)) {
            ('.', _) => return Ok(alone(ANY)),
            ('9', _) => return Ok(alone("1,1,1,1")),
            (_, Some(..9)) => return Ok(alone(mark)),
            (_, Some(high)) => 36 * high + body.digits(1, 36)?,
            _ => return Ok(None),
        };
        let runs = |(count, base, least): (u32, u32, u32)| {
            let digits = number.checked_sub(least).filter(|&digits| digits < base.pow(count))?;
            let lengths = (0..count).rev().map(|place| digits / base.pow(place) % base);
            alone(lengths.map(|length| if length == 0 { ANY.to_owned() } else { length.to_string() }).join(","))
        };
        Ok(SEVERAL_RUNS.into_iter().find_map(runs))
    },
    write: |label, _, _| {
        let length = |run: &str| if run == ANY { Some(0) } else { run.parse().ok().filter(|&length| length > 0) };
        if !label.contains(',') {
            return write_number(label).filter(|written| written.as_str() < "9" && written.len() == 1).and_then(alone);
        }
        let lengths: Vec<u32> = label.split(',').map(length).collect::<Option<_>>()?;
        let (_, base, least) = SEVERAL_RUNS
            .into_iter()
            .find(|&(count, base, _)| count as usize == lengths.len() && lengths.iter().all(|&length| length < base))?;
        let number = (least + lengths.iter().fold(0, |number, length| number * base + length)) as usize;
        alone(format!("{}{}", digit(number / 36), digit(number % 36)))
    },
};

/// Four numbers in a cell: up, down, left and right.
pub(super) const COMPASSES: Code = Code {
    blanks: Some('g'),
    read: |body, mark, _| {
        if mark == '_' {
            return Ok(alone("#"));
        }
        let mut numbers = vec![read_number(body, mark)?];
        while numbers.len() < 4 && numbers.iter().all(Option::is_some) {
            numbers.push(body.next().and_then(|mark| read_number(body, mark))?);
        }
        Ok(numbers.into_iter().collect::<Option<Vec<_>>>().and_then(|numbers| alone(numbers.join(","))))
    },
    write: |label, _, _| match label.split(',').map(write_number).collect::<Option<Vec<_>>>() {
        Some(numbers) if numbers.len() == 4 => alone(numbers.concat()),
        _ => alone("_").filter(|_| label == "#"),
    },
};

/// Black cells with a sum downwards and a sum across, as `16\7`.
pub(super) const SUMS: Code = Code {
    blanks: Some('k'),
    read: |body, mark, _| {
        if mark == '.' {
            return Ok(alone("\\"));
        }
        let Some(down) = read_sum(mark) else { return Ok(None) };
        Ok(read_sum(body.next()?).and_then(|across| alone(format!("{down}\\{across}"))))
    },
    write: |label, _, _| match label.split_once('\\')? {
        ("", "") => alone("."),
        (down, across) => alone(format!("{}{}", write_sum(down)?, write_sum(across)?)),
    },
};

/// Empty for none.
pub(super) fn read_sum(mark: char) -> Option<String> {
    match (mark, mark.to_digit(36)) {
        ('-' | '0', _) => Some(String::new()),
        ('A'..='Z', Some(letter)) => Some((letter + 10).to_string()),
        (_, sum) => sum.filter(|&sum| sum < 20).map(|sum| sum.to_string()),
    }
}

pub(super) fn write_sum(sum: &str) -> Option<char> {
    match sum.parse::<usize>() {
        Ok(sum @ ..20) => Some(digit(sum)),
        Ok(sum @ ..46) => Some(digit(sum - 10).to_ascii_uppercase()),
        _ => matches!(sum, "" | ANY).then_some('-'),
    }
}
