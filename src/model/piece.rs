//! Pieces, their orientations, and placements.

use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::IndexMap;

use super::{Colour, NamedValues};
use crate::base::text::Span;
use crate::geometry::{Cell, Freedom, Lattice, Motion};

/// A label, or none, for each cell of a shape.
pub(crate) type Marking = Vec<Option<Arc<str>>>;

/// One of the shapes that a piece may cover, as drawn.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub cells: Vec<Cell>,
    /// Empty unless a constraint reads the labels of pieces.
    pub labels: Marking,
}

impl Shape {
    pub fn plain(cells: Vec<Cell>) -> Self {
        Self { cells, labels: Vec::new() }
    }
}

/// One named piece of a packing puzzle, with all its copies.
#[derive(Clone, Debug)]
pub struct Piece {
    pub(crate) name: Arc<str>,
    pub(crate) span: Span,
    pub(crate) count: RangeInclusive<usize>,
    pub(crate) freedom: Freedom,
    /// At least one. They may differ in size.
    pub(crate) shapes: Vec<Shape>,
    pub(crate) colour: Option<Colour>,
    /// The labels that turn with it: the value of its option of [`Type::Edges`](crate::kinds::Type::Edges), whichever
    /// kind declares one.
    pub(crate) edges: Option<[String; 4]>,
    /// The options that constraint kinds declare.
    pub(crate) options: NamedValues,
    pub(crate) orientations: Vec<Arc<Orientation>>,
    /// If the file says where it starts: the first cell of each copy.
    pub(crate) start: Option<Vec<Cell>>,
}

/// One way in which a piece can lie, moved to the origin.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Orientation {
    pub piece: usize,
    pub name: Arc<str>,
    /// Sorted.
    pub cells: Vec<Cell>,
    pub edges: Option<[String; 4]>,
    /// Motions that give the same cells may still move the labels.
    pub markings: Vec<Marking>,
}

impl Piece {
    pub(crate) fn renamed(&self, name: &str) -> Self {
        let name = Arc::<str>::from(name);
        let renamed = |old: &Arc<Orientation>| Arc::new(Orientation { name: name.clone(), ..Orientation::clone(old) });
        Self { orientations: self.orientations.iter().map(renamed).collect(), name, ..self.clone() }
    }

    /// Its name in the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many copies a solution has. `any` ends at `usize::MAX`.
    pub fn count(&self) -> RangeInclusive<usize> {
        self.count.clone()
    }

    /// Its number of cells. If it has several shapes, that of the smallest.
    pub fn size(&self) -> usize {
        self.sizes().min().unwrap_or(0)
    }

    /// Its red, green and blue, if the file gives it a colour or names it after one.
    pub fn colour(&self) -> Option<[u8; 3]> {
        self.colour.map(|colour| colour.0)
    }

    /// The number of cells in each of its shapes.
    pub(crate) fn sizes(&self) -> impl Iterator<Item = usize> + '_ {
        self.shapes.iter().map(|shape| shape.cells.len())
    }

    pub(crate) fn largest_size(&self) -> usize {
        self.sizes().max().unwrap_or(0)
    }

    /// Whether every placement covers [`Self::size`] cells, as arguments from area assume.
    pub(crate) fn has_one_size(&self) -> bool {
        self.size() == self.largest_size()
    }

    /// Whether a constraint reads the labels of its cells.
    pub(crate) fn has_labels(&self) -> bool {
        self.shapes.iter().any(|shape| !shape.labels.is_empty())
    }

    /// The labels on its top, right, bottom and left after `turn` quarter turns clockwise; from 4 to 7 it is
    /// reflected first. `None` unless it has an option of [`Type::Edges`](crate::kinds::Type::Edges).
    pub fn edges(&self, turn: usize) -> Option<[String; 4]> {
        let mut edges = self.edges.clone()?;
        if turn % 8 >= 4 {
            edges.swap(1, 3);
        }
        edges.rotate_right(turn % 4);
        Some(edges)
    }

    /// The different ways in which the piece, which is number `index`, can lie with this freedom.
    pub(crate) fn orient(&self, index: usize, lattice: Lattice, freedom: Freedom) -> Vec<Arc<Orientation>> {
        let mut found: IndexMap<_, Vec<Marking>, rustc_hash::FxBuildHasher> = IndexMap::default();
        let motions = |shape: &Shape| Motion::of_shape(lattice.holding(&shape.cells), &shape.cells, freedom);
        for (shape, motion) in self.shapes.iter().flat_map(|shape| std::iter::repeat(shape).zip(motions(shape))) {
            let moved = || shape.cells.iter().map(|&cell| motion.apply(cell));
            let edges = self.edges.as_ref().map(|edges| motion.apply_to_sides(edges));
            let markings = found.entry((lattice.normalised(moved()), edges)).or_default();
            let mut labelled: Vec<_> = moved().zip(shape.labels.iter().cloned()).collect();
            labelled.sort();
            let marking: Marking = labelled.into_iter().map(|(_, label)| label).collect();
            if !marking.is_empty() && !markings.contains(&marking) {
                markings.push(marking);
            }
        }
        let orientation =
            |((cells, edges), markings)| Orientation { piece: index, name: self.name.clone(), cells, edges, markings };
        found.into_iter().map(orientation).map(Arc::new).collect()
    }

    /// Each of its shapes as it would lie on a table: as drawn, unless it can be turned to take fewer layers. Balls
    /// may lie flat only in the other kind of layer, so each comes with its lattice.
    pub(crate) fn lying_flat(&self, index: usize, lattice: Lattice) -> Vec<(Lattice, Arc<Orientation>)> {
        let lowest = |shape: &Shape| {
            let ways = lattice.numberings().flat_map(|other| {
                let shapes = vec![Shape { cells: other.adopt(&shape.cells, lattice), labels: shape.labels.clone() }];
                let ways = Self { shapes, ..self.clone() }.orient(index, other, self.freedom);
                ways.into_iter().map(move |way| (other.holding(&way.cells), way))
            });
            ways.min_by_key(|(_, way)| way.cells.iter().map(|cell| cell.layer).max())
        };
        self.shapes.iter().filter_map(lowest).collect()
    }

    /// The ways in which it can lie on exactly these cells: more than one only if it has edges.
    pub(crate) fn placements_on(&self, lattice: Lattice, cells: &[Cell]) -> Vec<Placement> {
        let (shape, shift) = (lattice.normalised(cells.iter().copied()), lattice.origin(cells.iter().copied()));
        let fitting = self.orientations.iter().filter(|orientation| orientation.cells == shape);
        fitting.map(|orientation| Placement { orientation: orientation.clone(), shift }).collect()
    }

    /// For a piece that never turns: where it lies if this is its first cell.
    pub(crate) fn placed_at(&self, lattice: Lattice, first: Cell) -> Option<Placement> {
        let orientation = self.orientations.iter().find(|lying| lattice.allows_shift(first - lying.cells[0]))?;
        Some(Placement { orientation: orientation.clone(), shift: first - orientation.cells[0] })
    }

    /// Whether it cannot be moved onto its own mirror image.
    pub(crate) fn is_chiral(&self, lattice: Lattice) -> bool {
        let with_mirror = self.orient(0, lattice, Freedom { flip: true, ..self.freedom });
        let looks = |orientations: &[Arc<Orientation>]| -> usize {
            orientations.iter().map(|found| found.markings.len().max(1)).sum()
        };
        !self.freedom.flip && looks(&with_mirror) > looks(&self.orientations)
    }
}

/// A piece, and the cells that it covers.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Placement {
    pub(crate) orientation: Arc<Orientation>,
    pub(crate) shift: Cell,
}

impl Placement {
    /// The piece's name.
    pub fn piece(&self) -> &str {
        &self.orientation.name
    }

    /// The piece's position in the puzzle's list of pieces.
    pub fn piece_index(&self) -> usize {
        self.orientation.piece
    }

    /// The cells that it covers, in order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + '_ {
        self.orientation.cells.iter().map(|&cell| cell + self.shift)
    }

    /// For an edge tile, the labels on its top, right, bottom and left as placed.
    pub fn edges(&self) -> Option<&[String; 4]> {
        self.orientation.edges.as_ref()
    }

    /// Whether the piece can lie on these cells so that `agrees` holds for each of its labelled cells.
    ///
    /// Pieces have labels only if a kind [reads them](crate::kinds::Kind::reads_piece_labels).
    pub fn labels_agree(&self, agrees: impl Fn(Cell, &str) -> bool) -> bool {
        let fits = |marking: &Marking| {
            self.cells().zip(marking).all(|(cell, label)| label.as_ref().is_none_or(|label| agrees(cell, label)))
        };
        self.orientation.markings.is_empty() || self.orientation.markings.iter().any(fits)
    }

    /// Solutions list their placements by piece, and then by cell.
    pub(crate) fn rank(&self) -> (usize, Cell) {
        (self.piece_index(), self.first_cell())
    }

    pub(crate) fn first_cell(&self) -> Cell {
        self.orientation.cells[0] + self.shift
    }
}

impl std::fmt::Debug for Placement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

/// `U at (0, 0) (0, 2) (1, 0) (1, 1) (1, 2)`.
impl std::fmt::Display for Placement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at {}", self.piece(), itertools::join(self.cells(), " "))?;
        self.edges().map_or(Ok(()), |edges| write!(f, " with edges [{}]", edges.join(", ")))
    }
}
