//! The encoding of a matrix has one model for each solution.

use super::super::implied::implied_totals;
use super::super::{Dimacs, MatrixEncoding, SatResult};
use super::dimacs::{all_models, read};
use super::{Case, holds_for_random_cases, simpler_lists, without_one};
use crate::base::random::Random;
use crate::solvers::cover::{Entry, Item, Matrix, MatrixBuilder, Spare};

#[derive(Debug)]
struct Table {
    items: Vec<Item>,
    rows: Vec<Vec<Entry>>,
}

impl Case for Table {
    fn random(random: &mut Random) -> Self {
        if random.below(2) == 0 { Self::random_packing(random) } else { Self::random_mixture(random) }
    }

    fn simpler(&self) -> Vec<Self> {
        let lists = simpler_lists(&self.rows, |row| without_one(row).collect());
        lists.into_iter().map(|rows| Self { items: self.items.clone(), rows }).collect()
    }
}

impl Table {
    fn random_mixture(random: &mut Random) -> Self {
        let kinds = [
            Item::EXACT,
            Item::OPTIONAL,
            Item::COLOURED,
            Item::between(0, 3),
            Item::between(2, 2),
            Item::between(1, 4),
        ];
        let items: Vec<Item> = (0..1 + random.below(6)).map(|_| kinds[random.below(kinds.len())]).collect();
        let mut rows = vec![Vec::new(); random.below(11)];
        for row in &mut rows {
            for (item, bounds) in (0..).zip(&items) {
                let colour = if bounds.coloured { random.below(3) as u32 } else { 0 };
                let amount = if bounds.is_counted() { 1 + random.below(4) as u32 / 3 } else { 1 };
                row.extend((random.below(3) == 0).then_some(Entry { item, colour, amount }));
            }
        }
        Self { items, rows }
    }

    /// Counted pieces on cells, which is where counts can be implied and spare cells counted.
    fn random_packing(random: &mut Random) -> Self {
        let (pieces, cells, exact_share) = (1 + random.below(2), 3 + random.below(7), random.below(3));
        let count = |random: &mut Random| {
            let least = random.below(4) as u32;
            Item::between(least, least.max(1) + random.below(3) as u32 / 2)
        };
        let mut items: Vec<Item> = (0..pieces).map(|_| count(random)).collect();
        items.extend((0..cells).map(|_| if random.below(2) < exact_share { Item::EXACT } else { Item::OPTIONAL }));
        let size = 1 + random.below(2);
        let placement = |_| {
            let (piece, mut covered) = (random.below(pieces), (pieces..pieces + cells).collect::<Vec<_>>());
            random.shuffle(&mut covered);
            covered.truncate(size + piece + random.below(8) / 7);
            covered.into_iter().chain([piece]).map(|item| Entry::plain(item as u32)).collect()
        };
        Self { items, rows: (0..10).map(placement).collect() }
    }

    fn matrix(&self) -> Matrix {
        let mut builder = MatrixBuilder::new(self.items.clone());
        self.rows.iter().for_each(|row| builder.push(row.iter().copied()));
        builder.finish()
    }
}

fn is_solution(matrix: &Matrix, options: &[u32]) -> bool {
    let is_within_bounds = |item: u32| {
        let mut uses: Vec<Entry> = options.iter().filter_map(|&option| matrix.entry(option, item)).collect();
        uses.dedup_by(|one, other| one.shares_with(*other));
        (matrix.item(item).min..=matrix.item(item).max).contains(&uses.iter().map(|entry| entry.amount).sum())
    };
    options.iter().all(|&option| !matrix.row(option).is_empty()) && matrix.item_ids().all(is_within_bounds)
}

#[test]
fn models_are_the_solutions() {
    holds_for_random_cases(1200, |table: &Table| {
        let (matrix, options) = (table.matrix(), 0..table.rows.len() as u32);
        let subsets =
            (0..1 << options.end).map(|bits| options.clone().filter(|option| bits >> option & 1 == 1).collect());
        let mut expected: Vec<Vec<u32>> = subsets.filter(|subset: &Vec<u32>| is_solution(&matrix, subset)).collect();
        expected.sort_unstable();

        let (encoding, mut solver) = MatrixEncoding::with_solver(&matrix);
        assert_eq!(encoding.variables().count(), options.len());
        for (chosen, excluded) in options.clone().zip(options.clone().rev()) {
            let outcome = solver.solve(&[encoding.chosen(chosen), !encoding.chosen(excluded)], u64::MAX);
            let fits = |solution: &Vec<u32>| solution.contains(&chosen) && !solution.contains(&excluded);
            assert_eq!(outcome == SatResult::Satisfiable, expected.iter().any(fits));
        }
        assert_eq!(all_models(solver, |solver| encoding.solution(solver)), expected);

        let mut dimacs = Dimacs::default();
        let encoding = MatrixEncoding::new(&matrix, &mut dimacs);
        assert_eq!(all_models(read(&dimacs.to_string()), |solver| encoding.solution(solver)), expected);
    });
}

fn matrix_of(items: Vec<Item>, rows: impl Iterator<Item = Vec<u32>>) -> Matrix {
    Table { items, rows: rows.map(|row| row.into_iter().map(Entry::plain).collect()).collect() }.matrix()
}

#[test]
fn the_counts_of_a_latin_square_are_implied() {
    let items = [vec![Item::between(4, 4); 4], vec![Item::EXACT; 49]].concat();
    let placement = |index: u32| {
        let (row, column, digit) = (index / 16, index / 4 % 4, index % 4);
        let given = (index == 21).then_some(52);
        [digit, 4 + 4 * row + column, 20 + 4 * row + digit, 36 + 4 * column + digit].into_iter().chain(given).collect()
    };
    let matrix = matrix_of(items, (0..64).map(placement));
    assert_eq!(implied_totals(&matrix)[..4], [Some(4); 4]);
    // There are 576 squares of order 4, and the given leaves a quarter.
    assert_eq!(all_models(MatrixEncoding::with_solver(&matrix).1, |_| ()).len(), 144);
}

#[test]
fn tight_packings_keep_their_solutions() {
    // Two spare cells among four bars can lie in 15 ways, and each bar may come in several kinds.
    for (kinds, solutions) in [(1, 15), (2, 15 * 16)] {
        let items = [vec![Item::between(4, 4)], vec![Item::OPTIONAL; 14]].concat();
        let bar = |index: u32| vec![0, 1 + index / kinds, 2 + index / kinds, 3 + index / kinds];
        let matrix = matrix_of(items, (0..12 * kinds).map(bar));
        let spare = Spare::new(&matrix);
        assert_eq!((spare.most, spare.is_tight()), (2, true));
        assert_eq!(all_models(MatrixEncoding::with_solver(&matrix).1, |_| ()).len(), solutions);
    }
}
