//! Finds the parts of loops and functions that do not depend on their innermost variables.
//!
//! In `for c in cells: size(not sea, c) <= max(clues)`, working out `not sea` and `max(clues)` afresh for each cell
//! would take time for the square of the cells.

use std::sync::Arc;

use super::{Clause, Expr, ExprForm};

/// One bit for each local that an expression reads.
type Reads = u64;

/// `scope` is how many locals the expression could read.
pub(super) fn mark(expr: &mut Expr, scope: usize) {
    mark_within(std::iter::once((expr, scope)), scope);
}

pub(super) fn mark_clauses(clauses: &mut [Clause], scope: usize) {
    scoped(clauses, scope).0.into_iter().for_each(|(expr, scope)| mark(expr, scope));
}

/// Each clause's expression with the number of locals in its scope, and that number after the last.
fn scoped(clauses: &mut [Clause], mut scope: usize) -> (Vec<(&mut Expr, usize)>, usize) {
    let mut exprs = Vec::new();
    for clause in clauses {
        match clause {
            Clause::Filter(test) => exprs.push((test, scope)),
            Clause::For { names, source } => {
                exprs.push((source, scope));
                scope += names.len();
            }
        }
    }
    (exprs, scope)
}

/// Marks those of these parts that are the same in each round of their innermost loop, and gives what they all read.
fn mark_within<'a>(parts: impl IntoIterator<Item = (&'a mut Expr, usize)>, outer_scope: usize) -> Reads {
    let mut all = 0;
    for (part, scope) in parts {
        let reads = mark_parts(part, scope);
        let needed = (Reads::BITS - reads.leading_zeros()) as usize;
        if needed < scope && is_worth_keeping(part) {
            let stand_in = Expr { form: ExprForm::Number(0), span: part.span.clone() };
            let inner = std::mem::replace(part, stand_in);
            part.form = ExprForm::Invariant(needed, Box::new(inner));
        }
        all |= reads;
    }
    all & !Reads::MAX.checked_shl(outer_scope as u32).unwrap_or(0)
}

fn mark_parts(expr: &mut Expr, scope: usize) -> Reads {
    use ExprForm::*;
    let parts: Vec<&mut Expr> = match &mut expr.form {
        Local(slot) => return 1 << *slot,
        Each { clauses, body } => {
            let (mut parts, inner_scope) = scoped(clauses, scope);
            parts.push((body, inner_scope));
            return mark_within(parts, scope);
        }
        Number(_) | Text(_) | Picture(_) | Word(_) | Shared(_) | Supplied(_) => Vec::new(),
        Signed { arithmetic: inner, .. } | Commented { operand: inner, .. } => vec![inner],
        Pair(items) | List(items) => items.iter_mut().collect(),
        Call(_, arguments) => {
            arguments.iter_mut().map(|one| Arc::get_mut(&mut one.value).expect("a new tree is not shared")).collect()
        }
        Index(owner, keys) => [&mut **owner].into_iter().chain(keys).collect(),
        Field(inner, _) | Not(inner) | Negative(inner) | Invariant(_, inner) => vec![inner],
        Chain(first, rest) => [&mut **first].into_iter().chain(rest.iter_mut().map(|(_, operand)| operand)).collect(),
        If(arms, otherwise) => arms.iter_mut().flatten().chain([&mut **otherwise]).collect(),
    };
    mark_within(parts.into_iter().map(|part| (part, scope)), scope)
}

fn is_worth_keeping(expr: &Expr) -> bool {
    use ExprForm::*;
    matches!(expr.form, List(_) | Each { .. } | Call(..) | Index(..) | Not(_) | Chain(..) | If(..))
}
