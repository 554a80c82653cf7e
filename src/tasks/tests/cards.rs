//! Challenges and graded cards, against the model's solutions, symmetries and geometry.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::model::{self, Solution};
use super::{CASES, Case, build, count};
use crate::syntax::picture_text;
use crate::tasks::cards::{Grader, Maker};
use crate::tasks::deck::{Shortage, deal};
use crate::{Cell, GenerateOptions, Level, Placement, SearchOptions};

/// Whether every piece lies on the floor, or on one that does, and so on.
fn is_grounded(case: &Case, pieces: &[Placement]) -> bool {
    let (floor, tiling) = (case.puzzle.grid().cells().map(|cell| cell.layer).min(), case.model.tiling);
    let (mut firm, mut loose) = (Vec::<Cell>::new(), pieces.to_vec());
    loop {
        let is_based = |cell: Cell| Some(cell.layer) == floor || firm.iter().any(|&lower| tiling.rests_on(cell, lower));
        let Some(index) = loose.iter().position(|piece| piece.cells().any(is_based)) else { return loose.is_empty() };
        firm.extend(loose.swap_remove(index).cells());
    }
}

#[test]
fn challenges_are_unique_minimal_and_stay_up() {
    let mut piled = 0;
    for (case, seed) in CASES.iter().zip(0..) {
        let (maker, text) = (Maker::new(case.packing(), &SearchOptions::new().seed(seed)).unwrap(), &case.model.text);
        assert_eq!(maker.is_none(), case.solutions.is_empty());
        let Some(maker) = maker else { continue };
        let (card, stays_up) = maker.fewest_givens().unwrap();
        let kept = text.lines().filter(|line| maker.replaces.is_empty() || !line.contains("given")).join("\n");
        let count_with = |givens: &[Placement]| {
            let picture = picture_text(&case.packing().given_rows(givens));
            count(&build(&format!("{kept}\nconstraint given({picture})")), &SearchOptions::new())
        };
        assert_eq!(count_with(&card.givens), 1, "{text}");
        assert!(!stays_up || text.contains("given") || is_grounded(case, &card.givens), "{:?}\n{text}", card.givens);
        piled += usize::from(stays_up && card.givens.iter().any(|piece| piece.cells().all(|cell| cell.layer > 0)));

        let rests_on = |upper: &Placement, lower: &Placement| {
            upper != lower && upper.cells().any(|cell| lower.cells().any(|own| case.model.tiling.rests_on(cell, own)))
        };
        for spare in card.givens.iter().filter(|lower| !card.givens.iter().any(|upper| rests_on(upper, lower))) {
            let fewer = card.givens.iter().filter(|&piece| piece != spare).cloned().collect_vec();
            assert!(count_with(&fewer) > 1, "{spare} is not needed\n{text}");
        }
    }
    assert!(piled > 5, "only {piled} cards had a piece on top of others");
}

#[test]
fn cards_differ_up_to_symmetry_and_run_out_only_when_there_are_no_more() {
    let (mut exhausted, mut levels) = (0, BTreeSet::new());
    let is_small = |case: &&Case| (2..=6).contains(&case.solutions.len()) && !case.model.text.contains("given");
    for (case, seed) in CASES.iter().filter(is_small).take(24).zip(0..) {
        let (options, text) = (SearchOptions::new().seed(seed), &case.model.text);
        let maker = Maker::new(case.packing(), &options).unwrap().unwrap();
        let mut grader = Grader::new(&maker).unwrap();
        let dealt = deal(&mut grader, &GenerateOptions::new().cards(1000), &options, &mut |_| Ok(())).unwrap();
        for card in &dealt.cards {
            assert!(
                case.extends(&card.givens) == 1 && case.solutions.contains(&model::plain(&card.solution)),
                "{text}"
            );
            assert!(!grader.pieces_stay_up() || is_grounded(case, &card.givens), "{text}");
            levels.insert(card.effort.level);
        }

        let parts = |solution: &Solution| {
            let fewer = solution.iter().cloned().powerset().filter(|part| part.len() < solution.len());
            fewer.map(Solution::from_iter).collect_vec()
        };
        let is_card = |part: &Solution| case.solutions.iter().filter(|found| found.is_superset(part)).count() == 1;
        let possible: BTreeSet<Solution> = case.solutions.iter().flat_map(parts).filter(is_card).collect();
        let [as_written, in_effect] = case.model.orbits(&possible);
        let made = dealt.cards.iter().map(|card| model::plain(&card.givens)).collect_vec();
        assert!(made.iter().map(&as_written).all_unique(), "{text}");
        if dealt.shortage == Some(Shortage::Proved) && case.puzzle.grid().layers() == 1 {
            let orbits = |cards: Vec<&Solution>| cards.into_iter().map(&in_effect).collect::<BTreeSet<_>>();
            assert_eq!(orbits(made.iter().collect()), orbits(possible.iter().collect()), "{text}");
            exhausted += usize::from(!made.is_empty());
        }
    }
    assert!(
        exhausted > 2 && levels.contains(&Level::Easy) && levels.contains(&Level::Medium),
        "{exhausted} {levels:?}"
    );
}
