//! The values that need no finding.

use super::{Logic, Term, TermForm, Variable};

impl Logic {
    /// For each variable, the value that some instance of a rule gives it outright.
    pub fn fixed_values(&self) -> Vec<Option<i64>> {
        let mut fixed = vec![None; self.variable_count()];
        let mut terms: Vec<Term> = self.instances.iter().map(|instance| instance.condition).collect();
        while let Some(term) = terms.pop() {
            let (subject, value) = match self.terms.form(term) {
                TermForm::And(parts) => {
                    terms.extend(parts.iter());
                    continue;
                }
                &TermForm::Not(subject) => (subject, 0),
                &TermForm::Is(subject, value) => (subject, value),
                _ => (term, 1),
            };
            if let TermForm::Flag(Variable(index)) | TermForm::Number(Variable(index)) = *self.terms.form(subject) {
                fixed[index as usize] = Some(value);
            }
        }
        fixed
    }
}
