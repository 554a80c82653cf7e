//! The sweep, symmetry, limits and uniform draws, against plain listings.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use super::{all, build, spelt};
use crate::base::random::Random;
use crate::compile::logic::Selectors;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Image, Variable};
use crate::tasks::logic::prover::Prover;
use crate::tasks::logic::symmetry::{moves, without_symmetry};
use crate::tasks::logic::{DistinctSearch, LogicCount, LogicSearch, RankedLogic, Session, estimate};
use crate::tasks::uniform::Ranked;
use crate::{Params, Puzzle, PuzzleFile, SearchOptions, Solution, Solver};

fn public(text: &str) -> Puzzle {
    PuzzleFile::parse("random.puz", text).unwrap().build(&Params::new()).unwrap()
}

/// With whether the solver had no part in it.
fn swept(puzzle: &Arc<ConstraintPuzzle>, options: &SearchOptions) -> (BigUint, bool) {
    let mut count = LogicCount::new(puzzle, options).unwrap().favouring_the_sweep();
    assert!(count.advance(u64::MAX).unwrap());
    (count.so_far(), !count.is_solvable)
}

/// How many sets the solutions fall into, under the motions that take all of them to solutions.
fn orbits(puzzle: &ConstraintPuzzle, solutions: &[&Solution]) -> usize {
    let moved = |solution: &Solution, images: &[Image]| {
        let image = |variable: Variable| &images[variable.index()];
        let value = |variable| image(variable).renaming.of(solution.values.get(image(variable).variable).unwrap());
        puzzle.logic.found_variables().map(value).collect_vec()
    };
    let moves = moves(puzzle).into_iter().map(|own| own.images).collect_vec();
    let set = |images: &[Image]| solutions.iter().map(|solution| moved(solution, images)).collect::<BTreeSet<_>>();
    let group = moves.iter().filter(|images| set(images) == set(&moves[0])).collect_vec();
    solutions.iter().map(|solution| group.iter().map(|images| moved(solution, images)).min()).unique().count()
}

/// Little memory makes small diagrams fail, and small tables divide.
pub(super) fn examine(puzzle: &Arc<ConstraintPuzzle>, text: &str, best: &[&Solution], seed: u64) -> Result<(), String> {
    let expect = |what: &str, holds: bool| if holds { Ok(()) } else { Err(format!("{what} is wrong")) };
    let options = SearchOptions::new().memory([1 << 30, 1 << 12, 1 << 30, 1 << 15][seed as usize / 2 % 4]);
    expect("the sweep's count", swept(puzzle, &options).0 == best.len().into())?;

    let mut ranked = RankedLogic::of(LogicCount::new(puzzle, &options).unwrap().favouring_the_sweep());
    expect("the count of ranks", ranked.count().unwrap() == best.len().into())?;
    let ranks = (0..best.len()).step_by(best.len() / 12 + 1).map(BigUint::from).collect_vec();
    let drawn = if best.is_empty() { Vec::new() } else { ranked.at(ranks).unwrap() }.iter().map(spelt).collect_vec();
    let solutions: BTreeSet<String> = best.iter().copied().map(spelt).collect();
    expect("a draw", drawn.iter().all_unique() && drawn.iter().all(|drawn| solutions.contains(drawn)))?;

    let (distinct, options) = (orbits(puzzle, best) as u64, SearchOptions::new().distinct(true));
    expect("the distinct count", public(text).count(&options).unwrap().to_u64() == Some(distinct))?;
    if best.len() < 100 {
        expect("the distinct listing", all(DistinctSearch::new(puzzle, &options).unwrap()).len() as u64 == distinct)?;
        let limit = 1 + seed % 5;
        expect(
            "the limit",
            public(text).count(&options.count_limit(limit)).unwrap().to_u64() == Some(distinct.min(limit)),
        )?;
    }
    Ok(())
}

const BOARDS: [&str; 6] =
    ["3 x 4", "4 x 3", "3 x 3", "{ #### / #.## / #### }", "hex { ### / #### / ### }", "2 x 2 x 2"];

/// Unknowns, each with rules to choose from. `@` stands for any cell, and `$` for a small number.
const GENRES: [(&str, &[&str]); 3] = [
    (
        "find s on cells",
        &[
            "rule connected(s)",
            "rule connected(not s)",
            "rule acyclic(s) and count(s) > 4 + $",
            "rule path(s)",
            "rule count(s) == 3 + $",
            "rule size(s, @) == 1 + $ or not connected(s)",
            "rule for c in cells: s[c] implies size(s, c) == 1 + $",
            "rule for c in cells: s[c] or size(not s, c, among = [cells[0], cells[5]]) == 1",
            "rule joined(s, @, @) and size(s, @) > $",
            "rule runs(s[cells], [1 + $, \"?\", 1])",
            "helper h on cells\nrule for a, b in links: s[a] and s[b] implies h[a] != h[b]\nrule h[@] and connected(h)",
            "helper k on cells: 1..3\nrule k[cells[0]] == 1 and k[cells[7]] == 2\nrule for a, b in links: s[a] == s[b] implies k[a] == k[b]",
        ],
    ),
    (
        "find l on links\nrule for c in cells: count(l[c]) <= 2",
        &[
            "rule loop(l)",
            "rule path(l)",
            "rule path(l, cells[0], cells[6])",
            "rule connected(l) and count(l) < 4",
            "rule division(l) and count(l) > 6",
            "rule acyclic(l) and count(l) > 7",
            "rule for c in cells: size(l, c) == 2 + $",
            "rule loop(l) or count(l) == 1",
            "rule for c in cells: shaped(l, c, [polyforms(2), polyforms(4)])",
            "helper k on cells: 1..2\nrule k[cells[0]] == 1 and k[cells[7]] == 2 and count(l) > 7\nrule for a, b in links: l[a, b] implies k[a] == k[b]",
        ],
    ),
    (
        "find n on cells: 1..3",
        &[
            "rule for c in cells: size(n, c) == n[c]",
            "rule for a, b in links: n[a] != n[b]",
            "rule for line in columns: distinct(n[line])\nrule count(n[a] == n[b] for a, b in links) <= $",
            "rule connected(n == 1) and sum(n) == length(cells) + $",
            "rule for a, b in links: n[a] != n[b]\nrule n[@] == 1 and distinct(n[cells[0..2]])",
            "rule for a, b in links: n[a] * n[b] % 3 != 1 and n[a] + n[b] < 5",
        ],
    ),
];

#[test]
fn the_sweep_counts_what_the_solver_lists_on_boards_of_every_lattice() {
    let seeds = std::env::var("RANDOM_RULES").map_or(70, |seeds| seeds.parse().unwrap());
    let mut swept_alone = 0;
    for seed in 0..seeds {
        let mut random = Random::new(seed);
        let (head, rules) = GENRES[random.below(GENRES.len())];
        let chosen = [(); 2].map(|()| rules[random.below(rules.len())]).into_iter().unique().join("\n");
        let text = format!("grid {}\n{head}\n{chosen}", BOARDS[random.below(BOARDS.len())]);
        let fill_in = |sign: char| match sign {
            '@' => format!("cells[{}]", random.below(8)),
            '$' => random.below(3).to_string(),
            _ => sign.to_string(),
        };
        let text: String = text.chars().map(fill_in).collect();
        let puzzle = build(&text).unwrap_or_else(|| panic!("{text}"));
        let listed = all(LogicSearch::new(&puzzle, &SearchOptions::new().solver(Solver::Learning)).unwrap());
        if listed.len() < 1000 {
            assert_eq!(examine(&puzzle, &text, &listed.iter().collect_vec(), seed), Ok(()), "seed {seed}\n{text}");
            swept_alone += u64::from(!listed.is_empty() && swept(&puzzle, &SearchOptions::new()).1);
        }
    }
    assert!(swept_alone > seeds / 3, "the sweep did only {swept_alone} by itself");
}

/// The loops and paths were counted with Graphillion too.
#[test]
fn large_counts_are_exact_with_any_memory() {
    let cases = [
        ("grid 6 x 6\nfind f on edges\nrule loop(f)", "487150371"),
        ("grid 6 x 6\nfind l on links\nrule path(l, (0, 0), (5, 5))", "1262816"),
        ("grid 8 x 8\nfind l on links\nrule loop(l)\nrule for c in cells: any(l[c])", "4638576"),
        ("grid 12 x 12\nfind s on cells\nrule for a, b in links: not (s[a] and s[b])", "162481813349792588536582997"),
        ("grid 8 x 8\nfind s on cells\nrule connected(s)", "51016818604894743"),
        (
            "grid 8 x 8\nfind m on cells\nrule not m[0, 0] and count(m[around((0, 0))]) == 1 and count(m) == 10",
            "44349427980",
        ),
    ];
    for (text, count) in cases {
        assert_eq!(public(text).count(&SearchOptions::new()).unwrap().to_string(), count, "{text}");
    }
    let puzzle = build("grid 4 x 5\nfind f on edges\nrule loop(f)").unwrap();
    assert_eq!(swept(&puzzle, &SearchOptions::new().memory(3000)), swept(&puzzle, &SearchOptions::new()));
}

#[test]
fn broken_symmetry_is_made_up_for_by_its_factor() {
    let latin = "grid 4 x 4\nfind n on cells: 1..4\nrule for line in rows + columns: distinct(n[line])";
    let magic = "grid 3 x 3\nfind n on cells: 1..9\nrule distinct(n)\nrule for l in rows + columns: sum(n[l]) == 15";
    let cases = [
        (latin.to_owned(), Some(24_u8), 576_u16),
        (format!("{latin}\nrule n[1, 1] == 3"), Some(6), 144),
        (format!("{latin}\nrule n[0, 0] < n[0, 1]"), None, 288),
        (magic.to_owned(), Some(8), 72),
    ];
    let listing = SearchOptions::new().solver(Solver::Learning);
    for (text, factor, count) in cases {
        let puzzle = build(&text).unwrap();
        let broken = without_symmetry(&puzzle, &listing).unwrap();
        assert_eq!(broken.as_ref().map(|(_, factor)| factor.clone()), factor.map(BigUint::from), "{text}");
        assert_eq!(swept(&puzzle, &listing).0, count.into());
        assert_eq!(swept(&puzzle, &SearchOptions::new()).0, count.into());
    }
}

#[test]
fn signs_turn_with_the_board() {
    let distinct = |text: &str| public(text).count(&SearchOptions::new().distinct(true)).unwrap().to_u64().unwrap();
    // By Burnside's lemma, (16 + 2 * 2 + 4 + 2 * 4 + 2 * 8) / 8 and (256 + 2 * 4 + 16 + 2 * 16 + 2 * 0) / 8.
    assert_eq!(distinct("grid 2 x 2\nfind d on cells: [\"/\", \"\\\\\"]"), 6);
    assert_eq!(distinct("grid 2 x 2\nfind d on cells: [\"↑\", \"↓\", \"←\", \"→\"]"), 39);
}

#[test]
fn every_solution_is_drawn_equally_often() {
    let mut ranked = RankedLogic::of(
        LogicCount::new(
            &build("grid 2 x 3\nfind f on edges\nrule loop(f)\nfind p: 1..2").unwrap(),
            &SearchOptions::new(),
        )
        .unwrap()
        .favouring_the_sweep(),
    );
    assert_eq!(ranked.count().unwrap(), 80_u8.into());
    assert_eq!(ranked.at((0..80_u8).map(BigUint::from).collect()).unwrap().iter().map(spelt).unique().count(), 80);

    // The solver alone would start with an empty row every time.
    let puzzle = public("grid 1 x 3\nfind s on cells\nrule count(s) <= 1");
    let first = |seed| {
        spelt(&puzzle.solutions(&SearchOptions::new().seed(seed).uniform(true)).unwrap().next().unwrap().unwrap())
    };
    let times = (0..400).map(first).counts();
    assert!(times.len() == 4 && times.values().all(|times| (70..130).contains(times)), "{times:?}");
    let drawn = puzzle.solutions(&SearchOptions::new().uniform(true)).unwrap().map(|drawn| spelt(&drawn.unwrap()));
    assert_eq!(drawn.sorted().collect_vec(), times.into_keys().sorted().collect_vec());
}

#[test]
fn samples_come_close_to_the_count() {
    let pieces =
        "grid 4 x 4\npiece D (count = any) { ## }\nconstraint fill\nfind p: 1..3\nrule p > count(together[(0, 0)])";
    for (text, count, polls) in
        [("grid 6 x 6\nfind f on edges\nrule loop(f)", 487_150_371_f64, 600), (pieces, 72.0, 100)]
    {
        let left = std::sync::atomic::AtomicI64::new(polls);
        let options =
            SearchOptions::new().stop_when(move || left.fetch_sub(1, std::sync::atomic::Ordering::Relaxed) < 0);
        let samples = estimate(&build(text).unwrap(), &options).unwrap();
        assert!((samples.log_mean() - count.log10()).abs() < 0.15, "{text}: {samples:?}");
    }
}

#[test]
fn a_sweep_proves_that_no_solution_is_left() {
    let puzzle = build("grid 2 x 2\nfind f on edges\nrule loop(f)\nfind p").unwrap();
    let session = Session::new(&puzzle, Selectors::None, &SearchOptions::new()).unwrap();
    let mut prover = Prover::new(&session);
    prover.given = 25;
    prover.keep_up(&session, u64::MAX / 2).unwrap();
    assert_eq!(prover.has_more(), Some(true));
    prover.given = 26;
    assert_eq!(prover.has_more(), Some(false));
}

#[test]
fn products_quotients_and_remainders_in_binary_have_the_plain_solutions() {
    type Plain = fn(i64, i64) -> bool;
    let rules: [(&str, Plain); 5] = [
        ("a / b == 7 and a % b == 3", |a, b| a.div_euclid(b) == 7 && a.rem_euclid(b) == 3),
        ("a * b == -720", |a, b| a * b == -720),
        ("(a + 2 * b) * (b - 9) == 360", |a, b| (a + 2 * b) * (b - 9) == 360),
        ("a * b * a == 3600 and distinct(a, b, 6)", |a, b| a * b * a == 3600 && a != b && a != 6 && b != 6),
        ("a * b % 101 == 5 and a < -130", |a, b| (a * b).rem_euclid(101) == 5 && a < -130),
    ];
    for (rule, holds) in rules {
        let puzzle = public(&format!("find a: -150..150\nfind b: 1..90\nrule {rule}"));
        let plain = (-150..=150).cartesian_product(1..=90).filter(|&(a, b)| holds(a, b)).count() as u64;
        assert_eq!(
            puzzle.count(&SearchOptions::new().solver(Solver::Learning)).unwrap().to_u64(),
            Some(plain),
            "{rule}"
        );
    }
}
