//! A matrix whose items and colours have names, and its solutions in those names.

use std::collections::HashMap;

use indexmap::IndexSet;
use itertools::Itertools;

use super::{Solution, Violation};
use crate::base::random::Random;
use crate::base::text::fold;
use crate::message;
use crate::solvers::cover::{Entry, Matrix, MatrixBuilder};

pub(crate) struct NamedMatrix {
    pub matrix: Matrix,
    /// For each option, its position as it was written, from 1.
    pub numbers: Vec<usize>,
    pub names: Vec<String>,
    pub(super) colours: IndexSet<String>,
}

impl NamedMatrix {
    /// The option's items, each with its colour after a colon.
    pub fn spell(&self, option: u32) -> Vec<String> {
        let word = |entry: &Entry| match entry.colour.checked_sub(1) {
            Some(colour) => format!("{}:{}", self.names[entry.item as usize], self.colours[colour as usize]),
            None => self.names[entry.item as usize].clone(),
        };
        self.matrix.row(option).iter().map(word).collect()
    }

    /// Whether no two items, and no two colours of one item, differ only in the width of their characters.
    pub fn is_same_in_plain_width(&self) -> bool {
        let entries = self.matrix.options().flat_map(|option| self.matrix.row(option));
        let coloured = entries.filter_map(|entry| Some((entry.item, entry.colour.checked_sub(1)?))).unique();
        self.names.iter().map(|name| fold(name)).all_unique()
            && coloured.map(|(item, colour)| (item, fold(&self.colours[colour as usize]))).all_unique()
    }

    /// The same problem with its options in another order, for searching only.
    pub fn shuffled(&self, seed: u64) -> Self {
        let mut order = (0..self.numbers.len() as u32).collect_vec();
        Random::new(seed).shuffle(&mut order);
        let mut builder = MatrixBuilder::new(self.matrix.items().to_vec());
        order.iter().for_each(|&option| builder.push(self.matrix.row(option).iter().copied()));
        let numbers = order.iter().map(|&option| self.numbers[option as usize]).collect();
        Self { matrix: builder.finish(), numbers, names: self.names.clone(), colours: self.colours.clone() }
    }

    pub fn solution(&self, options: &[u32]) -> Solution {
        Solution::of_options(options.iter().map(|&option| self.numbers[option as usize] - 1))
    }

    pub fn spell_solution(&self, solution: &Solution) -> Vec<Vec<String>> {
        solution.options().iter().filter_map(|&position| Some(self.spell(self.option_at(position)?))).collect()
    }

    /// The solution whose options have these items, in any order.
    pub fn read_solution(&self, options: &[Vec<String>]) -> Result<Solution, Violation> {
        let sorted = |items: &[String]| items.iter().cloned().sorted().collect_vec();
        let mut unused: HashMap<Vec<String>, Vec<u32>> =
            options.iter().map(|items| (sorted(items), Vec::new())).collect();
        for option in self.matrix.options() {
            unused.entry(sorted(&self.spell(option))).and_modify(|alike| alike.insert(0, option));
        }
        let take = |items: &Vec<String>| {
            let found = unused.get_mut(&sorted(items)).and_then(Vec::pop);
            found.ok_or_else(|| Violation::new(message!("no-such-option", items = items.join(" ")), []))
        };
        let taken: Vec<u32> = options.iter().map(take).try_collect()?;
        Ok(self.solution(&taken))
    }

    /// Counts the uses of each item. No search code is involved.
    pub fn verify(&self, solution: &Solution) -> Result<(), Violation> {
        let mut uses: Vec<Vec<Entry>> = vec![Vec::new(); self.names.len()];
        for &position in solution.options() {
            let missing = || Violation::new(message!("option-unusable", position), []);
            let row = self.matrix.row(self.option_at(position).ok_or_else(missing)?);
            row.iter().for_each(|&entry| uses[entry.item as usize].push(entry));
        }
        for (name, item, uses) in itertools::izip!(&self.names, self.matrix.items(), uses) {
            let is_shared = item.coloured && uses.iter().all(|entry| entry.shares_with(uses[0]));
            if !is_shared && !(item.min as usize..=item.max as usize).contains(&uses.len()) {
                let (count, is_few) = (uses.len(), uses.len() < item.min as usize);
                return Err(Violation::new(message!("item-miscovered", is_few, name, count), []));
            }
        }
        Ok(())
    }

    /// The option that was written at this position, from 0, unless it can never be chosen.
    fn option_at(&self, position: usize) -> Option<u32> {
        let option = self.numbers.binary_search(&position.checked_add(1)?).ok()? as u32;
        (!self.matrix.row(option).is_empty()).then_some(option)
    }
}
