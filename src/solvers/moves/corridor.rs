//! The positions that lie on shortest ways. Solutions are the walks through them, one layer on at each move.

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::bits::Bits;
use super::edges::Direction;
use super::seen::Seen;
use super::space::{Scratch, Space};
use super::{Halt, Meter, Routes, Taken, Wanted};
use crate::base::random::Random;

pub(super) struct Corridor<S> {
    space: Space<S>,
    /// For each key, the moves that it takes to get there.
    depths: FxHashMap<S, u32>,
    moves: u32,
    /// For each depth of the last walk, the positions that it has still to go through. It goes through the last of each.
    walk: Vec<Vec<S>>,
    has_begun: bool,
    random: Option<Random>,
}

impl<S: Bits> Corridor<S> {
    /// `met` is in the last layer of each side. If one solution is wanted, the corridor may be only that wide.
    pub fn new(
        space: Space<S>,
        met: Vec<S>,
        forward: &Seen<S>,
        backward: Option<&Seen<S>>,
        wanted: Wanted,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let moves = forward.depth() + backward.map_or(0, Seen::depth);
        meter.at_least = moves;
        let (walk, random) = (vec![vec![space.start()]], meter.options.seed.map(Random::new));
        let mut corridor = Self { space, depths: FxHashMap::default(), moves, walk, has_begun: false, random };
        if !corridor.space.is_reversible() {
            return corridor.scan(forward, met, meter).map(|()| corridor);
        }
        corridor.depths.extend(met.iter().map(|key| (key.clone(), forward.depth())));
        corridor.trace(forward, Direction::Backwards, met.clone(), wanted, meter)?;
        if let Some(backward) = backward {
            corridor.trace(backward, Direction::Forwards, met, wanted, meter)?;
        }
        Ok(corridor)
    }

    /// Goes from the last layer of a side to its first, by moves in this direction.
    fn trace(
        &mut self,
        side: &Seen<S>,
        direction: Direction,
        mut keys: Vec<S>,
        wanted: Wanted,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (mut scratch, mut found) = (Scratch::default(), Vec::new());
        for layer in (0..side.depth()).rev() {
            let depth = if direction == Direction::Backwards { layer } else { self.moves - layer };
            for key in std::mem::take(&mut keys) {
                meter.visit(1)?;
                self.space.next_keys(direction, &key, &mut scratch, &mut found);
                side.prefetch(&found);
                let in_layer = found.drain(..).filter(|key| side.depth_of(key) == Some(layer));
                let chosen = in_layer.take(if wanted == Wanted::One { 1 } else { usize::MAX });
                keys.extend(chosen.filter(|key| self.depths.insert(key.clone(), depth).is_none()));
            }
        }
        Ok(())
    }

    /// Where moves cannot be undone, each layer is searched again for what leads on to the next.
    fn scan(&mut self, forward: &Seen<S>, mut keys: Vec<S>, meter: &mut Meter) -> Result<(), Halt> {
        let (mut scratch, mut found) = (Scratch::default(), Vec::new());
        for depth in (0..=self.moves).rev() {
            let mut sources: FxHashMap<S, Vec<S>> = FxHashMap::default();
            for key in &forward.order[forward.layer(depth)] {
                meter.visit(1)?;
                self.space.next_keys(Direction::Forwards, key, &mut scratch, &mut found);
                keys.extend(
                    found.drain(..).any(|next| self.depths.get(&next) == Some(&(depth + 1))).then(|| key.clone()),
                );
                if self.space.has_loose_steps() {
                    self.space.keys_after_free_step(key, &mut found);
                    found.drain(..).for_each(|next| sources.entry(next).or_default().push(key.clone()));
                }
            }
            let mut leading_on = FxHashSet::default();
            while let Some(key) = keys.pop() {
                keys.extend(sources.remove(&key).into_iter().flatten());
                leading_on.insert(key);
            }
            self.depths.extend(leading_on.into_iter().map(|key| (key, depth)));
        }
        Ok(())
    }

    /// The positions one move on that are at this depth, each with its key.
    fn onward(&self, position: &S, depth: u32) -> impl Iterator<Item = (S, S)> {
        let keyed = self.space.moves_from(position).into_iter().map(|next| (self.space.key(next.clone()), next));
        keyed.filter(move |(key, _)| self.depths.get(key) == Some(&depth))
    }
}

impl<S: Bits> Routes for Corridor<S> {
    fn moves(&self) -> u32 {
        self.moves
    }

    /// Each key has the ways to all the positions that it stands for, which go on alike.
    fn count(&self, meter: &mut Meter) -> Result<BigUint, Halt> {
        let mut ways = FxHashMap::from_iter([(self.space.key(self.space.start()), BigUint::from(1_u8))]);
        for depth in 1..=self.moves {
            for (key, so_far) in std::mem::take(&mut ways) {
                meter.visit(1)?;
                self.onward(&key, depth).for_each(|(next, _)| *ways.entry(next).or_default() += &so_far);
            }
        }
        Ok(ways.into_values().sum())
    }

    fn next(&mut self) -> Option<Vec<Taken>> {
        if std::mem::replace(&mut self.has_begun, true) {
            while self.walk.last_mut()?.pop().is_some() && self.walk.last()?.is_empty() {
                self.walk.pop();
            }
        }
        while self.walk.len() <= self.moves as usize {
            let onward = self.onward(self.walk.last()?.last()?, self.walk.len() as u32);
            let mut choices: Vec<S> = onward.map(|(_, next)| next).collect();
            self.random.iter_mut().for_each(|random| random.shuffle(&mut choices));
            self.walk.push(choices);
        }
        let positions: Vec<&S> = self.walk.iter().filter_map(|choices| choices.last()).collect();
        let steps =
            positions.iter().enumerate().map(|(index, from)| self.space.spell(from, positions.get(index + 1).copied()));
        Some(steps.flatten().collect())
    }
}
