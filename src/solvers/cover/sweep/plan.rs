//! A plan is the order in which a sweep takes the items, and the meaning of each bit of its frontier.
//!
//! Each step settles one item, by choosing among the options that start there. An item matters only from the first step
//! that touches it to the last, so it borrows some bits of the frontier for that long, and then another item has them.
//! That is how a long, narrow board of any length fits in one word.

use std::ops::Range;

use itertools::Itertools;

use crate::solvers::cover::matrix::Rows;
use crate::solvers::cover::tuning;
use crate::solvers::cover::{Entry, Matrix};
pub(super) use crate::solvers::table::Frontier;

pub(super) const MOST_WORDS: usize = 4;

/// Each option belongs to the step of its first exclusive item, which is that step's anchor.
pub(in crate::solvers::cover) struct Plan {
    pub(super) words: usize,
    pub(super) steps: Vec<Layer>,
    pub(super) options: Vec<u32>,
    /// For each option, `words` words each of: bits that must be clear, bits to set, and amounts to add.
    masks: Vec<u64>,
    /// The bits that each item has been lent.
    pub(super) fields: Vec<Field>,
    /// Whether an item in need has no options.
    pub(super) is_impossible: bool,
}

pub(super) struct Layer {
    anchor: Field,
    pub may_stay_open: bool,
    /// Whether a solution may take none of its options, because the anchor may stay open or an earlier one covers it.
    pub may_be_passed: bool,
    /// Positions in `Plan::options`.
    pub options: Range<usize>,
    /// Added to the counters, this carries into a `guard` bit if one is past its maximum.
    headroom: Frontier<MOST_WORDS>,
    guards: Frontier<MOST_WORDS>,
    /// Of the items that no later step touches: the bits that must be set, all their bits, and their minimums.
    pub required: Frontier<MOST_WORDS>,
    pub retired: Frontier<MOST_WORDS>,
    minimums: Vec<(Field, u64)>,
}

impl Layer {
    /// A bit for each counter that is past its maximum.
    #[inline(always)]
    pub fn excess<const WORDS: usize>(&self, frontier: &Frontier<WORDS>) -> u64 {
        (0..WORDS).fold(0, |any, word| any | frontier[word].wrapping_add(self.headroom[word]) & self.guards[word])
    }

    /// Whether the items that no later step touches have all that they need.
    #[inline(always)]
    pub fn may_close<const WORDS: usize>(&self, frontier: &Frontier<WORDS>) -> bool {
        let missing = (0..WORDS).fold(0, |missing, word| missing | self.required[word] & !frontier[word]);
        let is_met =
            |&(field, least): &(Field, u64)| (frontier[field.word % WORDS] & field.mask()) >> field.shift >= least;
        missing == 0 && self.minimums.iter().all(is_met)
    }

    #[inline(always)]
    pub fn without_retired<const WORDS: usize>(&self, frontier: Frontier<WORDS>) -> Frontier<WORDS> {
        std::array::from_fn(|word| frontier[word] & !self.retired[word])
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Field {
    pub word: usize,
    pub shift: u32,
    pub width: u32,
}

impl Field {
    pub fn mask(self) -> u64 {
        u64::MAX.unbounded_shr(64 - self.width) << self.shift
    }

    /// The first free run of `width` bits, which is then in use.
    fn borrow(in_use: &mut Frontier<MOST_WORDS>, width: u32) -> Option<Self> {
        let mut places = (0..MOST_WORDS).cartesian_product(0..=64u32.checked_sub(width)?).map(|(word, shift)| Self {
            word,
            shift,
            width,
        });
        let field = match width {
            1 => in_use.iter().position(|&word| word != u64::MAX).map(|word| Self {
                word,
                shift: in_use[word].trailing_ones(),
                width,
            }),
            _ => places.find(|field| in_use[field.word] & field.mask() == 0),
        }?;
        in_use[field.word] |= field.mask();
        Some(field)
    }
}

/// The anchors, each one's options, and for each item the first and last step that touches it.
struct Schedule {
    anchors: Vec<u32>,
    options: Rows<u32>,
    lives: Vec<Option<(u32, u32)>>,
}

impl Schedule {
    fn new(matrix: &Matrix) -> Option<Self> {
        if matrix.items().len() > tuning::MOST_SWEPT_ITEMS {
            return None;
        }
        let anchor = |option| {
            matrix
                .row(option)
                .iter()
                .find(|entry| matrix.item(entry.item).is_exclusive())
                .map(|entry| (entry.item, option))
        };
        let anchored: Vec<(u32, u32)> = matrix.options().map(anchor).collect::<Option<_>>()?;
        let options = Rows::grouped(matrix.items().len(), || anchored.iter().copied());
        let anchors: Vec<u32> = matrix.item_ids().filter(|&item| !options.get(item).is_empty()).collect();
        let mut lives = vec![None; matrix.items().len()];
        for (step, &anchor) in (0..).zip(&anchors) {
            for entry in options.get(anchor).iter().flat_map(|&option| matrix.row(option)) {
                lives[entry.item as usize].get_or_insert((step, step)).1 = step;
            }
        }
        Some(Self { anchors, options, lives })
    }
}

const NO_BITS: Frontier<MOST_WORDS> = [0; MOST_WORDS];

/// Lends each item its bits of the frontier at its first step, and takes them back after its last.
struct Lender<'a> {
    matrix: &'a Matrix,
    /// The bits that each item has been lent.
    fields: Vec<Field>,
    in_use: Frontier<MOST_WORDS>,
    /// As in a [`Layer`], for the counters that now have bits.
    headroom: Frontier<MOST_WORDS>,
    guards: Frontier<MOST_WORDS>,
}

impl Lender<'_> {
    /// `None` if the frontier is full.
    fn lend(&mut self, id: u32) -> Option<()> {
        let (item, entries) = (self.matrix.item(id), self.matrix.uses(id).map(|(_, entry)| entry));
        let bits = |value: u64| u64::BITS - value.leading_zeros();
        self.fields[id as usize] = if item.coloured {
            // Two bits for each binary digit of the colour: one says that it is 0, and one that it is 1.
            let last_colour = entries.map(|entry| entry.colour).max().unwrap_or(0);
            Field::borrow(&mut self.in_use, 2 * bits(last_colour.into()).max(1))?
        } else if item.is_counted() {
            let most = u64::from(item.max).min(entries.map(|entry| u64::from(entry.amount)).sum());
            let field = Field::borrow(&mut self.in_use, bits(most) + 1)?;
            let guard = 1 << bits(most);
            self.headroom[field.word] |= (guard - 1 - most) << field.shift;
            self.guards[field.word] |= guard << field.shift;
            field
        } else {
            Field::borrow(&mut self.in_use, 1)?
        };
        Some(())
    }

    /// The step of an anchor, which is the last to touch the `dying` items.
    fn close_step(&mut self, anchor: u32, options: Range<usize>, dying: &[u32]) -> Layer {
        let mut step = Layer {
            anchor: self.fields[anchor as usize],
            may_stay_open: self.matrix.item(anchor).min == 0,
            may_be_passed: self.matrix.item(anchor).min == 0 || options.len() < self.matrix.column(anchor).len(),
            options,
            headroom: self.headroom,
            guards: self.guards,
            required: NO_BITS,
            retired: NO_BITS,
            minimums: Vec::new(),
        };
        for &id in dying {
            let (item, field) = (self.matrix.item(id), self.fields[id as usize]);
            step.retired[field.word] |= field.mask();
            if item.is_exact() {
                step.required[field.word] |= field.mask();
            } else if item.min > 0 {
                step.minimums.push((field, item.min.into()));
            }
        }
        for bits in [&mut self.in_use, &mut self.headroom, &mut self.guards] {
            bits.iter_mut().zip(step.retired).for_each(|(word, retired)| *word &= !retired);
        }
        step
    }
}

/// The [`Plan::masks`] of these options.
fn masks(matrix: &Matrix, options: &[u32], fields: &[Field], words: usize) -> Vec<u64> {
    let mut masks = vec![0; 3 * words * options.len()];
    for (&option, masks) in options.iter().zip(masks.chunks_exact_mut(3 * words)) {
        for &entry in matrix.row(option) {
            let field = fields[entry.item as usize];
            for (part, bits) in effect(matrix, entry, field).into_iter().enumerate() {
                masks[part * words + field.word] |= bits;
            }
        }
    }
    masks
}

impl Plan {
    /// False if solutions are mostly told apart by items that stay in the frontier throughout, as distinct pieces do.
    pub fn is_promising(matrix: &Matrix) -> bool {
        let Some(Schedule { anchors, options, lives }) = Schedule::new(matrix) else { return false };
        let is_anchor = |item: u32| !options.get(item).is_empty();
        let anchor_uses: usize = anchors.iter().map(|&item| matrix.column(item).len()).sum();
        let depth = anchors.len() * matrix.options().count() / anchor_uses.max(1);
        let lasts = |item: u32| {
            lives[item as usize].is_some_and(|(first, last)| 2 * (last - first + 1) as usize > anchors.len())
        };
        let lasting = matrix
            .item_ids()
            .filter(|&item| matrix.item(item).is_exclusive() && !is_anchor(item) && lasts(item))
            .count();
        3 * lasting < 2 * depth
    }

    /// `None` if the frontier is too wide.
    pub fn new(matrix: &Matrix) -> Option<Self> {
        let Schedule { anchors, options: anchored, lives } = Schedule::new(matrix)?;
        let lived = || (0..).zip(&lives).filter_map(|(item, life)| Some((item, (*life)?)));
        let born = Rows::grouped(anchors.len(), || lived().map(|(item, (first, _))| (first, item)));
        let dying = Rows::grouped(anchors.len(), || lived().map(|(item, (_, last))| (last, item)));

        let mut lender = Lender {
            matrix,
            fields: vec![Field::default(); lives.len()],
            in_use: NO_BITS,
            headroom: NO_BITS,
            guards: NO_BITS,
        };
        let (mut steps, mut options) = (Vec::new(), Vec::new());
        for (step, &anchor) in (0..).zip(&anchors) {
            born.get(step).iter().try_for_each(|&item| lender.lend(item))?;
            let first = options.len();
            options.extend(anchored.get(anchor));
            steps.push(lender.close_step(anchor, first..options.len(), dying.get(step)));
        }

        let fields = lender.fields;
        let words = fields.iter().map(|field| field.word + 1).max().unwrap_or(1).next_power_of_two();
        let masks = masks(matrix, &options, &fields, words);
        let is_impossible = matrix.item_ids().any(|item| matrix.item(item).min > 0 && lives[item as usize].is_none());
        Some(Self { words, steps, options, masks, fields, is_impossible })
    }

    /// In one word, the bits that the option at `index` needs clear, and those that it sets.
    pub(super) fn bits_of(&self, index: usize, word: usize) -> (u64, u64) {
        (self.masks[3 * self.words * index + word], self.masks[(3 * index + 1) * self.words + word])
    }

    /// The bits that the option at `index` needs clear, those that it sets, and what it adds.
    pub(super) fn effects(&self, index: usize) -> [Frontier<MOST_WORDS>; 3] {
        let part = |part: usize| &self.masks[(3 * index + part) * self.words..][..self.words];
        [0, 1, 2].map(|number| std::array::from_fn(|word| part(number).get(word).copied().unwrap_or(0)))
    }

    /// The frontier with the option at `index` added, whether or not it fits.
    #[inline(always)]
    pub(super) fn after<const WORDS: usize>(&self, index: usize, frontier: &Frontier<WORDS>) -> Frontier<WORDS> {
        added(&self.masks[3 * WORDS * index..][..3 * WORDS], frontier)
    }

    /// A bit for each option of `step` that fits, from the one at `start` and up to 64 of them.
    #[inline(always)]
    pub(super) fn fitting<const WORDS: usize>(&self, step: &Layer, start: usize, frontier: &Frontier<WORDS>) -> u64 {
        let mut fitting = 0;
        for masks in
            self.masks[3 * WORDS * start..3 * WORDS * step.options.end.min(start + 64)].chunks_exact(3 * WORDS).rev()
        {
            let conflicts = (0..WORDS).fold(0, |any, word| any | frontier[word] & masks[word]);
            fitting = fitting << 1 | u64::from(conflicts | step.excess(&added(masks, frontier)) == 0);
        }
        fitting
    }

    /// Visits every way on from a frontier at step `index`: the position of the option that it takes, if it takes
    /// one, the next step that has a choice, and the frontier there.
    #[inline(always)]
    pub(super) fn each_move<const WORDS: usize>(
        &self,
        index: usize,
        frontier: &Frontier<WORDS>,
        mut visit: impl FnMut(Option<usize>, usize, Frontier<WORDS>),
    ) {
        let step = &self.steps[index];
        // Testing every option first, without a branch for each, is quicker than guessing which fit.
        for start in step.options.clone().step_by(64) {
            let mut fitting = self.fitting(step, start, frontier);
            while fitting != 0 {
                let position = start + fitting.trailing_zeros() as usize;
                if let Some((next, after)) = self.close(index, self.after(position, frontier)) {
                    visit(Some(position), next, after);
                }
                fitting &= fitting - 1;
            }
        }
        if step.may_stay_open
            && let Some((next, after)) = self.close(index, *frontier)
        {
            visit(None, next, after);
        }
    }

    /// Closes step `index` and every following one whose anchor is taken. Gives the next step that has a choice.
    #[inline(always)]
    pub(super) fn close<const WORDS: usize>(
        &self,
        mut index: usize,
        mut frontier: Frontier<WORDS>,
    ) -> Option<(usize, Frontier<WORDS>)> {
        loop {
            let step = &self.steps[index];
            if !step.may_close(&frontier) {
                return None;
            }
            frontier = step.without_retired(frontier);
            index += 1;
            if self.steps.get(index).is_none_or(|next| frontier[next.anchor.word % WORDS] >> next.anchor.shift & 1 == 0)
            {
                return Some((index, frontier));
            }
        }
    }
}

#[inline(always)]
fn added<const WORDS: usize>(masks: &[u64], frontier: &Frontier<WORDS>) -> Frontier<WORDS> {
    std::array::from_fn(|word| (frontier[word] | masks[WORDS + word]).wrapping_add(masks[2 * WORDS + word]))
}

/// The bits that an entry needs clear, those that it sets, and what it adds.
fn effect(matrix: &Matrix, entry: Entry, field: Field) -> [u64; 3] {
    if matrix.item(entry.item).is_counted() {
        return [0, 0, u64::from(entry.amount) << field.shift];
    }
    if entry.colour == 0 {
        return [field.mask(), field.mask(), 0];
    }
    let digits = (0..field.width / 2)
        .fold(0u64, |digits, digit| digits | 1 << (2 * digit + (entry.colour >> digit & 1)))
        << field.shift;
    [field.mask() & !digits, digits, 0]
}
