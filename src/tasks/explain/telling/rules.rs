//! What a rule makes of some facts. Where its shape is a common one, the words say how; otherwise they quote it.

use itertools::Itertools;

use super::Teller;
use super::claims::Form;
use crate::base::message::Joint;
use crate::model::logic::{BorderStyle, LabelStyle, Method, Place, Quote, Show, Side};
use crate::solvers::cdcl::Lit;
use crate::tasks::explain::tallies::Tally;
use crate::tasks::explain::wording;
use crate::{Cell, Message, message};

/// More premises than this are left to the picture.
const MOST_PREMISES: usize = 4;
const MOST_RULES_NAMED: usize = 3;

/// One inference: by these instances, the claims follow from the premises.
pub(super) struct Argument<'a> {
    pub instances: Vec<usize>,
    /// One for each instance.
    pub quotes: Vec<Quote>,
    pub premises: Vec<Lit>,
    /// With none, the premises break the instances.
    pub claims: &'a [Lit],
}

impl<'a> Argument<'a> {
    pub fn new(teller: &Teller<'_>, grounds: &[Lit], claims: &'a [Lit]) -> Self {
        let instances = teller.board.instances_among(grounds);
        let premises = grounds.iter().copied().filter(|&lit| teller.board.is_sayable(lit)).collect_vec();
        let facts = [&premises, claims].concat();
        let quotes = instances.iter().map(|&instance| teller.quote(instance, &facts)).collect();
        Self { instances, quotes, premises, claims }
    }

    /// Its one instance, with the quote of that.
    pub fn only_rule(&self) -> Option<(usize, &Quote)> {
        Some((*self.instances.iter().exactly_one().ok()?, &self.quotes[0]))
    }

    pub fn is_of_one_rule(&self) -> bool {
        self.quotes.iter().map(|quote| &quote.words).all_equal()
    }

    pub fn facts(&self) -> Vec<Lit> {
        [&self.premises, self.claims].concat()
    }
}

impl Teller<'_> {
    /// The technique that it amounts to, and a sentence without its full stop.
    pub(super) fn argue(&self, argument: &Argument<'_>) -> (Method, Message) {
        let by_shape = (self.by_no_rule(argument).or_else(|| self.by_pattern(argument)))
            .or_else(|| self.by_house(argument))
            .or_else(|| self.by_count(argument))
            .or_else(|| self.by_loop(argument))
            .or_else(|| self.by_groups(argument));
        let method = if argument.is_of_one_rule() { Method::Rule } else { Method::Together };
        by_shape.unwrap_or_else(|| (method, self.by_quoting(argument)))
    }

    /// A reason, and then the claims if there are any.
    pub(super) fn so(&self, reason: Message, argument: &Argument<'_>) -> Message {
        match argument.claims {
            [] => reason,
            claims => message!("say-so", reason, claims = self.claims(claims, anchor(argument))),
        }
    }

    /// Where to look, and its cells.
    pub(super) fn focus(&self, argument: &Argument<'_>) -> (Message, Vec<Cell>) {
        let (facts, whole) = (argument.facts(), self.grid.cells().count());
        let is_local = |quote: &Quote| (1..whole).contains(&quote.cells.len());
        let has_group = argument.instances.iter().any(|&instance| self.board.scopes[instance].is_global);
        let quoted =
            argument.quotes.iter().filter(|quote| is_local(quote)).flat_map(|quote| quote.cells.iter().copied());
        let cells = quoted
            .chain(self.cells_of(if has_group { argument.claims } else { &[] }))
            .sorted_unstable()
            .dedup()
            .collect_vec();
        match (
            self.spots(argument, |instance, quote| {
                is_local(quote)
                    && (self.has_clue(instance) || quote.cells.len() > 2 || instance >= self.board.first_pattern)
            }),
            self.cells_of(&facts),
        ) {
            (Some(spots), _) => (spots, cells),
            (None, cells) if cells.is_empty() && !argument.quotes.is_empty() => {
                (self.rules_named(&argument.quotes), cells)
            }
            (None, cells) => (self.around(if argument.claims.is_empty() { &facts } else { argument.claims }), cells),
        }
    }

    /// What a person calls the place of an instance: its clue, or else its cells.
    pub(super) fn spot(&self, instance: usize) -> Message {
        let mut quote = self.quote(instance, &[]);
        if instance >= self.board.first_pattern {
            let clue = |&cell: &Cell| Some(message!("spot-clue", label = self.clue_at(cell)?, cell));
            let clues =
                self.board.logic.instances[instance].cells.iter().unique().filter(|cell| quote.cells.contains(cell));
            let clues = clues.filter_map(clue).collect_vec();
            if !clues.is_empty() {
                return Message::list(clues, Joint::And);
            }
        }
        quote.clue = quote.clue.filter(|_| self.has_clue(instance));
        if let Some((Place::Cell(cell), label)) = &mut quote.clue {
            *label = self.clue_at(*cell).filter(|_| matches!(&**label, "w" | "b")).unwrap_or(label.clone());
        }
        let is_drawn = |wanted: BorderStyle| {
            self.board.logic.shows.iter().any(|show| {
                matches!(show, Show::Regions { regions, style } if *style == wanted && regions.contains(&quote.cells))
            })
        };
        let (name, is_cage) = (self.grid.region_name(&quote.cells), is_drawn(BorderStyle::Cages));
        let is_room = match &name {
            Some(name) => name.id() == Some("spot-block") && (is_cage || is_drawn(BorderStyle::Rooms)),
            None => quote.cells.len() > MOST_PREMISES || is_cage || is_drawn(BorderStyle::Rooms),
        };
        match self.whole_line(instance) {
            Some(([Side::Left, _], row)) => message!("spot-row", row = row + 1),
            Some((_, column)) => message!("spot-column", column = column + 1),
            None if is_room && quote.clue.is_none() => message!("spot-region", first = quote.cells[0], is_cage),
            None => wording::spot(self.grid, &quote),
        }
    }

    /// Whether it reads just one label, and that is printed. The letters that only mark out rooms are not.
    fn has_clue(&self, instance: usize) -> bool {
        let (logic, quote) = (&self.board.logic, self.quote(instance, &[]));
        let is_everywhere = |picture: usize| logic.pictures[picture].grid.labels().count() >= self.grid.cells().count();
        quote.clue.is_some_and(|(_, label)| {
            label.parse::<i64>().is_ok()
                || !logic.instances[instance].clues.iter().any(|clue| is_everywhere(clue.picture))
        })
    }

    /// The label that is printed in a cell.
    pub(super) fn clue_at(&self, cell: Cell) -> Option<String> {
        self.board.logic.shows.iter().find_map(|show| {
            let Show::Labels { labels, style } = show else { return None };
            let label = labels.iter().find(|&&(own, _)| own == cell)?.1.to_string();
            Some(match (style, &*label) {
                (LabelStyle::Circles(None) | LabelStyle::Dots, "w") => "○".to_owned(),
                (LabelStyle::Circles(None) | LabelStyle::Dots, "b") => "●".to_owned(),
                _ => label,
            })
        })
    }

    pub(super) fn rules_named(&self, quotes: &[Quote]) -> Message {
        let words = quotes.iter().map(|quote| message!("rule-quoted", words = quote.words)).unique();
        Message::some_of(words, MOST_RULES_NAMED, Joint::And)
    }

    /// The values of one place, or the pieces themselves, leave no other way.
    fn by_no_rule(&self, argument: &Argument<'_>) -> Option<(Method, Message)> {
        let facts = argument.facts();
        let mut slots = facts.iter().filter_map(|&lit| self.board.fact(lit)).map(|fact| fact.slot);
        let slot = slots.all_equal_value().ok().filter(|_| argument.instances.is_empty());
        let words = match (slot.filter(|&slot| self.board.slots[slot].has_candidates()), argument.claims) {
            _ if !argument.instances.is_empty() => return None,
            (Some(slot), []) if facts.iter().all(|&lit| self.is_crossing(lit)) => {
                message!("break-no-value", place = self.with_candidates(slot))
            }
            (Some(slot), &[claim]) => {
                message!("say-one-left", place = self.with_candidates(slot), value = self.label(claim))
            }
            (_, []) if self.board.has_hidden_ties => message!("break-pieces"),
            (_, []) => message!("break-both", claims = self.claims(&facts, None)),
            _ => self.so(message!("reason-nothing-else", has_pieces = self.board.has_hidden_ties), argument),
        };
        Some((if self.board.has_hidden_ties { Method::Fitting } else { Method::LastValue }, words))
    }

    fn by_pattern(&self, argument: &Argument<'_>) -> Option<(Method, Message)> {
        let (instance, quote) = argument.only_rule().filter(|&(instance, _)| instance >= self.board.first_pattern)?;
        let reason = message!("reason-pattern", spot = self.spot(instance), name = quote.words);
        (!argument.claims.is_empty()).then(|| (Method::Pattern, self.so(reason, argument)))
    }

    /// In a chain: a value has one place left in a house, or none, or is there twice.
    fn by_house(&self, argument: &Argument<'_>) -> Option<(Method, Message)> {
        let (instance, _) = argument.only_rule()?;
        let about =
            argument.facts().into_iter().map(|lit| if self.is_crossing(lit) { !lit } else { lit }).collect_vec();
        let first = *about.first().filter(|&&lit| self.board.slot_of(lit).has_candidates())?;
        let has_all = |tally: &&Tally| {
            tally.most == 1 && tally.value.is_some() && about.iter().all(|lit| tally.lits.contains(lit))
        };
        let tally = self.board.tallies.of_instance(instance).iter().find(has_all)?;
        let (house, value) = (self.spot(instance), self.label(first));
        let crossed = argument.premises.iter().filter(|&&lit| self.is_crossing(lit)).count();
        let words = match argument.claims {
            [] if argument.premises.len() - crossed > 1 => message!("break-twice", house, value),
            [] if crossed == argument.premises.len() => message!("break-no-place", house, value),
            claims @ &[claim] if tally.lits.contains(&claim) => {
                message!("say-last-place", house, value, place = self.places(claims, None, Joint::And))
            }
            _ => return None,
        };
        Some((Method::LastPlace, words))
    }

    /// A clue, or a region, has all that it may have or needs all that it can get.
    fn by_count(&self, argument: &Argument<'_>) -> Option<(Method, Message)> {
        let (instance, quote) = argument.only_rule()?;
        let tally = self
            .board
            .tallies
            .only_one_of(instance)
            .filter(|tally| tally.least == tally.most && tally.value.is_some())?;
        if !self.has_clue(instance) && quote.cells.len() < 3 && self.whole_line(instance).is_none() {
            return None;
        }
        let (spot, count) = (self.spot(instance), tally.most);
        let things = self.things(tally.lits[0], count)?;
        let is_counted = |lit: &Lit| tally.lits.contains(lit);
        let is_all_round =
            self.form(tally.lits[0]) == Form::Fence && argument.claims.len() == 4 && tally.lits.len() == 4;
        let reason = match argument.claims {
            [] if argument.premises.iter().filter(|lit| is_counted(lit)).count() > count => {
                message!("break-too-many", spot, things)
            }
            [] => message!("break-too-few", spot, things),
            _ if count == 0 && is_all_round => return Some((Method::Counting, message!("say-no-sides", spot))),
            claims if claims.iter().all(is_counted) => message!("reason-just-enough", spot, things, count),
            claims if claims.iter().any(is_counted) => return None,
            _ if count == 0 => message!("reason-none", spot, things),
            _ => message!("reason-full", spot, things),
        };
        Some((Method::Counting, self.so(reason, argument)))
    }

    pub(super) fn by_quoting(&self, argument: &Argument<'_>) -> Message {
        // The marks that it reads are shown as candidates.
        let mut premises = argument.premises.clone();
        premises.retain(|&lit| !self.is_crossing(lit));
        premises.truncate(if premises.len() > MOST_PREMISES { 0 } else { MOST_PREMISES });

        let (rules, is_one) = (self.rules_named(&argument.quotes), argument.is_of_one_rule());
        let claims = || self.claims(argument.claims, anchor(argument));
        let mut outcome = match (argument.claims.is_empty(), is_one) {
            (true, true) => message!("break-rule", rules),
            (true, false) => message!("break-rules", rules),
            (false, true) => message!("say-by-rule", rules, claims = claims()),
            (false, false) => message!("say-by-rules", rules, claims = claims()),
        };
        if !premises.is_empty() {
            outcome = message!("say-since", premises = self.claims(&premises, anchor(argument)), outcome);
        }
        // An instance needs no name if the sentence has all its cells anyway.
        let named = self.cells_of(&[&premises, argument.claims].concat());
        let is_named =
            |quote: &Quote| quote.cells.len() <= MOST_PREMISES && quote.cells.iter().all(|cell| named.contains(cell));
        let spots = self.spots(argument, |instance, quote| self.has_clue(instance) || !is_named(quote));
        spots.map_or(outcome.clone(), |spots| message!("say-for", spots, outcome))
    }

    /// The places of the wanted instances of an argument. If some of them have clues, it speaks from those alone.
    fn spots(&self, argument: &Argument<'_>, is_wanted: impl Fn(usize, &Quote) -> bool) -> Option<Message> {
        let all = argument.instances.iter().copied().zip(&argument.quotes);
        let wanted =
            all.filter(|&(instance, quote)| !self.board.scopes[instance].is_everywhere && is_wanted(instance, quote));
        let leading = wanted
            .map(|(instance, _)| instance)
            .max_set_by_key(|&one| (self.has_clue(one), !self.board.tallies.is_house(one)));
        let spots = leading.into_iter().map(|instance| self.spot_with_clues(instance)).unique().collect_vec();
        (!spots.is_empty()).then(|| Message::some_of(spots, MOST_RULES_NAMED, Joint::And))
    }

    /// A row or a column is named with the clues outside it, unless the rule is only that nothing repeats.
    fn spot_with_clues(&self, instance: usize) -> Message {
        let (line, sides) =
            (self.spot(instance), self.whole_line(instance).filter(|_| !self.board.tallies.is_house(instance)));
        let outside = self.board.logic.shows.iter().filter_map(|show| match (show, sides?) {
            (Show::Outside { side, clues }, (sides, index)) if sides.contains(side) => clues.get(index),
            _ => None,
        });
        let clues = outside.flatten().map(|(label, _)| label.to_string()).collect_vec();
        match clues.len() {
            0 => line,
            count => message!("spot-with-clues", line, count, clues = Message::list(clues, Joint::Comma)),
        }
    }

    /// The ends and the number of the row or column, if an instance with no clue reads all the places that it has.
    fn whole_line(&self, instance: usize) -> Option<([Side; 2], usize)> {
        let cells = self.quote(instance, &[]).cells;
        let along = |number: fn(&Cell) -> i32| {
            let line = cells.iter().map(number).all_equal_value().ok()?;
            let places = self.board.slots.iter().filter_map(|slot| slot.cells.iter().exactly_one().ok());
            let is_whole = places.filter(|cell| number(cell) == line).all(|cell| cells.contains(cell));
            is_whole.then_some(line as usize)
        };
        let has_lines = self.board.logic.shows.iter().any(|show| matches!(show, Show::Outside { .. }));
        let row = || Some(([Side::Left, Side::Right], along(|cell| cell.row)?));
        let column = || Some(([Side::Top, Side::Bottom], along(|cell| cell.column)?));
        (has_lines && !self.has_clue(instance)).then(|| row().or_else(column))?
    }
}

/// The cell of the clue that it speaks from.
pub(super) fn anchor(argument: &Argument<'_>) -> Option<Cell> {
    argument
        .quotes
        .iter()
        .find_map(|quote| if let Some((Place::Cell(cell), _)) = quote.clue { Some(cell) } else { None })
}
