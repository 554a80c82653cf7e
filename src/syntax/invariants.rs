//! Finds the parts of loops and functions that do not depend on their innermost variables.
//!
//! In `for c in cells: size(not sea, c) <= max(clues)`, working out `not sea` and `max(clues)` afresh for each cell
//! would take time for the square of the cells.

use super::{Clause, Formula, FormulaForm};

/// One bit for each local that a formula reads.
type Reads = u64;

/// `scope` is how many locals the formula could read.
pub(super) fn mark(formula: &mut Formula, scope: usize) {
    mark_within(std::iter::once((formula, scope)), scope);
}

pub(super) fn mark_clauses(clauses: &mut [Clause], scope: usize) {
    scoped(clauses, scope).0.into_iter().for_each(|(formula, scope)| mark(formula, scope));
}

/// Each clause's formula with the number of locals in its scope, and that number after the last.
fn scoped(clauses: &mut [Clause], mut scope: usize) -> (Vec<(&mut Formula, usize)>, usize) {
    let mut formulas = Vec::new();
    for clause in clauses {
        match clause {
            Clause::Filter(test) => formulas.push((test, scope)),
            Clause::For { names, source } => {
                formulas.push((source, scope));
                scope += names.len();
            }
        }
    }
    (formulas, scope)
}

/// Marks those of these parts that are the same in each round of their innermost loop, and gives what they all read.
fn mark_within<'a>(parts: impl IntoIterator<Item = (&'a mut Formula, usize)>, outer_scope: usize) -> Reads {
    let mut all = 0;
    for (part, scope) in parts {
        let reads = mark_parts(part, scope);
        let needed = (Reads::BITS - reads.leading_zeros()) as usize;
        if needed < scope && is_worth_keeping(part) {
            let stand_in = Formula { form: FormulaForm::Name, span: part.span.clone() };
            let inner = std::mem::replace(part, stand_in);
            part.form = FormulaForm::Invariant(needed, Box::new(inner));
        }
        all |= reads;
    }
    all & !Reads::MAX.checked_shl(outer_scope as u32).unwrap_or(0)
}

fn mark_parts(formula: &mut Formula, scope: usize) -> Reads {
    use FormulaForm::*;
    let parts: Vec<&mut Formula> = match &mut formula.form {
        Local(slot) => return 1 << *slot,
        Each { clauses, body } => {
            let (mut parts, inner_scope) = scoped(clauses, scope);
            parts.push((body, inner_scope));
            return mark_within(parts, scope);
        }
        Number(_) | Text(_) | Picture(_) | Name | Shared(_) => Vec::new(),
        Commented(both) => vec![&mut both[0]],
        Pair(items) | List(items) => items.iter_mut().collect(),
        Call(_, inputs) => inputs.iter_mut().map(|input| &mut input.value).collect(),
        Index(owner, keys) => [&mut **owner].into_iter().chain(keys).collect(),
        Field(inner, _) | Not(inner) | Negative(inner) | Invariant(_, inner) => vec![inner],
        Chain(first, rest) => [&mut **first].into_iter().chain(rest.iter_mut().map(|(_, operand)| operand)).collect(),
        If(arms, otherwise) => arms.iter_mut().flatten().chain([&mut **otherwise]).collect(),
    };
    mark_within(parts.into_iter().map(|part| (part, scope)), scope)
}

fn is_worth_keeping(formula: &Formula) -> bool {
    use FormulaForm::*;
    matches!(formula.form, List(_) | Each { .. } | Call(..) | Index(..) | Not(_) | Chain(..) | If(..))
}
