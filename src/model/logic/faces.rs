//! The inside of a loop. Its lines part the plane into faces, and a face is inside if an odd number of lines lie between
//! it and the outside.

use super::{GraphId, Term, TermForm, Terms};

/// Two neighbouring faces, each as the condition that it is inside, and the line between them. If the lines are a loop,
/// the faces differ just where the line is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Border {
    pub faces: [Term; 2],
    pub line: Term,
}

impl Terms {
    /// Exactly one of two conditions holds.
    pub fn differ(&mut self, a: Term, b: Term) -> Term {
        match [a.min(b), a.max(b)] {
            _ if a == b => Term::FALSE,
            [Term::FALSE, other] => other,
            [Term::TRUE, other] => self.not(other),
            [a, b] => self.add_condition(TermForm::Differ(a, b)),
        }
    }

    /// Notes what follows wherever the graph's lines are a loop. It changes no term's value, and only helps a solver.
    pub fn set_borders(&mut self, graph: GraphId, borders: Vec<Border>) {
        self.size += borders.len();
        self.borders.insert(graph, borders);
    }

    pub fn borders(&self, graph: GraphId) -> &[Border] {
        self.borders.get(&graph).map_or(&[], Vec::as_slice)
    }
}
