//! From a puzzle with every clue to one of a level. Thinning gives a *ladder* of puzzles with one solution, each with a
//! clue less than the last. They nearly always get harder down the ladder, so bisection finds a rung of the level with
//! few ratings, which cost far more than the thinning.

use std::cmp::Ordering;

use itertools::Itertools;

use super::Inventor;
use super::appraisal::Measure;
use super::form::{Built, Label, Sheet, is_mute};
use super::plan::Source;
use super::thinning::{Removal, Thinner};
use super::tuning::{CROWDED, EASY_SURPLUS, MOST_PASSED_OVER, NEAR_ENOUGH, PART_BEFORE_THINNING};
use crate::base::sorting::OrderedByKey;
use crate::language::BLANK;
use crate::{Error, Level, Solution};

const SHARE_SCALE: usize = 10_000;

pub(super) enum Thinned {
    To(Sheet),
    /// It is so even with every clue.
    TooHard,
    /// No rung has the level, or the number of clues.
    Missed,
}

impl Inventor {
    /// The ways to thin a sheet, in the order in which to try them.
    pub fn removals(&mut self, sheet: &Sheet, built: &Built, solution: &Solution) -> Result<Vec<Removal>, Error> {
        let plan = self.plan.clone();
        let source = |spot: usize| plan.sources[plan.form.spots[spot].field];
        // For each spot, what may be left in it, the least first.
        let leftovers = |spot: usize| match source(spot) {
            Source::Thinned | Source::Reserve => vec![None],
            Source::Scattered => plan.scattered_blanks(),
            _ => Vec::new(),
        };
        let mut leftovers: Vec<Vec<Option<Label>>> = (0..sheet.len()).map(leftovers).collect();
        // A sketched clue may become only what its derivation lists beside it.
        let is_sketched =
            |field: usize| plan.sources[field] == Source::Sketched && plan.form.fields[field].site.is_drawn();
        if (0..plan.sources.len()).any(|field| is_sketched(field) && plan.form.fields[field].is_derived) {
            for (spot, labels) in plan.form.derived(sheet, built, solution, is_sketched)? {
                let weak = labels.iter().filter(|label| labels.len() > 1 && (*label == BLANK || is_mute(label)));
                leftovers[spot] = weak.take(1).map(|label| (label != BLANK).then(|| label.as_str().into())).collect();
            }
        }
        let can_become = |spot: usize, label: &Option<Label>| {
            plan.kept[spot].is_none()
                && sheet[spot].is_some()
                && sheet[spot] != *label
                && leftovers[spot].contains(label)
        };
        let mut removals = Vec::new();
        for (spot, label) in (0..sheet.len()).flat_map(|spot| leftovers[spot].iter().map(move |label| (spot, label))) {
            // A symmetry is about where clues are, so one that only says less need not wait for its partner.
            let together = [spot, if label.is_none() { plan.partner(spot) } else { spot }].into_iter().dedup();
            if together.clone().all(|other| other >= spot && can_become(other, label)) {
                removals.push(together.map(|spot| (spot, label.clone())).collect_vec());
            }
        }
        // A param that the sample has few clues in is thinned first, so that the others must keep more.
        let (sample, sample_sheet) = &*plan.sample;
        let share = |field: usize| {
            let given = sample.labelled(sample_sheet, field).count();
            (SHARE_SCALE * given).div_ceil(plan.form.labelled(sheet, field).count().max(1)) + 1
        };
        let shares = (0..plan.sources.len()).map(share).collect_vec();
        self.random.shuffle(&mut removals);
        let mut with_key = |removal: Removal| {
            let (spot, leftover) = &removal[0];
            ((leftover.is_some(), self.random.below(shares[plan.form.spots[*spot].field])), removal)
        };
        let keyed = removals.into_iter().map(&mut with_key).ordered_by_key(|(key, _)| *key);
        let removals = keyed.map(|(_, removal)| removal).collect_vec();
        Ok(removals)
    }

    pub fn thinned(
        &mut self,
        sheet: &Sheet,
        (built, solution): &(Built, Solution),
        removals: Vec<Removal>,
        level: Option<Level>,
    ) -> Result<Thinned, Error> {
        let plan = self.plan.clone();
        let mut thinner = Thinner::new(&plan.form, sheet, solution, removals);
        let is_quick = self.trusts_switches && thinner.use_switches(built, &mut self.appraiser)?;
        let is_gentle = level == Some(Level::Easy) || level == Some(Level::Medium) && is_quick;
        let (thinned, sparest) = self.descend(&mut thinner, solution, level, is_gentle)?;
        // Losing a few key clues can make a crowded puzzle hard, which looks nothing like a hard one.
        let is_crowded = |sheet: &Sheet| plan.count_clues(sheet) as f64 > CROWDED * plan.count_clues(&sparest) as f64;
        if level == Some(Level::Hard) && matches!(&thinned, Thinned::To(sheet) if is_crowded(sheet)) {
            thinner.made.clear();
            if let (gentler @ Thinned::To(_), _) = self.descend(&mut thinner, solution, level, true)? {
                return Ok(gentler);
            }
        }
        Ok(thinned)
    }

    /// Makes a ladder, and gives the rung that is wanted and the lowest that may be. A gentle one begins with the
    /// clues that propagation can do without.
    fn descend(
        &mut self,
        thinner: &mut Thinner<'_>,
        solution: &Solution,
        level: Option<Level>,
        is_gentle: bool,
    ) -> Result<(Thinned, Sheet), Error> {
        let (plan, meter, all) = (self.plan.clone(), self.meter.clone(), thinner.untried().len());
        let report = |part: f64| meter.report(PART_BEFORE_THINNING + (1.0 - PART_BEFORE_THINNING) * part);
        if is_gentle {
            thinner.thin(Measure::Propagation, &mut self.appraiser, &report)?;
        }
        let by_propagation = thinner.made.len();
        if level != Some(Level::Easy) || by_propagation == 0 {
            thinner.thin(Measure::Search, &mut self.appraiser, &report)?;
        }

        // Counts only fall down the ladder, so those in the range are a stretch of it.
        let rungs = Vec::from_iter(0..=thinner.made.len());
        let count = |rung: usize| plan.count_clues(&thinner.after(&thinner.made[..rung]));
        let wanted = plan.clue_count.clone().unwrap_or(0..=usize::MAX);
        let first = rungs.partition_point(|&rung| count(rung) > *wanted.end());
        let end = rungs.partition_point(|&rung| count(rung) >= *wanted.start());
        if first >= end {
            return Ok((Thinned::Missed, Sheet::new()));
        }
        let last = match level {
            None if plan.clue_count.is_some() => first + self.random.below(end - first),
            Some(Level::Easy) => {
                let (lost, needed) = (thinner.made.len() as f64, (all - thinner.made.len()) as f64);
                let surplus = (EASY_SURPLUS[0] * lost).min(EASY_SURPLUS[1] * needed) as usize;
                (thinner.made.len() - surplus).clamp(first, end - 1)
            }
            _ => end - 1,
        };
        let sparest = thinner.after(&thinner.made[..last]);
        let thinned = match level {
            Some(level) => self.rung_of(level, thinner, solution, [first, by_propagation, last])?,
            None => Thinned::To(sparest.clone()),
        };
        Ok((thinned, sparest))
    }

    /// The lowest rung of a level, within a stretch of the ladder. Propagation alone solves the rung `likely_easy`.
    fn rung_of(
        &mut self,
        level: Level,
        thinner: &mut Thinner<'_>,
        solution: &Solution,
        [first, likely_easy, last]: [usize; 3],
    ) -> Result<Thinned, Error> {
        // The rungs before `low` are not too hard, and those from `too_hard` on are.
        let (mut low, mut too_hard, mut rung) = (first, last + 1, last);
        let (mut found, mut beyond, near_enough) = (None, None, last / NEAR_ENOUGH);
        while low < too_hard {
            let sheet = thinner.after(&thinner.made[..rung]);
            let goal = if level == Level::Easy { last } else { too_hard - 1 };
            match self.compared(&sheet, solution, level)? {
                Ordering::Equal if goal - rung <= near_enough => return Ok(Thinned::To(sheet)),
                Ordering::Equal => (found, low) = (Some(sheet), rung + 1),
                Ordering::Less => low = rung + 1,
                Ordering::Greater => (beyond, too_hard) = (Some(sheet), rung),
            }
            let is_untried = likely_easy > 0 && (low..too_hard).contains(&likely_easy);
            rung = if is_untried { likely_easy } else { (low + too_hard) / 2 };
        }
        if too_hard == 0 && level < Level::Hard {
            return Ok(Thinned::TooHard);
        }
        if (first + 1..=last).contains(&too_hard) && (found.is_none() || level == Level::Easy) {
            let culprit = thinner.made[too_hard - 1];
            thinner.made.truncate(too_hard - 1);
            found = self.sidestep(level, thinner, solution, culprit, last - near_enough)?.or(found);
        }
        // What needs a chain that branches is hard too, though less pleasant.
        Ok(found.or(beyond.filter(|_| level == Level::Hard)).map_or(Thinned::Missed, Thinned::To))
    }

    /// One removal has made the puzzle too hard at once, so the others are tried and rated one by one. That goes on
    /// until it has the level or, if it is to be easy, until enough have been made.
    fn sidestep(
        &mut self,
        level: Level,
        thinner: &mut Thinner<'_>,
        solution: &Solution,
        culprit: usize,
        enough: usize,
    ) -> Result<Option<Sheet>, Error> {
        let (mut found, mut failures) = (None, 0);
        let least = self.plan.clue_count.as_ref().map_or(0, |wanted| *wanted.start());
        for removal in thinner.untried().into_iter().filter(|&removal| removal != culprit) {
            let more = [&thinner.made[..], &[removal]].concat();
            let sheet = thinner.after(&more);
            if self.plan.count_clues(&sheet) < least
                || !thinner.is_enough(&more, Measure::Search, &mut self.appraiser)?
            {
                continue;
            }
            match self.compared(&sheet, solution, level)? {
                Ordering::Greater => failures += 1,
                // A hard puzzle is already at hand, so a pleasanter one is not worth a long search.
                Ordering::Less if level == Level::Hard => (thinner.made, failures) = (more, failures + 2),
                Ordering::Less => thinner.made = more,
                Ordering::Equal => (thinner.made, found) = (more, Some(sheet)),
            }
            if found.is_some() && (level > Level::Easy || thinner.made.len() >= enough) || failures > MOST_PASSED_OVER {
                break;
            }
        }
        Ok(found)
    }

    fn compared(&mut self, sheet: &Sheet, solution: &Solution, level: Level) -> Result<Ordering, Error> {
        let Some(built) = self.built(sheet, false)? else { return Ok(Ordering::Greater) };
        let rating = self.appraiser.rating(&built.puzzle, solution, level)?;
        Ok(rating.map_or(Ordering::Greater, |rating| rating.level().cmp(&level)))
    }
}
