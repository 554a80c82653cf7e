//! Random rules about areas, on grids large enough for areas to have shapes, and with few other words in the way.

use itertools::Itertools;

use super::examine;
use crate::base::random::Random;
use crate::solvers::cdcl::rechecking_reasons;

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
    let seeds = std::env::var("RANDOM_RULES").map_or(140, |seeds| seeds.parse().unwrap());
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
    for word in ["division(", "congruent(", "area(", "among", "shaped(", "borders("].into_iter().chain(HEADS) {
        assert!(solvable.iter().any(|text| text.contains(word)), "no puzzle with `{word}` has a solution");
    }
}
