//! A position that is being filled in, with its pencil marks, and the order in which ways to go on are tried.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::board::{Board, Subject};
use super::deduction::Deduction;
use super::judge::Judge;
use super::prober::{Finding, Prober};
use super::tuning::{CHAIN_SLACK, difficulty};
use crate::base::search::Stopped;
use crate::base::sorting::OrderByKey;
use crate::model::logic::Method;
use crate::solvers::cdcl::Lit;
use crate::{Placement, SearchOptions, Solution};

pub(super) type Found = Result<Vec<Deduction>, Stopped>;

/// One instance, or all those that read the same places.
pub(super) struct Look {
    pub instances: Vec<usize>,
    /// What it said, and when.
    pub findings: Option<(Arc<[Finding]>, usize)>,
    /// When one of its slots last changed.
    pub changed: usize,
}

/// What is asked of the search for deductions.
#[derive(Clone, Copy)]
pub(super) struct Want {
    /// Any that is at most this difficult is as good as the easiest.
    pub enough: u32,
    /// None may be more difficult than this.
    pub most: u32,
    /// Whether a deduction is to be put into words, so that it must be one thought and as short as can be.
    pub is_to_tell: bool,
}

/// How a literal comes to be known.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Source {
    #[default]
    Unknown,
    /// Its slot is filled.
    Entry,
    /// It is a mark that an entry of the same value plainly makes, such as one in the same row.
    Seen,
    /// It is a mark that a step has made.
    Told,
    /// It is a mark of this one of the drafts.
    Draft(usize),
}

pub(super) struct Reasoner {
    pub board: Arc<Board>,
    pub options: SearchOptions,
    pub prober: Prober,
    /// The instances that may be used.
    pub instances: Vec<usize>,
    pub looks: Vec<Look>,
    /// By slot.
    pub looks_at: Vec<Vec<usize>>,
    /// By literal.
    sources: Vec<Source>,
    /// The entries, and the marks that steps have made, in order.
    facts: Vec<Lit>,
    /// It goes on whenever something becomes known or unknown.
    pub time: usize,
    /// When each pair of looks was last found to say nothing.
    pub barren_pairs: FxHashMap<[usize; 2], usize>,
    /// Deductions of marks that may turn out not to be needed, in order.
    pub drafts: Vec<Deduction>,
    /// The solver's depth before the first of those.
    depth_before_drafts: usize,
    /// Whether a search has ended without learning if anything is forced.
    pub has_given_up: bool,
    /// Made when it is first needed, which in an easy puzzle may be never.
    judge: Option<Judge>,
}

impl Reasoner {
    /// The position must be part of the board's solution.
    pub fn new(board: &Arc<Board>, position: &Solution, options: &SearchOptions) -> Self {
        let looks = looks(board);
        let mut looks_at = vec![Vec::new(); board.slots.len()];
        for (index, look) in looks.iter().enumerate() {
            board.scopes[look.instances[0]].slots.iter().for_each(|&slot| looks_at[slot].push(index));
        }
        let mut reasoner = Self {
            board: board.clone(),
            options: options.clone(),
            prober: Prober::new(board, options),
            instances: (0..board.selectors.len()).collect(),
            looks,
            looks_at,
            sources: vec![Source::Unknown; 2 * board.solver.variable_count()],
            facts: Vec::new(),
            time: 0,
            barren_pairs: FxHashMap::default(),
            drafts: Vec::new(),
            depth_before_drafts: 0,
            has_given_up: false,
            judge: None,
        };
        let placed: FxHashSet<&Placement> = position.placements().iter().chain(&board.givens).collect();
        let filled = board.slots.iter().filter(|slot| slot.is_sought).filter(|slot| match &slot.subject {
            Subject::Variable(variable) => position.values.get(*variable).is_some(),
            Subject::Placement(placement) | Subject::Mark(Some(placement)) => placed.contains(placement),
            Subject::Mark(None) => position.gaps().binary_search(&slot.cells[0]).is_ok(),
            Subject::Covered => false,
        });
        reasoner.learn(filled.map(|slot| slot.right));
        reasoner
    }

    pub fn source(&self, lit: Lit) -> Source {
        self.sources[lit.index()]
    }

    pub fn knows(&self, lit: Lit) -> bool {
        self.source(lit) != Source::Unknown
    }

    /// Takes in some entries and marks for good, with the marks that the entries plainly make. There are no drafts.
    pub fn learn(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let (board, mut new) = (self.board.clone(), Vec::new());
        for lit in lits {
            if self.knows(lit) {
                continue;
            }
            self.facts.push(lit);
            let Some(slot) = board.entry(lit).map(|slot| &board.slots[slot]) else {
                self.note(lit, Source::Told, &mut new);
                continue;
            };
            self.note(lit, Source::Entry, &mut new);
            slot.wrong.iter().for_each(|&wrong| self.note(!wrong, Source::Entry, &mut new));
            for &rival in board.tallies.seen_by(lit).flat_map(|tally| &tally.lits) {
                if rival != lit && board.slot_of(rival).has_candidates() && self.source(!rival) != Source::Entry {
                    self.note(!rival, Source::Seen, &mut new);
                }
            }
        }
        self.prober.grant(&new);
        self.touch(&new);
    }

    fn note(&mut self, lit: Lit, source: Source, new: &mut Vec<Lit>) {
        if std::mem::replace(&mut self.sources[lit.index()], source) == Source::Unknown {
            new.push(lit);
        }
    }

    /// Tells the looks at the slots of these literals that they have changed.
    fn touch(&mut self, lits: &[Lit]) {
        self.time += 1;
        for fact in lits.iter().filter_map(|&lit| self.board.fact(lit)) {
            self.looks_at[fact.slot].iter().for_each(|&look| self.looks[look].changed = self.time);
        }
    }

    /// Supposes the marks of these deductions, until the drafts are dropped. A mark belongs to the first that has it.
    pub fn draft(&mut self, deductions: Vec<Deduction>) {
        if self.drafts.is_empty() {
            self.depth_before_drafts = self.prober.solver.depth();
        }
        let mut new = Vec::new();
        for deduction in deductions {
            for lit in deduction.lits().filter(|&lit| !self.knows(lit)).collect_vec() {
                self.note(lit, Source::Draft(self.drafts.len()), &mut new);
            }
            self.drafts.push(deduction);
        }
        self.prober.grant(&new);
        self.touch(&new);
    }

    pub fn drop_drafts(&mut self) {
        if self.drafts.is_empty() {
            return;
        }
        let drafts = std::mem::take(&mut self.drafts);
        let is_draft = |&lit: &Lit| matches!(self.source(lit), Source::Draft(_));
        let marks = drafts.iter().flat_map(Deduction::lits).filter(is_draft).collect_vec();
        marks.iter().for_each(|mark| self.sources[mark.index()] = Source::Unknown);
        self.prober.solver.retract(self.depth_before_drafts);
        self.touch(&marks);
    }

    /// From now on no deduction uses this instance.
    pub fn ban(&mut self, instance: usize) {
        self.instances.retain(|&other| other != instance);
        for look in self.looks.iter_mut().filter(|look| look.instances == [instance]) {
            look.findings = Some((Arc::default(), usize::MAX));
        }
    }

    /// The slots that are still to be filled.
    pub fn open_slots(&self) -> impl Iterator<Item = usize> + '_ {
        self.board.slots.iter().positions(|slot| slot.is_sought && !self.knows(slot.right))
    }

    /// It knows the entries and the marks that steps have made.
    pub fn judge(&mut self) -> &mut Judge {
        let (board, options) = (&self.board, &self.options);
        let judge =
            self.judge.get_or_insert_with(|| Judge::new(board.solver.clone(), board.selectors.clone(), options));
        judge.tell_facts(self.facts.iter().copied());
        judge
    }

    /// The easiest deductions that need no search, of entries or of marks, in order.
    pub fn deductions(&mut self, want: Want) -> Found {
        type Way = fn(&mut Reasoner, Want) -> Found;
        let is_simple = |slot: usize| !self.board.slots[slot].has_candidates();
        let shortest_chain = match self.open_slots().any(is_simple) {
            true => difficulty::TWO_RULES,
            false => difficulty::CHAIN_OF_CANDIDATES + 2 * difficulty::LINK,
        };
        // A way is not tried if a deduction is at hand that is at most as difficult as the number beside it. Those
        // that read rules need every place with one value left to be filled, so they wait for the singles.
        let ways: [(Way, u32); 12] = [
            (Self::by_givens, difficulty::GIVEN),
            (Self::by_singles, difficulty::GIVEN),
            (Self::by_no_rule, difficulty::LAST_VALUE),
            (Self::by_one_local_rule, difficulty::ONE_RULE),
            (Self::by_one_global_rule, difficulty::GLOBAL_RULE),
            (Self::by_rules_on_the_same_places, difficulty::PATTERN),
            (Self::by_cases_of_a_global_rule, difficulty::MARKS),
            (Self::by_locked_candidates, difficulty::CASES[0] + 1),
            (Self::by_two_rules, difficulty::TWO_RULES),
            (Self::by_sets, difficulty::NAKED[0]),
            (Self::by_chains, shortest_chain),
            (Self::by_nested_chains, difficulty::NESTED_CHAIN),
        ];
        let mut found: Vec<Deduction> = Vec::new();
        for (way, least) in ways {
            let has_single = found.iter().any(Deduction::is_single);
            if has_single || found.iter().any(|known| known.difficulty <= least.max(want.enough)) {
                break;
            }
            // A short chain of candidates is easier than that, but no better to tell than a set that has a name.
            let easiest = if least == shortest_chain { least.min(difficulty::MEDIUM) } else { least };
            if easiest <= want.most {
                found.extend(way(self, want)?);
            }
        }
        found.order_by_key(Deduction::rank);
        let least = found.first().map_or(0, |easiest| easiest.difficulty);
        // Looking for chains takes long, so those that are nearly the shortest are kept too.
        let slack = if want.is_to_tell && found.first().is_some_and(|easiest| easiest.method == Method::Chain) {
            CHAIN_SLACK
        } else {
            0
        };
        found.retain(|deduction| deduction.difficulty <= (least + slack).max(want.enough).min(want.most));
        Ok(found)
    }
}

/// Houses get none, since their tallies say all that they do.
fn looks(board: &Board) -> Vec<Look> {
    let mut by_scope: BTreeMap<&[usize], Vec<usize>> = BTreeMap::new();
    for instance in (0..board.first_pattern).filter(|&instance| !board.scopes[instance].is_global) {
        by_scope.entry(&board.scopes[instance].slots).or_default().push(instance);
    }
    let alone = (0..board.selectors.len()).map(|instance| vec![instance]);
    let together = by_scope.into_values().filter(|instances| instances.len() > 1);
    let is_only_houses = |instances: &Vec<usize>| instances.iter().all(|&instance| board.tallies.is_house(instance));
    let looks = alone.chain(together).filter(|instances| !is_only_houses(instances));
    looks.map(|instances| Look { instances, findings: None, changed: 0 }).collect()
}
