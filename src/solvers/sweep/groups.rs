//! The machine for the groups of a graph: which nodes of the frontier are joined, and a note on each group.
//!
//! A node has a *slot* from its first event to its last. A slot holds 0 if its node is off, and otherwise 1 more than
//! the lowest slot of its group, which *leads* the group and has its note. So equal partitions are spelt alike.

use super::machine::{Machine, Outlook, State, bits_for};
use super::tuning::STATES_PER_NODE;

/// Something that a value means for the graph. The numbers are slots.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Event {
    /// The node is on, if it was not already, and this is its weight or its label.
    Enter(usize, u64),
    /// A join is on. It links its ends if both of them are.
    Join(usize, usize),
    /// A join is off.
    Part(usize, usize),
    /// The weight of the node's group, or 0 if it is off, will be in this range.
    Claim(usize, [u64; 2]),
    OneJoinLeft(usize),
    Leave(usize),
    End,
}

/// All that happens to a graph during a sweep.
pub(crate) struct Script {
    pub slots: usize,
    /// By turn, and then by value.
    pub turns: Vec<Vec<Vec<Event>>>,
    /// How many slots are in use after each turn.
    pub in_use: Vec<usize>,
}

impl Script {
    pub(super) fn outlook(&self, turn: usize) -> Outlook {
        Outlook { states: (0..self.in_use[turn]).map(|_| STATES_PER_NODE).product(), passing: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    /// There is at most one group.
    Connected,
    Acyclic,
    /// No join that is off has both ends in one group. A note has a bit for each leader that must stay apart.
    Division,
    /// Every claim is true. Weights from `cap` up are not told apart. A note is a [`Weighing`].
    Weights {
        cap: u64,
    },
    /// No group has two labels, which go from 1 to `most`. A note is the label, or 0.
    Labels {
        most: u64,
    },
}

/// What a group weighs so far, and the range that is claimed for it.
#[derive(Clone, Copy)]
struct Weighing {
    weight: u64,
    low: u64,
    high: u64,
}

impl Weighing {
    fn of(note: u64, cap: u64) -> Self {
        let bits = bits_for(cap);
        let [weight, low, high] = [0, 1, 2].map(|part| note >> (part * bits) & ((1 << bits) - 1));
        Self { weight, low, high }
    }

    /// `None` if no weight is left that is true to the claims.
    fn note(self, cap: u64) -> Option<u64> {
        let (bits, weight) = (bits_for(cap), self.weight.min(cap));
        let (low, high) = (self.low.max(weight), self.high.min(cap));
        (low <= high).then_some(weight | low << bits | high << (2 * bits))
    }

    fn with(self, other: Self) -> Self {
        Self { weight: self.weight + other.weight, low: self.low.max(other.low), high: self.high.min(other.high) }
    }
}

/// It has a field for each slot, then one for each slot's note, and one that says whether a group is complete.
pub(crate) struct Groups {
    pub script: Script,
    pub property: Property,
}

impl Groups {
    fn leader(state: &State<'_>, slot: usize) -> Option<usize> {
        (state.get(slot) as usize).checked_sub(1)
    }

    fn note(&self, state: &State<'_>, leader: usize) -> u64 {
        state.get(self.script.slots + leader)
    }

    fn set_note(&self, state: &mut State<'_>, leader: usize, note: u64) {
        state.set(self.script.slots + leader, note);
    }

    fn enter(&self, state: &mut State<'_>, slot: usize, mark: u64) -> Option<()> {
        if Self::leader(state, slot).is_none() {
            state.set(slot, slot as u64 + 1);
            let note = match self.property {
                Property::Weights { cap } => Weighing { weight: mark, low: 0, high: cap }.note(cap)?,
                _ => mark,
            };
            self.set_note(state, slot, note);
        }
        (state.get(2 * self.script.slots) == 0).then_some(())
    }

    fn join(&self, state: &mut State<'_>, a: usize, b: usize) -> Option<()> {
        let Some((a, b)) = Self::leader(state, a).zip(Self::leader(state, b)) else { return Some(()) };
        if a == b {
            return (self.property != Property::Acyclic).then_some(());
        }
        let (own, other) = (self.note(state, a), self.note(state, b));
        let note = match self.property {
            Property::Weights { cap } => Weighing::of(own, cap).with(Weighing::of(other, cap)).note(cap)?,
            Property::Labels { .. } if own != 0 && other != 0 && own != other => return None,
            Property::Division if own >> b & 1 == 1 => return None,
            _ => own | other,
        };
        self.hand_over(state, a.max(b), Some(a.min(b)), note);
        Some(())
    }

    /// The group of an old leader gets a new one, with this note, or is gone.
    fn hand_over(&self, state: &mut State<'_>, old: usize, new: Option<usize>, note: u64) {
        self.set_note(state, old, 0);
        if let Some(new) = new {
            self.set_note(state, new, note);
            for slot in old..self.script.slots {
                if Self::leader(state, slot) == Some(old) {
                    state.set(slot, new as u64 + 1);
                }
            }
        }
        if self.property == Property::Division {
            for other in (0..self.script.slots).filter(|other| note >> other & 1 == 1) {
                let apart = self.note(state, other) & !(1 << old) | new.map_or(0, |new| 1 << new);
                self.set_note(state, other, apart);
            }
        }
    }

    fn part(&self, state: &mut State<'_>, a: usize, b: usize) -> Option<()> {
        let (a, b) = Self::leader(state, a).zip(Self::leader(state, b)).filter(|(a, b)| a != b)?;
        self.set_note(state, a, self.note(state, a) | 1 << b);
        self.set_note(state, b, self.note(state, b) | 1 << a);
        Some(())
    }

    fn claim(&self, state: &mut State<'_>, slot: usize, [low, high]: [u64; 2], cap: u64) -> Option<()> {
        let Some(leader) = Self::leader(state, slot) else { return (low == 0).then_some(()) };
        let claimed = Weighing::of(self.note(state, leader), cap).with(Weighing { weight: 0, low, high });
        self.set_note(state, leader, claimed.note(cap)?);
        Some(())
    }

    fn leave(&self, state: &mut State<'_>, slot: usize) -> Option<()> {
        let (leader, slots) = (Self::leader(state, slot), self.script.slots);
        state.set(slot, 0);
        if leader != Some(slot) {
            return Some(());
        }
        let (heir, note) = ((slot..slots).find(|&other| Self::leader(state, other) == leader), self.note(state, slot));
        self.hand_over(state, slot, heir, note);
        let holds = match self.property {
            _ if heir.is_some() => true,
            Property::Connected => {
                state.set(2 * slots, 1);
                (0..slots).all(|other| Self::leader(state, other).is_none())
            }
            Property::Weights { cap } => Weighing::of(note, cap).weight == Weighing::of(note, cap).low,
            _ => true,
        };
        holds.then_some(())
    }
}

impl Machine for Groups {
    fn widths(&self) -> Vec<u32> {
        let slots = self.script.slots;
        let note = match self.property {
            Property::Connected | Property::Acyclic => 0,
            Property::Division => slots as u32,
            Property::Weights { cap } => 3 * bits_for(cap),
            Property::Labels { most } => bits_for(most),
        };
        let leaders = (1..=slots as u64).map(bits_for);
        leaders.chain(vec![note; slots]).chain([u32::from(self.property == Property::Connected)]).collect()
    }

    fn read(&mut self, turn: usize, value: usize, state: &mut State<'_>) -> bool {
        let happen = |event: &Event| match (*event, self.property) {
            (Event::Enter(slot, mark), _) => self.enter(state, slot, mark),
            (Event::Join(a, b), _) => self.join(state, a, b),
            (Event::Part(a, b), Property::Division) => self.part(state, a, b),
            (Event::Claim(slot, range), Property::Weights { cap }) => self.claim(state, slot, range, cap),
            (Event::Leave(slot), _) => self.leave(state, slot),
            _ => Some(()),
        };
        self.script.turns[turn][value].iter().try_for_each(happen).is_some()
    }

    fn outlook(&self, turn: usize) -> Outlook {
        self.script.outlook(turn)
    }

    fn work(&mut self, reads: u64) -> u64 {
        (12 + 2 * self.script.slots as u64) * reads
    }
}
