//! The one way from a compiled puzzle to a search: its matrix, with the rules' own checks as the filter.

use std::borrow::Cow;
use std::sync::Arc;

use super::compiled::placements_of;
use super::gaps::Gaps;
use super::tuning::{CHECK_WORK, CHECK_WORK_PER_CELL};
use super::{Compiled, Origin};
use crate::base::search::{SearchOptions, Stopped};
use crate::geometry::Cell;
use crate::kinds::{Arrangement, CellPlan, CellRole, Compilation};
use crate::language::Packing;
use crate::model::{Piece, Placement, Violation};
use crate::solvers::cover::{Engine, Filter};
use crate::{Message, Solver, ToMessage, message};

/// What it takes to put a solution of the matrix to the rules' checks, on any thread.
struct Checker {
    packing: Packing,
    placements: Arc<[Placement]>,
    holes: Arc<[Vec<Cell>]>,
    roles: Vec<CellRole>,
}

impl Checker {
    /// The matrix itself sees to the shapes and numbers of the pieces.
    fn check(&self, options: &[u32], search: Option<&SearchOptions>) -> Result<(), Violation> {
        let grid = &self.packing.grid;
        let mut roles = Cow::Borrowed(&self.roles[..]);
        let holes = options.iter().filter_map(|&option| (option as usize).checked_sub(self.placements.len()));
        for index in holes.filter_map(|hole| self.holes.get(hole)).flatten().filter_map(|&cell| grid.index(cell)) {
            roles.to_mut()[index] = CellRole::Open;
        }
        let placements = placements_of(&self.placements, options.iter().copied());
        self.packing.check_constraints(&Arrangement::new(grid, &roles, &placements)?.under(search))
    }

    fn accepts(&self, options: &[u32], search: &SearchOptions) -> Result<bool, Stopped> {
        self.check(options, Some(search))
            .map_or_else(|violation| violation.stopped.map_or(Ok(false), Err), |()| Ok(true))
    }
}

impl Compiled {
    /// The search for the puzzle's solutions.
    pub fn engine(&self, solver: Solver) -> Arc<Engine> {
        let engine = match self.count_implied_by_area() {
            None => Engine::new(&self.matrix, solver),
            Some(implied) => {
                let mut items = self.matrix.items().to_vec();
                items.remove(implied as usize);
                let renumber = |item: u32| (item != implied).then(|| item - u32::from(item > implied));
                Engine::new(&self.matrix.with_items(items, renumber, |_| true), solver)
            }
        };
        self.checked(engine)
    }

    /// The search on [`Self::matrix`] with `gaps` as further options.
    pub(super) fn engine_with_gaps(&self, gaps: &Gaps, solver: Solver) -> Arc<Engine> {
        self.checked(Engine::new(&self.matrix.with_gaps(&gaps.items, gaps.most), solver))
    }

    fn checked(&self, engine: Engine) -> Arc<Engine> {
        let engine = engine.knowing(self.matrix.clone()).preferring(self.face_up());
        if self.packing.constraints.is_empty() {
            return Arc::new(engine);
        }
        let searches: u128 = self.packing.constraints.iter().map(|one| one.rule.check_time().as_nanos()).sum();
        let passes = CHECK_WORK_PER_CELL * (self.roles.len() * self.packing.constraints.len()) as u64;
        let work = CHECK_WORK + passes + searches as u64;
        let is_implied = self.left_to_check().is_none();
        Arc::new(engine.filtered(Filter::new(Box::new(self.acceptor()), work, is_implied)))
    }

    /// Which placements show an edge tile face up, unless all do. Most sets are printed on one side and made to be solved
    /// so, and letting every tile flip makes the search longer by many orders of magnitude.
    fn face_up(&self) -> Option<Arc<[bool]>> {
        let turns = |piece: &Piece| (0..4).filter_map(|turn| piece.edges(turn)).collect();
        let turns: Vec<Vec<[String; 4]>> = self.packing.pieces.iter().map(turns).collect();
        let is_face_up =
            |placed: &Placement| placed.edges().is_none_or(|edges| turns[placed.piece_index()].contains(edges));
        let has_flips = turns.iter().any(|turns| !turns.is_empty()) && !self.placements.iter().all(is_face_up);
        has_flips.then(|| self.placements.iter().map(is_face_up).collect())
    }

    /// Whether a solution of the matrix passes the rules' checks.
    pub(super) fn acceptor(&self) -> impl Fn(&[u32], &SearchOptions) -> Result<bool, Stopped> + Send + Sync + 'static {
        let checker = self.checker();
        move |options, search| checker.accepts(options, search)
    }

    fn checker(&self) -> Checker {
        Checker {
            packing: self.packing.clone(),
            placements: self.placements.clone(),
            holes: self.holes.clone(),
            roles: self.roles.clone(),
        }
    }

    /// The number of the first constraint that is compiled in part, or not at all.
    pub fn left_to_check(&self) -> Option<usize> {
        self.compilations.iter().position(|compilation| compilation.left_to_check)
    }

    /// Names a constraint that the matrix does not wholly say: by its own word, or as the audit of `engine` found.
    pub fn unenforced(&self, engine: &Engine) -> Option<Message> {
        if let Some(number) = self.left_to_check() {
            return Some(self.packing.constraints[number].to_message());
        }
        let (kind, line) = self.checker().check(engine.counterexample()?, None).err()?.rule?;
        Some(message!("constraint-on-line", kind, line))
    }

    /// Whether some rule has nothing but its check.
    pub fn has_bare_check(&self) -> bool {
        self.packing.constraints.iter().zip(&self.compilations).any(|(constraint, &compilation)| {
            compilation == Compilation::CHECK_ONLY && {
                let mut plan = CellPlan::new(&self.packing.grid);
                constraint.rule.plan_cells(&mut plan);
                plan.is_blank()
            }
        })
    }

    /// When fixed numbers of pieces fill the grid exactly, one of those numbers follows from the others.
    fn count_implied_by_area(&self) -> Option<u32> {
        let pieces = &self.packing.pieces;
        let area: usize = pieces.iter().map(|piece| piece.count.start() * piece.size()).sum();
        let is_exact = self.holes.is_empty()
            && pieces.iter().all(|piece| piece.count.start() == piece.count.end() && piece.has_one_size())
            && self.cells_with(CellRole::Optional) == 0
            && self.cells_with(CellRole::Required) == area;
        let counted = self.matrix.item_ids().filter(|&item| {
            matches!(self.origins[item as usize], Origin::Piece(_)) && self.matrix.item(item).is_counted()
        });
        counted.max_by_key(|&item| self.matrix.item(item).max).filter(|_| is_exact)
    }
}
