//! A puzzle of moves to the solver's model, and the solver's steps back to the puzzle's.
//!
//! Constraints, rules and goals compile as they do for a packing: they forbid placements and bound sums of them. What
//! is left over is asked of the plain check.

use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::placements;
use crate::Error;
use crate::base::limits;
use crate::base::sorting::OrderedByKey;
use crate::geometry::{Cell, Freedom, Motion};
use crate::kinds::{CellRole, Column, Compiler};
use crate::language::{Demands, MovePuzzle};
use crate::model::{Placement, StepSketch};
use crate::solvers::moves::{Bit, Condition, Model, Per, Spot, Step, Taken, Tally, Until};

pub(crate) struct CompiledMoves {
    pub model: Arc<Model>,
    pub start: Vec<Bit>,
    layout: Arc<Layout>,
    origins: Vec<Origin>,
}

/// The statement that a step comes from, by its position among the slides or the rewrites.
#[derive(Clone, Copy)]
enum Origin {
    Slide(usize),
    Rewrite(usize),
}

/// What each bit stands for.
struct Layout {
    puzzle: Arc<MovePuzzle>,
    /// By bit. Each is of the first piece of its class.
    placements: Vec<Placement>,
    /// By class and first cell.
    bits: FxHashMap<(u32, Cell), Bit>,
    /// By piece.
    classes: Vec<u32>,
    /// For each class, the piece of each of its copies at the start, and then its first piece.
    members: Vec<Vec<usize>>,
}

/// What some demands say of each placement.
struct Sifted {
    is_forbidden: Vec<bool>,
    columns: Vec<Column>,
    required: Vec<Cell>,
    needs_check: bool,
    /// Whether a kind has only its check, and so may tell any two pieces apart.
    has_unseen_kind: bool,
}

impl CompiledMoves {
    pub fn new(puzzle: &Arc<MovePuzzle>) -> Result<Self, Error> {
        let all = placements::all(puzzle.always.packing(), &puzzle.always.packing().cell_plan())?;
        let [always, goal] = [Sifted::new(&puzzle.always, &all)?, Sifted::new(&puzzle.goal, &all)?];
        let layout = Arc::new(Layout::new(puzzle, &all, &always, &goal));
        limits::MOVE_PLACEMENTS.check(layout.placements.len()).map_err(|error| error.at(puzzle.grid.span()))?;
        let spot = |placed: &Placement| Spot {
            class: layout.classes[placed.piece_index()],
            cells: layout.numbered(placed.cells()),
        };
        let mut steps =
            Steps { layout: &layout, headings: IndexSet::default(), steps: Vec::new(), origins: Vec::new() };
        steps.add_slides();
        steps.add_rewrites();
        let Steps { steps, origins, .. } = steps;
        limits::MOVE_STEPS.check(steps.len()).map_err(|error| error.at(puzzle.grid.span()))?;

        let always = Condition { forbidden: Vec::new(), ..always.condition(&layout, &all, &puzzle.always) };
        let mut goal = goal.condition(&layout, &all, &puzzle.goal);
        goal.tallies.retain(|tally| !always.tallies.contains(tally));
        let model = Model {
            spots: layout.placements.iter().map(spot).collect(),
            cell_count: puzzle.grid.volume(),
            class_count: layout.members.len(),
            per: puzzle.per,
            motions: motions(puzzle),
            steps,
            always,
            goal,
        };
        Ok(Self { model: Arc::new(model), start: layout.position(&puzzle.start), layout, origins })
    }

    pub fn puzzle(&self) -> &Arc<MovePuzzle> {
        &self.layout.puzzle
    }

    /// Interchangeable pieces are named in reading order.
    pub fn placements(&self, position: &[Bit]) -> Vec<Placement> {
        self.layout.named(position)
    }

    /// The first cell of a placement.
    pub fn place(&self, bit: Bit) -> Cell {
        self.layout.placements[bit as usize].first_cell()
    }

    /// Only playing it can tell which of some interchangeable pieces slides.
    pub fn sketch(&self, Taken { step, to }: Taken) -> StepSketch {
        let puzzle = self.puzzle();
        match self.origins[step as usize] {
            Origin::Rewrite(index) => (&puzzle.ways.rewrites[index].step(&puzzle.pieces)).into(),
            Origin::Slide(index) => {
                let [from, to] =
                    [self.model.steps[step as usize].mover()[0], to].map(|end| end.map(|bit| self.place(bit)));
                StepSketch {
                    name: Some(puzzle.ways.slides[index].name.clone()),
                    piece: None,
                    from,
                    to,
                    others: Some(Vec::new()),
                }
            }
        }
    }
}

impl Sifted {
    fn new(demands: &Demands, all: &[Placement]) -> Result<Self, Error> {
        let packing = demands.packing().with_rules(&demands.puzzle.logic);
        let (plan, own) = (packing.cell_plan(), demands.packing().constraints.len());
        let mut compiler = Compiler::new(&packing.pieces, &plan, all);
        let (mut needs_check, mut has_unseen_kind) = (false, false);
        for (number, constraint) in packing.constraints.iter().enumerate() {
            let compilation = compiler.run(number, &*constraint.rule).map_err(|error| error.at(&constraint.span))?;
            needs_check |= compilation.left_to_check;
            has_unseen_kind |= compilation.left_to_check && number < own;
        }
        let Compiler { forbidden_by, columns, .. } = compiler;
        let is_on_open_cell = |placed: &Placement| placed.cells().any(|cell| plan.role(cell) == CellRole::Open);
        Ok(Self {
            is_forbidden: all
                .iter()
                .zip(forbidden_by)
                .map(|(placed, by)| by.is_some() || is_on_open_cell(placed))
                .collect(),
            required: packing.grid.cells().filter(|&cell| plan.role(cell) == CellRole::Required).collect(),
            needs_check: needs_check || columns.iter().any(|column| column.item.coloured),
            has_unseen_kind,
            columns,
        })
    }

    fn condition(&self, layout: &Arc<Layout>, all: &[Placement], demands: &Arc<Demands>) -> Condition {
        let is_first_of_class = |placed: &Placement| {
            layout.members[layout.classes[placed.piece_index()] as usize].last() == Some(&placed.piece_index())
        };
        let bit_of = |index: usize| {
            Some(&all[index]).filter(|placed| is_first_of_class(placed)).and_then(|placed| layout.bit(placed))
        };
        let of_column = |column: &Column| Tally {
            weights: column
                .uses
                .iter()
                .filter_map(|used| Some((bit_of(used.placement as usize)?, used.amount)))
                .collect(),
            least: column.item.min,
            most: column.item.max,
        };
        let among = |is_counted: &dyn Fn(&Placement) -> bool, least: usize, most: usize| Tally {
            weights: layout.placements.iter().positions(is_counted).map(|bit| (bit as Bit, 1)).collect(),
            least: least.try_into().unwrap_or(u32::MAX),
            most: most.try_into().unwrap_or(u32::MAX),
        };
        let mut tallies = self.columns.iter().filter(|column| !column.item.coloured).map(of_column).collect_vec();
        tallies.extend(self.required.iter().map(|cell| among(&|placed| placed.cells().contains(cell), 1, 1)));
        for (index, piece) in layout.puzzle.pieces.iter().enumerate() {
            if !layout.puzzle.ways.keeps_number_of(index) && piece.count() != (0..=usize::MAX) {
                tallies.push(among(&|placed| placed.piece_index() == index, *piece.count.start(), *piece.count.end()));
            }
        }
        let (named_by, demands) = (layout.clone(), demands.clone());
        let check = move |position: &[Bit]| demands.check(&named_by.named(position)).is_ok();
        let forbidden = self.is_forbidden.iter().positions(|&is_forbidden| is_forbidden).filter_map(bit_of).collect();
        Condition { forbidden, tallies, check: self.needs_check.then(|| Arc::new(check) as _) }
    }
}

impl Layout {
    /// Pieces are of one class if nothing names them, and all that is compiled treats them alike.
    fn new(puzzle: &Arc<MovePuzzle>, all: &[Placement], always: &Sifted, goal: &Sifted) -> Self {
        let mut uses = vec![Vec::new(); all.len()];
        for (column, number) in goal.columns.iter().zip(0_usize..) {
            column.uses.iter().for_each(|used| uses[used.placement as usize].push((number, used.colour, used.amount)));
        }
        let (mut looks, mut classes, mut members) =
            (IndexSet::<_, FxBuildHasher>::default(), Vec::new(), Vec::<Vec<usize>>::new());
        for (index, piece) in puzzle.pieces.iter().enumerate() {
            let [first, end] =
                [index, index + 1].map(|piece| all.partition_point(|placed| placed.piece_index() < piece));
            let shapes = piece.orientations.iter().map(|lying| &lying.cells).collect_vec();
            let treatment = (&always.is_forbidden[first..end], &goal.is_forbidden[first..end], &uses[first..end]);
            let is_alone = puzzle.is_named[index] || goal.has_unseen_kind;
            let (class, is_new) = looks.insert_full(if is_alone { Err(index) } else { Ok((shapes, treatment)) });
            members.extend(is_new.then(|| vec![index]));
            classes.push(class as u32);
        }
        let is_kept = |&(placed, &is_forbidden): &(&Placement, &bool)| {
            !is_forbidden && members[classes[placed.piece_index()] as usize][0] == placed.piece_index()
        };
        let placements =
            all.iter().zip(&always.is_forbidden).filter(is_kept).map(|(placed, _)| placed.clone()).collect_vec();
        let bits = placements
            .iter()
            .zip(0..)
            .map(|(placed, bit)| ((classes[placed.piece_index()], placed.first_cell()), bit))
            .collect();
        for piece in puzzle.start.iter().map(Placement::piece_index).rev() {
            members[classes[piece] as usize].insert(0, piece);
        }
        Self { puzzle: puzzle.clone(), placements, bits, classes, members }
    }

    fn bit_at(&self, piece: usize, cell: Cell) -> Option<Bit> {
        self.bits.get(&(self.classes[piece], cell)).copied()
    }

    fn bit(&self, placed: &Placement) -> Option<Bit> {
        self.bit_at(placed.piece_index(), placed.first_cell())
    }

    fn position(&self, position: &[Placement]) -> Vec<Bit> {
        position.iter().filter_map(|placed| self.bit(placed)).sorted_unstable().collect()
    }

    fn named(&self, position: &[Bit]) -> Vec<Placement> {
        let mut copies = vec![0; self.members.len()];
        let named = |&bit: &Bit| {
            let placed = &self.placements[bit as usize];
            let class = self.classes[placed.piece_index()] as usize;
            copies[class] += 1;
            let piece = self.members[class].get(copies[class] - 1).copied().unwrap_or(placed.piece_index());
            self.puzzle.pieces[piece].placed_at(self.puzzle.grid.lattice(), placed.first_cell())
        };
        position.iter().filter_map(named).ordered_by_key(Placement::rank).collect()
    }

    fn numbered(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<u32> {
        cells.into_iter().filter_map(|cell| self.puzzle.grid.index(cell)).map(|index| index as u32).collect()
    }
}

struct Steps<'a> {
    layout: &'a Layout,
    headings: IndexSet<Option<Cell>, FxBuildHasher>,
    steps: Vec<Step>,
    origins: Vec<Origin>,
}

impl Steps<'_> {
    fn add_slides(&mut self) {
        let (layout, puzzle) = (self.layout, &*self.layout.puzzle);
        for (index, slide) in puzzle.ways.slides.iter().enumerate() {
            let movers = layout
                .placements
                .iter()
                .zip(0..)
                .filter(|(placed, _)| slide.pieces.binary_search(&placed.piece_index()).is_ok());
            for ((placed, from), &heading) in movers.cartesian_product(&puzzle.ways.headings) {
                let Some((next, swept)) = puzzle.advance(slide, placed, heading) else { continue };
                let Some(to) = layout.bit(&next).filter(|_| swept.iter().all(|&cell| puzzle.is_floor(cell))) else {
                    continue;
                };
                let further = (slide.until == Until::Piece).then(|| puzzle.advance(slide, &next, heading)).flatten();
                let beyond =
                    further.into_iter().flat_map(|(_, swept)| swept).filter(|cell| !next.cells().contains(cell));
                self.origins.push(Origin::Slide(index));
                self.steps.push(Step {
                    changes: vec![[Some(from), Some(to)]],
                    keeps: Vec::new(),
                    cells: layout.numbered(placed.cells().chain(swept)),
                    heading: self.headings.insert_full(Some(heading)).0 as u32,
                    rule: index as u32,
                    is_counted: puzzle.ways.is_counted(&slide.name),
                    until: slide.until,
                    beyond: layout.numbered(beyond),
                });
            }
        }
    }

    fn add_rewrites(&mut self) {
        let (layout, puzzle) = (self.layout, &*self.layout.puzzle);
        for (index, rewrite) in puzzle.ways.rewrites.iter().enumerate() {
            let end =
                |piece: usize, cell: Option<Cell>| cell.map_or(Some(None), |cell| layout.bit_at(piece, cell).map(Some));
            let changes = rewrite.changes.iter().map(|&(piece, [from, to])| Some([end(piece, from)?, end(piece, to)?]));
            let stays =
                |(cell, _): &&(Cell, Option<usize>)| rewrite.changes.iter().all(|(_, [from, _])| *from != Some(*cell));
            let keeps =
                rewrite.before.iter().filter(stays).filter_map(|&(cell, piece)| Some(layout.bit_at(piece?, cell)));
            let Some((changes, keeps)) = changes.collect::<Option<Vec<_>>>().zip(keeps.collect::<Option<Vec<_>>>())
            else {
                continue;
            };
            let bearings = match rewrite.changes[0].1 {
                [Some(from), Some(to)] if puzzle.per == Per::Line => {
                    puzzle.grid.lattice().bearings(from, to).into_iter().map(Some).collect()
                }
                _ => vec![None],
            };
            for bearing in bearings {
                self.origins.push(Origin::Rewrite(index));
                self.steps.push(Step {
                    changes: changes.clone(),
                    keeps: keeps.clone(),
                    cells: layout.numbered(rewrite.before.iter().map(|&(cell, _)| cell)),
                    heading: self.headings.insert_full(bearing).0 as u32,
                    rule: u32::MAX,
                    is_counted: puzzle.ways.is_counted(&rewrite.name),
                    until: Until::OneCell,
                    beyond: Vec::new(),
                });
            }
        }
    }
}

/// The rotations and reflections that carry the floor onto itself.
fn motions(puzzle: &MovePuzzle) -> Vec<Vec<u32>> {
    let (grid, lattice) = (&puzzle.grid, puzzle.grid.lattice());
    let floor = grid.cells().filter(|&cell| puzzle.is_floor(cell)).collect_vec();
    let images = |motion: Motion| {
        let shift =
            lattice.origin(floor.iter().copied()) - lattice.origin(floor.iter().map(|&cell| motion.apply(cell)));
        let mut images = (0..grid.volume() as u32).collect_vec();
        for &cell in &floor {
            let image = Some(motion.apply(cell) + shift).filter(|&image| puzzle.is_floor(image))?;
            images[grid.index(cell)?] = grid.index(image)? as u32;
        }
        Some(images)
    };
    // On a board of one row, several motions do the same.
    Motion::all(lattice, Freedom::FULL).into_iter().filter_map(images).unique().skip(1).collect()
}
