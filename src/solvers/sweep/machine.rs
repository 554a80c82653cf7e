//! A constraint as the sweep sees it: something that reads values one at a time, and remembers little.

/// Some bits in one word of a frontier.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub word: usize,
    pub shift: u32,
    /// Before it is shifted.
    pub mask: u64,
}

/// One machine's part of one frontier, as small numbers. They are all 0 before its first turn.
pub(crate) struct State<'a> {
    fields: &'a [Field],
    words: &'a mut [u64],
}

impl State<'_> {
    #[inline(always)]
    pub fn get(&self, field: usize) -> u64 {
        let Field { word, shift, mask } = self.fields[field];
        self.words[word] >> shift & mask
    }

    #[inline(always)]
    pub fn set(&mut self, field: usize, value: u64) {
        let Field { word, shift, mask } = self.fields[field];
        debug_assert!(value <= mask);
        self.words[word] = self.words[word] & !(mask << shift) | value << shift;
    }

    pub fn clear(&mut self) {
        (0..self.fields.len()).for_each(|field| self.set(field, 0));
    }
}

/// How many bits it takes to write any number up to this.
pub(super) fn bits_for(largest: u64) -> u32 {
    u64::BITS - largest.leading_zeros()
}

/// Frontiers on their way, one after another. The last word of each row is not part of the frontier.
pub(crate) struct Rows<'a> {
    pub words: &'a mut Vec<u64>,
    /// The rows before this word are left alone.
    pub start: usize,
    pub stride: usize,
}

/// A guess at what a turn does to the size of the table, by which orders of the variables are compared.
pub(crate) struct Outlook {
    /// The states that the machine can be in after the turn.
    pub states: f64,
    /// The part of the partial solutions that it lets through.
    pub passing: f64,
}

/// It has one *turn* for each of its variables, in the order of the sweep. The fewer states it tells apart, the more
/// frontiers merge, so it should forget whatever can no longer matter.
pub(crate) trait Machine: Send {
    /// The bits of each field of its state.
    fn widths(&self) -> Vec<u32>;

    /// Returns false if the constraint can no longer hold. On the last turn, that is whether it fails.
    fn read(&mut self, turn: usize, value: usize, state: &mut State<'_>) -> bool;

    fn outlook(&self, turn: usize) -> Outlook;

    /// The work of the last `reads` calls of [`Self::read`].
    fn work(&mut self, reads: u64) -> u64 {
        4 * reads
    }

    /// The memory that it has gathered while reading.
    fn bytes(&self) -> usize {
        0
    }

    /// Keeps the rows that can go on, and returns the work. Each machine gets a copy of this loop with its own
    /// [`Self::read`] inlined, so the dynamic call is paid once for a batch.
    fn read_all(&mut self, turn: usize, value: usize, fields: &[Field], rows: Rows<'_>) -> u64 {
        let Rows { words, start, stride } = rows;
        let (all, mut end, mut next) = (&mut words[start..], 0, 0);
        let reads = all.len() / stride;
        while next < all.len() {
            let is_alive = self.read(turn, value, &mut State { fields, words: &mut all[next..next + stride] });
            for at in 0..stride {
                all[end + at] = all[next + at];
            }
            end += usize::from(is_alive) * stride;
            next += stride;
        }
        words.truncate(start + end);
        self.work(reads as u64)
    }
}

/// A constraint that need not hold. One more variable, after its own, is 1 just if it does.
pub(crate) struct Reified {
    inner: Box<dyn Machine>,
    turns: usize,
}

impl Reified {
    pub fn new(inner: Box<dyn Machine>, turns: usize) -> Self {
        Self { inner, turns }
    }
}

impl Machine for Reified {
    fn widths(&self) -> Vec<u32> {
        [vec![1], self.inner.widths()].concat()
    }

    fn read(&mut self, turn: usize, value: usize, state: &mut State<'_>) -> bool {
        const HAS_FAILED: usize = 0;
        let has_failed = state.get(HAS_FAILED) == 1;
        if turn == self.turns {
            return has_failed == (value == 0);
        }
        if !has_failed && !self.inner.read(turn, value, &mut State { fields: &state.fields[1..], words: state.words }) {
            state.clear();
            state.set(HAS_FAILED, 1);
        }
        true
    }

    fn outlook(&self, turn: usize) -> Outlook {
        let states = if turn < self.turns { self.inner.outlook(turn).states + 1.0 } else { 1.0 };
        Outlook { states, passing: 1.0 }
    }

    fn work(&mut self, reads: u64) -> u64 {
        self.inner.work(reads) + 4 * reads
    }
}
