//! Finds the rotations and reflections of the whole puzzle.
//!
//! A motion that carries the grid onto itself is a symmetry if it also carries the matrix onto itself. So no kind is
//! asked about symmetry, and one that the engine has never seen breaks or keeps it just as a built-in one does.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Compiled, Origin};
use crate::geometry::{Cell, Freedom, Grid, Motion};
use crate::model::Orientation;
use crate::solvers::cover::{Group, Item, Matrix};

/// The shift that, after `motion`, brings the grid back onto itself.
pub(crate) fn shift_back(grid: &Grid, motion: Motion) -> Option<Cell> {
    let lattice = grid.lattice();
    let shift = lattice.origin(grid.cells()) - lattice.origin(grid.cells().map(|cell| motion.apply(cell)));
    grid.cells().all(|cell| grid.contains(motion.apply(cell) + shift)).then_some(shift)
}

pub(crate) fn grid_is_symmetric(grid: &Grid) -> bool {
    Motion::all(grid.lattice(), Freedom::FULL).into_iter().skip(1).any(|motion| shift_back(grid, motion).is_some())
}

impl Compiled {
    pub fn symmetries(&self) -> Group {
        self.symmetries_with(&[])
    }

    /// Of the matrix that has one more option for each of the `gaps`.
    pub(super) fn symmetries_with(&self, gaps: &[Cell]) -> Group {
        let gap_options: FxHashMap<Cell, u32> = gaps.iter().copied().zip(self.placements.len() as u32..).collect();
        let grid = &self.packing.grid;
        let motions = Motion::all(grid.lattice(), Freedom::FULL);
        let finder = std::cell::LazyCell::new(|| Finder::new(self));
        let (mut known, mut failed) = (vec![motions[0]], Vec::<Motion>::new());
        let (mut spanning, mut generators) = (Vec::new(), Vec::new());
        for motion in motions {
            // A symmetry and a motion that is none make another that is none.
            let follows_failure =
                failed.iter().cartesian_product(&known).any(|(failed, &known)| failed.then(known) == motion);
            if known.contains(&motion) || follows_failure {
                continue;
            }
            let keeps_roles =
                |&shift: &Cell| grid.cells().all(|cell| self.role(cell) == self.role(motion.apply(cell) + shift));
            let shift = shift_back(grid, motion).filter(keeps_roles);
            let Some((shift, mut images)) = shift.and_then(|shift| Some((shift, finder.permutation(motion, shift)?)))
            else {
                failed.push(motion);
                continue;
            };
            images.extend(gaps.iter().map(|&cell| gap_options[&(motion.apply(cell) + shift)]));
            generators.push(images);
            spanning.push(motion);
            let mut next = 0;
            while let Some(&member) = known.get(next) {
                let products = spanning.iter().map(|&motion| member.then(motion));
                known.extend(products.filter(|product| !known.contains(product)).collect_vec());
                next += 1;
            }
        }
        Group::generated_by(generators, usize::MAX).unwrap_or_default()
    }
}

/// An item without its name.
#[derive(PartialEq, Eq, Hash)]
struct Shape {
    bounds: Item,
    classes: Vec<Class>,
}

/// The options that use an item in the same way: with one amount and, if it is coloured, one colour.
#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Class {
    amount: u32,
    options: Vec<u32>,
}

impl Shape {
    /// With each option replaced by its `image`.
    fn new(matrix: &Matrix, item: u32, image: impl Fn(u32) -> u32) -> Self {
        let (bounds, column) = (matrix.item(item), matrix.column(item));
        let class = |amount: u32, mut options: Vec<u32>| {
            options.sort_unstable();
            Class { amount, options }
        };
        if !bounds.coloured && !matrix.is_weighted() {
            return Self { bounds, classes: vec![class(1, column.iter().map(|&option| image(option)).collect())] };
        }
        let keyed = |&option: &u32| {
            let entry = matrix.entry(option, item)?;
            // An option with no colour shares a coloured item with no other.
            let alone = (bounds.coloured && entry.colour == 0).then_some(option);
            Some(((entry.amount, entry.colour, alone), image(option)))
        };
        let groups = column.iter().filter_map(keyed).into_group_map();
        let classes = groups.into_iter().map(|((amount, ..), options)| class(amount, options));
        Self { bounds, classes: classes.sorted_unstable().collect() }
    }

    /// Whether any choice of its options is within its bounds.
    fn is_vacuous(&self) -> bool {
        let total: u64 = self.classes.iter().map(|class| u64::from(class.amount) * class.options.len() as u64).sum();
        !self.bounds.coloured && self.bounds.min == 0 && total <= self.bounds.max.into()
    }
}

type Look<'a> = (&'a [Cell], &'a Option<[String; 4]>);

struct Finder<'a> {
    compiled: &'a Compiled,
    /// The orientations with each look, in the order of their pieces.
    looks: FxHashMap<Look<'a>, Vec<&'a Arc<Orientation>>>,
    options: FxHashMap<(*const Orientation, Cell), u32>,
    by_piece: Vec<Vec<u32>>,
    constraint_items: Vec<u32>,
    shapes: FxHashSet<Shape>,
}

impl<'a> Finder<'a> {
    fn new(compiled: &'a Compiled) -> Self {
        let (matrix, pieces) = (&compiled.matrix, &compiled.packing.pieces);
        let orientations = pieces.iter().flat_map(|piece| &piece.orientations);
        let mut looks = FxHashMap::<_, Vec<_>>::default();
        orientations.for_each(|orientation| {
            looks.entry((&orientation.cells[..], &orientation.edges)).or_default().push(orientation)
        });
        let (mut options, mut by_piece) = (FxHashMap::default(), vec![Vec::new(); pieces.len()]);
        for (placement, option) in compiled.placements.iter().zip(0..) {
            options.insert((Arc::as_ptr(&placement.orientation), placement.shift), option);
            by_piece[placement.piece_index()].push(option);
        }
        let constraint_items = matrix
            .item_ids()
            .filter(|&item| matches!(compiled.origins[item as usize], Origin::Constraint(..)))
            .collect_vec();
        let shapes = matrix
            .item_ids()
            .filter(|_| !constraint_items.is_empty())
            .map(|item| Shape::new(matrix, item, |option| option))
            .collect();
        Self { compiled, looks, options, by_piece, constraint_items, shapes }
    }

    /// Where the motion takes each option, if it is a symmetry.
    fn permutation(&self, motion: Motion, shift: Cell) -> Option<Vec<u32>> {
        let (pieces, lattice) = (&self.compiled.packing.pieces, self.compiled.packing.grid.lattice());
        let mut images = vec![0; self.compiled.placements.len()];
        let mut matched = vec![false; pieces.len()];
        for (number, piece) in pieces.iter().enumerate() {
            let mut candidates = vec![number];
            if motion.reflects() && piece.is_chiral(lattice) {
                let twins = self.images(motion, &piece.orientations[0]).iter().map(|orientation| orientation.piece);
                candidates
                    .extend(twins.filter(|&twin| pieces[twin].count == piece.count && pieces[twin].is_chiral(lattice)));
            }
            let partner = candidates.into_iter().find(|&other| {
                !matched[other] && self.map_piece(motion, shift, number, other, &mut images).is_some()
            })?;
            matched[partner] = true;
        }
        self.constraint_items.iter().all(|&item| self.holds_for_images(item, &images)).then_some(images)
    }

    /// The orientations, of any piece, that look like this one after the motion.
    fn images(&self, motion: Motion, orientation: &Orientation) -> &[&'a Arc<Orientation>] {
        let cells =
            self.compiled.packing.grid.lattice().normalised(orientation.cells.iter().map(|&cell| motion.apply(cell)));
        let edges = orientation.edges.as_ref().map(|edges| motion.apply_to_sides(edges));
        let looks: &FxHashMap<Look<'_>, _> = &self.looks;
        let found = looks.get(&(&cells[..], &edges)).and_then(|found| found.first()).copied();
        found.map_or(&[], |first: &'a Arc<Orientation>| &self.looks[&(&first.cells[..], &first.edges)])
    }

    fn map_piece(&self, motion: Motion, shift: Cell, from: usize, to: usize, images: &mut [u32]) -> Option<()> {
        let (pieces, lattice) = (&self.compiled.packing.pieces, self.compiled.packing.grid.lattice());
        if self.by_piece[from].len() != self.by_piece[to].len()
            || pieces[from].orientations.len() != pieces[to].orientations.len()
        {
            return None;
        }
        let mut targets = FxHashMap::default();
        // A piece that is drawn across layers has orientations that leave a flat grid, and those have no images.
        for orientation in pieces[from]
            .orientations
            .iter()
            .filter(|found| lattice.has_layers() || found.cells.iter().all(|cell| cell.layer == 0))
        {
            let alike = self.images(motion, orientation);
            let target = alike[alike.binary_search_by_key(&to, |target| target.piece).ok()?];
            let origin = lattice.origin(orientation.cells.iter().map(|&cell| motion.apply(cell)));
            targets.insert(
                Arc::as_ptr(orientation),
                (Arc::as_ptr(target), origin + shift - motion.apply(Cell::default())),
            );
        }
        for &option in &self.by_piece[from] {
            let placement = &self.compiled.placements[option as usize];
            let &(target, offset) = targets.get(&Arc::as_ptr(&placement.orientation))?;
            images[option as usize] = *self.options.get(&(target, offset + motion.apply(placement.shift)))?;
        }
        Some(())
    }

    /// Whether the matrix says of the images what the item says of its options. A kind may cut one symmetric rule
    /// into items in a lopsided way, so items that only rule out pairs are compared pair by pair.
    fn holds_for_images(&self, item: u32, images: &[u32]) -> bool {
        let matrix = &self.compiled.matrix;
        let moved = Shape::new(matrix, item, |option| images[option as usize]);
        if self.shapes.contains(&moved) || moved.is_vacuous() {
            return true;
        }
        let conflict = |(&first, &second): (&u32, &u32)| matrix.conflict(first, second).is_some();
        let mut classes = moved.classes.iter().map(|class| &class.options);
        match moved.bounds {
            Item::OPTIONAL => classes
                .all(|options| options.iter().array_combinations().all(|[first, second]| conflict((first, second)))),
            Item::COLOURED => {
                classes.array_combinations().all(|[first, second]| first.iter().cartesian_product(second).all(conflict))
            }
            _ => false,
        }
    }
}
