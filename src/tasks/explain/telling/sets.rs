//! The words for what [`sets`](crate::tasks::explain::sets) finds.

use itertools::Itertools;

use super::claims::joined;
use super::{Teller, sentence};
use crate::base::message::Joint;
use crate::model::logic::Method;
use crate::solvers::cdcl::Lit;
use crate::tasks::explain::deduction::Deduction;
use crate::tasks::explain::reasoner::Source;
use crate::{Message, Reasoning, message};

impl Teller<'_> {
    pub(super) fn of_tallies(&self, deduction: &Deduction, bases: &[usize], covers: &[usize]) -> Reasoning {
        let tallies = &self.board.tallies.all;
        let (lits, open) =
            (deduction.lits().collect_vec(), bases.iter().flat_map(|&base| self.reasoner.open_in(base)).collect_vec());
        let slots = open
            .iter()
            .filter_map(|&lit| self.board.fact(lit))
            .map(|fact| fact.slot)
            .sorted_unstable()
            .dedup()
            .collect_vec();
        let houses = |some: &[usize]| some.iter().filter_map(|&tally| tallies[tally].instance).unique().collect_vec();
        let named = |houses: &[usize]| Message::list(houses.iter().map(|&house| self.spot(house)), Joint::And);
        let seen_in = if houses(bases).is_empty() { houses(covers) } else { houses(bases) };
        let (house, values) = (named(&seen_in), self.labels(&open, Joint::And));
        let so = |reason: Message| message!("say-so", reason, claims = self.conclusion(&lits, None));
        let with_candidates = || Message::list(slots.iter().map(|&slot| self.with_candidates(slot)), Joint::And);

        let clauses = match deduction.method {
            Method::LastValue => vec![self.last_value(deduction)],
            Method::LastPlace => self.last_place(deduction, house.clone()),
            Method::Naked(_) => {
                vec![message!("say-naked", house, places = with_candidates(), values), so(message!("reason-naked"))]
            }
            Method::Hidden(_) => {
                vec![message!("say-hidden", house, places = with_candidates(), values), so(message!("reason-hidden"))]
            }
            _ => {
                let confined = joined(bases.iter().map(|&base| self.confined(base)));
                vec![confined, so(message!("reason-no-room", covers = named(&houses(covers))))]
            }
        };
        let (place, cells) = match &seen_in[..] {
            [] => (self.places(&lits, None, Joint::And), self.cells_of(&lits)),
            _ => (
                house,
                seen_in.iter().flat_map(|&house| self.quote(house, &[]).cells).sorted_unstable().dedup().collect(),
            ),
        };
        let reasoning =
            Reasoning::new(deduction.method.technique(), place, cells, clauses.into_iter().map(sentence).collect());
        let has_candidates = self.board.slots[slots[0]].has_candidates();
        Reasoning { candidates: self.candidates_of(if has_candidates { &slots } else { &[] }), ..reasoning }
    }

    fn last_value(&self, deduction: &Deduction) -> Message {
        let (lits, grounds) = (deduction.lits().collect_vec(), deduction.grounds());
        let by_house =
            self.sightings(&grounds).into_iter().map(|sighting| (sighting.instance, sighting.entry)).into_group_map();
        let has = |(house, entries): (usize, Vec<Lit>)| match &self.quote(house, &[]).cells[..] {
            [_, _] => self.claims(&entries, None),
            _ => message!("house-has", house = self.spot(house), values = self.labels(&entries, Joint::And)),
        };
        let crossed = grounds.iter().copied().filter(|&mark| self.reasoner.source(mark) == Source::Told).collect_vec();
        let (place, value) = (self.places(&lits, None, Joint::And), self.label(lits[0]));
        if by_house.is_empty() {
            return message!("say-last-candidate", place, value);
        }
        let earlier = (!crossed.is_empty())
            .then(|| message!("values-crossed-out", values = self.labels(&crossed, Joint::And), count = crossed.len()));
        let reason = joined(by_house.into_iter().sorted().map(has).chain(earlier));
        message!(
            "say-so",
            reason,
            claims = message!("claim-value", places = place, count = 1, sense = "only", values = value)
        )
    }

    fn last_place(&self, deduction: &Deduction, house: Message) -> Vec<Message> {
        let (lits, grounds) = (deduction.lits().collect_vec(), deduction.grounds());
        let (place, value) = (self.places(&lits, None, Joint::And), self.label(lits[0]));
        let entries = self.sightings(&grounds).into_iter().map(|sighting| sighting.entry).unique().collect_vec();
        let crossed = grounds.iter().copied().filter(|&mark| self.reasoner.source(mark) == Source::Told).collect_vec();
        let reasons = [
            (!entries.is_empty()).then(|| {
                let (places, count) = (self.places(&entries, None, Joint::And), entries.len());
                message!("reason-sighted", value, places, count, is_all = crossed.is_empty())
            }),
            (!crossed.is_empty())
                .then(|| message!("reason-crossed", value, places = self.places(&crossed, None, Joint::And))),
        ];
        match reasons {
            [None, None] => vec![message!("say-last-cell", house, place, value)],
            _ => vec![message!("say-last-place", house, place, value), joined(reasons.into_iter().flatten())],
        }
    }

    /// Where a base can still get what it needs.
    fn confined(&self, base: usize) -> Message {
        let (tally, open) = (&self.board.tallies.all[base], self.reasoner.open_in(base).collect_vec());
        let (spot, count) = (self.spot(tally.instance.expect("a place is no base here")), self.reasoner.need(base));
        let (places, is_one_value) = (self.places(&open, None, Joint::Or), tally.value.is_some());
        match self.things(open[0], count).filter(|_| is_one_value) {
            Some(_) if tally.most == 1 && self.board.slot_of(open[0]).has_candidates() => {
                message!("value-confined", spot, value = self.label(open[0]), places)
            }
            Some(things) => message!("things-confined", spot, things, places),
            None => message!(
                "claims-confined",
                spot,
                count,
                claims = Message::list(open.iter().map(|&lit| self.claims(&[lit], None)), Joint::Semicolon)
            ),
        }
    }
}
