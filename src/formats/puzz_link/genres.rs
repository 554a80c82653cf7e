//! The site's genres: how each one's body is read, and the statements that have the site's rules for it.

use itertools::Itertools;

use super::body::{ANY, BLANK, Body, Slots};
use super::rooms::Walls;
use crate::formats::imported::{self, list, long_list, using};
use crate::geometry::Cell;
use crate::{Error, Message, message, syntax};

type Statements = Result<String, Error>;

pub(super) struct Genre {
    /// The site's own name comes first.
    pub names: &'static [&'static str],
    pub read: fn(&mut Body<'_>) -> Statements,
}

const fn genre(names: &'static [&'static str], read: fn(&mut Body<'_>) -> Statements) -> Genre {
    Genre { names, read }
}

pub(super) static GENRES: &[Genre] = &[
    genre(&["akari", "lightup"], akari),
    genre(&["fillomino"], fillomino),
    genre(&["hashi", "hashikake"], |body| Ok(using("hashi", &[("islands", numbers(body)?)]))),
    genre(&["heyawake"], heyawake),
    genre(&["hitori"], |body| one_picture("hitori", "numbers", body.dense_numbers()?, body)),
    genre(&["kakuro"], kakuro),
    genre(&["lits"], |body| one_picture("lits", "rooms", Walls::read(body)?.labels(), body)),
    genre(&["masyu", "mashu"], |body| one_picture("masyu", "pearls", body.triples([BLANK, "w", "b"])?, body)),
    genre(&["nonogram"], nonogram),
    genre(&["numlin", "numberlink"], numberlink),
    genre(&["nurikabe"], |body| Ok(using("nurikabe", &[("clues", numbers(body)?)]))),
    genre(&["shikaku"], |body| Ok(using("shikaku", &[("clues", numbers(body)?)]))),
    genre(&["skyscrapers", "building"], skyscrapers),
    genre(&["slither", "slitherlink"], |body| one_picture("slitherlink", "clues", body.small_numbers()?, body)),
    genre(&["starbattle"], star_battle),
    genre(&["sudoku"], sudoku),
    genre(&["tents"], tents),
    genre(&["yajilin", "yajirin"], |body| one_picture("yajilin", "clues", body.arrows()?, body)),
];

fn picture(slots: &[String], columns: usize) -> String {
    let label = |cell: Cell| slots[cell.row as usize * columns + cell.column as usize].clone();
    syntax::picture_text(&syntax::picture_rows([slots.len() / columns, columns, 1], label))
}

fn one_picture(shipped: &str, param: &str, slots: Slots, body: &Body<'_>) -> Statements {
    Ok(using(shipped, &[(param, picture(&slots, body.columns))]))
}

/// A picture with a number or a blank in each cell.
fn numbers(body: &mut Body<'_>) -> Statements {
    Ok(picture(&body.numbers(body.cells())?, body.columns))
}

/// The clues along one side, with `none` for a blank.
fn outside(slots: &[String], none: &str) -> String {
    list(slots.iter().map(|slot| match slot.as_str() {
        BLANK => none,
        ANY => "\"?\"",
        number => number,
    }))
}

fn wrong_size(body: &Body<'_>, genre: Message, sizes: Message) -> Error {
    Error::new(message!("genre-size", genre, rows = body.rows, columns = body.columns))
        .with_hint(message!("genre-size-hint", sizes))
}

fn akari(body: &mut Body<'_>) -> Statements {
    let walls = body.small_numbers()?.into_iter().map(|wall| wall.replace(ANY, "#")).collect();
    one_picture("akari", "walls", walls, body)
}

/// The site puts no limit on an area with no given, but it can only be as large as the blanks that it lies in.
fn fillomino(body: &mut Body<'_>) -> Statements {
    let givens = body.numbers(body.cells())?;
    let walls = if body.has_more() { Walls::read(body)? } else { Walls::none(body) };
    let gaps = walls.rooms_of(|cell| [BLANK, ANY].contains(&givens[cell].as_str()));
    let largest = gaps.iter().map(Vec::len).max().unwrap_or(1);
    let mut arguments = vec![("givens", picture(&givens, body.columns)), ("largest", largest.to_string())];
    if walls.between().next().is_some() {
        let cell = |index: usize| Cell::new((index / body.columns) as i32, (index % body.columns) as i32);
        arguments.push(("walls", long_list(walls.between().map(|ends| list(ends.map(cell))))));
    }
    Ok(using("fillomino", &arguments))
}

fn heyawake(body: &mut Body<'_>) -> Statements {
    let walls = Walls::read(body)?;
    let (rooms, labels) = (walls.rooms_of(|_| true), walls.labels());
    if walls.between().any(|[a, b]| labels[a] == labels[b]) {
        let hint = message!("loose-wall-hint");
        return Err(Error::new(message!("loose-wall")).with_hint(hint));
    }
    let mut clues = vec![BLANK.to_owned(); body.cells()];
    rooms.iter().zip(body.numbers(rooms.len())?).for_each(|(room, clue)| clues[room[0]] = clue);
    Ok(using("heyawake", &[("rooms", picture(&labels, body.columns)), ("clues", picture(&clues, body.columns))]))
}

/// The address leaves the top row and the left column for last, and has only those sums of theirs that lead somewhere.
fn kakuro(body: &mut Body<'_>) -> Statements {
    let (inner, columns) = (body.blocks()?, body.columns);
    let mut sum_before = |cell: &Option<_>| if cell.is_none() { body.sum() } else { Ok(0) };
    let mut cells = vec![Some([0, 0])];
    for cell in &inner[..columns] {
        cells.push(Some([sum_before(cell)?, 0]));
    }
    for row in inner.chunks(columns) {
        cells.push(Some([0, sum_before(&row[0])?]));
        cells.extend(row);
    }
    let label = |cell: &Option<[u32; 2]>| match cell {
        None => BLANK.to_owned(),
        Some([0, 0]) => "#".to_owned(),
        Some(sums) => sums.map(|sum| if sum == 0 { String::new() } else { sum.to_string() }).join("\\"),
    };
    Ok(using("kakuro", &[("clues", picture(&cells.iter().map(label).collect_vec(), columns + 1))]))
}

/// A line's slots run from the grid outwards.
fn nonogram(body: &mut Body<'_>) -> Statements {
    let (per_column, per_row) = (body.rows.div_ceil(2), body.columns.div_ceil(2));
    let slots = body.numbers(body.columns * per_column + body.rows * per_row)?;
    if slots.iter().any(|slot| slot == ANY) {
        return Err(Error::new(message!("unknown-run")).with_hint(message!("unknown-run-hint")));
    }
    let runs = |line: &[String]| line.iter().rev().filter_map(|slot| slot.parse().ok()).collect_vec();
    let (columns, rows) = slots.split_at(body.columns * per_column);
    let (across, downwards) = (rows.chunks(per_row).map(runs), columns.chunks(per_column).map(runs));
    Ok(imported::nonogram(&across.collect_vec(), &downwards.collect_vec()))
}

/// On the site a line may run beside itself, and cells may stay unused.
fn numberlink(body: &mut Body<'_>) -> Statements {
    Ok(using("numberlink", &[("ends", numbers(body)?), ("strict", "false".to_owned())]))
}

fn skyscrapers(body: &mut Body<'_>) -> Statements {
    if body.rows != body.columns {
        return Err(wrong_size(body, message!("a-skyscrapers-puzzle"), message!("a-square")));
    }
    let clues = body.numbers(4 * body.rows)?;
    let sides = clues.chunks(body.rows).map(|side| outside(side, "0"));
    let mut arguments = ["north", "south", "west", "east"].into_iter().zip(sides).collect_vec();
    if body.has_more() {
        arguments.push(("givens", numbers(body)?));
    }
    Ok(using("skyscrapers", &arguments))
}

/// The shipped star battle is one fixed puzzle, so the rules are written out.
fn star_battle(body: &mut Body<'_>) -> Statements {
    let stars = body.field()?;
    let rooms = picture(&Walls::read(body)?.labels(), body.columns);
    Ok(format!(
        r#"puzzle "Star battle"

param stars: int = {stars}  "the stars in each row, column and room"
param rooms: picture = {rooms}  "one label for the cells of each room"

grid box(rooms)
find star on cells

rule "A row or a column has its stars" for line in rows + columns: count(star[line]) == stars
rule "A room has its stars" for room in regions(rooms): count(star[room]) == stars
rule "Stars do not touch, even at a corner" for c in cells: star[c] implies not any(star[around(c)])

show regions(rooms) as rooms
show star as "★"
"#
    ))
}

fn sudoku(body: &mut Body<'_>) -> Statements {
    const BOXES: [[usize; 2]; 5] = [[2, 2], [2, 3], [3, 3], [4, 4], [5, 5]];
    let fits = |[rows, columns]: &[usize; 2]| [body.rows, body.columns] == [rows * columns; 2];
    let Some([rows, columns]) = BOXES.into_iter().find(fits) else {
        return Err(wrong_size(body, message!("a-sudoku"), message!("sudoku-sizes")));
    };
    let arguments =
        [("givens", numbers(body)?), ("block_rows", rows.to_string()), ("block_columns", columns.to_string())];
    Ok(format!("puzzle \"Sudoku\"\n{}", using("sudoku-variants", &arguments)))
}

fn tents(body: &mut Body<'_>) -> Statements {
    let clues = body.numbers(body.columns + body.rows)?;
    let (top, left) = clues.split_at(body.columns);
    let trees = picture(&body.marks("T")?, body.columns);
    Ok(using("tents", &[("trees", trees), ("across", outside(left, "-1")), ("downwards", outside(top, "-1"))]))
}
