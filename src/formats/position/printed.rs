//! A position as the picture that we print of it, with its lines, crosses, pieces and candidates.
//!
//! A file's `show` statements can draw a value in many ways, and none of them is known here. Instead the puzzle is
//! drawn once with nothing in it, and once with each value in every place. A place has the value whose drawing looks
//! the same there as the user's does. So whatever can be printed can be read, in any genre.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::printout::{Mark, Printout, is_stroke};
use crate::base::text::Source;
use crate::language::{ConstraintPuzzle, Packing};
use crate::model::logic::{Evaluation, Label, Place, Places, Sort, Unknown};
use crate::model::{Entries, Givens};
use crate::render::Picture;
use crate::{Cell, Error, Solution, Style, message};

/// Of an unknown with more values than this, only those that are written on the printout are drawn.
const MOST_VALUES_DRAWN: usize = 16;
/// Each takes a look at all the rules, so on a huge board the rest stay open.
const MOST_CELLS_UNDER_LINES: usize = 1000;

/// `None` unless the text holds a drawing of the puzzle's grid.
pub(super) fn read(puzzle: &ConstraintPuzzle, source: &Source) -> Option<Result<Entries, Error>> {
    let printout = Printout::of(source, &puzzle.grid)?;
    if printout.has_another(&puzzle.grid) {
        let error = Error::new(message!("position-several-boards", name = source.name()));
        return Some(Err(error.with_hint(message!("position-keep-one-board"))));
    }
    let blank = drawn(puzzle, &puzzle.blank())?;
    Some(Reader { puzzle, theirs: printout, blank, entries: puzzle.blank().into() }.read())
}

fn drawn(puzzle: &ConstraintPuzzle, position: &Solution) -> Option<Printout> {
    let text = Picture::of_position(puzzle, position).unfinished(true).text(&Style::default().colour(false));
    Printout::of(&Source::new("", &text), &puzzle.grid)
}

struct Reader<'a> {
    puzzle: &'a ConstraintPuzzle,
    /// The user's.
    theirs: Printout,
    /// The puzzle with nothing in it.
    blank: Printout,
    entries: Entries,
}

impl Reader<'_> {
    fn read(mut self) -> Result<Entries, Error> {
        let mut unread: BTreeSet<Cell> = self.puzzle.grid.cells().collect();
        self.read_candidates(&mut unread)?;
        match &self.puzzle.packing {
            Some(packing) if packing.has_only_marks() => self.read_marks(packing, &mut unread)?,
            Some(packing) => self.read_shapes(packing, &mut unread)?,
            None => {}
        }
        let fixed = self.puzzle.logic.fixed_values();
        for unknown in self.puzzle.logic.unknowns.iter().filter(|unknown| !unknown.is_helper) {
            self.read_unknown(unknown, &fixed)?;
            if let Places::Cells(cells) = &unknown.places {
                cells.iter().for_each(|cell| _ = unread.remove(cell));
            }
        }
        self.read_under_lines();
        // Lines and colours may run through the other cells. Another number there means that it is another puzzle.
        let digits = |printout: &Printout, cell| printout.in_cell(cell).text.replace(|c: char| !c.is_ascii_digit(), "");
        let differs = |&cell: &Cell| {
            let (written, printed) = (digits(&self.theirs, cell), digits(&self.blank, cell));
            !written.is_empty() && !printed.is_empty() && written != printed
        };
        match unread.into_iter().find(differs) {
            Some(cell) => Err(self.unreadable([cell; 2])),
            None => Ok(self.entries),
        }
    }

    /// They are in braces: `{127}`, or `{1,12}` if some are longer than one character.
    fn read_candidates(&mut self, unread: &mut BTreeSet<Cell>) -> Result<(), Error> {
        for cell in self.puzzle.grid.cells() {
            let text = self.theirs.in_cell(cell).text;
            let Some(inside) = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) else { continue };
            let values = match inside.contains(',') {
                true => inside.split_terminator(',').map(String::from).collect_vec(),
                false => inside.chars().map(String::from).collect_vec(),
            };
            if values.is_empty() || !values.iter().all(|value| self.puzzle.is_candidate(cell, value)) {
                return Err(self.unreadable([cell; 2]));
            }
            self.entries.candidates.push((cell, values));
            unread.remove(&cell);
        }
        Ok(())
    }

    fn read_unknown(&mut self, unknown: &Unknown, fixed: &[Option<i64>]) -> Result<(), Error> {
        let samples = self.samples(unknown);
        for (place, variable) in unknown.entries() {
            let Some(spot) = spot_of(place).filter(|&[a, b]| a == b || self.theirs.has_sides()) else { continue };
            let (value, is_known) = match self.matching(spot, &samples) {
                Some(Match::Value(sample)) => (sample.value_at(place), true),
                // A clue may hide the very value that it gives its cell.
                Some(Match::Blank) => {
                    let is_hidden = |&value: &i64| {
                        let mut same = samples.iter().filter(|(sample, _)| sample.value_at(place) == Some(value));
                        same.any(|(_, printout)| mark_at(printout, spot) == mark_at(&self.blank, spot))
                    };
                    (fixed[variable.index()].filter(is_hidden), true)
                }
                None => (None, self.is_read_already(spot)),
            };
            if !is_known {
                return Err(self.unreadable(spot));
            }
            self.entries.known.values.set(variable, value);
        }
        Ok(())
    }

    /// A line through a cell hides its cross. The cross is put back wherever the rules plainly allow nothing else.
    fn read_under_lines(&mut self) {
        let (logic, known) = (&self.puzzle.logic, &mut self.entries.known);
        let faults = |known: &Solution| {
            Evaluation::of_position(&logic.terms, &known.values, &known.placements, &known.gaps).broken(logic).count()
        };
        let flags = logic.unknowns.iter().filter(|unknown| unknown.sort == Sort::Truth).flat_map(Unknown::entries);
        let hidden = flags.filter(|&(place, variable)| {
            known.values.get(variable).is_none()
                && matches!(place, Place::Cell(cell) if self.theirs.has_line_through(cell))
        });
        for (_, variable) in hidden.take(MOST_CELLS_UNDER_LINES).collect_vec() {
            let before = faults(known);
            known.values.set(variable, Some(1));
            let is_ruled_out = faults(known) > before;
            known.values.set(variable, is_ruled_out.then_some(0));
        }
    }

    /// A drawing for each value of an unknown.
    fn samples(&self, unknown: &Unknown) -> Vec<(Sample, Printout)> {
        let mut values = unknown.domain.values().take(MOST_VALUES_DRAWN).collect_vec();
        if unknown.domain.len() > MOST_VALUES_DRAWN {
            let written = unknown.entries().filter_map(|(place, _)| Some(mark_at(&self.theirs, spot_of(place)?).text));
            values.extend(written.filter_map(|text| unknown.value_of(&Label::read(text.trim_matches(['(', ')'])))));
        }
        let ways = |value: i64| match (&unknown.places, &unknown.sort) {
            (Places::Arcs(_), Sort::Truth) if value == 1 => vec![Some(true), Some(false)],
            _ => vec![None],
        };
        let samples = values
            .into_iter()
            .unique()
            .flat_map(|value| ways(value).into_iter().map(move |is_forwards| Sample { value, is_forwards }));
        let with_drawing = |sample: Sample| {
            let mut position = self.puzzle.blank();
            unknown.entries().for_each(|(place, variable)| position.values.set(variable, sample.value_at(place)));
            Some((sample, drawn(self.puzzle, &position)?))
        };
        samples.filter_map(with_drawing).collect()
    }

    /// Which drawing looks like the user's at a spot. A likeness that is exact comes before one that is not.
    fn matching<T: Copy>(&self, spot: [Cell; 2], samples: &[(T, Printout)]) -> Option<Match<T>> {
        let written = mark_at(&self.theirs, spot);
        let likenesses: [fn(&Mark, &Mark) -> bool; 3] = [Mark::eq, is_typed_for, |a, b| a.text == b.text];
        likenesses.into_iter().find_map(|is_like| {
            if is_like(&written, &mark_at(&self.blank, spot)) {
                return Some(Match::Blank);
            }
            let mut alike = samples.iter().filter(|(_, printout)| is_like(&written, &mark_at(printout, spot)));
            // Where two values are drawn alike, the picture does not say which it is.
            let (first, _) = alike.next()?;
            Some(if alike.next().is_none() { Match::Value(*first) } else { Match::Blank })
        })
    }

    /// Whether it is a cell with a piece or with candidates in it.
    fn is_read_already(&self, [cell, other]: [Cell; 2]) -> bool {
        let is_pencilled = || self.entries.candidates.iter().any(|&(own, _)| own == cell);
        cell == other && (is_pencilled() || self.entries.pieces().any(|ways| ways[0].cells().contains(&cell)))
    }

    /// Pieces of one cell are read as the values of an unknown are. `None` stands for a cross.
    fn read_marks(&mut self, packing: &Packing, unread: &mut BTreeSet<Cell>) -> Result<(), Error> {
        let (puzzle, cells) = (self.puzzle, unread.iter().copied().collect_vec());
        let everywhere = |name: Option<&str>| match name {
            None => puzzle.blank().with_gaps(cells.clone()),
            Some(name) => {
                let ways = cells.iter().filter_map(|&cell| packing.placements_of(name, &[cell], None).ok());
                Solution { placements: ways.flatten().collect(), ..puzzle.blank() }
            }
        };
        let names = packing.pieces.iter().map(|piece| Some(piece.name())).chain([None]);
        let samples = names.filter_map(|name| Some((name, drawn(puzzle, &everywhere(name))?))).collect_vec();
        for &cell in &cells {
            match self.matching([cell; 2], &samples) {
                Some(Match::Value(Some(name))) => self.entries.add(packing, name, &[cell], None)?,
                Some(Match::Value(None)) => self.entries.known.gaps.push(cell),
                None if puzzle.has_only_pieces() => return Err(self.unreadable([cell; 2])),
                Some(Match::Blank) | None => continue,
            }
            unread.remove(&cell);
        }
        Ok(())
    }

    /// A piece is an outlined area that has its name or, where names are not shown, its shape.
    fn read_shapes(&mut self, packing: &Packing, unread: &mut BTreeSet<Cell>) -> Result<(), Error> {
        let mut left = unread.clone();
        while let Some(first) = left.pop_first() {
            let mut cells = vec![first];
            for next in 0.. {
                let Some(&cell) = cells.get(next) else { break };
                let is_open = |&other: &Cell| !self.theirs.between([cell, other]).text.contains(is_line);
                cells.extend(packing.grid.neighbours(cell).filter(is_open).filter(|other| left.remove(other)));
            }
            cells.sort_unstable();
            let is_crossed = |cell: &Cell| self.theirs.in_cell(*cell).text.starts_with('×');
            match self.piece_on(packing, &cells).filter(|_| !cells.iter().any(is_crossed)) {
                Some(name) => {
                    let span = self.theirs.span([first; 2]);
                    self.entries.add(packing, name, &cells, None).map_err(|error| error.at(&span))?;
                    cells.iter().for_each(|cell| _ = unread.remove(cell));
                }
                None => self.entries.known.gaps.extend(cells.into_iter().filter(is_crossed)),
            }
        }
        Ok(())
    }

    fn piece_on<'p>(&self, packing: &'p Packing, cells: &[Cell]) -> Option<&'p str> {
        let is_changed = |&cell: &Cell| self.theirs.in_cell(cell) != self.blank.in_cell(cell);
        let changed = cells.iter().copied().filter(is_changed).map(|cell| self.theirs.in_cell(cell)).collect_vec();
        // A peg that shows through a piece follows its name in round brackets.
        let name_in = |mark: &Mark| mark.text.split('(').next().unwrap_or("").trim_matches(['<', '>']).to_owned();
        let names = changed.iter().map(name_in).collect_vec();
        if let Some(piece) = packing.pieces.iter().find(|piece| names.iter().any(|name| name == piece.name())) {
            return Some(piece.name());
        }
        let is_outlined = |&cell: &Cell| {
            let mut sides = packing.grid.neighbours(cell).map(|other| [cell, other]);
            sides.any(|side| self.theirs.between(side) != self.blank.between(side))
        };
        let is_covered = !cells.iter().any(|&cell| self.theirs.is_dotted(cell))
            && (changed.iter().any(|mark| mark.fill.is_some())
                || cells.iter().all(|&cell| self.theirs.in_cell(cell).fill.is_some()) && cells.iter().any(is_outlined));
        let placed = |name: &str| self.entries.pieces().filter(|ways| ways[0].piece() == name).count();
        let fitting = packing.pieces.iter().filter(|piece| packing.placements_of(piece.name(), cells, None).is_ok());
        let piece = fitting.min_by_key(|piece| placed(piece.name()) >= *piece.count.end());
        // Where no shape fits, any name leads to the error that says so.
        piece.or(packing.pieces.first()).filter(|_| is_covered).map(|piece| piece.name())
    }

    fn unreadable(&self, spot @ [cell, other]: [Cell; 2]) -> Error {
        let Mark { fill, text } = mark_at(&self.theirs, spot);
        let place = self.puzzle.grid.point_name([cell.min(other), cell.max(other)]);
        let fault = match fill.into_iter().chain(text.chars()).collect::<String>() {
            mark if mark.is_empty() => message!("position-lacks-clue", place),
            mark => message!("position-unknown-mark", mark, place),
        };
        Error::new(fault).with_hint(message!("position-as-printed")).at(&self.theirs.span(spot))
    }
}

enum Match<T> {
    Blank,
    Value(T),
}

/// One value in every place. An arc and its reverse share a line, so they are drawn one way at a time.
#[derive(Clone, Copy)]
struct Sample {
    value: i64,
    is_forwards: Option<bool>,
}

impl Sample {
    fn value_at(self, place: Place) -> Option<i64> {
        let is_reverse = matches!(place, Place::Arc([from, to]) if self.is_forwards == Some(to < from));
        (!is_reverse).then_some(self.value)
    }
}

/// The two cells that a place is drawn halfway between. A long link is read where it leaves its first cell.
fn spot_of(place: Place) -> Option<[Cell; 2]> {
    match place {
        Place::Nowhere => None,
        Place::Cell(cell) => Some([cell; 2]),
        Place::Line(ends) | Place::Arc(ends) => Some(crate::render::first_stretch(ends)),
        Place::Point(point) => Some(point),
    }
}

fn mark_at(printout: &Printout, spot @ [cell, other]: [Cell; 2]) -> Mark {
    if cell == other { printout.in_cell(cell) } else { printout.between(spot) }
}

fn is_line(mark: char) -> bool {
    is_stroke(mark) || "-|".contains(mark)
}

/// Whether a person who has only a keyboard would type this for what we print.
fn is_typed_for(typed: &Mark, printed: &Mark) -> bool {
    const KEYS: [(&str, &str); 8] =
        [("-", "─━"), ("|", "│┃"), ("=", "═"), ("H", "║"), ("/", "╱"), ("\\", "╲"), ("*", "★●"), ("o", "○")];
    match typed.text.as_str() {
        "#" | "■" => printed.fill.is_some() && printed.text.is_empty(),
        "." => *printed == Mark::default(),
        text if Givens::CROSSES.contains(&text) => printed.text == "×",
        text => {
            !printed.text.is_empty() && KEYS.iter().any(|&(key, marks)| key == text && marks.contains(&printed.text))
        }
    }
}
