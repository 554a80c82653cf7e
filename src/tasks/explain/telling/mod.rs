//! A deduction in a person's words.
//!
//! | file | its part |
//! | --- | --- |
//! | `claims` | Facts as clauses, such as "r5c2 is 7", by how the board draws them. |
//! | `rules` | What one rule makes of some facts, by the shape of the rule. |
//! | `groups`, `runs` | The same for loops and groups, and for the runs of a line. |
//! | `sets` | Singles, locked candidates, subsets and fish. |

mod claims;
mod groups;
mod rules;
mod runs;
mod sets;

use itertools::Itertools;

pub(crate) use self::claims::Form;
use self::rules::Argument;
use super::board::Board;
use super::deduction::{Deduction, Inference, Proof};
use super::reasoner::{Reasoner, Source};
use super::wording::{self, MOST_LISTED};
use crate::base::message::Joint;
use crate::base::sorting::OrderedByKey;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Method, Quote};
use crate::solvers::cdcl::Lit;
use crate::{Candidates, Cell, Grid, Link, Message, Reasoning, Role, Technique, message};

/// It sees the position as it is just before the deduction.
pub(super) struct Teller<'a> {
    puzzle: &'a ConstraintPuzzle,
    grid: &'a Grid,
    board: &'a Board,
    reasoner: &'a Reasoner,
}

/// An entry that plainly makes some marks, and the instance by which it does.
struct Sighting {
    entry: Lit,
    instance: usize,
}

impl<'a> Teller<'a> {
    pub fn new(puzzle: &'a ConstraintPuzzle, reasoner: &'a Reasoner) -> Self {
        Self { puzzle, grid: &puzzle.grid, board: &reasoner.board, reasoner }
    }

    /// The instances that force it, with the position and the marks of earlier steps. Its own come first.
    pub fn quotes(&self, deduction: &Deduction) -> Vec<Quote> {
        let grounds = deduction.grounds();
        let of_marks = self.sightings(&grounds).into_iter().map(|sighting| sighting.instance);
        let facts = grounds.iter().copied().chain(deduction.lits()).collect_vec();
        let instances = self.board.instances_among(&grounds).into_iter().chain(of_marks).unique();
        instances.map(|instance| self.quote(instance, &facts)).collect()
    }

    /// A rule about the whole board is quoted with the cells of these facts.
    fn quote(&self, instance: usize, facts: &[Lit]) -> Quote {
        match self.board.scopes[instance].is_everywhere {
            true => Quote::at(&self.board.logic, instance, self.grid, self.cells_of(facts)),
            false => Quote::new(&self.board.logic, instance, self.grid),
        }
    }

    pub fn reasoning(&self, deduction: &Deduction) -> Reasoning {
        let (lits, grounds) = (deduction.lits().collect_vec(), deduction.grounds());
        let mut reasoning = match (&deduction.proof, deduction.method) {
            (Proof::Tallies { bases, covers }, _) => self.of_tallies(deduction, bases, covers),
            (Proof::Chain(links), _) => self.of_chain(deduction, links),
            (_, Method::Givens) => self.of_givens(deduction),
            (_, Method::Search) => self.of_search(deduction),
            _ => self.of_rules(deduction),
        };
        let crossed = lits.iter().copied().filter(|&lit| self.is_crossing(lit));
        reasoning.crossed_out = self.by_cell(crossed);
        if reasoning.candidates.is_empty() && !matches!(deduction.method, Method::Search | Method::LastPlace) {
            reasoning.candidates = self.candidates_of(&self.open_slots_among(&grounds));
        }
        reasoning
    }

    fn of_givens(&self, deduction: &Deduction) -> Reasoning {
        let (lits, quotes) = (deduction.lits().collect_vec(), self.quotes(deduction));
        let repeats_clue = |(&lit, quote): (&Lit, &Quote)| {
            quote.clue.as_ref().is_some_and(|(_, label)| self.label(lit).to_string() == *label)
        };
        let words = match lits.len() > 2 && lits.iter().zip(&quotes).all(repeats_clue) {
            true => message!("say-copy", count = lits.len()),
            false => message!("say-by-rule", rules = self.rules_named(&quotes), claims = self.claims(&lits, None)),
        };
        let cells = self.cells_of(&lits);
        let method = if cells.iter().all(|&cell| self.clue_at(cell).is_some()) { Method::Givens } else { Method::Rule };
        Reasoning::new(method.technique(), message!("the-clues"), cells, vec![sentence(words)])
    }

    fn of_search(&self, deduction: &Deduction) -> Reasoning {
        let lits = deduction.lits().collect_vec();
        let mut sentences = vec![sentence(message!("say-search", claims = self.claims(&lits, None)))];
        let in_marks = |quote: Quote| Quote { words: message!("rule-quoted", words = quote.words), ..quote };
        sentences.extend(wording::listed(self.grid, &self.quotes(deduction).into_iter().map(in_marks).collect_vec()));
        Reasoning::new(deduction.method.technique(), self.around(&lits), self.cells_of(&lits), sentences)
    }

    fn of_rules(&self, deduction: &Deduction) -> Reasoning {
        let (lits, grounds) = (deduction.lits().collect_vec(), deduction.grounds());
        let argument = Argument::new(self, &grounds, &lits);
        let (method, mut sentences) = self.of_runs(&argument).unwrap_or_else(|| {
            let (method, words) = self.argue(&argument);
            (method, vec![sentence(words)])
        });
        let mut read = self.open_slots_among(&grounds);
        if !read.is_empty() {
            read = self.open_slots_among(&[&grounds[..], &lits].concat());
        }
        if (1..=MOST_LISTED).contains(&read.len()) {
            let places = Message::list(read.iter().map(|&slot| self.with_candidates(slot)), Joint::And);
            sentences.insert(0, sentence(message!("say-candidates", places)));
        }
        let technique = match (deduction.method, argument.quotes.first()) {
            (Method::Pattern, Some(pattern)) => Technique::new("pattern", pattern.words.clone()),
            _ => method.technique(),
        };
        let (place, cells) = self.focus(&argument);
        Reasoning::new(technique, place, cells, sentences)
    }

    fn of_chain(&self, deduction: &Deduction, links: &[Inference]) -> Reasoning {
        // The first and the last sentence name a side from the first clue that the chain meets.
        let anchor = links.iter().find_map(|link| rules::anchor(&Argument::new(self, &link.grounds, &[])));
        let link = |inference: &Inference| {
            let Inference { role, depth, ref claims, ref grounds, .. } = *inference;
            let followed = if role == Role::Follows { &claims[..] } else { &[] };
            let argument = Argument::new(self, grounds, followed);
            let words = match role {
                Role::Supposes => {
                    message!("chain-suppose", is_first = depth == 0, claims = self.claims(claims, anchor))
                }
                Role::Follows => self.argue(&argument).1,
                Role::Breaks if depth == 0 => message!("chain-but", fault = self.argue(&argument).1),
                Role::Breaks => {
                    let reason = message!("chain-but", fault = self.argue(&argument).1);
                    message!("say-so", reason, claims = self.claims(claims, anchor))
                }
            };
            let cells = if role == Role::Breaks { self.focus(&argument).1 } else { self.cells_of(claims) };
            Link { role, depth, words: sentence(words), cells }
        };
        let chain = links.iter().filter(|link| !link.is_obvious).map(link).collect_vec();
        let lits = deduction.lits().collect_vec();
        let cells = chain.iter().flat_map(|link| &link.cells).copied().sorted_unstable().dedup().collect();
        let ending = sentence(message!("chain-end", claims = self.conclusion(&lits, anchor)));
        Reasoning { chain, ..Reasoning::new(deduction.method.technique(), self.around(&lits), cells, vec![ending]) }
    }

    /// Few entries that between them make the plain marks among some grounds.
    fn sightings(&self, grounds: &[Lit]) -> Vec<Sighting> {
        let own = self.board.instances_among(grounds);
        let ways = |mark: Lit| {
            self.board.tallies.seen_by(!mark).filter_map(move |tally| {
                Some((*tally.lits.iter().find(|&&lit| self.reasoner.knows(lit))?, tally.instance?, mark))
            })
        };
        let marks = grounds.iter().copied().filter(|&ground| self.reasoner.source(ground) == Source::Seen);
        let (mut left, mut sightings) = (marks.flat_map(ways).collect_vec(), Vec::<Sighting>::new());
        loop {
            let worth = |&&(entry, instance, _): &&(Lit, usize, Lit)| {
                let is_quoted = own.contains(&instance) || sightings.iter().any(|other| other.instance == instance);
                let by_both = left.iter().filter(|way| (way.0, way.1) == (entry, instance)).count();
                (by_both, is_quoted, left.iter().filter(|way| way.1 == instance).count())
            };
            let Some(&(entry, instance, _)) = left.iter().rev().max_by_key(worth) else { return sightings };
            let made = left.iter().filter(|way| (way.0, way.1) == (entry, instance)).map(|way| way.2).collect_vec();
            left.retain(|way| !made.contains(&way.2));
            sightings.push(Sighting { entry, instance });
        }
    }

    /// The cells of the facts among some literals that are on the grid, in order.
    fn cells_of(&self, lits: &[Lit]) -> Vec<Cell> {
        let cells =
            lits.iter().filter_map(|&lit| self.board.fact(lit)).flat_map(|fact| &self.board.slots[fact.slot].cells);
        cells.copied().filter(|&cell| self.grid.contains(cell)).sorted_unstable().dedup().collect()
    }

    /// Where to look for some facts, in words that do not give them away.
    fn around(&self, lits: &[Lit]) -> Message {
        self.cells_of(lits).first().map_or(message!("the-clues"), |cell| message!("around-cell", cell))
    }

    /// Whether a literal crosses a candidate out.
    fn is_crossing(&self, lit: Lit) -> bool {
        self.board.fact(lit).is_some_and(|fact| !fact.holds && self.board.slots[fact.slot].has_candidates())
    }

    /// The open slots whose marks are among some grounds.
    fn open_slots_among(&self, grounds: &[Lit]) -> Vec<usize> {
        let marks = grounds.iter().filter(|&&lit| self.is_crossing(lit) && self.reasoner.source(lit) != Source::Entry);
        marks.filter_map(|&lit| self.board.fact(lit)).map(|fact| fact.slot).sorted_unstable().dedup().collect()
    }

    /// The candidates that a slot has left, in the order of their values.
    fn left_in(&self, slot: usize) -> Vec<Lit> {
        let left = self.board.slots[slot].choices().filter(|&(_, lit)| !self.reasoner.knows(!lit));
        left.ordered_by_key(|&(value, _)| (value.is_none(), value)).map(|(_, lit)| lit).collect()
    }

    fn candidates_of(&self, slots: &[usize]) -> Vec<Candidates> {
        self.by_cell(slots.iter().flat_map(|&slot| self.left_in(slot)))
    }

    /// The values of some facts, for those that are about one cell.
    fn by_cell(&self, lits: impl Iterator<Item = Lit>) -> Vec<Candidates> {
        let valued = |lit: Lit| {
            let cell = self.board.slot_of(lit).cells.iter().exactly_one().ok()?;
            Some((*cell, self.board.fact(lit)?.value?, self.label(lit).to_string()))
        };
        let by_cell = lits.filter_map(valued).sorted().chunk_by(|&(cell, ..)| cell);
        by_cell
            .into_iter()
            .map(|(cell, all)| Candidates { cell, values: all.map(|(.., label)| label).collect() })
            .collect()
    }
}

fn sentence(words: Message) -> Message {
    message!("sentence", words)
}
