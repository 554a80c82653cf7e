//! Bare exact-cover matrices.

use std::sync::Arc;

use super::{Family, Painter, of_another_family};
use crate::api::answers::Export;
use crate::base::text::printable;
use crate::formats::cnf;
use crate::formats::saved::SavedSolution;
use crate::model::NamedMatrix;
use crate::render::Figure;
use crate::tasks::check::Findings;
use crate::tasks::count::Job;
use crate::tasks::solve::{CoverSearch, SolutionSearch};
use crate::{Error, Format, Grid, SearchOptions, Solution, Style, ToMessage, Violation, message};

pub(in crate::api) struct MatrixFamily {
    matrix: Arc<NamedMatrix>,
    no_grid: Grid,
}

impl MatrixFamily {
    pub fn new(matrix: NamedMatrix) -> Self {
        Self { matrix: Arc::new(matrix), no_grid: Grid::empty() }
    }

    fn check_options(&self, options: &SearchOptions) -> Result<(), Error> {
        if options.distinct { self.check_distinct() } else { Ok(()) }
    }
}

impl Family for MatrixFamily {
    fn name(&self) -> &'static str {
        "matrix"
    }

    fn refusal(&self, what: &dyn ToMessage) -> Error {
        Error::new(message!("not-for-matrix", what)).with_hint(message!("not-for-matrix-hint"))
    }

    fn grid(&self) -> &Grid {
        &self.no_grid
    }

    fn check(&self) -> Result<Findings, Error> {
        Ok(Findings::of_matrix(&self.matrix.matrix))
    }

    fn search(&self, options: &SearchOptions) -> Result<Box<dyn SolutionSearch>, Error> {
        self.check_options(options)?;
        Ok(CoverSearch::of_matrix(&self.matrix, options).into_asked())
    }

    fn verify(&self, solution: &Solution) -> Result<(), Violation> {
        self.matrix.verify(solution)
    }

    fn painter(&self, _style: &Style) -> Box<dyn Painter + '_> {
        Box::new(OptionPainter(&self.matrix))
    }

    fn save(&self, solution: &Solution) -> SavedSolution {
        SavedSolution { options: Some(self.matrix.spell_solution(solution)), ..SavedSolution::default() }
    }

    fn restore(&self, saved: &SavedSolution) -> Result<Solution, Violation> {
        self.matrix.read_solution(saved.options.as_ref().ok_or_else(|| of_another_family("options"))?)
    }

    fn solution_formats(&self) -> &'static [Format] {
        Format::WORDS
    }

    fn export_formats(&self) -> &'static [Format] {
        &[Format::Cnf]
    }

    fn export(&self, heading: &str, _style: &Style, options: &SearchOptions) -> Result<Export, Error> {
        self.check_options(options)?;
        Ok(Export::new(cnf::write_matrix(&self.matrix.matrix, heading, |option| self.matrix.spell(option).join(" "))))
    }

    fn count(&self, options: &SearchOptions) -> Result<Job, Error> {
        self.check_options(options)?;
        Ok(Job::of_matrix(self.matrix.clone(), options))
    }
}

struct OptionPainter<'a>(&'a NamedMatrix);

impl Painter for OptionPainter<'_> {
    fn text(&mut self, solution: &Solution) -> String {
        self.0.spell_solution(solution).iter().map(|items| format!("{}\n", printable(&items.join(" ")))).collect()
    }

    /// SVG is not among a matrix's formats.
    fn figure(&mut self, _solution: &Solution) -> Figure {
        Figure::default()
    }
}
