//! This propagator says that the joins that are off are the borders of a division: none has both ends in one group.
//!
//! So a join within a group must be on, and if one join between two groups is off, they all are. The reasons are
//! shortest paths. Only the groups beside a change are looked at.

use std::sync::Arc;

use super::network::{Marks, Network, Way};
use super::regions::{Regions, Spread};
use crate::solvers::cdcl::{Conflict, Context, Lit, Propagator, Solver};

#[derive(Clone)]
pub(crate) struct Division {
    guard: Lit,
    network: Arc<Network>,
    /// The watches that have fired since the last run. Each join has two, and the guard has the last.
    events: Vec<usize>,
    is_fresh: bool,
    groups: Regions,
    is_checked: Marks,
    /// The joins that leave the group being checked, each with the node that it leaves from.
    leaving: Vec<(u32, Way)>,
    /// For each group beside that one, the position in `leaving` of a border between them.
    borders: Marks,
    paths: Regions,
    because: Vec<Lit>,
}

impl Division {
    /// A join that is on must imply that its ends are.
    pub fn add(solver: &mut Solver, guard: Lit, network: Arc<Network>) {
        let watched: Vec<Lit> = network.joins.iter().flat_map(|&(_, lit)| [lit, !lit]).chain([guard]).collect();
        let division = Self {
            guard,
            events: Vec::new(),
            is_fresh: true,
            groups: Regions::new(Spread::Sure, &network),
            is_checked: Marks::new(network.nodes.len()),
            leaving: Vec::new(),
            borders: Marks::new(network.nodes.len()),
            paths: Regions::new(Spread::Sure, &network),
            because: Vec::new(),
            network,
        };
        solver.add_propagator(division, &watched);
    }

    fn check_group(&mut self, network: &Network, node: u32, context: &mut Context<'_>) -> Result<(), Conflict> {
        let group = self.groups.find(network, node, context);
        if self.is_checked.get(group).is_some() {
            return Ok(());
        }
        self.is_checked.set(group, 0);
        self.leaving.clear();
        for position in 0..self.groups.nodes(group).len() {
            let from = self.groups.nodes(group)[position];
            for &way in network.ways(from) {
                if !self.groups.has(group, way.to) {
                    self.leaving.push((from, way));
                } else if from < way.to && !context.is_true(way.lits[0]) {
                    self.because.clear();
                    self.paths.path(network, [from, way.to], context, &mut self.because);
                    self.conclude(way.lits[0], context)?;
                }
            }
        }
        if context.is_true(self.guard) { self.extend_borders(network, context) } else { Ok(()) }
    }

    /// The reason so far, with the guard, forces a literal.
    fn conclude(&self, lit: Lit, context: &mut Context<'_>) -> Result<(), Conflict> {
        let because = self.because.iter().copied();
        if context.is_false(lit) {
            context.imply_because(!self.guard, because.chain([!lit]))
        } else if context.is_true(self.guard) {
            context.imply_because(lit, because.chain([self.guard]))
        } else {
            Ok(())
        }
    }

    /// Switches off each join to a group that a border already parts this one from.
    fn extend_borders(&mut self, network: &Network, context: &mut Context<'_>) -> Result<(), Conflict> {
        if self.leaving.iter().all(|(_, way)| context.is_false(way.lits[0])) {
            return Ok(());
        }
        self.borders.clear();
        for (&(_, way), position) in self.leaving.iter().zip(0..) {
            if context.is_false(way.lits[0]) {
                self.borders.set(self.groups.find(network, way.to, context), position);
            }
        }
        for &(from, way) in &self.leaving {
            let other = context.value(way.lits[0]).is_none().then(|| self.groups.known(way.to)).flatten();
            let Some(position) = other.and_then(|other| self.borders.get(other)) else { continue };
            let (border_from, border) = self.leaving[position as usize];
            self.because.clear();
            self.because.push(!border.lits[0]);
            self.paths.path(network, [from, border_from], context, &mut self.because);
            self.paths.path(network, [way.to, border.to], context, &mut self.because);
            self.conclude(!way.lits[0], context)?;
        }
        Ok(())
    }
}

impl Propagator for Division {
    fn notice(&mut self, watch: usize) -> bool {
        self.events.push(watch);
        true
    }

    fn undo(&mut self, _watch: usize) {
        self.events.pop();
    }

    fn propagate(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        let network = self.network.clone();
        self.groups.clear();
        self.is_checked.clear();
        let mut checks_all = std::mem::take(&mut self.is_fresh);
        while let Some(watch) = self.events.pop() {
            match network.joins.get(watch / 2) {
                _ if context.is_false(self.guard) => {}
                Some(&([end, _], _)) if context.is_true(network.nodes[end as usize]) => {
                    self.check_group(&network, end, context)?;
                }
                Some(_) => {}
                None => checks_all = true,
            }
        }
        if checks_all {
            (0..network.nodes.len() as u32).try_for_each(|node| self.check_group(&network, node, context))?;
        }
        Ok(())
    }
}
