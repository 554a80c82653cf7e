//! A matrix as clauses in the DIMACS format, with one model for each solution.

use std::fmt::Write;

use crate::base::text::printable;
use crate::compile::Compiled;
use crate::solvers::cdcl::{Dimacs, MatrixEncoding};
use crate::solvers::cover::Matrix;
use crate::{Error, message};

/// A puzzle without the `dropped` options, which are sorted.
pub(crate) fn write_puzzle(compiled: &Compiled, title: &str, dropped: &[u32]) -> Result<String, Error> {
    if let Some(number) = compiled.left_to_check() {
        let constraint = &compiled.packing.constraints[number];
        let message = message!("cannot-export-cnf", constraint);
        return Err(Error::new(message).with_hint(message!("export-without-constraint")).at(&constraint.span));
    }
    let is_kept = |option| dropped.binary_search(&option).is_err();
    let matrix = compiled.matrix.with_items(compiled.matrix.items().to_vec(), Some, is_kept);
    Ok(write_matrix(&matrix, title, |option| compiled.spell(option)))
}

/// Comments say which option each of the first variables stands for.
pub(crate) fn write_matrix(matrix: &Matrix, title: &str, spell: impl Fn(u32) -> String) -> String {
    let mut clauses = Dimacs::default();
    let encoding = MatrixEncoding::new(matrix, &mut clauses);
    let mut text = format!("c title: {}\n", printable(title));
    for option in matrix.options() {
        let _ = writeln!(text, "c {:?} {}", encoding.chosen(option), printable(&spell(option)));
    }
    let _ = write!(text, "{clauses}");
    text
}
