//! Objectives and rules that only an argument about the whole board settles.

use itertools::Itertools;
use puzzle_engine::SearchOptions;

use super::build;

fn optimum_and_count(text: &str) -> (i64, u64) {
    let (puzzle, options) = (build(text).unwrap(), SearchOptions::new());
    let best = puzzle.solutions(&options).unwrap().next().unwrap().unwrap();
    (best.objective().unwrap(), puzzle.count(&options).unwrap().to_u64().unwrap())
}

#[test]
fn a_tight_bound_on_a_whole_board_is_proved() {
    let kings = "find king on cells\nrule for w in windows(2, 2): count(king[w]) <= 1\nmaximize count(king)";
    assert_eq!(optimum_and_count(&format!("grid 6 x 6\n{kings}")), (9, 3600));
    assert_eq!(optimum_and_count(&format!("grid 21 x 21\n{kings}")), (121, 1));
}

/// Weighted covers with seeded weights and sets, against every subset.
#[test]
fn weighted_optima_and_their_numbers_are_those_of_every_subset() {
    const ITEMS: usize = 11;
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    for round in 0..150 {
        let weights = (0..ITEMS).map(|_| below(1 + round % 9) as i64 + 1 - 3 * i64::from(below(8) == 0)).collect_vec();
        let sets = (0..14).map(|_| (0..2 + below(4)).map(|_| below(ITEMS)).unique().collect_vec()).collect_vec();
        let needs = sets.iter().map(|set| 1 + below(set.len().min(2))).collect_vec();
        let has = |subset: usize, item: usize| subset >> item & 1 == 1;
        let covers = |&subset: &usize| {
            sets.iter().zip(&needs).all(|(set, &need)| set.iter().filter(|&&item| has(subset, item)).count() >= need)
        };
        let cost = |subset| (0..ITEMS).filter(|&item| has(subset, item)).map(|item| weights[item]).sum::<i64>();
        let best = (0..1 << ITEMS).filter(covers).map(cost).min_set();
        let text = format!(
            "grid 1 x {ITEMS}\nfind x on cells\n\
             rule for set, need in zip({sets:?}, {needs:?}): count(x[0, i] for i in set) >= need\n\
             minimize sum(w * x[c] for w, c in zip({weights:?}, cells))"
        );
        assert_eq!(optimum_and_count(&text), (best[0], best.len() as u64), "{text}");
    }
}

#[test]
fn numbers_that_differ_pair_by_pair_are_distinct() {
    let count = |cells: usize, values: usize| {
        let text =
            format!("grid 1 x {cells}\nfind d on cells: 1..{values}\nrule for a, b in pairs(cells): d[a] != d[b]");
        build(&text).unwrap().count(&SearchOptions::new()).unwrap().to_u64()
    };
    assert_eq!([count(30, 29), count(5, 5), count(4, 5)], [0, 120, 120].map(Some));
}
