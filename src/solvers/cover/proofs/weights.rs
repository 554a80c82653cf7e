//! The pieces cannot fit if the cells can be given weights such that the pieces weigh more than the whole board,
//! wherever they are put.
//!
//! They exist just if the pieces do not fit even in fractions (Farkas's lemma). So this packs fractions of options,
//! with the least squared overlap and shortfall, by accelerated gradient steps (Beck and Teboulle, 2009, restarted as
//! in O'Donoghue and Candès, 2015). The overlap that remains on each cell is its weight. That is only a guess until it
//! has been rounded to whole numbers and checked. Floats are only added, multiplied and divided, in a fixed order, so
//! every machine guesses the same.

use itertools::Itertools;

use crate::solvers::Outcome;
use crate::solvers::cover::{Matrix, Rows, tuning};

/// A proof, in the order of the pieces and cells that [`Weighing::new`] was given.
#[derive(Clone, Debug)]
pub(crate) struct Weights {
    pub of_cells: Vec<u64>,
    /// For each piece, the least weight that one of its options covers.
    pub lightest: Vec<u64>,
}

pub(crate) struct Weighing {
    /// For each piece, how many copies are needed, and which of `covers` are its options.
    pieces: Vec<(u64, std::ops::Range<u32>)>,
    covers: Rows<u32>,
    /// For each cell, 1 over the number of its options. That scales the steps so that none overshoots.
    cell_scales: Vec<f64>,
    /// By option: the latest point, and the point ahead of it from which the next step is taken.
    fractions: Vec<f64>,
    ahead: Vec<f64>,
    /// By cell, at the point ahead.
    loads: Vec<f64>,
    steps: u64,
    steps_since_restart: f64,
    next_check: u64,
    entries: u64,
    /// The proof with the smallest numbers so far.
    pub best: Option<Weights>,
    pub work: u64,
}

impl Weighing {
    /// No option may have two of the `pieces`, and each of the `cells` must be an exclusive item.
    pub fn new(matrix: &Matrix, pieces: &[u32], cells: &[u32]) -> Self {
        let mut numbers = vec![None; matrix.items().len()];
        cells.iter().zip(0..).for_each(|(&cell, number)| numbers[cell as usize] = Some(number));
        let (mut covers, mut entries) = (Rows::new(), 0);
        let mut list_options = |&piece: &u32| {
            let first = covers.len() as u32;
            for row in matrix.column(piece).iter().map(|&option| matrix.row(option)) {
                covers.push(row.iter().filter_map(|entry| numbers[entry.item as usize]));
                entries += row.len() as u64;
            }
            let most_at_once = matrix.uses(piece).map(|(_, entry)| entry.amount).max().unwrap_or(1);
            (u64::from(matrix.item(piece).min.div_ceil(most_at_once)), first..covers.len() as u32)
        };
        let pieces = pieces.iter().map(&mut list_options).collect();
        Self {
            pieces,
            cell_scales: cells.iter().map(|&cell| 1.0 / matrix.column(cell).len().max(1) as f64).collect(),
            fractions: vec![0.0; covers.len()],
            ahead: vec![0.0; covers.len()],
            loads: vec![0.0; cells.len()],
            covers,
            steps: 0,
            steps_since_restart: 0.0,
            next_check: tuning::FEWEST_WEIGHING_STEPS,
            entries,
            best: None,
            work: 0,
        }
    }

    /// After a proof it may be asked again, to look for one with smaller numbers.
    pub fn advance(&mut self, budget: u64) -> Outcome<Vec<u32>> {
        let end = self.work.saturating_add(budget);
        while self.steps < tuning::MOST_WEIGHING_STEPS {
            self.step();
            if self.steps == self.next_check {
                self.next_check += tuning::FEWEST_WEIGHING_STEPS.max(self.steps / tuning::WEIGHING_CHECK_RATIO);
                if self.fits_in_fractions() {
                    break;
                }
                if let Some(weights) = self.rounded() {
                    self.best = Some(weights);
                    return Outcome::Finished;
                }
            }
            if self.work >= end {
                return Outcome::Paused;
            }
        }
        Outcome::GaveUp
    }

    fn overlaps(&self) -> Vec<f64> {
        self.loads.iter().zip(&self.cell_scales).map(|(load, scale)| (load - 1.0).max(0.0) * scale).collect()
    }

    fn placed(&self, options: &std::ops::Range<u32>) -> f64 {
        self.ahead[options.start as usize..options.end as usize].iter().sum()
    }

    fn step(&mut self) {
        let overlaps = self.overlaps();
        let momentum = self.steps_since_restart / (self.steps_since_restart + 3.0);
        let mut uphill = 0.0;
        self.loads.fill(0.0);
        for (copies, options) in &self.pieces {
            let shortfall = (*copies as f64 - self.placed(options)).max(0.0) / options.len().max(1) as f64;
            for option in options.clone() {
                let (cells, index) = (self.covers.get(option), option as usize);
                let slope = cells.iter().map(|&cell| overlaps[cell as usize]).sum::<f64>() - shortfall;
                let next = (self.ahead[index] - slope / (cells.len() + 1) as f64).max(0.0);
                let moved = next - std::mem::replace(&mut self.fractions[index], next);
                uphill += (self.ahead[index] - next) * moved;
                let ahead = next + momentum * moved;
                self.ahead[index] = ahead;
                cells.iter().for_each(|&cell| self.loads[cell as usize] += ahead);
            }
        }
        self.steps_since_restart = if uphill > 0.0 { 0.0 } else { self.steps_since_restart + 1.0 };
        self.steps += 1;
        self.work += tuning::WORK_TO_WEIGH_AN_ENTRY * (self.entries + self.loads.len() as u64 + 1);
    }

    /// Whether the fractions, shrunk until none overlap, still make up nearly all of the pieces.
    fn fits_in_fractions(&self) -> bool {
        let fullest = self.loads.iter().fold(1.0, |fullest: f64, &load| fullest.max(load));
        let missing = |(copies, options): &(u64, _)| (*copies as f64 - self.placed(options) / fullest).max(0.0);
        self.pieces.iter().map(missing).sum::<f64>() < tuning::NEGLIGIBLE_PIECES
    }

    /// The coarsest rounding of the overlaps that is a proof, if that is better than the best so far.
    fn rounded(&mut self) -> Option<Weights> {
        let overlaps = self.overlaps();
        let largest = overlaps.iter().copied().max_by(f64::total_cmp).filter(|&largest| largest > 0.0)?;
        let to_beat = self.best.as_ref().map_or(u64::MAX, Weights::heaviest);
        for heaviest in tuning::HEAVIEST_WEIGHTS.into_iter().take_while(|&heaviest| heaviest < to_beat) {
            self.work += self.entries;
            let rounded = overlaps.iter().map(|overlap| (overlap / largest * heaviest as f64).round() as u64);
            if let Some(weights) = self.checked(rounded.collect()) {
                return Some(weights);
            }
        }
        None
    }

    fn checked(&self, of_cells: Vec<u64>) -> Option<Weights> {
        let weight = |option| self.covers.get(option).iter().map(|&cell| of_cells[cell as usize]).sum::<u64>();
        let lightest = self.pieces.iter().map(|(_, options)| options.clone().map(weight).min().unwrap_or(0));
        let lightest = lightest.collect_vec();
        let of_pieces =
            self.pieces.iter().zip(&lightest).map(|((copies, _), &one)| u128::from(*copies) * u128::from(one));
        (of_pieces.sum::<u128>() > of_cells.iter().sum::<u64>().into()).then_some(Weights { of_cells, lightest })
    }
}

impl Weights {
    pub fn heaviest(&self) -> u64 {
        self.of_cells.iter().copied().max().unwrap_or(0)
    }
}
