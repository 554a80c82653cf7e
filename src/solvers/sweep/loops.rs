//! The machine for one closed loop. What has been drawn so far is some paths, and each end knows its mate at the other
//! end, as in Knuth's Simpath.

use super::machine::{Machine, Outlook, State, bits_for};
use super::{Event, Script};

/// A node that no line touches yet.
const UNTOUCHED: u64 = 0;
/// A node that can take no more lines.
const FULL: u64 = 1;
/// An end of a path has this plus the slot of its mate.
const END: u64 = 2;

/// It has a field for each slot, and then one that says whether the loop is closed.
pub(crate) struct Loop(pub Script);

impl Loop {
    #[inline(always)]
    fn join(&self, a: usize, b: usize, state: &mut State<'_>) -> bool {
        let (at_a, at_b) = (state.get(a), state.get(b));
        if at_a == FULL || at_b == FULL {
            return false;
        }
        if at_a == END + b as u64 {
            return self.close(state);
        }
        let far_end = |slot: usize, code: u64| if code == UNTOUCHED { slot } else { (code - END) as usize };
        let (far_a, far_b) = (far_end(a, at_a), far_end(b, at_b));
        // A node that was untouched is its own far end, so the later write wins.
        state.set(a, FULL);
        state.set(b, FULL);
        state.set(far_a, END + far_b as u64);
        state.set(far_b, END + far_a as u64);
        true
    }

    /// The path that is being closed must be the only one.
    #[inline(never)]
    fn close(&self, state: &mut State<'_>) -> bool {
        let ends = (0..self.0.slots).filter(|&slot| state.get(slot) >= END).take(3).count();
        if ends == 2 {
            state.clear();
            state.set(self.0.slots, 1);
        }
        ends == 2
    }
}

impl Machine for Loop {
    fn widths(&self) -> Vec<u32> {
        [vec![bits_for(END + self.0.slots as u64 - 1); self.0.slots], vec![1]].concat()
    }

    #[inline(always)]
    fn read(&mut self, turn: usize, value: usize, state: &mut State<'_>) -> bool {
        let is_closed = |state: &State<'_>| state.get(self.0.slots) == 1;
        for event in &self.0.turns[turn][value] {
            match *event {
                Event::Join(a, b) if is_closed(state) || !self.join(a, b, state) => return false,
                // A line that came to it could not go on.
                Event::OneJoinLeft(slot) if state.get(slot) == UNTOUCHED && !is_closed(state) => state.set(slot, FULL),
                Event::Leave(slot) if state.get(slot) >= END => return false,
                Event::Leave(slot) => state.set(slot, UNTOUCHED),
                Event::End => return is_closed(state),
                _ => {}
            }
        }
        true
    }

    fn outlook(&self, turn: usize) -> Outlook {
        self.0.outlook(turn)
    }

    fn work(&mut self, reads: u64) -> u64 {
        10 * reads
    }
}
