//! This propagator ties numbers in binary to the sizes of their groups, where equal neighbours make a group.
//!
//! A node is on if its number is one of those that have no literal of their own, and a join if two such numbers are
//! equal. The search can then draw a group first and be told its size, with no variable for each size that it could have.
//! Few nodes are on at a time, so each run looks at them all.

use std::sync::Arc;

use super::network::{Marks, Network, Way};
use super::regions::{Regions, Spread};
use crate::solvers::cdcl::tuning::cost;
use crate::solvers::cdcl::{Conflict, Context, Lit, Propagator, Solver};
use crate::solvers::cover::Rows;

/// A number for each node: `least` and the value of its bits, of which the lowest is first. All have equally many.
pub(crate) struct Binaries {
    pub least: i64,
    pub bits: Vec<Arc<[Lit]>>,
}

struct Rules {
    network: Arc<Network>,
    numbers: Binaries,
    /// For each node, the literals under which it is on, and its number is its group's size.
    guards: Rows<Lit>,
}

#[derive(Clone)]
pub(crate) struct OwnSizes {
    rules: Arc<Rules>,
    on: Vec<u32>,
    groups: Regions,
    rooms: Regions,
    is_checked: Marks,
    because: Vec<Lit>,
}

impl OwnSizes {
    /// A join that is on must imply that its ends are, and a guard that its node is.
    pub fn add(solver: &mut Solver, network: Arc<Network>, numbers: Binaries, guards: &[(u32, Lit)]) {
        let len = network.nodes.len();
        let bits = numbers.bits.iter().flat_map(|bits| bits.iter().copied());
        let parts = network.joins.iter().map(|&(_, lit)| lit).chain(bits).flat_map(|lit| [lit, !lit]);
        let others = parts.chain(guards.iter().map(|&(_, guard)| guard));
        let watched: Vec<Lit> = network.nodes.iter().copied().chain(others).collect();
        let own_sizes = Self {
            on: Vec::new(),
            groups: Regions::new(Spread::Sure, &network),
            rooms: Regions::new(Spread::Possible, &network),
            is_checked: Marks::new(len),
            because: Vec::new(),
            rules: Arc::new(Rules { network, numbers, guards: Rows::grouped(len, || guards.iter().copied()) }),
        };
        solver.add_propagator(own_sizes, &watched);
    }

    /// A join is on just if the bits at its ends are the same.
    fn compare(rules: &Rules, from: u32, way: Way, context: &mut Context<'_>) -> Result<(), Conflict> {
        let ([join, beyond], [own, other]) = (way.lits, [from, way.to].map(|node| &rules.numbers.bits[node as usize]));
        if !context.is_true(beyond) {
            return Ok(());
        }
        context.spend(cost::NODE);
        let mut are_equal = true;
        for (&own, &other) in own.iter().zip(other.iter()) {
            let Some(value) = context.value(own) else {
                are_equal = false;
                continue;
            };
            let [own, other] = [own, other].map(|bit| if value { bit } else { !bit });
            if context.is_false(other) {
                return context.imply_because(!join, [own, !other]);
            } else if context.is_true(join) {
                context.imply_because(other, [join, own])?;
            }
            are_equal &= context.is_true(other);
        }
        if !are_equal || context.is_true(join) {
            return Ok(());
        }
        let bits = own.iter().chain(other.iter()).map(|&bit| if context.is_true(bit) { bit } else { !bit });
        let because: Vec<Lit> = bits.chain([rules.network.nodes[from as usize], beyond]).collect();
        context.imply_because(join, because)
    }

    fn measure(&mut self, rules: &Rules, node: u32, guard: Lit, context: &mut Context<'_>) -> Result<(), Conflict> {
        let (network, bits) = (&*rules.network, &rules.numbers.bits[node as usize]);
        let group = self.groups.find(network, node, context);
        if self.is_checked.get(group).is_some() {
            return Ok(());
        }
        self.is_checked.set(group, 0);
        let number_with = |is_set: &dyn Fn(Lit) -> bool| {
            rules.numbers.least + bits.iter().rev().fold(0, |higher, &bit| 2 * higher + i64::from(is_set(bit)))
        };
        let (least, most) = (number_with(&|bit| context.is_true(bit)), number_with(&|bit| !context.is_false(bit)));
        let size = self.groups.nodes(group).len() as i64;
        let exits: Vec<Way> = self.groups.exits(network, group, context).collect();
        self.because.clear();
        self.because.push(guard);
        if size > most || (size == most && !exits.is_empty()) {
            self.groups.tree(network, group, &mut self.because);
            self.because.extend(bits.iter().filter(|&&bit| context.is_false(bit)).map(|&bit| !bit));
            if size > most {
                return Err(context.conflict(self.because.iter().copied()));
            }
            return exits.iter().try_for_each(|way| context.imply_because(!way.lits[0], self.because.iter().copied()));
        }
        if size < least {
            let room = self.rooms.find(network, node, context);
            if (self.rooms.nodes(room).len() as i64) < least {
                self.rooms.fence(network, room, context, &mut self.because);
                self.because.extend(bits.iter().filter(|&&bit| context.is_true(bit)));
                return Err(context.conflict(self.because.iter().copied()));
            }
        } else if exits.is_empty() {
            self.groups.tree(network, group, &mut self.because);
            self.groups.fence(network, group, context, &mut self.because);
            for (place, &bit) in bits.iter().enumerate() {
                let is_set = (size - rules.numbers.least) >> place & 1 == 1;
                context.imply_because(if is_set { bit } else { !bit }, self.because.iter().copied())?;
            }
        }
        Ok(())
    }
}

impl Propagator for OwnSizes {
    fn notice(&mut self, watch: usize) -> bool {
        // The first watches are the nodes.
        self.on.extend((watch < self.rules.network.nodes.len()).then_some(watch as u32));
        !self.on.is_empty()
    }

    fn undo(&mut self, watch: usize) {
        if watch < self.rules.network.nodes.len() {
            self.on.pop();
        }
    }

    fn propagate(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        let rules = self.rules.clone();
        self.groups.clear();
        self.rooms.clear();
        self.is_checked.clear();
        for position in 0..self.on.len() {
            let node = self.on[position];
            if let Some(&guard) = rules.guards.get(node).iter().find(|&&guard| context.is_true(guard)) {
                self.measure(&rules, node, guard, context)?;
            }
        }
        let mut ways = self.on.iter().flat_map(|&node| rules.network.ways(node).iter().map(move |&way| (node, way)));
        ways.try_for_each(|(node, way)| Self::compare(&rules, node, way, context))
    }

    fn is_slow(&self) -> bool {
        true
    }
}
