//! This states an exact-cover matrix as constraints, so that CDCL can search it.
//!
//! Each option gets a variable that says whether it is chosen. Each item becomes a bound on the sum of the variables in
//! its column, which for most items is an exactly-one group. A count that other items imply is left out.

use std::collections::BTreeMap;

use super::constraints::Constraints;
use super::implied::implied_totals;
use super::literal::{Lit, Var};
use super::solver::Solver;
use crate::base::sorting::OrderByKey;
use crate::solvers::cover::{Item, Matrix, Spare};

/// Which literal stands for which option. Options fix all other variables, so models and solutions match one to one.
#[derive(Clone, Debug)]
pub(crate) struct MatrixEncoding {
    chosen: Vec<Lit>,
}

impl MatrixEncoding {
    /// The options that can be chosen get the next variables, in order.
    pub fn new(matrix: &Matrix, out: &mut impl Constraints) -> Self {
        let options = 0..matrix.option_count() as u32;
        let live: Vec<_> = options.map(|option| (!matrix.row(option).is_empty()).then(|| out.new_lit())).collect();
        let mut never = None;
        let chosen = live.into_iter().map(|lit| lit.unwrap_or_else(|| *never.get_or_insert_with(|| out.new_lit())));
        let encoding = Self { chosen: chosen.collect() };
        if let Some(never) = never {
            out.add_clause(&[!never]);
        }
        encoding.state_items(matrix, out);
        encoding
    }

    /// The encoding in a new solver, which tries choosing an option before excluding it.
    pub fn with_solver(matrix: &Matrix) -> (Self, Solver) {
        let mut solver = Solver::default();
        let encoding = Self::new(matrix, &mut solver);
        encoding.chosen.iter().for_each(|&lit| solver.prefer(lit));
        (encoding, solver)
    }

    /// True if the option is chosen. Assume it to choose the option, or its negation to exclude it.
    pub fn chosen(&self, option: u32) -> Lit {
        self.chosen[option as usize]
    }

    /// The options' variables, to project on.
    pub fn variables(&self) -> impl Iterator<Item = Var> + '_ {
        self.chosen.iter().map(|lit| lit.var())
    }

    /// The options of the solution just found, in order.
    pub fn solution(&self, solver: &Solver) -> Vec<u32> {
        (0..self.chosen.len() as u32).filter(|&option| solver.is_true(self.chosen(option))).collect()
    }

    fn state_items(&self, matrix: &Matrix, out: &mut impl Constraints) {
        let (totals, empties) = (implied_totals(matrix), self.state_tightness(matrix, out));
        for item in units_first(matrix) {
            let Item { min, max, .. } = matrix.item(item);
            match (totals[item as usize], empties[item as usize]) {
                (Some(total), _) if (min.into()..=max.into()).contains(&total) => {}
                (Some(_), _) => out.add_clause(&[]),
                (None, empty) => {
                    let mut terms = self.terms(matrix, item, out);
                    terms.extend(empty.map(|empty| (1, empty)));
                    let least = if empty.is_some() { 1 } else { min };
                    out.add_sum(None, &terms, i64::from(least)..=i64::from(max));
                }
            }
        }
    }

    /// Adds a redundant count to a loose packing that is tight, so that the solver can learn "too much is wasted up
    /// to here". It counts the empty cells, or the placements if those are fewer. Returns each item's literal for
    /// being empty, where it has one.
    fn state_tightness(&self, matrix: &Matrix, out: &mut impl Constraints) -> Vec<Option<Lit>> {
        let (spare, mut empties) = (Spare::new(matrix), vec![None; matrix.items().len()]);
        if spare.most < 0 {
            out.add_clause(&[]);
        } else if spare.is_tight() && matrix.options().count() > spare.cells.len() {
            spare.cells.iter().for_each(|&cell| empties[cell as usize] = Some(out.new_lit()));
            out.add_tight_count(empties.iter().flatten().copied(), spare.most);
        } else if let (true, &[piece]) = (spare.is_tight() && !matrix.is_weighted(), &spare.pieces[..]) {
            let unchosen = matrix.column(piece).iter().map(|&option| !self.chosen(option));
            out.add_tight_count(unchosen, matrix.column(piece).len() as i64 - i64::from(matrix.item(piece).min));
        }
        empties
    }

    /// What adds up to an item's use. The options of one colour count once together.
    fn terms(&self, matrix: &Matrix, item: u32, out: &mut impl Constraints) -> Vec<(i64, Lit)> {
        let (mut terms, mut colours) = (Vec::new(), BTreeMap::<u32, Vec<Lit>>::new());
        for &option in matrix.column(item) {
            let entry = matrix.entry(option, item).expect("a column lists the options that have its item");
            match entry.colour {
                0 => terms.push((i64::from(entry.amount), self.chosen(option))),
                colour => colours.entry(colour).or_default().push(self.chosen(option)),
            }
        }
        terms.extend(colours.values().map(|users| (1, any_of(users, out))));
        terms
    }
}

/// Items with one option, which are the givens, and then the items that they use. What those rule out is then left
/// out of all the other constraints.
fn units_first(matrix: &Matrix) -> Vec<u32> {
    let mut rank = vec![2; matrix.items().len()];
    for item in matrix.item_ids().filter(|&item| matrix.item(item).min > 0) {
        if let [option] = *matrix.column(item) {
            matrix.row(option).iter().for_each(|entry| rank[entry.item as usize] = rank[entry.item as usize].min(1));
            rank[item as usize] = 0;
        }
    }
    let mut items: Vec<u32> = matrix.item_ids().collect();
    items.order_by_key(|&item| rank[item as usize]);
    items
}

/// A literal that is true just if one of these is.
fn any_of(lits: &[Lit], out: &mut impl Constraints) -> Lit {
    if let [only] = lits {
        return *only;
    }
    let any = out.new_lit();
    lits.iter().for_each(|&lit| out.add_clause(&[!lit, any]));
    out.add_clause(&[lits, &[!any]].concat());
    any
}
