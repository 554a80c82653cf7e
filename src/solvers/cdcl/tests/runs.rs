//! The propagator for runs, on random automata: each reason follows from the automaton, and no solution is lost.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;

use super::super::{Automaton, Conflict, Constraints, Context, Enumeration, Lit, Past, Propagator, Runs, Solver};
use crate::base::random::Random;
use crate::solvers::Outcome;

/// Each reason is checked against the true literals of every line that is accepted.
#[derive(Clone)]
struct Rechecked<P> {
    inner: P,
    guard: Lit,
    accepted: Arc<Vec<Vec<Lit>>>,
    reasons: Arc<AtomicUsize>,
}

impl<P: Propagator + Clone> Propagator for Rechecked<P> {
    fn propagate(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        self.inner.propagate(context)
    }

    fn explain(&mut self, lit: Lit, note: u32, past: &mut Past<'_>, because: &mut Vec<Lit>) {
        self.inner.explain(lit, note, past, because);
        assert!(because.iter().all(|&cause| past.is_true(cause)));
        let impossible = because.iter().copied().chain([!lit]).collect_vec();
        assert!(impossible.contains(&self.guard));
        assert!(!self.accepted.iter().any(|line| impossible.iter().all(|lit| line.contains(lit))));
        self.reasons.fetch_add(1, Ordering::Relaxed);
    }
}

fn random_automaton(random: &mut Random, symbols: usize, is_plain: bool) -> Automaton {
    let states = if is_plain { 65 + random.below(64) } else { 3 + random.below(150) };
    let mut moves = (0..states).flat_map(|from| [[from, from], [from, from + 1]]).collect_vec();
    moves.retain(|&[from, to]| to < states && random.below(if from == to { 2 } else { 8 }) > 0);
    moves.extend((0..if is_plain { 0 } else { states / 4 }).map(|_| [(); 2].map(|()| random.below(states))));
    let [starts, ends] = [(); 2].map(|()| (0..1 + states / 4).map(|_| random.below(states)).collect());
    Automaton { symbols: (0..states).map(|_| random.below(symbols)).collect(), moves, starts, ends }
}

#[test]
fn reasons_for_runs_follow_from_the_automaton() {
    let reasons = Arc::new(AtomicUsize::new(0));
    for seed in 0..150 {
        let (mut random, mut solver, is_plain) = (Random::new(seed), Solver::default(), seed % 3 == 0);
        let (symbols, cells) = if is_plain || seed % 2 == 0 { (2, 7) } else { (3, 5) };
        let automaton = random_automaton(&mut random, symbols, is_plain);
        let guard = solver.new_lit();
        let lits = (0..cells * symbols).map(|_| solver.new_lit()).collect_vec();
        lits.chunks(symbols).for_each(|cell| solver.add_exactly_one(cell));
        let true_in = |line: Vec<usize>| {
            let sign = |(index, &lit): (usize, &Lit)| if line[index / symbols] == index % symbols { lit } else { !lit };
            lits.iter().enumerate().map(sign).chain([guard]).collect_vec()
        };
        let lines = (0..cells).map(|_| 0..symbols).multi_cartesian_product();
        let accepted = Arc::new(lines.filter(|line| automaton.accepts(line)).map(true_in).collect_vec());

        // Clauses that the propagator knows nothing of cause conflicts, for which it is asked its reasons.
        let clauses = (0..14).map(|_| [(); 3].map(|()| lits[random.below(lits.len())])).collect_vec();
        clauses.iter().for_each(|clause| solver.add_clause(clause));
        let expected =
            accepted.iter().filter(|line| clauses.iter().all(|one| one.iter().any(|lit| line.contains(lit))));
        let expected = expected.count();

        let (watched, reasons) = (lits.iter().map(|&lit| !lit).chain([guard]).collect_vec(), reasons.clone());
        if is_plain {
            let inner = Runs::<2>::new(guard, lits.clone(), symbols, &automaton);
            solver.add_propagator(Rechecked { inner, guard, accepted, reasons }, &watched);
        } else {
            let inner = Runs::<0>::new(guard, lits.clone(), symbols, &automaton);
            solver.add_propagator(Rechecked { inner, guard, accepted, reasons }, &watched);
        }
        let mut listing = Enumeration::new(lits.iter().map(|lit| lit.var()), &[guard]);
        let found = std::iter::repeat_with(|| listing.next(&mut solver, u64::MAX));
        assert_eq!(found.take_while(|&step| step == Outcome::Solution(())).count(), expected, "seed {seed}");
    }
    assert!(reasons.load(Ordering::Relaxed) > 200, "only {reasons:?} reasons were asked for");
}
