//! Free steps of one piece that only walks about, as the man in Sokoban does.
//!
//! Where it stands within its region makes no difference, so a position has a bit for every place in that region.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::bits::Bits;
use super::live::Live;

pub(super) struct Walker<S> {
    /// All of its placements.
    pub places: S,
    /// For each of those, the ones that are a step away.
    neighbours: Vec<S>,
    /// For each placement of another piece, the ones of the walker that it overlaps.
    blocks: Vec<S>,
}

impl<S: Bits> Walker<S> {
    /// `covering` has the placements on each cell.
    pub fn of(live: &Live, covering: &[S]) -> Option<Self> {
        let model = &*live.model;
        let free = live.all_steps().filter(|(_, step)| !step.is_counted);
        let steps: FxHashSet<[u32; 2]> = free.map(|(_, step)| model.plain_ends(step)).collect::<Option<_>>()?;
        let class = steps.iter().map(|&[from, _]| model.class_of(from)).all_equal_value().ok()?;
        let can_go_back = steps.iter().all(|&[from, to]| steps.contains(&[to, from]));
        if !can_go_back || !model.always.is_trivial() || live.class_sizes()[class] != [1, 1] {
            return None;
        }
        let places = live.bits.iter().positions(|&bit| model.class_of(bit) == class).map(|number| number as u32);
        let (places, nothing) = (S::of(live.len(), places), S::with_room(live.len()));
        let mut neighbours = vec![nothing.clone(); live.len()];
        for &[from, to] in &steps {
            neighbours[live.number(from)? as usize].insert(live.number(to)?);
        }
        let overlapping = |&bit: &u32| {
            let cells = model.spots[bit as usize].cells.iter();
            cells.fold(nothing.clone(), |all, &cell| all.or(&covering[cell as usize])).and(&places)
        };
        Some(Self { blocks: live.bits.iter().map(overlapping).collect(), places, neighbours })
    }

    /// A position with the walker wherever it can get to.
    #[inline]
    pub fn flooded(&self, position: S) -> S {
        let others = position.clone().without(&self.places);
        let mut pending = position.clone().and(&self.places);
        let mut open = self.places.clone().without(&pending);
        for bit in others.ones() {
            open = open.without(&self.blocks[bit as usize]);
        }
        let at_first = open.clone();
        while let Some(place) = pending.pop() {
            let new = self.neighbours[place as usize].clone().and(&open);
            (pending, open) = (pending.or(&new), open.xor(&new));
        }
        position.or(&at_first.xor(&open))
    }

    /// The positions that a flooded one stands for, of those with the walker `among` these places.
    #[inline]
    pub fn positions(&self, flooded: &S, among: &S) -> impl Iterator<Item = S> {
        let others = flooded.clone().without(&self.places);
        flooded.clone().and(&self.places).and(among).ones().map(move |place| {
            let mut position = others.clone();
            position.insert(place);
            position
        })
    }
}
