//! Random rules about areas, on grids large enough for areas to have shapes, and with few other words in the way.

use itertools::Itertools;

use super::{all, build, examine};
use crate::SearchOptions;
use crate::base::random::Random;
use crate::model::logic::Variable;
use crate::solvers::cdcl::rechecking_reasons;
use crate::tasks::logic::LogicSearch;

/// Each has at most 3,000 assignments. `x` is the map that has groups, and `y` is a map of true and false on cells.
const HEADS: [&str; 7] = [
    "grid 2 x 4\nfind x on links\nlet y = map([c, count(x[c]) == 1] for c in cells)",
    "grid { ### / ### / ##. }\nfind x on links\nlet y = map([c, x[c, c + right]] for c in cells)",
    "grid hex { ### / ### }\nfind x on links\nlet y = map([c, any(x[c])] for c in cells)",
    "grid 3 x 3\nfind x on cells\nlet y = map([c, x[c + down]] for c in cells)",
    "grid 2 x 5\nfind x on cells: 1..2\nlet y = x == 1",
    "grid triangle 2 x 5\nfind x on cells\nlet y = not x",
    "grid 2 x 2 x 2\nfind x on cells: 1..2\nlet y = x == 2",
];

/// `A` and `B` stand for cells, and `N` for a small number.
const CONDITIONS: [&str; 14] = [
    "division(x)",
    "division(x)",
    "congruent(x, A, B)",
    "congruent(x, A, B)",
    "(congruent(x, A, B) and not joined(x, A, B))",
    "all(congruent(x, a, b) == joined(x, a, b) for a, b in links)",
    "(count(area(x, A)) == N)",
    "(count(area(x, k)[B] for k in [A, cells[0]]) == 1)",
    "(size(x, A, among = y) == N)",
    "all(size(x, c, among = y) <= N for c in cells)",
    "(size(x, A) == N * size(y, B))",
    "(size(x, A) != size(x, B))",
    "shaped(x, A, polyforms(N))",
    "(count(borders(x)[A]) > N)",
];

fn condition(random: &mut Random) -> String {
    let condition = CONDITIONS[random.below(CONDITIONS.len())];
    let [a, b] = [(); 2].map(|()| format!("cells[{}]", random.below(6)));
    condition.replace('A', &a).replace('B', &b).replace('N', &(1 + random.below(3)).to_string())
}

fn rule(random: &mut Random) -> String {
    let [first, second] = [(); 2].map(|()| condition(random));
    match random.below(5) {
        0 => format!("rule not {first}"),
        1 => format!("rule {first} implies {second}"),
        2 => format!("rule {first} == {second}"),
        _ => format!("rule {first}"),
    }
}

#[test]
fn random_rules_about_areas_have_the_solutions_that_plain_evaluation_gives() {
    let seeds = std::env::var("RANDOM_RULES").map_or(42, |seeds| seeds.parse().unwrap());
    let mut solvable = Vec::new();
    let examine_seed = |seed: u64| {
        let mut random = Random::new(seed);
        let rules = (0..2 + random.below(2)).map(|_| rule(&mut random)).join("\n");
        let text = format!("{}\n{rules}", HEADS[seed as usize % HEADS.len()]);
        match examine(&text, seed) {
            Some(Err(fault)) => panic!("seed {seed}: {fault}\n{text}"),
            Some(Ok(1..)) => solvable.push(text),
            _ => {}
        }
    };
    assert!(rechecking_reasons(|| (0..seeds).for_each(examine_seed)) > 0);
    for word in ["division(", "congruent(", "area(", "among", "shaped(", "borders("] {
        assert!(solvable.iter().any(|text| text.contains(word)), "no puzzle with `{word}` has a solution");
    }
}

/// Only a large group reaches the shared layer, so these grids have too many assignments to try.
#[test]
fn sizes_that_are_spelt_in_part_have_the_solutions_of_listed_ones() {
    let compare = |seed: u64| {
        let mut random = Random::new(seed);
        let grid = ["3 x 4", "2 x 7", "1 x 16"][seed as usize % 3];
        let [a, b, c] = [(); 3].map(|()| format!("cells[{}]", random.below(12)));
        let extra = ["true", "n[A] != n[B]", "n[A] == 11", "n[A] > n[B]", "n[A] == n[B]"][random.below(5)];
        let rules = format!(
            "rule for c in cells: n[c] <= 16 and (c == {c} and p or size(n, c) == n[c])\n\
             rule n[{c}] >= 10 and count(n[a] != n[b] for a, b in links) <= 2\nrule {}",
            extra.replace('A', &a).replace('B', &b)
        );
        let [listed, spelt] = [16, 100].map(|most| {
            let puzzle = build(&format!("grid {grid}\nfind n on cells: 1..{most}\nfind p\n{rules}")).unwrap();
            let solutions = all(LogicSearch::new(&puzzle, &SearchOptions::new().seed(seed)).unwrap());
            let variables = || (0..puzzle.logic.variable_count() as u32).map(Variable);
            let values = solutions.iter().map(|one| variables().map(|it| one.values.get(it)).collect_vec());
            values.sorted().collect_vec()
        });
        assert_eq!(listed, spelt, "{grid}\n{rules}");
        listed.len()
    };
    let mut solutions = 0;
    assert!(rechecking_reasons(|| solutions = (0..6).map(compare).sum()) > 0);
    assert!(solutions > 20, "only {solutions} solutions were compared");
}
