//! The streams for a bank of pieces: `//` and the letter of a usual set, or `/`, their number and each after a `/`.
//!
//! A piece is its width, its height and then its cells as bits, without the zeros at the end.

use itertools::Itertools;

use super::body::{Body, Packing, digit, value};
use super::sheet::{Held, Sheet, Table, cannot_hold};
use crate::base::sorting::OrderedByKey;
use crate::base::text::Source;
use crate::language::{BLANK, Stream};
use crate::{Error, message};

/// The site's usual sets, each under its letter.
type Presets = [(char, &'static str)];

const TETROMINOES: &str = "14u 23bg 22u 23f 23eg";
const PENTOMINOES: &str = "337k 15v 24as 24bo 23fg 337i 23rg 334u 335s 33bk 24bk 337o";
const SHAPES: &Presets =
    &[('p', PENTOMINOES), ('t', TETROMINOES), ('d', "14u 14u 23bg 23bg 22u 22u 23f 23f 23eg 23eg"), ('z', "")];
const FLEETS: &Presets = &[
    ('c', "11g 11g 11g 21o 21o 31s"),
    ('d', "11g 11g 11g 11g 21o 21o 21o 31s 31s 41u"),
    ('e', "11g 11g 11g 11g 11g 21o 21o 21o 21o 31s 31s 31s 41u 41u 51v"),
    ('t', TETROMINOES),
    ('p', PENTOMINOES),
    ('z', ""),
];

fn read_bank(body: &mut Body<'_>, presets: &Presets) -> Result<Vec<Table>, Error> {
    body.expect("/")?;
    if body.skip("/") {
        let letter = body.next()?;
        let (_, codes) = presets.iter().find(|(known, _)| *known == letter).ok_or_else(|| body.stray())?;
        return read_preset(codes);
    }
    (0..body.field()?).map(|_| body.expect("/").and_then(|()| read_piece(body))).collect()
}

fn read_preset(codes: &str) -> Result<Vec<Table>, Error> {
    let source = Source::new("", codes);
    source.text().split_whitespace().map(|code| read_piece(&mut Body::new(&source, code))).collect()
}

/// The shapes that a word such as `pentominoes` stands for in a list, turned as the site has them.
pub(super) fn named_shapes(name: &str) -> Option<Vec<Table>> {
    let sets = [("tetrominoes", TETROMINOES), ("pentominoes", PENTOMINOES)];
    let (_, codes) = sets.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    read_preset(codes).ok()
}

fn read_piece(body: &mut Body<'_>) -> Result<Table, Error> {
    let (columns, rows) = (body.digits(1, 36)? as usize, body.digits(1, 36)? as usize);
    let written = body.rest.chars().take_while(|&mark| value(mark).is_some()).count();
    let mut bits = body.packed((5 * written).min(rows * columns), Packing::BITS)?;
    if !bits.contains(&1) {
        return Err(body.stray());
    }
    bits.resize(rows * columns, 0);
    Ok(Table { labels: bits.into_iter().map(|bit| [BLANK, "#"][bit as usize].to_owned()).collect(), columns })
}

fn write_bank(pieces: &[Table], presets: &Presets) -> Option<String> {
    let code = |piece: &Table| {
        let rows = piece.labels.len().checked_div(piece.columns).filter(|&rows| rows.max(piece.columns) < 36)?;
        let bits = Packing::BITS.write(&piece.labels.iter().map(|label| u32::from(label != BLANK)).collect_vec());
        Some(format!("{}{}{}", digit(piece.columns), digit(rows), bits.trim_end_matches('0')))
    };
    let codes: Vec<String> = pieces.iter().map(code).collect::<Option<_>>()?;
    Some(match presets.iter().find(|(_, known)| known.split_whitespace().sorted().eq(codes.iter().sorted())) {
        Some((letter, _)) => format!("//{letter}"),
        None => format!("/{}/{}", codes.len(), codes.join("/")),
    })
}

pub(super) fn read_shapes(body: &mut Body<'_>, sheet: &mut Sheet, stream: &Stream) -> Result<(), Error> {
    // The order means nothing, and one set should make one file.
    let shapes = read_bank(body, SHAPES)?
        .into_iter()
        .ordered_by_key(|shape| (shape.labels.len(), shape.columns, shape.labels.clone()));
    sheet.set(&stream.params[0], Held::Shapes(shapes.collect()));
    Ok(())
}

pub(super) fn write_shapes(sheet: &mut Sheet, stream: &Stream) -> Result<String, Error> {
    let written = match sheet.get(&stream.params[0].name) {
        Some(Held::Shapes(shapes)) => write_bank(shapes, SHAPES),
        Some(Held::Labels(none)) if none.is_empty() => write_bank(&[], SHAPES),
        _ => None,
    };
    written.ok_or_else(|| cannot_hold(&stream.params[0]))
}

/// Straight pieces, by their lengths.
pub(super) fn read_ships(body: &mut Body<'_>, sheet: &mut Sheet, stream: &Stream) -> Result<(), Error> {
    let ships = read_bank(body, FLEETS)?;
    let is_straight = |ship: &Table| {
        [1, ship.labels.len()].contains(&ship.columns) && !ship.labels.iter().any(|label| label == BLANK)
    };
    if !ships.iter().all(is_straight) {
        return Err(Error::new(message!("bent-ships")).with_hint(message!("bent-ships-hint")));
    }
    let lengths = ships.iter().map(|ship| ship.labels.len()).sorted().rev();
    sheet.set(&stream.params[0], Held::Labels(lengths.map(|length| length.to_string()).collect()));
    Ok(())
}

pub(super) fn write_ships(sheet: &mut Sheet, stream: &Stream) -> Result<String, Error> {
    let ship = |length: &String| {
        let columns = length.parse().ok().filter(|&length| length < 36)?;
        Some(Table { labels: vec!["#".to_owned(); columns], columns })
    };
    let ships = sheet.slots(&stream.params[0])?.iter().map(ship).collect::<Option<Vec<_>>>();
    ships.and_then(|ships| write_bank(&ships, FLEETS)).ok_or_else(|| cannot_hold(&stream.params[0]))
}
