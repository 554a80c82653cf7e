//! The streams about the sides of cells: walls and the rooms that they make, holes in rooms, and arrows across sides.
//! Cells are numbered in reading order.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::body::{Body, Packing, digit, value};
use super::sheet::{Held, Sheet, Table, cannot_hold};
use crate::Error;
use crate::geometry::Cell;
use crate::language::{BLANK, Holder, Stream};
use crate::syntax::Site;

/// Every two neighbours, and whether a wall parts them.
pub(super) struct Walls(Vec<([usize; 2], bool)>);

impl Sheet {
    /// The neighbours that lie side by side, and then those that lie one above the other.
    fn sides(&self) -> [Vec<[usize; 2]>; 2] {
        let (cells, columns) = (self.rows * self.columns, self.columns);
        let across = (0..cells).filter(|cell| cell % columns < columns - 1).map(|cell| [cell, cell + 1]);
        [across.collect(), (0..cells - columns).map(|cell| [cell, cell + columns]).collect()]
    }

    /// Labels the rooms that the walls make of the `open` cells, from 1.
    fn label_rooms(&mut self, rooms: &Holder, open: impl Fn(usize) -> bool) -> Vec<String> {
        let cells = self.rows * self.columns;
        let mut sets = UnionFind::new(cells);
        for &([a, b], is_wall) in self.walls.iter().flat_map(|walls| &walls.0) {
            if !is_wall && open(a) && open(b) {
                sets.union(a, b);
            }
        }
        let mut labels = vec![BLANK.to_owned(); cells];
        let grouped = (0..cells).filter(|&cell| open(cell)).into_group_map_by(|&cell| sets.find_mut(cell));
        for (room, number) in grouped.into_values().sorted().zip(1..) {
            room.into_iter().for_each(|cell| labels[cell] = format!("{number}"));
        }
        self.set(rooms, Held::Picture(Table { labels: labels.clone(), columns: self.columns }));
        labels
    }

    /// The edges of the board from the outside in, as the site numbers them: top, bottom, left and right.
    fn ways_in(&self) -> Vec<[Cell; 2]> {
        let (rows, columns) = (self.rows as i32, self.columns as i32);
        let of_rows =
            |outer, inner| (0..columns).map(move |column| [Cell::new(outer, column), Cell::new(inner, column)]);
        let of_columns = |outer, inner| (0..rows).map(move |row| [Cell::new(row, outer), Cell::new(row, inner)]);
        of_rows(-1, 0)
            .chain(of_rows(rows, rows - 1))
            .chain(of_columns(-1, 0))
            .chain(of_columns(columns, columns - 1))
            .collect()
    }
}

/// The params of `walls`: the rooms, the list of walls, or both.
fn holders(stream: &Stream) -> [Option<&Holder>; 2] {
    [Site::Rooms, Site::Links].map(|site| stream.params.iter().find(|holder| holder.site == Some(site)))
}

pub(super) fn read_walls(body: &mut Body<'_>, sheet: &mut Sheet, stream: &Stream) -> Result<(), Error> {
    let mut walls = Vec::new();
    for sides in sheet.sides() {
        let bits = body.packed(sides.len(), Packing::BITS)?;
        walls.extend(sides.into_iter().zip(bits.into_iter().map(|bit| bit == 1)));
    }
    let mut loose = walls.iter().filter(|(_, is_wall)| *is_wall).map(|&(ends, _)| ends).collect_vec();
    sheet.walls = Some(Walls(walls));
    let [rooms, list] = holders(stream);
    if let Some(rooms) = rooms {
        let labels = sheet.label_rooms(rooms, |_| true);
        loose.retain(|&[a, b]| labels[a] == labels[b]);
    }
    let pairs = loose.into_iter().map(|ends| ends.map(|end| sheet.cell(end))).collect();
    list.into_iter().zip([pairs]).for_each(|(list, pairs)| sheet.set(list, Held::Pairs(pairs)));
    Ok(())
}

pub(super) fn write_walls(sheet: &mut Sheet, stream: &Stream) -> Result<String, Error> {
    let [rooms, list] = holders(stream);
    let (labels, listed) =
        (rooms.map(|rooms| sheet.slots(rooms)).transpose()?, list.map_or(&[][..], |list| sheet.pairs(list)));
    let listed: std::collections::HashSet<_> = listed.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
    let bit = |ends @ [a, b]: [usize; 2]| {
        let parts_rooms = labels.as_ref().is_some_and(|labels| labels[a] != labels[b]);
        u32::from(parts_rooms || listed.contains(&ends.map(|end| sheet.cell(end))))
    };
    Ok(sheet.sides().map(|sides| Packing::BITS.write(&sides.into_iter().map(bit).collect_vec())).concat())
}

/// The cells that are in no room, after the walls have been read.
pub(super) fn read_holes(body: &mut Body<'_>, sheet: &mut Sheet, stream: &Stream) -> Result<(), Error> {
    let bits = body.packed(sheet.rows * sheet.columns, Packing::BITS)?;
    sheet.label_rooms(&stream.params[0], |cell| bits[cell] == 0);
    Ok(())
}

pub(super) fn write_holes(sheet: &mut Sheet, stream: &Stream) -> Result<String, Error> {
    let bits = sheet.slots(&stream.params[0])?.iter().map(|label| u32::from(label == BLANK)).collect_vec();
    Ok(if stream.is_optional && !bits.contains(&1) { String::new() } else { Packing::BITS.write(&bits) })
}

/// `z` passes over this many sides. Any other character passes over as many as its value, and then marks one.
const MOST_PASSED: usize = 35;

/// The arrows that point up or left, and then those that point down or right.
pub(super) fn read_one_way(body: &mut Body<'_>, sheet: &mut Sheet, stream: &Stream) -> Result<(), Error> {
    let (sides, mut arrows) = (sheet.sides().concat(), Vec::new());
    for from in [1, 0] {
        let mut next = 0;
        while next < sides.len() {
            let passed = value(body.next()?).ok_or_else(|| body.stray())? as usize;
            next += passed;
            if passed < MOST_PASSED {
                arrows.extend(sides.get(next).map(|ends| [sheet.cell(ends[from]), sheet.cell(ends[1 - from])]));
                next += 1;
            }
        }
    }
    sheet.set(&stream.params[0], Held::Pairs(arrows));
    Ok(())
}

pub(super) fn write_one_way(sheet: &mut Sheet, stream: &Stream) -> Result<String, Error> {
    let (arrows, mut text) = (sheet.pairs(&stream.params[0]), String::new());
    for from in [1, 0] {
        let mut passed = 0;
        for ends in sheet.sides().concat() {
            let is_marked = arrows.contains(&[sheet.cell(ends[from]), sheet.cell(ends[1 - from])]);
            passed += usize::from(!is_marked);
            if is_marked || passed == MOST_PASSED {
                text.push(digit(std::mem::take(&mut passed)));
            }
        }
        text.extend((passed > 0).then(|| digit(passed)));
    }
    Ok(text)
}

/// The way in and the way out, each as `/` and the number of an outer edge.
pub(super) fn read_doors(body: &mut Body<'_>, sheet: &mut Sheet, stream: &Stream) -> Result<(), Error> {
    for (holder, leads_in) in stream.params.iter().zip([true, false]) {
        body.expect("/")?;
        let [outer, inner] = *sheet.ways_in().get(body.field()? as usize).ok_or_else(|| body.stray())?;
        sheet.set(holder, Held::Pairs(vec![if leads_in { [outer, inner] } else { [inner, outer] }]));
    }
    Ok(())
}

pub(super) fn write_doors(sheet: &mut Sheet, stream: &Stream) -> Result<String, Error> {
    let door = |holder: &Holder| {
        let &[[a, b]] = sheet.pairs(holder) else { return Err(cannot_hold(holder)) };
        let number = sheet.ways_in().iter().position(|&edge| edge == [a, b] || edge == [b, a]);
        number.map(|number| format!("/{number}")).ok_or_else(|| cannot_hold(holder))
    };
    stream.params.iter().map(door).collect()
}
