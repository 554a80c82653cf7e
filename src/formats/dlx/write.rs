//! Writes a matrix so that Knuth's own programs can read it.

use std::collections::HashMap;
use std::fmt::Write;

use indexmap::IndexSet;
use itertools::Itertools;

use crate::compile::{Compiled, Origin};
use crate::solvers::cover::Entry;
use crate::{Error, Message, message};

/// The colours that Knuth's programs can read.
const COLOURS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// Refuses a puzzle whose file would have other solutions than the puzzle has.
fn check_expressible(compiled: &Compiled) -> Result<(), Error> {
    let refuse = |number: usize, fault: Message| {
        let constraint = &compiled.packing.constraints[number];
        let error = Error::new(message!("cannot-export-dlx", constraint, fault));
        Err(error.with_hint(message!("export-without-constraint")).at(&constraint.span))
    };
    if let Some(number) = compiled.left_to_check() {
        return refuse(number, message!("is-only-checked"));
    }
    let matrix = &compiled.matrix;
    let weighted = matrix.options().flat_map(|option| matrix.row(option)).find(|entry| entry.amount > 1);
    match weighted.map(|entry| compiled.origins[entry.item as usize]) {
        Some(Origin::Constraint(number, _)) => refuse(number, message!("has-weighted-sum")),
        _ => Ok(()),
    }
}

/// The matrix without the `dropped` options, which are sorted, and with names of at most eight ASCII characters.
pub(crate) fn write(compiled: &Compiled, title: &str, dropped: &[u32]) -> Result<String, Error> {
    check_expressible(compiled)?;
    let matrix = &compiled.matrix;
    let options = || matrix.options().filter(|option| dropped.binary_search(option).is_err());
    let names = item_names(compiled);
    let mut is_primary: Vec<bool> = matrix.items().iter().map(|item| item.min > 0 || item.is_counted()).collect();
    // An option needs a primary item. An optional cell can be one, with an option of its own for staying empty.
    let mut slack = Vec::new();
    for option in options().filter(|&option| matrix.row(option).iter().all(|entry| matrix.item(entry.item).min == 0)) {
        let cell = matrix.row(option)[0].item;
        if !std::mem::replace(&mut is_primary[cell as usize], true) {
            slack.push(cell);
        }
    }
    // An item with more colours than there are characters is written as several, one for each digit of the colour.
    let mut palettes: HashMap<u32, IndexSet<u32>> = HashMap::new();
    for entry in options().flat_map(|option| matrix.row(option)).filter(|entry| entry.colour != 0) {
        palettes.entry(entry.item).or_default().insert(entry.colour);
    }
    let digits =
        |item: u32| palettes.get(&item).map_or(1, |palette| (palette.len() - 1).max(1).ilog(COLOURS.len()) + 1);
    let parts = |item: u32| (0..digits(item)).map(move |digit| (digit, item));
    let part_name = |(digit, item): (u32, u32)| {
        if digit == 0 { names[item as usize].clone() } else { format!("{}{item:x}", char::from(b'v' + digit as u8)) }
    };

    let declared = |id: u32| match matrix.item(id) {
        item if !item.is_counted() => names[id as usize].clone(),
        item => format!(
            "{}:{}|{}",
            item.min,
            (item.max as usize).min(matrix.column(id).len()).max(item.min as usize).max(1),
            names[id as usize]
        ),
    };
    let mut primary = matrix.item_ids().filter(|&item| is_primary[item as usize]).map(declared).join(" ");
    let mut rows: Vec<String> = slack.iter().map(|&cell| names[cell as usize].clone()).collect();
    if primary.is_empty() {
        primary = "nothing".to_owned();
        rows.push(primary.clone());
    }
    let secondary =
        matrix.item_ids().filter(|&item| !is_primary[item as usize]).flat_map(parts).map(part_name).join(" ");
    let title: String = title.chars().filter(|c| c.is_ascii_graphic() || *c == ' ').collect();
    let mut text =
        format!("| {}\n{primary}{}{secondary}\n", title.trim(), if secondary.is_empty() { "" } else { " | " });
    for option in options() {
        let word = |entry: &Entry, part: (u32, u32)| match palettes
            .get(&entry.item)
            .and_then(|palette| palette.get_index_of(&entry.colour))
        {
            Some(colour) => format!(
                "{}:{}",
                part_name(part),
                char::from(COLOURS[colour / COLOURS.len().pow(part.0) % COLOURS.len()])
            ),
            None => part_name(part),
        };
        let _ = writeln!(
            text,
            "{}",
            matrix
                .row(option)
                .iter()
                .flat_map(|entry| parts(entry.item).map(move |part| word(entry, part)))
                .format(" ")
        );
    }
    Ok(text + &rows.iter().map(|row| format!("{row}\n")).join(""))
}

/// Pieces keep their names where they can. Other names have a mark that those cannot have, or start with `w` to `z`.
fn item_names(compiled: &Compiled) -> Vec<String> {
    let name = |(origin, number): (&Origin, usize)| {
        let own = match *origin {
            Origin::Cell(cell) if compiled.packing.grid.layers() > 1 => {
                Some(format!("{},{},{}", cell.row, cell.column, cell.layer))
            }
            Origin::Cell(cell) => Some(format!("{},{}", cell.row, cell.column)),
            Origin::Piece(piece) => {
                let is_safe = |name: &&str| {
                    name.chars().all(|c| c.is_ascii_alphanumeric())
                        && (name.len() == 1 || !name.starts_with(['w', 'x', 'y', 'z']))
                };
                Some(compiled.packing.pieces[piece].name()).filter(is_safe).map(str::to_owned)
            }
            Origin::Constraint(..) | Origin::Hole => None,
        };
        own.filter(|name| name.len() <= 8).unwrap_or_else(|| format!("_{number:x}"))
    };
    compiled.origins.iter().zip(0..).map(name).collect()
}
