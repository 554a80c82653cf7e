//! Random rooms that are like a sample's, and small changes to them.

use itertools::{Itertools, iproduct};

use super::form::Label;
use super::tuning::{MOST_CELLS_MOVED, ROOM_REPAIRS_FOR_A_CELL, ROOM_SURPLUS, ROOM_TRIES};
use crate::base::random::Random;
use crate::geometry::{Cell, Grid};

/// For each cell of the board, in order, the number of its room.
pub(super) type Partition = Vec<usize>;
/// A cell that is in no room yet.
pub(super) const FREE: usize = usize::MAX;

/// How to divide one board.
pub(super) struct Rooms {
    cells: Vec<Cell>,
    neighbours: Vec<Vec<usize>>,
    /// For each cell, the one that a symmetry takes it to. Without one, this is empty.
    images: Vec<usize>,
    /// The sizes to draw from, and the least and the most that a room may have.
    sizes: Vec<usize>,
    bounds: [usize; 2],
    count: usize,
    most_singles: usize,
    /// The heights and widths to draw from, if the sample's rooms are all rectangles.
    rectangles: Vec<[i32; 2]>,
}

impl Rooms {
    pub fn new(board: &Grid, sample: &[Vec<Cell>], sample_rows: usize, image: Option<&dyn Fn(Cell) -> Cell>) -> Self {
        let cells = board.cells().collect_vec();
        let index = |cell: Cell| cells.binary_search(&cell).ok();
        let neighbours = cells.iter().map(|&cell| board.neighbours(cell).filter_map(index).collect()).collect();
        let image_of = |image: &dyn Fn(Cell) -> Cell, own: usize| index(image(cells[own])).unwrap_or(own);
        let images = image.map_or(Vec::new(), |image| (0..cells.len()).map(|own| image_of(image, own)).collect());

        let mut sizes = sample.iter().map(Vec::len).collect_vec();
        let (least, most) = sizes.iter().copied().minmax().into_option().unwrap_or((1, 1));
        let (mut bounds, area) = ([least, most], sizes.iter().sum::<usize>().max(1));
        let mut count = ((cells.len() * sample.len() + area / 2) / area).max(1);
        // Where there is a room for each row, as in Star Battle, the rules are likely to need that.
        if sample.len() == sample_rows {
            count = board.rows();
            let share = cells.len() / count;
            bounds = if least == most { [share; 2] } else { [least.min(share), cells.len()] };
            sizes.iter_mut().for_each(|size| *size = (*size * share * sample.len() / area).max(1));
        }
        let most_singles = (count * sizes.iter().filter(|&&size| size == 1).count()).div_ceil(sizes.len().max(1));
        let sides = sample
            .iter()
            .map(|room| Some(sides_of(room)).filter(|[rows, columns]| (rows * columns) as usize == room.len()));
        let is_free_form = most <= 2 || least == most || !board.lattice().has_four_sides() || board.layers() > 1;
        let rectangles = sides.collect::<Option<Vec<_>>>().filter(|_| !is_free_form).unwrap_or_default();
        Self { cells, neighbours, images, sizes, bounds, count, most_singles, rectangles }
    }

    pub fn random(&self, random: &mut Random) -> Partition {
        let mut rooms = vec![FREE; self.cells.len()];
        if !self.rectangles.is_empty() {
            let tilings = (0..ROOM_TRIES).map(|_| self.tiled(rooms.clone(), random));
            return tilings.min_by_key(|rooms| self.misfit(rooms)).unwrap_or_default();
        }
        // A cell that is its own image must be in a room that is its own image too.
        let fixed = (0..self.images.len()).filter(|&cell| self.images[cell] == cell).collect_vec();
        let stretch = if self.bounds[1] == self.cells.len() { fixed.len() } else { self.bounds[1].div_ceil(2) };
        let mut count = 0;
        for run in fixed.chunks(stretch.max(1)) {
            run.iter().for_each(|&cell| rooms[cell] = count);
            count += 1;
        }
        // Rules may need an even number of rooms, so that is left to chance where it can be.
        let is_fixed = self.bounds[1] == self.cells.len() || self.bounds[0] == self.bounds[1];
        let (wanted, mut order) =
            (self.count + random.below(if is_fixed { 1 } else { 2 }), (0..self.cells.len()).collect_vec());
        random.shuffle(&mut order);
        for cell in order {
            if count < wanted && rooms[cell] == FREE {
                rooms[self.image(cell)] = count + usize::from(self.image(cell) != cell);
                rooms[cell] = count;
                count += 1 + usize::from(self.image(cell) != cell);
            }
        }
        let rooms = self.grown(rooms, random);
        self.repaired(rooms, random)
    }

    fn image(&self, cell: usize) -> usize {
        self.images.get(cell).copied().unwrap_or(cell)
    }

    /// Each room takes free neighbours until it has a size that is drawn for it, and then all share what is left.
    pub fn grown(&self, mut rooms: Partition, random: &mut Random) -> Partition {
        let mut sizes = sizes_of(&rooms);
        let mut targets = sizes.iter().map(|_| self.sizes[random.below(self.sizes.len())]).collect_vec();
        let ways_out = |cell: usize| self.neighbours[cell].iter().map(move |&next| (cell, next));
        let mut waiting = (0..rooms.len()).filter(|&cell| rooms[cell] != FREE).flat_map(ways_out).collect_vec();
        while !waiting.is_empty() {
            let mut frontier = std::mem::take(&mut waiting);
            while !frontier.is_empty() {
                let (from, cell) = frontier.swap_remove(random.below(frontier.len()));
                if rooms[cell] == FREE && sizes[rooms[from]] >= targets[rooms[from]] {
                    waiting.push((from, cell));
                    continue;
                }
                for (from, cell) in [(from, cell), (self.image(from), self.image(cell))] {
                    if rooms[cell] == FREE {
                        rooms[cell] = rooms[from];
                        sizes[rooms[from]] += 1;
                        frontier.extend(ways_out(cell));
                    }
                }
            }
            targets.iter_mut().for_each(|target| *target += 1);
        }
        // A part of the board that no room could reach is a room of its own.
        let Some(cell) = rooms.iter().position(|&room| room == FREE) else { return rooms };
        rooms[cell] = sizes.len();
        rooms[self.image(cell)] = sizes.len() + usize::from(self.image(cell) != cell);
        self.grown(rooms, random)
    }

    /// Moves cells between rooms until their sizes are like the sample's.
    fn repaired(&self, mut rooms: Partition, random: &mut Random) -> Partition {
        let mut misfit = self.misfit(&rooms);
        for _ in 0..ROOM_REPAIRS_FOR_A_CELL * rooms.len() {
            if misfit == 0 {
                break;
            }
            let moved = self.with_cell_moved(&rooms, random.below(rooms.len()), random);
            if let Some((better, next)) = moved.map(|next| (self.misfit(&next), next)).filter(|(it, _)| *it <= misfit) {
                (misfit, rooms) = (better, next);
            }
        }
        rooms
    }

    /// By how many cells and rooms they are unlike the sample's.
    fn misfit(&self, rooms: &Partition) -> usize {
        let (sizes, [least, most]) = (sizes_of(rooms).into_iter().filter(|&size| size > 0).collect_vec(), self.bounds);
        let singles = sizes.iter().filter(|&&size| size == 1).count();
        let wrong: usize = sizes.iter().map(|&size| least.saturating_sub(size) + size.saturating_sub(most)).sum();
        let surplus = sizes.len().saturating_sub((self.count as f64 * ROOM_SURPLUS).ceil() as usize);
        wrong + singles.saturating_sub(self.most_singles) + surplus
    }

    /// Rooms that differ near a cell. `is_quiet` says which cells can best change rooms, since the solution has nothing there.
    pub fn changed(
        &self,
        rooms: &Partition,
        near: Cell,
        is_quiet: impl Fn(Cell) -> bool,
        random: &mut Random,
    ) -> Option<Partition> {
        let (start, misfit) = (self.cells.binary_search(&near).ok()?, self.misfit(rooms));
        let choosy_tries = random.below(ROOM_TRIES);
        (0..ROOM_TRIES).find_map(|attempt| {
            let mut cell = start;
            for _ in 0..attempt.min(2 + attempt / 4) {
                cell = self.beside(cell, random)?;
            }
            let next = match self.rectangles.is_empty() {
                true => self.with_cells_moved(rooms, cell, random)?,
                false => self.retiled(rooms, cell, random)?,
            };
            let mut moved = (0..rooms.len()).filter(|&cell| rooms[cell] != next[cell]);
            let is_gentle = attempt >= choosy_tries || moved.all(|cell| is_quiet(self.cells[cell]));
            (is_gentle && names(&next) != names(rooms) && self.misfit(&next) <= misfit).then_some(next)
        })
    }

    fn beside(&self, cell: usize, random: &mut Random) -> Option<usize> {
        self.neighbours[cell].get(random.below(self.neighbours[cell].len())).copied()
    }

    /// Rooms of a fixed size can change only if several cells move at once.
    fn with_cells_moved(&self, rooms: &Partition, mut cell: usize, random: &mut Random) -> Option<Partition> {
        let mut rooms = self.with_cell_moved(rooms, cell, random)?;
        for _ in 0..random.below(2 * MOST_CELLS_MOVED).saturating_sub(MOST_CELLS_MOVED) {
            cell = self.beside(cell, random)?;
            rooms = self.with_cell_moved(&rooms, cell, random).unwrap_or(rooms);
        }
        Some(rooms)
    }

    /// A cell goes to a room beside it, if that leaves every room in one piece.
    fn with_cell_moved(&self, rooms: &Partition, cell: usize, random: &mut Random) -> Option<Partition> {
        let others = self.neighbours[cell].iter().filter(|&&other| rooms[other] != rooms[cell]).collect_vec();
        let other = **others.get(random.below(others.len()))?;
        let [image, other_image] = [self.image(cell), self.image(other)];
        if image == cell && rooms[other] != rooms[other_image] {
            return None;
        }
        let mut next = rooms.clone();
        (next[cell], next[image]) = (rooms[other], rooms[other_image]);
        let mut touched = [cell, image, other, other_image].map(|cell| rooms[cell]).into_iter().unique();
        touched.all(|room| self.is_one_piece(&next, room)).then_some(next)
    }

    fn is_one_piece(&self, rooms: &Partition, room: usize) -> bool {
        let mut reached = Vec::from_iter(rooms.iter().position(|&own| own == room));
        let mut next = 0;
        while let Some(&cell) = reached.get(next) {
            next += 1;
            let new = self.neighbours[cell].iter().filter(|&&other| rooms[other] == room && !reached.contains(&other));
            reached.extend(new.collect_vec());
        }
        !reached.is_empty() && reached.len() == rooms.iter().filter(|&&own| own == room).count()
    }

    /// The rooms around a cell are cleared, and filled with new rectangles.
    fn retiled(&self, rooms: &Partition, cell: usize, random: &mut Random) -> Option<Partition> {
        let beside = self.beside(cell, random)?;
        let cells = [cell, beside, self.beside(beside, random)?];
        let cleared = cells.iter().flat_map(|&cell| [rooms[cell], rooms[self.image(cell)]]).collect_vec();
        Some(self.tiled(rooms.iter().map(|room| if cleared.contains(room) { FREE } else { *room }).collect(), random))
    }

    /// Each first free cell becomes the corner of one of the sample's rectangles, of those that fit there.
    fn tiled(&self, mut rooms: Partition, random: &mut Random) -> Partition {
        let mut count = sizes_of(&rooms).len();
        while let Some(corner) = rooms.iter().position(|&room| room == FREE) {
            let covered = |[rows, columns]: [i32; 2]| {
                let cells =
                    iproduct!(0..rows, 0..columns).map(|(row, column)| self.cells[corner] + Cell::new(row, column));
                let cells: Vec<usize> =
                    cells.map(|cell| self.cells.binary_search(&cell).ok()).collect::<Option<_>>()?;
                let suits_images = cells.iter().map(|&cell| cells.contains(&self.image(cell))).all_equal();
                (cells.iter().all(|&cell| rooms[cell] == FREE) && suits_images).then_some(cells)
            };
            let shapes = self.rectangles.iter().flat_map(|&[rows, columns]| [[rows, columns], [columns, rows]]);
            let mut fitting = shapes.filter_map(covered).collect_vec();
            // Small rectangles fit more often, so the larger of two is taken.
            random.shuffle(&mut fitting);
            let cells = fitting.into_iter().take(2).max_by_key(Vec::len).unwrap_or(vec![corner]);
            cells.iter().for_each(|&cell| rooms[self.image(cell)] = count + 1);
            cells.iter().for_each(|&cell| rooms[cell] = count);
            count += 2;
        }
        numbered(&rooms)
    }
}

fn sides_of(room: &[Cell]) -> [i32; 2] {
    let side =
        |along: fn(&Cell) -> i32| room.iter().map(along).minmax().into_option().map_or(0, |(low, high)| high - low + 1);
    [side(|cell| cell.row), side(|cell| cell.column)]
}

fn sizes_of(rooms: &Partition) -> Vec<usize> {
    let taken = rooms.iter().filter(|&&room| room != FREE);
    let mut sizes = vec![0; taken.clone().max().map_or(0, |last| last + 1)];
    taken.for_each(|&room| sizes[room] += 1);
    sizes
}

/// The same rooms, numbered in reading order.
fn numbered(rooms: &Partition) -> Partition {
    let (mut numbers, mut count) = (vec![FREE; sizes_of(rooms).len()], 0..);
    for &room in rooms {
        if numbers[room] == FREE {
            numbers[room] = count.next().unwrap_or(0);
        }
    }
    rooms.iter().map(|&room| numbers[room]).collect()
}

/// A label for each cell: letters if there are enough of them, and otherwise numbers.
pub(super) fn names(rooms: &Partition) -> Vec<Label> {
    let (letters, rooms) = (('a'..='z').chain('A'..='Z').collect_vec(), numbered(rooms));
    let has_letters = rooms.iter().all(|&room| room < letters.len());
    rooms
        .iter()
        .map(|&room| if has_letters { letters[room].to_string() } else { (room + 1).to_string() }.into())
        .collect()
}
