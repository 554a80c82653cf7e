//! This small propagator says that an odd number of its literals are true, in each of the ways that one can be written.

use super::super::{Conflict, Context, Lit, Past, Propagator, Solver};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    ExplainsLater,
    ExplainsAtOnce,
    OnlyChecks,
}

#[derive(Clone)]
pub struct Parity {
    lits: Vec<Lit>,
    style: Style,
    /// The watches that have fired. Each literal has two: for true, then for false.
    noticed: Vec<usize>,
}

impl Parity {
    pub fn add(solver: &mut Solver, lits: &[Lit], style: Style) {
        let watches = style != Style::OnlyChecks;
        let watched: Vec<Lit> = lits.iter().filter(|_| watches).flat_map(|&lit| [lit, !lit]).collect();
        solver.add_propagator(Self { lits: lits.to_vec(), style, noticed: Vec::new() }, &watched);
    }

    /// Each literal with a value, in the sign that is true.
    fn known(&self, is_true: impl Fn(Lit) -> bool) -> Vec<Lit> {
        self.lits.iter().flat_map(|&lit| [lit, !lit]).filter(|&lit| is_true(lit)).collect()
    }
}

impl Propagator for Parity {
    fn notice(&mut self, watch: usize) -> bool {
        self.noticed.push(watch);
        self.noticed.len() + 1 >= self.lits.len()
    }

    fn undo(&mut self, watch: usize) {
        let latest = self.noticed.pop();
        assert_eq!(latest, Some(watch));
    }

    fn propagate(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        if self.style == Style::OnlyChecks {
            return Ok(());
        }
        context.spend(self.lits.len() as u64);
        let open: Vec<usize> =
            (0..self.lits.len()).filter(|&index| context.value(self.lits[index]).is_none()).collect();
        assert_eq!(open.len() + self.noticed.len(), self.lits.len());
        // With nothing open it implies the last one again, which is a conflict if that is wrong.
        let last = match open[..] {
            [] if self.lits.is_empty() => return Err(context.conflict([])),
            [] => self.lits.len() - 1,
            [only] => only,
            _ => return Ok(()),
        };
        let others = self.noticed.iter().filter(|&&watch| watch % 2 == 0 && watch / 2 != last).count();
        let implied = if others % 2 == 0 { self.lits[last] } else { !self.lits[last] };
        if self.style == Style::ExplainsLater {
            context.imply(implied, last as u32)
        } else {
            context.imply_because(implied, self.known(|lit| context.is_true(lit)))
        }
    }

    fn explain(&mut self, lit: Lit, note: u32, past: &mut Past<'_>, because: &mut Vec<Lit>) {
        assert_eq!(self.lits[note as usize].var(), lit.var());
        past.spend(self.lits.len() as u64);
        because.extend(self.known(|lit| past.is_true(lit)));
    }

    fn check(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        if self.lits.iter().filter(|&&lit| context.is_true(lit)).count() % 2 == 1 {
            return Ok(());
        }
        assert_eq!(self.style, Style::OnlyChecks, "propagation lets nothing wrong through");
        Err(context.conflict(self.known(|lit| context.is_true(lit))))
    }

    fn is_slow(&self) -> bool {
        self.lits.len() > 3
    }
}
