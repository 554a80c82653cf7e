//! One matrix that is ready to be counted or searched, and what its options mean.

use std::sync::Arc;

use itertools::Itertools;

use super::{Compiled, Proof, matrix_proof};
use crate::base::search::Stopped;
use crate::geometry::Cell;
use crate::model::NamedMatrix;
use crate::solvers::cover::{Engine, Group, Stream, Survey, Unit};
use crate::{Message, SearchOptions};

pub(crate) struct Problem {
    pub meaning: Meaning,
    pub engine: Arc<Engine>,
    group: std::sync::OnceLock<Group>,
    /// What each option adds to the key of a series' solution.
    pub tags: Vec<u32>,
    /// Why there is no solution, if that is clear without a search.
    pub impossible: Option<Message>,
    /// The cell that each option after the placements leaves empty, in a count of a tight packing.
    gaps: Vec<Cell>,
}

pub(crate) enum Meaning {
    Puzzle(Box<Compiled>),
    Matrix(Arc<NamedMatrix>),
}

impl Problem {
    pub fn of_puzzle(compiled: Compiled, options: &SearchOptions) -> Self {
        let engine = compiled.engine(options.solver);
        Self::with_engine(compiled, engine, options)
    }

    /// For a count, in which a packing with little room to spare has options for its empty cells.
    pub fn to_count(compiled: Compiled, options: &SearchOptions) -> Self {
        let Some(gaps) = compiled.gaps() else { return Self::of_puzzle(compiled, options) };
        let engine = compiled.engine_with_gaps(&gaps, options.solver);
        Self { gaps: gaps.cells, ..Self::with_engine(compiled, engine, options) }
    }

    fn with_engine(compiled: Compiled, engine: Arc<Engine>, options: &SearchOptions) -> Self {
        let impossible = compiled.quick_reasons().next();
        let is_useless = !options.distinct && !Group::can_help(&compiled.matrix);
        let group = if is_useless { Group::default().into() } else { Default::default() };
        Self { impossible, group, ..Self::new(Meaning::Puzzle(Box::new(compiled)), engine) }
    }

    fn new(meaning: Meaning, engine: Arc<Engine>) -> Self {
        Self { meaning, engine, group: Default::default(), tags: Vec::new(), impossible: None, gaps: Vec::new() }
    }

    pub fn of_series(compiled: Compiled, tags: Vec<u32>, options: &SearchOptions) -> Self {
        let engine = compiled.engine(options.solver);
        Self { tags, ..Self::new(Meaning::Puzzle(Box::new(compiled)), engine) }
    }

    pub fn of_matrix(file: Arc<NamedMatrix>, options: &SearchOptions) -> Self {
        let mut engine = Engine::new(&file.matrix, options.solver);
        if engine.may_have_portfolio() && engine.matrix().items().len() < file.matrix.items().len() {
            engine = engine.knowing(Arc::new(file.matrix.clone()));
        }
        Self::new(Meaning::Matrix(file), Arc::new(engine))
    }

    /// The symmetries that a search may use. None if counts are filtered, since the filter may break any of them.
    pub fn group(&self) -> &Group {
        self.group.get_or_init(|| if self.engine.filters_counts() { Group::default() } else { self.matrix_group() })
    }

    /// No more than this many solutions count as one.
    pub fn most_symmetries(&self) -> usize {
        if self.engine.filters_counts() { self.matrix_group().order() } else { self.group().order() }
    }

    /// If counts are filtered: the symmetries that the filter keeps, as far as `budget` can show.
    pub fn survey(&self, options: &SearchOptions, budget: u64) -> Result<Option<Survey>, Stopped> {
        self.engine.filters_counts().then(|| self.matrix_group().survey(&self.engine, options, budget)).transpose()
    }

    pub fn compiled(&self) -> Option<&Compiled> {
        if let Meaning::Puzzle(compiled) = &self.meaning { Some(compiled) } else { None }
    }

    fn matrix_group(&self) -> Group {
        match &self.meaning {
            Meaning::Puzzle(compiled) if self.tags.is_empty() => compiled.symmetries_with(&self.gaps),
            Meaning::Puzzle(_) => Group::default(),
            Meaning::Matrix(_) => Group::of_matrix(self.engine.matrix()),
        }
    }

    pub fn spell(&self, option: u32) -> String {
        match &self.meaning {
            Meaning::Puzzle(compiled) => {
                let gap = (option as usize).checked_sub(compiled.placements.len()).and_then(|gap| self.gaps.get(gap));
                gap.map_or_else(|| compiled.spell(option), |&cell| format!("empty {}", compiled.spell_cell(cell)))
            }
            Meaning::Matrix(file) => {
                format!("option {}: {}", file.numbers[option as usize], file.spell(option).join(" "))
            }
        }
    }

    /// An argument that there is no solution, if one is found with about this much work.
    pub fn proof(&self, options: &SearchOptions, budget: u64) -> Option<Proof> {
        match &self.meaning {
            Meaning::Puzzle(compiled) => compiled.proof(options, budget),
            Meaning::Matrix(file) => matrix_proof(file, options, budget),
        }
    }

    pub fn into_listing(self, options: &SearchOptions) -> Listing {
        let (seeds, wanted) = match (&self.impossible, options.distinct) {
            (Some(_), _) => (Vec::new(), Wanted::All),
            (None, false) => (vec![Unit::root()], Wanted::All),
            (None, true) if self.engine.filters_counts() => (vec![Unit::root()], Wanted::First(options.clone())),
            (None, true) => {
                let seeds = self.group().seeds(self.engine.matrix(), Unit::root());
                (seeds.clone(), Wanted::Representatives(seeds))
            }
        };
        let stream = Stream::new(self.engine.clone(), Unit::root(), seeds, options);
        Listing { problem: self, stream, wanted }
    }
}

/// A problem's solutions, as options.
pub(crate) struct Listing {
    pub problem: Problem,
    pub stream: Stream,
    wanted: Wanted,
}

/// Which of the stream's solutions are listed.
enum Wanted {
    All,
    /// One of each orbit, from the units that the search was narrowed to.
    Representatives(Vec<Unit>),
    /// One of each orbit under a filter, whose group takes a whole search to find. The first is shown without waiting.
    First(SearchOptions),
    /// Then the group is needed.
    Second(SearchOptions, Vec<u32>),
    /// The rest, but for the orbit of the first.
    Others(Group, Vec<Vec<u32>>),
}

impl Listing {
    pub fn next(&mut self) -> Result<Option<Vec<u32>>, Stopped> {
        while let Some(solution) = self.stream.next()? {
            if self.is_wanted(&solution)? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    fn is_wanted(&mut self, solution: &[u32]) -> Result<bool, Stopped> {
        Ok(match &self.wanted {
            Wanted::All => true,
            Wanted::Representatives(seeds) => self.problem.group().is_representative(solution, seeds),
            Wanted::First(options) => {
                self.wanted = Wanted::Second(options.clone(), solution.to_vec());
                true
            }
            Wanted::Second(options, first) => {
                let group = self.problem.survey(options, u64::MAX)?.map(|survey| survey.group).unwrap_or_default();
                let shown = group.images(first).collect();
                self.wanted = Wanted::Others(group, shown);
                self.is_wanted(solution)?
            }
            Wanted::Others(group, shown) => {
                let sorted: Vec<u32> = solution.iter().copied().sorted_unstable().collect();
                !shown.contains(&sorted) && group.is_representative(solution, &[Unit::root()])
            }
        })
    }
}
