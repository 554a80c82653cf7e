//! The automaton that accepts the lines with given runs.
//!
//! The lengths 2, 1 are the states `0 1 1 0 1 0`, in which a `0` may repeat. So may the one state of a run of any length.
//! Between runs of two colours the `0` may be skipped. In any order, there is a `0` for each set of runs that may have
//! been seen. A ring is a choice of lines, one for each place at which its two ends can meet.

use itertools::Itertools;

use crate::model::logic::{Pattern, Run};
use crate::solvers::cdcl::Automaton;

/// The symbol of a cell that is in no run.
const BLANK: usize = 0;

/// With the value that each symbol stands for. The pattern has at least one run.
pub(in crate::compile) fn automaton(pattern: &Pattern) -> (Automaton, Vec<i64>) {
    let values = [pattern.blank].into_iter().chain(pattern.runs.iter().map(|run| run.colour)).unique().collect();
    let mut builder = Builder { automaton: Automaton::default(), values, in_any_order: pattern.in_any_order };
    if pattern.is_ring {
        builder.add_ring(&pattern.runs);
    } else {
        builder.add_line(Opening::Free, &pattern.runs, Closing::Free);
    }
    (builder.automaton, builder.values)
}

/// How a line starts.
#[derive(Clone, Copy)]
enum Opening {
    Free,
    Blank,
    /// With one more run, from its first cell.
    Run(Run),
}

/// How a line ends.
#[derive(Clone, Copy)]
enum Closing {
    Free,
    /// With anything but this colour.
    Unlike(i64),
    /// With one more run, up to its last cell.
    Run(Run),
}

/// The runs that may come next once some have been seen, each with the later stage that it leads to.
type Stage = Vec<(Run, usize)>;

struct Builder {
    automaton: Automaton,
    values: Vec<i64>,
    in_any_order: bool,
}

impl Builder {
    fn add_ring(&mut self, runs: &[Run]) {
        let rotation = |start: usize| [&runs[start..], &runs[..start]].concat();
        let rotations = (0..runs.len()).map(rotation).collect_vec();
        for runs in rotations.iter().unique().take(if self.in_any_order { 1 } else { runs.len() }) {
            self.add_line(Opening::Blank, runs, Closing::Free);
        }
        // In any order, rotations that start with the same run are alike.
        let decisive = if self.in_any_order { 1 } else { runs.len() };
        for runs in rotations.iter().unique_by(|runs| &runs[..decisive]) {
            let (first, others) = (runs[0], &runs[1..]);
            self.add_line(Opening::Run(first), others, Closing::Unlike(first.colour));
            for [head, tail] in cuts(first) {
                self.add_line(Opening::Run(head), others, Closing::Run(tail));
            }
        }
        // A run that fills the ring has no ends.
        if let [only] = *runs {
            let [first, last] = self.add_run(only, &[]);
            self.automaton.starts.push(first);
            self.automaton.ends.push(last);
        }
    }

    fn add_line(&mut self, opening: Opening, runs: &[Run], closing: Closing) {
        let stages = if self.in_any_order { stages_in_any_order(runs) } else { stages_in_order(runs) };
        // For each stage, the states that the cell before its next run may be in.
        let mut arrivals: Vec<Vec<usize>> = vec![Vec::new(); stages.len()];
        if let Opening::Run(run) = opening {
            let [first, last] = self.add_run(run, &[]);
            self.automaton.starts.push(first);
            arrivals[0].push(last);
        }
        let mut before = Vec::new();
        for (index, stage) in stages.iter().enumerate() {
            before = std::mem::take(&mut arrivals[index]);
            let gap = self.add_state(BLANK);
            before.push(gap);
            self.automaton.moves.extend(before.iter().map(|&from| [from, gap]));
            if index == 0 && !matches!(opening, Opening::Run(_)) {
                self.automaton.starts.push(gap);
            }
            for &(run, next) in stage {
                let [first, last] = self.add_run(run, &before);
                arrivals[next].push(last);
                if index == 0 && matches!(opening, Opening::Free) {
                    self.automaton.starts.push(first);
                }
            }
        }
        let ends = match closing {
            Closing::Free => before,
            Closing::Unlike(colour) => self.unlike(colour, &before),
            Closing::Run(run) => vec![self.add_run(run, &before)[1]],
        };
        self.automaton.ends.extend(ends);
    }

    /// Its first and its last state. It may follow any of the states `before` that have another colour.
    fn add_run(&mut self, run: Run, before: &[usize]) -> [usize; 2] {
        let symbol = self.values.iter().position(|&value| value == run.colour).expect("each colour has a symbol");
        let first = self.add_state(symbol);
        let entries = self.unlike(run.colour, before).into_iter().map(|from| [from, first]);
        self.automaton.moves.extend(entries.chain(run.length.is_none().then_some([first, first])));
        let mut last = first;
        for _ in 1..run.least_length() {
            last = self.add_state(symbol);
            self.automaton.moves.push([last - 1, last]);
        }
        [first, last]
    }

    fn add_state(&mut self, symbol: usize) -> usize {
        self.automaton.symbols.push(symbol);
        self.automaton.symbols.len() - 1
    }

    fn unlike(&self, colour: i64, states: &[usize]) -> Vec<usize> {
        states.iter().copied().filter(|&state| self.values[self.automaton.symbols[state]] != colour).collect()
    }
}

/// The ways to cut a run in two.
fn cuts(run: Run) -> Vec<[Run; 2]> {
    let part = |length: u32| Run { length: Some(length), ..run };
    match run.length {
        Some(length) => (1..length).map(|head| [part(head), part(length - head)]).collect(),
        None => vec![[run; 2]],
    }
}

fn stages_in_order(runs: &[Run]) -> Vec<Stage> {
    runs.iter().zip(1..).map(|(&run, next)| vec![(run, next)]).chain([Vec::new()]).collect()
}

/// A stage's number has a digit for each sort of run, which says how many of them have been seen.
fn stages_in_any_order(runs: &[Run]) -> Vec<Stage> {
    let mut stages = 1;
    let mut digits = Vec::new();
    for (count, &run) in runs.iter().sorted().dedup_with_count() {
        digits.push((run, count, stages));
        stages *= count + 1;
    }
    let stage = |number: usize| {
        let unfinished = digits.iter().filter(|&&(_, count, unit)| number / unit % (count + 1) < count);
        unfinished.map(|&(run, _, unit)| (run, number + unit)).collect()
    };
    (0..stages).map(stage).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn it_accepts_just_the_lines_that_have_the_runs() {
        let mut accepted = 0;
        for seed in 0..300 {
            let mut random = Random::new(seed);
            let (count, colours) = (1 + random.below(3), 1 + random.below(2));
            let mut run = || {
                let length = Some(random.below(4) as u32).filter(|&length| length > 0);
                Run { length, colour: 1 + random.below(colours) as i64 }
            };
            let runs = (0..count).map(|_| run()).collect();
            let pattern = Pattern { runs, blank: 0, is_ring: seed & 1 == 1, in_any_order: seed & 2 == 2 };
            let (automaton, values) = automaton(&pattern);
            assert!(automaton.symbols.len() <= pattern.states(), "{pattern:?}");
            let cells = 1 + random.below(if values.len() == 2 { 9 } else { 6 });
            for line in (0..cells).map(|_| 0..values.len()).multi_cartesian_product() {
                let matches = pattern.matches(&line.iter().map(|&symbol| values[symbol]).collect_vec());
                assert_eq!(automaton.accepts(&line), matches, "{pattern:?} on {line:?}");
                assert!(!matches || pattern.least_length() <= cells);
                accepted += usize::from(matches);
            }
        }
        assert!(accepted > 1000);
    }
}
