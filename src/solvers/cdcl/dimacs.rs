//! This writes constraints as plain clauses, in the DIMACS format that other solvers read.
//!
//! Every added variable is defined as a gate of earlier ones (Tseitin, 1968), so the number of models is kept. A large
//! at-most-one becomes a chain of variables, each of which says that one of the literals so far is true. A sum is
//! written in unary if that is small, and otherwise as a network of adders (Eén and Sörensson, 2006), which propagates
//! less but has linear size.

use std::collections::VecDeque;
use std::fmt;

use super::constraints::{AtMost, Constraints};
use super::literal::{Lit, Var};
use super::tuning::{LARGEST_PAIRWISE_GROUP, LARGEST_UNARY_SUM};

/// Takes constraints, and displays as DIMACS. Variable 0 is written as 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dimacs {
    variable_count: usize,
    lits: Vec<Lit>,
    lengths: Vec<u32>,
}

impl Constraints for Dimacs {
    fn new_var(&mut self) -> Var {
        self.variable_count += 1;
        Var::new(self.variable_count - 1)
    }

    fn add_clause(&mut self, lits: &[Lit]) {
        self.lits.extend(lits);
        self.lengths.push(lits.len() as u32);
    }

    fn add_at_most_one(&mut self, lits: &[Lit]) {
        let mut group = Vec::new();
        for &lit in lits {
            if group.len() == LARGEST_PAIRWISE_GROUP {
                let any = self.new_lit();
                group.iter().for_each(|&member: &Lit| self.add_clause(&[!member, any]));
                group.push(!any);
                self.add_clause(&group);
                group = vec![any];
            }
            group.iter().for_each(|&member| self.add_clause(&[!member, !lit]));
            group.push(lit);
        }
    }

    fn add_at_most(&mut self, sum: AtMost) {
        let Some(sum) = sum.state_simple_parts(self) else { return };
        if sum.unary_size() <= LARGEST_UNARY_SUM {
            sum.state_in_unary(self);
        } else {
            let bits = self.add_up(&sum.terms);
            self.limit(&bits, sum.bound);
        }
    }
}

impl Dimacs {
    /// The sum in binary, lowest bit first. `None` is a bit that is always 0.
    fn add_up(&mut self, terms: &[(i64, Lit)]) -> Vec<Option<Lit>> {
        let (mut bits, mut column) = (Vec::new(), VecDeque::new());
        for place in 0..i64::BITS - 1 {
            column.extend(terms.iter().filter(|&&(weight, _)| weight >> place & 1 == 1).map(|&(_, lit)| lit));
            let mut carries = VecDeque::new();
            while column.len() > 1 {
                let inputs: Vec<Lit> = column.drain(..column.len().min(3)).collect();
                column.push_back(self.gate(&inputs, |ones| ones % 2 == 1));
                carries.push_back(self.gate(&inputs, |ones| ones >= 2));
            }
            bits.push(column.pop_front());
            column = carries;
        }
        bits
    }

    /// A new literal that is a function of how many inputs are true.
    fn gate(&mut self, inputs: &[Lit], function: fn(u32) -> bool) -> Lit {
        let output = self.new_var();
        for row in 0..1_u32 << inputs.len() {
            let differs = |(place, &input): (usize, &Lit)| if row >> place & 1 == 1 { !input } else { input };
            let mut clause: Vec<Lit> = inputs.iter().enumerate().map(differs).collect();
            clause.push(output.is(function(row.count_ones())));
            self.add_clause(&clause);
        }
        output.is(true)
    }

    /// A number is too large if it has a 1 where the bound has a 0, and all of the bound's higher 1s.
    fn limit(&mut self, bits: &[Option<Lit>], bound: i64) {
        let mut higher = Vec::new();
        for (place, &bit) in bits.iter().enumerate().rev() {
            match (bit, bound >> place & 1 == 1) {
                (Some(bit), true) => higher.push(!bit),
                (Some(bit), false) => self.add_clause(&[&higher[..], &[!bit]].concat()),
                (None, true) => return,
                (None, false) => {}
            }
        }
    }
}

impl fmt::Display for Dimacs {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "p cnf {} {}", self.variable_count, self.lengths.len())?;
        let mut lits = self.lits.iter();
        for &len in &self.lengths {
            lits.by_ref().take(len as usize).try_for_each(|lit| write!(out, "{lit:?} "))?;
            writeln!(out, "0")?;
        }
        Ok(())
    }
}
