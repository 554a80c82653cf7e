//! The constraints of a puzzle of marks, spelt out as rules.
//!
//! Where every piece is one plain cell, a packing is a grid that a person fills in, as a sudoku is. Each part of each
//! constraint then becomes an instance of a rule on the piece at a cell, so all that explains rules explains it too.
//! A part is lowered from what it compiles to, so a kind from another crate needs to do nothing for this.

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::{placements, tuning};
use crate::geometry::GridBuilder;
use crate::geometry::points::Spacing;
use crate::kinds::{CellPlan, Compiler, PackingRule, Part};
use crate::language::{Constraint, ConstraintPuzzle, Packing};
use crate::model::logic::{Clue, CluePicture, Logic, Show, Term, TermForm};
use crate::model::{Piece, Placement};
use crate::{Error, Message, message};

type PackingConstraint = Constraint<Arc<dyn PackingRule>>;

impl ConstraintPuzzle {
    /// Its packing, if that has only marks and is small enough to spell out.
    pub fn marks(&self) -> Option<&Packing> {
        self.packing.as_ref().filter(|packing| {
            let cells = packing.grid.volume();
            let is_small = cells <= tuning::MOST_MARKED_CELLS && cells * packing.pieces.len() <= tuning::MOST_MARKS;
            is_small && packing.has_only_marks()
        })
    }

    /// What hints call a piece. The only piece of a puzzle goes by the symbol that `show covered` draws it as.
    pub fn shown_name<'a>(&'a self, piece: &'a str) -> &'a str {
        let is_covered = |&(_, term): &(_, Term)| matches!(self.logic.terms.form(term), TermForm::Covered(_));
        let symbol = self.logic.shows.iter().find_map(|show| match show {
            Show::Marks { mark, cells, .. } if cells.iter().all(is_covered) => Some(&**mark),
            _ => None,
        });
        symbol.filter(|_| self.marks().is_some_and(|packing| packing.pieces.len() == 1)).unwrap_or(piece)
    }

    /// A puzzle with the same solutions, whose constraints are rules as far as they can be.
    pub fn spelt_out(self: &Arc<Self>) -> Result<Arc<Self>, Error> {
        let Some(packing) = self.marks() else { return Ok(self.clone()) };
        let in_any_number = |piece: &Piece| {
            let most = if *piece.count.end() == 0 { 0 } else { usize::MAX };
            Piece { count: 0..=most, ..piece.clone() }
        };
        let pieces = packing.pieces.iter().map(in_any_number).collect();
        let mut rest = Packing { grid: packing.grid.clone(), pieces, constraints: Vec::new() };

        let as_shown = |piece: &Piece| Piece { name: self.shown_name(piece.name()).into(), ..piece.clone() };
        let shown = Packing { pieces: packing.pieces.iter().map(as_shown).collect(), ..rest.clone() };

        let plan = packing.cell_plan();
        let mut speller = Speller::new(&rest, &plan, self.logic.clone())?;
        for constraint in &packing.constraints {
            if !speller.add_constraint(constraint, &constraint.parts(&shown))? {
                rest.constraints.push(constraint.clone());
            }
        }
        for (index, piece) in shown.pieces.iter().enumerate() {
            speller.add_count(index, piece);
        }
        Ok(Arc::new(Self::new(self.grid.clone(), Some(rest), speller.logic)))
    }
}

struct Speller<'a> {
    bare: Packing,
    plan: &'a CellPlan<'a>,
    placements: Vec<Placement>,
    /// For each placement, the condition that it is chosen.
    chosen: Vec<Term>,
    logic: Logic,
}

impl<'a> Speller<'a> {
    fn new(bare: &Packing, plan: &'a CellPlan<'a>, mut logic: Logic) -> Result<Self, Error> {
        let (placements, terms) = (placements::all(bare, plan)?, &mut logic.terms);
        let condition = |placement: &Placement| match bare.pieces.len() {
            1 => terms.covered(placement.first_cell()),
            pieces => {
                let piece = terms.piece_at(placement.first_cell(), pieces);
                terms.is(piece, placement.piece_index() as i64 + 1)
            }
        };
        let chosen = placements.iter().map(condition).collect();
        Ok(Self { bare: bare.clone(), plan, placements, chosen, logic })
    }

    /// Returns whether it could be spelt out. If not, it adds nothing.
    fn add_constraint(&mut self, constraint: &PackingConstraint, parts: &[Part]) -> Result<bool, Error> {
        // Which cells must be covered is the board itself, and no sentence that a hint would quote.
        let mut own_plan = CellPlan::new(&self.bare.grid);
        constraint.rule.plan_cells(&mut own_plan);
        if !own_plan.is_blank() {
            return Ok(false);
        }
        let mut by_words: IndexMap<&Message, Vec<(&Part, Term)>> = IndexMap::new();
        for part in parts {
            let Some(condition) = self.condition(&*part.rule)? else { return Ok(false) };
            by_words.entry(&part.words).or_default().push((part, condition));
        }
        let picture = self.add_clues(constraint, parts)?;
        for (words, parts) in by_words {
            let instances = parts.into_iter().map(|(part, condition)| {
                let clue = part.clue.as_ref().and(part.cells.first()).map(|&cell| Clue { picture, cell });
                (condition, part.cells.as_slice().into(), clue.into_iter().collect())
            });
            self.logic.add_rule(words.clone(), constraint.line(), constraint.span.clone(), instances);
        }
        Ok(true)
    }

    /// Returns the number of the picture that holds them.
    fn add_clues(&mut self, constraint: &PackingConstraint, parts: &[Part]) -> Result<usize, Error> {
        let number = self.logic.pictures.len();
        let clues = parts.iter().filter_map(|part| part.cells.first().zip(part.clue.as_ref())).collect_vec();
        if !clues.is_empty() {
            let mut picture = GridBuilder::new(self.bare.grid.lattice(), constraint.span.clone());
            for (&cell, label) in clues.into_iter().unique_by(|(cell, _)| *cell) {
                picture.put(cell, label, true, constraint.span.bytes.start)?;
            }
            self.logic.pictures.push(CluePicture {
                name: None,
                grid: picture.finish(None)?.into(),
                spacing: Spacing::Cells,
            });
        }
        Ok(number)
    }

    /// `None` if the rule compiles to less than it means, or to colours.
    fn condition(&mut self, rule: &dyn PackingRule) -> Result<Option<Term>, Error> {
        let mut compiler = Compiler::new(&self.bare.pieces, self.plan, &self.placements);
        if compiler.run(0, rule)?.left_to_check || compiler.columns.iter().any(|column| column.item.coloured) {
            return Ok(None);
        }
        let Compiler { forbidden_by, columns, .. } = compiler;
        let forbidden = forbidden_by.iter().positions(Option::is_some);
        let mut conditions = forbidden.map(|placement| self.logic.terms.not(self.chosen[placement])).collect_vec();
        for column in columns {
            let weighed = column.uses.iter().map(|used| (used.amount.into(), used.placement as usize));
            conditions.push(self.total_within(weighed, column.item.min.into(), column.item.max.into()));
        }
        Ok(Some(self.logic.terms.and(conditions)))
    }

    fn add_count(&mut self, index: usize, piece: &Piece) {
        let copies = self.placements.iter().positions(|placement| placement.piece_index() == index).collect_vec();
        let [least, most] = [piece.count.start(), piece.count.end()].map(|&end| end.min(copies.len() + 1) as i64);
        let condition = self.total_within(copies.into_iter().map(|placement| (1, placement)), least, most);
        let words = message!("part-copies", piece = piece.name(), amount = crate::kinds::amount(&piece.count));
        let instance = (condition, [].into(), [].into());
        self.logic.add_rule(words, Some(piece.span.line()), piece.span.clone(), [instance]);
    }

    /// That the weights of the chosen ones among these placements add up to a number between two bounds.
    fn total_within(&mut self, weighed: impl Iterator<Item = (i64, usize)>, least: i64, most: i64) -> Term {
        let terms = &mut self.logic.terms;
        let total = terms.sum(weighed.map(|(weight, placement)| (weight, self.chosen[placement])), 0);
        let total = total.expect("a column's weights are within the limit on sums");
        let bounds = [terms.at_least(total, least), terms.at_most(total, most)];
        terms.and(bounds)
    }
}
