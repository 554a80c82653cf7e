//! Positions that a rotation or reflection carries onto one another are equally far from the goal, and only the least
//! of them is searched. A motion qualifies if it maps the steps and the conditions onto themselves.

use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::live::Live;
use super::tuning;

#[derive(Default)]
pub(super) struct Symmetries<S> {
    /// For each of them but staying put, and each byte of a position: the image of every value of that byte.
    images: Vec<Vec<[S; 256]>>,
}

impl<S: Bits> Symmetries<S> {
    /// `keeps` is given a map of sets, and says whether all that matters stays the same under it.
    pub fn find(live: &Live, keeps: impl Fn(&dyn Fn(&S) -> S) -> bool) -> Self {
        let model = &*live.model;
        if !(1..=tuning::MOST_SYMMETRIC_BITS).contains(&live.len()) || model.always.check.is_some() {
            return Self::default();
        }
        let mut on_cells: FxHashMap<&[u32], Vec<u32>> = FxHashMap::default();
        for (&bit, number) in live.bits.iter().zip(0..) {
            on_cells.entry(&model.spots[bit as usize].cells).or_default().push(number);
        }
        let maps = model.motions.iter().filter_map(|motion| permutation(live, &on_cells, motion));
        let image = |map: &[u32], set: &S| S::of(live.len(), set.clone().ones().map(|bit| map[bit as usize]));
        let kept = maps.filter(|map| keeps(&|set| image(map, set)));
        Self { images: kept.map(|map| map.chunks(8).map(|byte| byte_table(byte, live.len())).collect()).collect() }
    }

    pub fn order(&self) -> usize {
        self.images.len() + 1
    }

    #[inline(always)]
    pub fn least(&self, position: S) -> S {
        let mut least = position.clone();
        for tables in &self.images {
            least = least.min(image(tables, &position));
        }
        least
    }

    /// How many different positions the symmetries make of this one.
    pub fn orbit_size(&self, position: &S) -> usize {
        self.order() / (1 + self.images.iter().filter(|tables| image(tables, position) == *position).count())
    }
}

#[inline(always)]
fn image<S: Bits>(tables: &[[S; 256]], position: &S) -> S {
    // No bit of the value 0 is set, so its image is empty.
    let mut image = tables[0][0].clone();
    for (word, tables) in tables.chunks(8).enumerate() {
        let mut bits = position.as_ref()[word];
        for table in tables {
            (image, bits) = (image.or(&table[bits as usize % 256]), bits >> 8);
        }
    }
    image
}

/// Where a motion takes each placement. A piece stays in its class, so pieces must keep their shapes.
fn permutation(live: &Live, on_cells: &FxHashMap<&[u32], Vec<u32>>, motion: &[u32]) -> Option<Vec<u32>> {
    let (model, mut cells) = (&*live.model, Vec::new());
    let image = |&bit: &u32| {
        cells.clear();
        cells.extend(model.spots[bit as usize].cells.iter().map(|&cell| motion[cell as usize]));
        cells.sort_unstable();
        let is_of_class = |&number: &u32| model.class_of(live.bits[number as usize]) == model.class_of(bit);
        on_cells.get(&cells[..])?.iter().copied().find(is_of_class)
    };
    live.bits.iter().map(image).collect()
}

/// `images` has the image of each bit of the byte.
fn byte_table<S: Bits>(images: &[u32], room: usize) -> [S; 256] {
    let mut table: [S; 256] = std::array::from_fn(|_| S::with_room(room));
    for value in 1..1_usize << images.len() {
        table[value] = table[value & (value - 1)].clone();
        table[value].insert(images[value.trailing_zeros() as usize]);
    }
    table
}
