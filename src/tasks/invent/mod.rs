//! New logic puzzles, from what a file says of its clues.
//!
//! An attempt draws a *draft*: a layout, a solution, and every clue that follows. It mends that until it has one
//! solution, and then thins the clues to the level that is wanted.
//!
//! | file | its part |
//! | --- | --- |
//! | `form`, `sentences`, `undeclared` | Where clues can stand, and the puzzle that a sheet of them makes. |
//! | `plan`, `target` | What the setter asks for, and where each param's clues come from. |
//! | `drafting` | The stages of a draft, from `rooms`, a `canvas` for random solutions, or `scattering`. |
//! | `annealing`, `appraisal`, `compromise` | Mending a draft, and judging how far it is from good. |
//! | `thinning`, `switches`, `ladder` | Taking clues away, and stopping at a level. |

mod annealing;
mod appraisal;
mod canvas;
mod compromise;
mod drafting;
mod form;
mod ladder;
mod plan;
mod rooms;
mod scattering;
mod sentences;
mod switches;
mod target;
mod thinning;
mod tuning;
mod undeclared;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use self::annealing::{Aim, State};
pub(super) use self::appraisal::{Appraiser, Measure};
pub(super) use self::form::{Built, Form, Sheet, is_mute};
use self::ladder::Thinned;
use self::plan::{Plan, Source, refusal};
pub(super) use self::thinning::Thinner;
use self::tuning::{
    ATTEMPTS_WITH_PREFERENCES, ATTEMPTS_WITHOUT_RESERVE, BARREN_ATTEMPTS, LEAST_ATTEMPTS, MOST_ATTEMPTS,
    PATIENCE_FOR_A_CELL,
};
pub(super) use self::undeclared::undeclared_clues;
use super::deck::{self, Dealt, OnCard, Order};
use super::explain::Explainer;
use super::generate::{Finish, NewPuzzle};
use super::solve::first_solutions;
use crate::base::message::Joint;
use crate::base::random::Random;
use crate::base::search::Stopped;
use crate::language::CheckedPuzzle;
use crate::{Count, Error, GenerateOptions, Level, Message, Note, Progress, SearchOptions, Setting, message};

const CLOSING_WORDS: &str = "// These clues have exactly one solution";

/// `example` must be from one file.
pub(super) fn invent<C: Send>(
    example: &CheckedPuzzle,
    request: &GenerateOptions,
    options: &SearchOptions,
    finish: Finish<'_, C>,
    made: OnCard<'_, C>,
) -> Result<(Dealt<C>, Vec<Note>), Error> {
    let plan = Arc::new(Plan::new(example, request, options)?);
    if request.grading_setting().is_none() {
        let mut inventor = Inventor::new(&plan, None, options.seed.unwrap_or(0), options);
        let (puzzle, _) = inventor.make()?.ok_or_else(|| inventor.gave_up())?;
        return Ok((Dealt::of(vec![finish(puzzle, options)?], None), plan.notes()));
    }
    let eased = Arc::new(plan.eased());
    let make = |order: Order, seed, options: &SearchOptions| {
        let plan = if order.level == Level::Easy { &eased } else { &plan };
        let made = Inventor::new(plan, Some(order.level), seed, options).make()?;
        made.map(|(puzzle, fingerprint)| Ok((finish(puzzle, options)?, fingerprint))).transpose()
    };
    Ok((deck::deal_in_parallel(&make, request, options, made)?, plan.notes()))
}

/// Tells a listener how far one puzzle has come. A fresh attempt does not set it back.
struct Meter {
    options: SearchOptions,
    /// The bits of a fraction, which are in the same order as the fractions.
    reported: AtomicU64,
}

impl Meter {
    fn report(&self, part: f64) {
        if let Some(listener) = &self.options.progress {
            let fraction = f64::from_bits(self.reported.fetch_max(part.to_bits(), Ordering::Relaxed)).max(part);
            listener(&Progress::new(fraction, Count::default()));
        }
    }
}

/// Makes one puzzle.
struct Inventor {
    plan: Arc<Plan>,
    level: Option<Level>,
    random: Random,
    appraiser: Appraiser,
    meter: Arc<Meter>,
    /// The positions of the file's `prefer` statements about clues.
    clue_preferences: Vec<usize>,
    /// The least variety of a solution, where labels are scattered.
    least_variety: usize,
    uses_reserve: bool,
    /// Whether sketches heed their preferences, which may leave a small board no good puzzle.
    is_choosy: bool,

    // What it has learnt of the genre.
    /// No derivation adds to the sketch's labels, so a draft needs no solution of its own.
    is_sketch_final: bool,
    trusts_switches: bool,
    has_been_solvable: bool,
    has_been_unique: bool,
    /// The file's latest objection to a sheet.
    objection: Option<Error>,
    /// Why there can be no draft at all.
    impossibility: Option<Error>,
}

impl Inventor {
    fn new(plan: &Arc<Plan>, level: Option<Level>, seed: u64, options: &SearchOptions) -> Self {
        Self {
            plan: plan.clone(),
            level,
            random: Random::new(seed),
            appraiser: Appraiser::new(&plan.form.board, options),
            meter: Arc::new(Meter { options: options.clone(), reported: AtomicU64::new(0) }),
            clue_preferences: plan.form.example.file.preferences_about_clues(),
            least_variety: 0,
            uses_reserve: plan.rooms.is_none() && !plan.has(Source::Sketched),
            is_choosy: true,
            is_sketch_final: false,
            trusts_switches: true,
            has_been_solvable: false,
            has_been_unique: false,
            objection: None,
            impossibility: None,
        }
    }

    /// The puzzle, with a number that tells it from others. `None` if it gives up on the level or the controls.
    fn make(&mut self) -> Result<Option<(NewPuzzle, u64)>, Error> {
        if self.plan.has(Source::Scattered) {
            self.ask_for_variety()?;
        }
        let patience = PATIENCE_FOR_A_CELL * self.appraiser.cells();
        for attempts in 1..=MOST_ATTEMPTS {
            if let Some(made) = self.attempt()? {
                return Ok(Some(made));
            }
            if !self.has_been_solvable
                && let Some(plan) = self.plan.scattering()
                && !(self.impossibility.is_some() && self.sample_size_is_solvable()?)
            {
                (self.plan, self.impossibility) = (Arc::new(plan), None);
                return self.make();
            }
            self.impossibility.take().map_or(Ok(()), Err)?;
            self.uses_reserve |= attempts >= ATTEMPTS_WITHOUT_RESERVE || self.level == Some(Level::Easy);
            if !self.has_been_unique {
                self.is_choosy = attempts < ATTEMPTS_WITH_PREFERENCES || !self.is_choosy;
                // A small board may have no solution as varied as the sample's.
                self.least_variety = self.least_variety * 2 / 3;
            }
            let is_barren = !self.has_been_unique && attempts >= BARREN_ATTEMPTS[usize::from(self.has_been_solvable)];
            if is_barren || attempts >= LEAST_ATTEMPTS && self.appraiser.work > patience {
                break;
            }
        }
        if self.has_been_unique { Ok(None) } else { Err(self.gave_up()) }
    }

    fn attempt(&mut self) -> Result<Option<(NewPuzzle, u64)>, Error> {
        self.report(0.0)?;
        let Some(draft) = self.first_draft()? else { return Ok(None) };
        let mut state = self.anneal(draft, Aim::Unique)?;
        if state.good.is_none() && self.plan.target.is_some() && self.plan.rooms.is_none() && self.has_been_solvable {
            return Err(self.ambiguous_picture(&state));
        }
        let (level, mut may_ease) = (self.level, true);
        loop {
            let State { draft, good: Some(good), .. } = state else { return Ok(None) };
            self.has_been_unique = true;
            let removals = self.removals(&draft.sheet, &good.0, &good.1)?;
            let sheet = match level {
                Some(level) if removals.is_empty() => {
                    let State { draft, good: Some(_), .. } = self.anneal(draft, Aim::Exactly(level))? else {
                        return Ok(None);
                    };
                    draft.sheet
                }
                None if removals.is_empty() => draft.sheet,
                _ => match (self.thinned(&draft.sheet, &good, removals, level)?, level) {
                    (Thinned::To(sheet), _) => sheet,
                    (Thinned::TooHard, Some(level)) if std::mem::take(&mut may_ease) => {
                        state = self.anneal(draft, Aim::AtMost(level))?;
                        continue;
                    }
                    _ => return Ok(None),
                },
            };
            return Ok(self.written(&sheet)?.map(|puzzle| (puzzle, self.plan.form.fingerprint(&sheet))));
        }
    }

    /// `None` if the file refuses the sheet. A draft may break a `require`.
    fn built(&mut self, sheet: &Sheet, is_draft: bool) -> Result<Option<Built>, Error> {
        let form = &self.plan.form;
        match if is_draft { form.draft(sheet) } else { form.build(sheet) } {
            Ok(built) if built.puzzle.grid.size() != form.board.size() => {
                let (param, span) = (&self.plan.first().name, &self.plan.first().span);
                let hint = message!("size-not-from-picture-hint", size = Setting::Size, param);
                Err(refusal(message!("size-not-from-picture", param)).with_hint(hint).at(span))
            }
            Ok(built) => Ok(Some(built)),
            Err(error) => {
                self.objection = Some(error);
                Ok(None)
            }
        }
    }

    /// The puzzle is built afresh from its own text, and proved with no budget. `None` if it is not all that was asked.
    fn written(&mut self, sheet: &Sheet) -> Result<Option<NewPuzzle>, Error> {
        let (plan, options) = (self.plan.clone(), self.appraiser.options.clone());
        let has_count = plan.clue_count.as_ref().is_none_or(|wanted| wanted.contains(&plan.count_clues(sheet)));
        let Some(text) = plan.form.text(sheet).ok().filter(|_| has_count) else { return Ok(None) };
        let text: String = text.split_inclusive('\n').filter(|line| !line.starts_with(CLOSING_WORDS)).collect();
        let built = Built::from(plan.form.example.rebuilt_from(&text)?);
        let Ok([solution]) = <[_; 1]>::try_from(first_solutions(&built.puzzle, 2, &options)?) else {
            self.trusts_switches = false;
            return Ok(None);
        };
        let shown = plan.target.as_ref().map(|target| target.imposed_on(&built.puzzle)).transpose()?;
        if shown.is_some_and(|shown| shown.check(&solution).is_err()) || !self.broken_preferences(&built)?.is_empty() {
            return Ok(None);
        }
        let Built { checked, puzzle } = built;
        // A survey that looks only for easy steps looks longer for them, so it may find some that a hint would not.
        let rated = match self.level {
            Some(level) if level != Level::Easy => level,
            _ => Explainer::new(&puzzle, &solution, &options)?.level(&puzzle.blank())?,
        };
        if self.level.is_some_and(|level| level != rated) {
            return Ok(None);
        }
        let text = format!("{}\n\n{CLOSING_WORDS}, and their level is {rated}.\n", text.trim_end());
        let params = checked.params_beside(&plan.sample.0.example);
        Ok(Some(NewPuzzle { text, params, start: puzzle.as_set()?, puzzle, solution, level: rated }))
    }

    fn report(&self, part: f64) -> Result<(), Stopped> {
        self.meter.report(part);
        self.appraiser.options.poll()
    }

    fn gave_up(&mut self) -> Error {
        let (plan, board) = (&self.plan, &self.plan.form.board);
        let (size, seed) = (Setting::Size, Setting::Seed);
        match self.objection.take().filter(|_| !self.has_been_solvable) {
            // Its own place is in clues that the user has never seen.
            Some(objection) if plan.is_resized() => {
                let reason = objection.words();
                Error::new(message!("size-is-refused", rows = board.rows(), columns = board.columns(), reason))
                    .with_hint(message!("try-another-size", size))
            }
            Some(objection) => objection,
            None if plan.has_controls() || plan.kept.iter().any(Option::is_some) => {
                refusal(message!("barren-controls")).with_hint(message!("ask-for-less"))
            }
            None => {
                let error = refusal(message!("barren-search")).at(&plan.first().span);
                error.with_hint(message!("barren-search-hint", size, seed))
            }
        }
    }

    fn ambiguous_picture(&self, state: &State) -> Error {
        const MOST_LISTED: usize = 8;
        let cells = state.trouble.iter().copied().collect::<std::collections::BTreeSet<_>>();
        Error::unsolvable(message!("picture-is-ambiguous", cells = Message::some_of(cells, MOST_LISTED, Joint::And)))
    }
}
