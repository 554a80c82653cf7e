//! Every stream that an `address` statement can name, with how it is read and how it is written.

use itertools::Itertools;

use super::body::{Body, Packing};
use super::codes::{self, Code, read_sum, write_sum};
use super::sheet::{Held, Sheet, Table, cannot_hold};
use super::{bank, rooms};
use crate::base::text::suggestion;
use crate::language::{BLANK, Holder, ParamType, Stream};
use crate::syntax::Site;
use crate::{Error, message};

type Read = fn(&mut Body<'_>, &mut Sheet, &Stream) -> Result<(), Error>;
type Write = fn(&mut Sheet, &Stream) -> Result<String, Error>;

/// How a stream is read and written.
enum Way {
    /// A label for each place of its params, in a code.
    Coded(&'static Code),
    /// A digit for each place: 0 for a blank, and otherwise the position of its label among the legal ones.
    Packed(Packing),
    Own(Read, Write),
}

/// What a param of a stream must be.
#[derive(Clone, Copy, PartialEq)]
enum Wants {
    Labels,
    On(Site),
    Any(ParamType),
}

struct Kind {
    name: &'static str,
    /// Each list of params that it takes. With none, it takes any number of clues with labels.
    takes: &'static [&'static [Wants]],
    way: Way,
}

const fn kind(name: &'static str, takes: &'static [&'static [Wants]], way: Way) -> Kind {
    Kind { name, takes, way }
}

const INT: Wants = Wants::Any(ParamType::Int);
const LIST: Wants = Wants::Any(ParamType::List);
const ROOMS: Wants = Wants::On(Site::Rooms);
const LINKS: Wants = Wants::On(Site::Links);

static KINDS: &[Kind] = &[
    kind("numbers", &[], Way::Coded(&codes::NUMBERS)),
    kind("small_numbers", &[], Way::Coded(&codes::SMALL_NUMBERS)),
    kind("dense_numbers", &[], Way::Coded(&codes::DENSE_NUMBERS)),
    kind("arrows", &[], Way::Coded(&codes::ARROWS_WITH_NUMBERS)),
    kind("rings", &[], Way::Coded(&codes::RINGS)),
    kind("compasses", &[], Way::Coded(&codes::COMPASSES)),
    kind("gaps", &[], Way::Coded(&codes::GAPS)),
    kind("dots", &[], Way::Coded(&codes::DOTS)),
    kind("bits", &[&[Wants::Labels]], Way::Packed(Packing::BITS)),
    kind("triples", &[&[Wants::Labels]], Way::Packed(Packing::TRIPLES)),
    kind("walls", &[&[ROOMS], &[ROOMS, LINKS], &[LINKS]], Way::Own(rooms::read_walls, rooms::write_walls)),
    kind("holes", &[&[ROOMS]], Way::Own(rooms::read_holes, rooms::write_holes)),
    kind("one_way", &[&[LINKS], &[Wants::On(Site::Edges)]], Way::Own(rooms::read_one_way, rooms::write_one_way)),
    kind("doors", &[&[Wants::On(Site::Edges); 2]], Way::Own(rooms::read_doors, rooms::write_doors)),
    kind("shapes", &[&[LIST]], Way::Own(bank::read_shapes, bank::write_shapes)),
    kind("ships", &[&[LIST]], Way::Own(bank::read_ships, bank::write_ships)),
    kind("runs", &[&[Wants::On(Site::Columns), Wants::On(Site::Rows)]], Way::Own(read_runs, write_runs)),
    kind("sums", &[&[Wants::On(Site::Cells)]], Way::Own(read_sums, write_sums)),
    kind("boxes", &[&[INT], &[INT, INT]], Way::Own(read_boxes, write_boxes)),
    kind(
        "field",
        &[&[INT]],
        Way::Own(read_field, |sheet, stream| Ok(format!("{}/", sheet.number(&stream.params[0])?))),
    ),
    kind("flag", &[&[], &[Wants::Any(ParamType::Bool)]], Way::Own(read_flag, write_flag)),
];

impl Wants {
    fn is_met_by(self, holder: &Holder) -> bool {
        match self {
            Self::Labels => holder.site.is_some_and(Site::has_labels),
            Self::On(site) => holder.site == Some(site),
            Self::Any(value_type) => holder.value_type == value_type,
        }
    }

    fn in_words(self) -> String {
        match self {
            Self::Labels => "CLUES".to_owned(),
            Self::On(Site::Rooms) => "ROOMS".to_owned(),
            Self::On(site) => format!("CLUES_ON_{site:?}").to_uppercase(),
            Self::Any(value_type) => format!("{value_type}_PARAM").to_uppercase(),
        }
    }
}

/// Refuses a stream that the genre's file has got wrong.
fn way_of(stream: &Stream) -> Result<&'static Way, Error> {
    let (name, params) = (&stream.name, &stream.params);
    let Some(kind) = KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(&name.text)) else {
        let hint = suggestion(&name.text, KINDS.iter().map(|kind| kind.name));
        return Err(Error::new(format!("there is no stream `{}`", name.text)).with_hint(hint).at(&name.span));
    };
    let any_labels = [&vec![Wants::Labels; params.len().max(1)][..]];
    let takes = if kind.takes.is_empty() { &any_labels[..] } else { kind.takes };
    let fits = |wanted: &&[Wants]| {
        wanted.len() == params.len() && wanted.iter().zip(params).all(|(wants, holder)| wants.is_met_by(holder))
    };
    let is_flag = kind.name == "flag";
    if takes.iter().any(fits) && is_flag == stream.letter.is_some() {
        return Ok(&kind.way);
    }
    let usage = |wanted: &&[Wants]| {
        let mut arguments =
            is_flag.then(|| "\"LETTER\"".to_owned()).into_iter().chain(wanted.iter().map(|wants| wants.in_words()));
        format!("`{}({})`", kind.name, arguments.join(", "))
    };
    let hint = format!("write {}, where clues have a `clue` statement", takes.iter().map(usage).join(" or "));
    Err(Error::new(format!("the stream `{}` cannot hold these params", kind.name)).with_hint(hint).at(&name.span))
}

pub(super) fn check(stream: &Stream) -> Result<(), Error> {
    if stream.is_text { Ok(()) } else { way_of(stream).map(drop) }
}

pub(super) fn read(body: &mut Body<'_>, sheet: &mut Sheet, stream: &Stream) -> Result<(), Error> {
    if stream.is_text {
        return body.expect(&stream.name.text);
    }
    let (way, is_left_out) = (way_of(stream)?, stream.is_optional && body.is_at_a_stop());
    let counts = stream.params.iter().map(|holder| sheet.slot_count(holder)).collect_vec();
    let length = counts.iter().sum();
    let slots = match way {
        Way::Own(..) if is_left_out => return Ok(()),
        Way::Own(read, _) => return read(body, sheet, stream),
        // A blank picture is still given, since it may be all that tells the size.
        _ if is_left_out => vec![BLANK.to_owned(); length],
        Way::Coded(code) => code.read(body, length, stream)?,
        Way::Packed(packing) => {
            let labels = packed_labels(stream, *packing);
            let label = |digit: u32| labels.get(digit as usize).cloned();
            body.packed(length, *packing)?.into_iter().map(label).collect::<Option<_>>().ok_or_else(|| body.stray())?
        }
    };
    let mut slots = slots.into_iter();
    for (holder, count) in stream.params.iter().zip(counts) {
        sheet.set_slots(holder, slots.by_ref().take(count).collect());
    }
    Ok(())
}

pub(super) fn write(sheet: &mut Sheet, stream: &Stream) -> Result<String, Error> {
    if stream.is_text {
        return Ok(stream.name.text.clone());
    }
    let way = way_of(stream)?;
    if stream.is_optional && stream.params.iter().all(|holder| sheet.get(&holder.name).is_some_and(Held::is_blank)) {
        return Ok(String::new());
    }
    let slots = || {
        Ok::<_, Error>(stream.params.iter().map(|holder| sheet.slots(holder)).collect::<Result<Vec<_>, _>>()?.concat())
    };
    match way {
        Way::Own(_, write) => write(sheet, stream),
        Way::Coded(code) => coded(code, &slots()?, stream),
        Way::Packed(packing) => {
            let labels = packed_labels(stream, *packing);
            let digit = |label: &String| {
                labels
                    .iter()
                    .position(|known| known == label)
                    .map(|digit| digit as u32)
                    .ok_or_else(|| unwritable(label))
            };
            Ok(packing.write(&slots()?.iter().map(digit).collect::<Result<Vec<_>, _>>()?))
        }
    }
}

/// The label of each digit.
fn packed_labels(stream: &Stream, packing: Packing) -> Vec<String> {
    let usual = [BLANK.to_owned()].into_iter().chain(stream.params[0].first_labels(packing.base() - 1));
    let coded = |digit: usize| stream.codes.iter().find(|(code, _)| *code == digit.to_string());
    usual.enumerate().map(|(digit, label)| coded(digit).map_or(label, |(_, label)| label.clone())).collect()
}

fn coded(code: &Code, slots: &[String], stream: &Stream) -> Result<String, Error> {
    code.write(slots, stream).map_err(|position| unwritable(&slots[position]))
}

fn unwritable(label: &str) -> Error {
    Error::new(message!("address-lacks-label", label)).with_hint(message!("address-lacks-label-hint"))
}

/// Each column and then each row has a slot for as many runs as it could have. They go from the grid outwards.
fn slots_of_lines(sheet: &Sheet) -> [(usize, usize); 2] {
    [(sheet.columns, sheet.rows.div_ceil(2)), (sheet.rows, sheet.columns.div_ceil(2))]
}

fn read_runs(body: &mut Body<'_>, sheet: &mut Sheet, stream: &Stream) -> Result<(), Error> {
    let sides = slots_of_lines(sheet);
    let mut slots =
        codes::NUMBERS.read(body, sides.iter().map(|(lines, each)| lines * each).sum(), stream)?.into_iter();
    for (holder, (lines, each)) in stream.params.iter().zip(sides) {
        let line = |_| {
            let mut runs = slots.by_ref().take(each).filter(|run| run != BLANK && run != "0").collect_vec();
            runs.reverse();
            if runs.is_empty() { vec!["0".to_owned()] } else { runs }
        };
        sheet.set(holder, Held::Lists((0..lines).map(line).collect()));
    }
    Ok(())
}

fn write_runs(sheet: &mut Sheet, stream: &Stream) -> Result<String, Error> {
    let mut slots = Vec::new();
    for (holder, (_, each)) in stream.params.iter().zip(slots_of_lines(sheet)) {
        let lines = match sheet.get(&holder.name) {
            Some(Held::Lists(lines)) => lines.clone(),
            _ => sheet.slots(holder)?.into_iter().map(|run| vec![run]).collect(),
        };
        for mut runs in lines {
            runs.retain(|run| run != "0");
            if runs.len() > each || runs.iter().any(|run| run == BLANK) {
                return Err(cannot_hold(holder));
            }
            slots.extend(runs.into_iter().rev().pad_using(each, |_| BLANK.to_owned()));
        }
    }
    coded(&codes::NUMBERS, &slots, stream)
}

/// The address leaves the top row and the left column out of its size. Their sums come last, and only those that lead
/// somewhere: for each of these cells, the position of the open cell after it and whether its sum is the one across.
fn outer_sums(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize, bool)> {
    let top = (1..columns).map(move |cell| (cell, cell + columns, false));
    top.chain((1..rows).map(move |row| (row * columns, row * columns + 1, true)))
}

fn read_sums(body: &mut Body<'_>, sheet: &mut Sheet, stream: &Stream) -> Result<(), Error> {
    let inner = codes::SUMS.read(body, sheet.rows * sheet.columns, stream)?;
    let (rows, columns, block) = (sheet.rows + 1, sheet.columns + 1, || "\\".to_owned());
    let mut labels = vec![block(); columns];
    inner.chunks(sheet.columns).for_each(|row| labels.extend([block()].into_iter().chain(row.iter().cloned())));
    for (cell, next, is_across) in outer_sums(rows, columns) {
        if labels[next] == BLANK {
            let sum = read_sum(body.next()?).ok_or_else(|| body.stray())?;
            labels[cell] = if is_across { format!("\\{sum}") } else { format!("{sum}\\") };
        }
    }
    // The site neither shows nor checks a sum that has no run after it.
    let is_open = |cell: usize| labels.get(cell).is_some_and(|label| label == BLANK);
    let tidy = |(cell, label): (usize, &String)| {
        let Some((down, across)) = label.split_once('\\') else { return label.clone() };
        match [(down, cell + columns), (across, cell + 1)].map(|(sum, next)| if is_open(next) { sum } else { "" }) {
            ["", ""] => "#".to_owned(),
            sums => sums.join("\\"),
        }
    };
    sheet.set(
        &stream.params[0],
        Held::Picture(Table { labels: labels.iter().enumerate().map(tidy).collect(), columns }),
    );
    Ok(())
}

fn write_sums(sheet: &mut Sheet, stream: &Stream) -> Result<String, Error> {
    let (holder, rows, columns) = (&stream.params[0], sheet.rows, sheet.columns);
    let labels = sheet.slots(holder)?.into_iter().map(|label| label.replace('#', "\\")).collect_vec();
    let is_inner = |cell: &usize| *cell >= columns && !cell.is_multiple_of(columns);
    if rows.min(columns) < 2 || (0..labels.len()).any(|cell| !is_inner(&cell) && labels[cell] == BLANK) {
        return Err(cannot_hold(holder));
    }
    let mut text = coded(
        &codes::SUMS,
        &(0..labels.len()).filter(is_inner).map(|cell| labels[cell].clone()).collect_vec(),
        stream,
    )?;
    for (cell, _, is_across) in outer_sums(rows, columns).filter(|&(_, next, _)| labels[next] == BLANK) {
        let sum = labels[cell].split('\\').nth(is_across.into()).and_then(write_sum);
        text.push(sum.ok_or_else(|| unwritable(&labels[cell]))?);
    }
    (sheet.rows, sheet.columns) = (rows - 1, columns - 1);
    Ok(text)
}

/// The site's boxes follow from the side: the params are that side, or the height and the width of a box.
fn boxes(sheet: &Sheet, stream: &Stream) -> Result<Vec<i64>, Error> {
    const BOXES: [[usize; 2]; 5] = [[2, 2], [2, 3], [3, 3], [4, 4], [5, 5]];
    let fits = |[rows, columns]: &[usize; 2]| [sheet.rows, sheet.columns] == [rows * columns; 2];
    let sides = BOXES.into_iter().find(fits).ok_or_else(|| {
        Error::new(message!("no-boxes", rows = sheet.rows, columns = sheet.columns))
            .with_hint(message!("no-boxes-hint"))
    })?;
    Ok(if stream.params.len() == 1 { vec![sheet.rows as i64] } else { sides.map(|side| side as i64).into() })
}

fn read_boxes(_: &mut Body<'_>, sheet: &mut Sheet, stream: &Stream) -> Result<(), Error> {
    stream.params.iter().zip(boxes(sheet, stream)?).for_each(|(holder, side)| sheet.set(holder, Held::Number(side)));
    Ok(())
}

fn write_boxes(sheet: &mut Sheet, stream: &Stream) -> Result<String, Error> {
    let differs = |(holder, side): &(&Holder, i64)| sheet.number(holder).ok() != Some(*side);
    stream
        .params
        .iter()
        .zip(boxes(sheet, stream)?)
        .find(differs)
        .map_or(Ok(String::new()), |(holder, _)| Err(cannot_hold(holder)))
}

fn read_field(body: &mut Body<'_>, sheet: &mut Sheet, stream: &Stream) -> Result<(), Error> {
    sheet.set(&stream.params[0], Held::Number(body.field()?.into()));
    if body.rest.is_empty() { Ok(()) } else { body.expect("/") }
}

fn read_flag(_: &mut Body<'_>, sheet: &mut Sheet, stream: &Stream) -> Result<(), Error> {
    let is_set = stream.letter.as_ref().is_some_and(|letter| sheet.flags.contains(letter));
    stream.params.iter().for_each(|holder| sheet.set(holder, Held::Truth(is_set)));
    Ok(())
}

fn write_flag(sheet: &mut Sheet, stream: &Stream) -> Result<String, Error> {
    if stream.params.iter().any(|holder| sheet.get(&holder.name) == Some(&Held::Truth(true))) {
        sheet.flags.extend(stream.letter.clone());
    }
    Ok(String::new())
}
