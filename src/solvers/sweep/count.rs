//! This counts by carrying a layer through the stages of a plan. It can pause after any batch.
//!
//! The sum over all layers of ways times completions never changes. So when a table outgrows its memory, the sweep goes
//! on with what has arrived, and comes back for the rest of the layer before: that loses some merging, and nothing else.

use num_bigint::BigUint;

use super::Plan;
use super::layer::{Gathering, Layer, gathering};
use super::tuning::{LEAST_ROOM, ROOM_WITHOUT_MERGING, THINNING_WORK, WORST_MERGE_RATE};
use crate::base::random::Random;
use crate::solvers::{Outcome, Turn};

/// Keeps only about `width` frontiers of each layer.
pub(crate) struct Thinning {
    pub width: usize,
    /// With this, they are a sample that stands in for the others, and the total is an unbiased estimate. Without, they
    /// are those with the most ways, and it is a lower bound.
    pub random: Option<Random>,
}

pub(crate) struct Sweep {
    /// Each comes with how many of its entries are done. The last is being expanded, and the others wait.
    layers: Vec<(Layer, usize)>,
    table: Box<dyn Gathering>,
    rows: Vec<u64>,
    memory: usize,
    may_divide: bool,
    thinning: Option<Thinning>,
    /// The solutions so far.
    pub total: BigUint,
    /// Whether any frontier was left out.
    pub is_thinned: bool,
    pub states: u64,
    arrivals: u64,
    merged: u64,
    work: u64,
}

impl Sweep {
    /// Unless it `may_divide`, it gives up when a table outgrows the memory.
    pub fn new(plan: &Plan, memory: usize, may_divide: bool, thinning: Option<Thinning>) -> Self {
        Self {
            layers: vec![(Layer::start(plan), 0)],
            table: gathering(plan),
            rows: Vec::new(),
            memory,
            may_divide,
            thinning,
            total: BigUint::ZERO,
            is_thinned: false,
            states: 0,
            arrivals: 0,
            merged: 0,
            work: 0,
        }
    }

    /// It finishes with the [total](Self::total), and never has a solution.
    pub fn advance(&mut self, plan: &mut Plan, budget: u64) -> Turn {
        let before = self.work;
        let mut outcome = Outcome::Paused;
        while outcome == Outcome::Paused && self.work - before < budget {
            outcome = self.take_batch(plan);
        }
        Turn { outcome, work: self.work - before }
    }

    fn take_batch(&mut self, plan: &mut Plan) -> Outcome {
        let Some((layer, done)) = self.layers.last_mut() else { return Outcome::Finished };
        let batch = layer.batch(plan, *done);
        *done = batch.end;
        self.states += batch.len() as u64;
        self.work += layer.expand(plan, batch, &mut self.rows);
        self.arrivals += (self.rows.len() / plan.stride()) as u64;
        self.merged += self.table.gather(&self.rows, plan.stride(), layer);
        let is_spent = *done == layer.len();
        if plan.bytes() > self.memory / 2 {
            return Outcome::GaveUp;
        }
        let is_full = self.table.held() > self.room(plan);
        if is_full && !self.may_divide {
            return Outcome::GaveUp;
        }
        if is_spent || is_full {
            self.move_on(plan, is_spent);
        }
        Outcome::Paused
    }

    /// The bytes that the table may have. One that grows briefly holds both sizes, so this is well under what is left.
    fn room(&self, plan: &Plan) -> usize {
        let held = plan.bytes() + self.layers.iter().map(|(layer, _)| layer.bytes()).sum::<usize>();
        let room = (self.memory.saturating_sub(held) / 5).max(LEAST_ROOM);
        if self.merged * WORST_MERGE_RATE < self.arrivals { room.min(ROOM_WITHOUT_MERGING) } else { room }
    }

    /// Goes on with what is in the table.
    fn move_on(&mut self, plan: &Plan, is_spent: bool) {
        let stage = self.layers.last().map_or(0, |(layer, _)| layer.stage + 1);
        let mut next = self.table.take(stage);
        let spent = self.layers.pop_if(|_| is_spent).map(|(layer, _)| layer.words).unwrap_or_default();
        if next.len() == 0 {
            return;
        }
        if stage == plan.stages.len() {
            self.total += next.ways(0);
            return;
        }
        if let Some(thinning) = self.thinning.as_mut().filter(|thinning| next.len() > thinning.width) {
            self.work += THINNING_WORK * next.len() as u64;
            self.is_thinned = true;
            next = thinning.thin(&next);
        }
        // The next table will be about as large as this one, and growing to that by stages is slow.
        if 4 * 8 * next.words.len() < self.room(plan) && self.layers.is_empty() {
            self.table.prepare(&next, spent);
        } else {
            next.words.shrink_to_fit();
        }
        self.layers.extend((next.len() > 0).then_some((next, 0)));
    }

    /// Of its thinning.
    pub fn width(&self) -> Option<usize> {
        self.thinning.as_ref().map(|thinning| thinning.width)
    }

    /// A guess at the part that is done.
    pub fn fraction(&self, plan: &Plan) -> f64 {
        let Some((layer, done)) = self.layers.first() else { return 1.0 };
        let of_layer = *done as f64 / layer.len() as f64;
        if self.layers.len() > 1 { of_layer } else { (layer.stage as f64 + of_layer) / plan.stages.len() as f64 }
    }

    /// A guess at the work of the whole sweep, as a logarithm to base 10. The plan's guesses at the later layers are
    /// corrected by the power that makes its guess at the present one right.
    pub fn likely_log_work(&self, plan: &Plan) -> f64 {
        let Some((layer, _)) = self.layers.first().filter(|(layer, _)| layer.stage > 0) else { return f64::INFINITY };
        let guessed = plan.likely_states_after(layer.stage - 1).max(2.0);
        let power = (layer.len() as f64).max(2.0).ln() / guessed.ln();
        let later = (layer.stage..plan.stages.len()).map(|stage| plan.likely_states_after(stage - 1).powf(power));
        (self.work as f64 * (1.0 + later.sum::<f64>() / self.states.max(1) as f64)).log10()
    }
}

impl Thinning {
    /// The frontiers with the most ways are often tangled ones that lead nowhere. So they are sorted into strata by how
    /// many bits they have set, and each stratum keeps some however light it is (Chen, 1992).
    fn thin(&mut self, layer: &Layer) -> Layer {
        let mut strata: Vec<Weighed> = vec![Vec::new(); 64 * layer.width + 1];
        for index in 0..layer.len() {
            let bits: u32 = layer.get(index).0.iter().map(|word| word.count_ones()).sum();
            strata[bits as usize].push((index, layer.ways(index)));
        }
        strata.retain(|stratum| !stratum.is_empty());
        let weights: Vec<BigUint> = strata.iter().map(|all| all.iter().map(|(_, ways)| ways).sum()).collect();
        let (total, fewest) = (weights.iter().sum::<BigUint>(), self.width.div_ceil(2 * strata.len()));
        let mut kept = Vec::new();
        for (stratum, weight) in strata.into_iter().zip(weights) {
            let count = usize::try_from(&weight * self.width / &total).unwrap_or(0).max(fewest);
            kept.extend(match &mut self.random {
                _ if stratum.len() <= count => stratum,
                Some(random) => sample(stratum, &(weight / count + 1_u8), random),
                None => heaviest(stratum, count),
            });
        }
        let limbs = kept.iter().map(|(_, ways)| ways.iter_u64_digits().len()).max().unwrap_or(1);
        let mut words = Vec::new();
        for (index, ways) in kept {
            words.extend(layer.get(index).0);
            words.extend(ways.iter_u64_digits().chain(std::iter::repeat(0)).take(limbs));
        }
        Layer { words, limbs, ..*layer }
    }
}

/// Entries of a layer, each with its ways.
type Weighed = Vec<(usize, BigUint)>;

fn heaviest(mut entries: Weighed, count: usize) -> Weighed {
    entries.sort_by(|a, b| b.1.cmp(&a.1));
    entries.truncate(count);
    entries
}

/// Entries with at least a fair share of the ways are all kept. The others are laid end to end, and one is kept at every
/// multiple of that share from a random start, and given the share (after Fearnhead and Clifford, 2003).
fn sample(mut entries: Weighed, share: &BigUint, random: &mut Random) -> Weighed {
    let mut passed = random.big_below(share);
    entries.retain_mut(|(_, ways)| {
        if *ways >= *share {
            return true;
        }
        passed += &*ways;
        let is_kept = passed >= *share;
        if is_kept {
            passed -= share;
            ways.clone_from(share);
        }
        is_kept
    });
    entries
}
