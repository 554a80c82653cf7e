//! The solver keeps a growing list for each literal, such as the clauses that watch it. They all lie in one allocation,
//! so that a solver is quick to build and to clone.
//!
//! A full list moves to the end with twice the room. The gaps that it has left add up to less than that room.

use std::ops::Range;

use super::literal::Lit;
use super::tuning::FIRST_LIST_ROOM;

#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    len: u32,
    room: u32,
}

#[derive(Clone)]
pub(super) struct Lists<T> {
    spans: Vec<Span>,
    pub entries: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { spans: Vec::new(), entries: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    /// Where the list is in `entries`. That holds while other lists grow.
    #[inline(always)]
    pub fn range(&self, lit: Lit) -> Range<usize> {
        self.spans.get(lit.index()).map_or(0..0, |span| span.start as usize..span.start as usize + span.len as usize)
    }

    #[inline(always)]
    pub fn get(&self, lit: Lit) -> &[T] {
        &self.entries[self.range(lit)]
    }

    #[inline(always)]
    pub fn push(&mut self, lit: Lit, entry: T) {
        if self.spans.get(lit.index()).is_none_or(|span| span.len == span.room) {
            self.make_room(lit, entry);
        }
        let span = &mut self.spans[lit.index()];
        self.entries[(span.start + span.len) as usize] = entry;
        span.len += 1;
    }

    #[cold]
    fn make_room(&mut self, lit: Lit, filler: T) {
        if self.spans.len() <= lit.index() {
            self.spans.resize(lit.index() + 1, Span::default());
        }
        let (old, start) = (self.range(lit), self.entries.len());
        let room = (2 * old.len()).max(FIRST_LIST_ROOM);
        assert!(u32::try_from(start + room).is_ok(), "the solver's lists hold under 2^32 entries");
        self.spans[lit.index()] = Span { start: start as u32, len: old.len() as u32, room: room as u32 };
        self.entries.extend_from_within(old);
        self.entries.resize(start + room, filler);
    }

    /// Shortens a list that has had an entry.
    #[inline(always)]
    pub fn truncate(&mut self, lit: Lit, len: usize) {
        self.spans[lit.index()].len = len as u32;
    }

    pub fn retain(&mut self, lit: Lit, keep: impl Fn(&T) -> bool) {
        let range = self.range(lit);
        let list = &mut self.entries[range];
        let mut kept = 0;
        for index in 0..list.len() {
            list[kept] = list[index];
            kept += usize::from(keep(&list[index]));
        }
        self.truncate(lit, kept);
    }
}
