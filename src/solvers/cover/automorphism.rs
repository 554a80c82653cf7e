//! This finds symmetries of a bare matrix, which has no geometry to suggest them.
//!
//! Items and options are coloured by their neighbours' colours until that settles, and ties are broken by singling
//! out one item (individualisation and refinement, as in McKay's nauty). Two ways of breaking all ties suggest a
//! permutation, which is then checked exactly. The effort is bounded: any subgroup is a safe answer.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::symmetry::Permutation;
use super::tuning;
use super::{Entry, Group, Matrix};

fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b.wrapping_add(0xd1b5_4a32_d192_ed03));
    (product >> 64) as u64 ^ product as u64
}

/// A colour for each item.
type Colouring = Vec<u64>;

struct Finder<'a> {
    matrix: &'a Matrix,
    effort_left: usize,
    /// The colourings on the first way of breaking ties, each but the last with the item that is singled out next.
    first_path: Vec<(Colouring, Option<usize>)>,
}

impl Group {
    pub fn of_matrix(matrix: &Matrix) -> Self {
        let mut finder = Finder { matrix, effort_left: tuning::AUTOMORPHISM_EFFORT, first_path: Vec::new() };
        let (mut generators, mut group) = (Vec::new(), Self::default());
        if finder.descend().is_none() {
            return group;
        }
        let mut orbits = petgraph::unionfind::UnionFind::new(matrix.items().len());
        for (level, (colours, singled)) in finder.first_path.clone().into_iter().enumerate().rev() {
            let Some(singled) = singled else { continue };
            for candidate in colours.iter().positions(|&colour| colour == colours[singled]) {
                let Some((items, options)) =
                    (!orbits.equiv(singled, candidate)).then(|| finder.search(level, &colours, candidate)).flatten()
                else {
                    continue;
                };
                generators.push(options);
                let Some(larger) = Self::generated_by(generators.clone(), tuning::LARGEST_GROUP) else { return group };
                group = larger;
                items.iter().enumerate().for_each(|(item, &image)| _ = orbits.union(item, image as usize));
            }
        }
        group
    }
}

impl Finder<'_> {
    /// `None` once the effort is spent.
    fn refine(&mut self, mut colours: Colouring) -> Option<Colouring> {
        let classes = |colours: &Colouring| colours.iter().collect::<FxHashSet<_>>().len();
        let mut before = classes(&colours);
        loop {
            self.effort_left = self.effort_left.checked_sub(self.matrix.entry_count() + 4 * colours.len())?;
            let mut next: Colouring = colours.iter().map(|&colour| mix(colour, 0)).collect();
            for row in self.matrix.options().map(|option| self.matrix.row(option)) {
                let own = row
                    .iter()
                    .fold(0u64, |own, entry| own.wrapping_add(mix(colours[entry.item as usize], entry.colour.into())));
                row.iter().for_each(|entry| {
                    next[entry.item as usize] = next[entry.item as usize].wrapping_add(mix(own, entry.colour.into()))
                });
            }
            colours = next;
            if std::mem::replace(&mut before, classes(&colours)) >= before {
                return Some(colours);
            }
        }
    }

    fn single_out(&mut self, colours: &Colouring, item: usize) -> Option<Colouring> {
        let mut colours = colours.clone();
        colours[item] = mix(colours[item], 1);
        self.refine(colours)
    }

    fn descend(&mut self) -> Option<()> {
        let bounds = self
            .matrix
            .items()
            .iter()
            .map(|item| mix(u64::from(item.min) << 32 | u64::from(item.max), item.coloured.into()));
        let mut colours = self.refine(bounds.collect())?;
        loop {
            let sizes = colours.iter().counts();
            let Some(tied) =
                (0..colours.len()).filter(|&item| sizes[&colours[item]] > 1).min_by_key(|&item| sizes[&colours[item]])
            else {
                self.first_path.push((colours, None));
                return Some(());
            };
            let next = self.single_out(&colours, tied)?;
            self.first_path.push((std::mem::replace(&mut colours, next), Some(tied)));
        }
    }

    /// A symmetry, on items and on options, that singles out `candidate` where the first path's `level` chose its own.
    fn search(&mut self, level: usize, colours: &Colouring, candidate: usize) -> Option<(Permutation, Permutation)> {
        let colours = self.single_out(colours, candidate)?;
        let (expected, singled) = &self.first_path[level + 1];
        if !expected.iter().sorted().eq(colours.iter().sorted()) {
            return None;
        }
        let Some(wanted) = singled.map(|item| expected[item]) else {
            let items: FxHashMap<u64, u32> = colours.iter().copied().zip(0..).collect();
            let items: Permutation = expected.iter().map(|colour| items[colour]).collect();
            return self.on_options(&items).map(|options| (items, options));
        };
        colours
            .iter()
            .positions(|&colour| colour == wanted)
            .find_map(|candidate| self.search(level + 1, &colours, candidate))
    }

    /// The exact check. Equal options are matched in order.
    fn on_options(&mut self, items: &Permutation) -> Option<Permutation> {
        let matrix = self.matrix;
        self.effort_left = self.effort_left.checked_sub(10 * matrix.entry_count())?;
        if matrix.item_ids().any(|item| matrix.item(item) != matrix.item(items[item as usize])) {
            return None;
        }
        let mut unmatched: FxHashMap<&[Entry], Vec<u32>> = FxHashMap::default();
        (0..matrix.option_count() as u32)
            .rev()
            .for_each(|option| unmatched.entry(matrix.row(option)).or_default().push(option));
        let image = |option: u32| {
            let row = matrix
                .row(option)
                .iter()
                .map(|entry| Entry { item: items[entry.item as usize], ..*entry })
                .sorted()
                .collect_vec();
            let (&key, _) = unmatched.get_key_value(&row[..])?;
            unmatched.get_mut(key)?.pop()
        };
        (0..matrix.option_count() as u32).map(image).collect()
    }
}
