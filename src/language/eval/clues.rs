//! Evaluation notes each label of a picture that it reads. A hint can then quote the clue behind an instance, and
//! `check` can warn of a clue that no rule reads.

use std::sync::Arc;

use itertools::Itertools;

use crate::geometry::points::Spacing;
use crate::geometry::{Cell, Grid};
use crate::model::logic::{Clue, CluePicture};
use crate::model::value::{Map, Picture};
use crate::syntax::Drawing;

#[derive(Default)]
pub(super) struct ClueLog {
    pictures: Vec<Reading>,
    /// The labels that the expressions being evaluated have looked up so far.
    pub recent: Vec<Clue>,
    /// Set for `show`, which is no rule.
    pub is_closed: bool,
}

struct Reading {
    drawing: Arc<Drawing>,
    picture: CluePicture,
    /// For each position in the picture's box.
    is_read: Vec<bool>,
    labels_are_read: bool,
    places_are_read: bool,
    all_is_read: bool,
}

impl ClueLog {
    pub fn add_picture(&mut self, drawing: &Arc<Drawing>, grid: &Arc<Grid>, spacing: Spacing) -> usize {
        self.pictures.push(Reading {
            drawing: drawing.clone(),
            picture: CluePicture { name: None, grid: grid.clone(), spacing },
            is_read: vec![false; grid.volume()],
            labels_are_read: false,
            places_are_read: false,
            all_is_read: false,
        });
        self.pictures.len() - 1
    }

    pub fn name_picture(&mut self, map: &Map, name: &str) {
        if let Some(index) = index_of(map) {
            self.pictures[index].picture.name.get_or_insert_with(|| name.into());
        }
    }

    fn reading(&mut self, map: &Map) -> Option<&mut Reading> {
        self.pictures.get_mut(index_of(map).filter(|_| !self.is_closed)?)
    }

    pub fn read_cell(&mut self, map: &Map, cell: Cell) {
        let Some(reading) = self.reading(map) else { return };
        reading.labels_are_read = true;
        if reading.picture.grid.contains(cell) {
            self.recent.extend(index_of(map).map(|picture| Clue { picture, cell }));
        }
    }

    pub fn read_places(&mut self, map: &Map) {
        self.reading(map).into_iter().for_each(|reading| reading.places_are_read = true);
    }

    pub fn read_whole(&mut self, map: &Map) {
        self.reading(map).into_iter().for_each(|reading| reading.all_is_read = true);
    }

    /// Counts the recent clues from this one on as read.
    pub fn keep(&mut self, from: usize) {
        for clue in &self.recent[from..] {
            let reading = &mut self.pictures[clue.picture];
            reading.picture.grid.index(clue.cell).into_iter().for_each(|index| reading.is_read[index] = true);
        }
    }

    /// Sorts the recent clues from this one on, and drops their repeats.
    pub fn sort_recent(&mut self, from: usize) {
        if self.recent.len() > from + 1 {
            let sorted = self.recent.drain(from..).sorted().dedup();
            self.recent.extend(sorted);
        }
    }

    /// A filter that turns one clue away has not used it, but one that finds two clues different has.
    pub fn keep_if_compared(&mut self, from: usize) {
        if !self.recent[from..].iter().all_equal() {
            self.keep(from);
        }
    }

    /// The drawings with labels that nothing has read, each with those cells. `?` is a clue that says nothing.
    pub fn unread(&self) -> impl Iterator<Item = (&Arc<Drawing>, &Grid, Vec<Cell>)> {
        let alike = self.pictures.iter().into_group_map_by(|reading| Arc::as_ptr(&reading.drawing));
        let firsts = self.pictures.iter().unique_by(|reading| Arc::as_ptr(&reading.drawing));
        firsts.filter_map(move |first| {
            let (readings, grid) = (&alike[&Arc::as_ptr(&first.drawing)], &*first.picture.grid);
            let any = |has: &dyn Fn(&Reading) -> bool| readings.iter().any(|reading| has(reading));
            // Where only the places matter, as for trees or mines, the labels are mere marks.
            let only_places_matter = any(&|one| one.places_are_read) && !any(&|one| one.labels_are_read);
            if only_places_matter || any(&|one| one.all_is_read) {
                return None;
            }
            let is_unread = |&cell: &Cell| {
                grid.label(cell).is_some_and(|label| label != "?")
                    && grid.index(cell).is_some_and(|index| !any(&|one| one.is_read[index]))
            };
            Some((&first.drawing, grid, grid.cells().filter(is_unread).collect_vec()))
                .filter(|found| !found.2.is_empty())
        })
    }

    pub fn pictures(&self) -> Vec<CluePicture> {
        self.pictures.iter().map(|reading| reading.picture.clone()).collect()
    }
}

fn index_of(map: &Map) -> Option<usize> {
    if let Some(Picture { drawn: Some((_, index)), .. }) = map.picture { Some(index) } else { None }
}
