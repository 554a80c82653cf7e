//! A run of graded cards, for any family that can make one card of a level.

use crate::base::limits;
use crate::{Count, Error, Input, Level, Progress, SearchOptions, Setting, message};

/// What [`Puzzle::generate_deck`](crate::Puzzle::generate_deck) makes. The default is one puzzle, of whatever level.
#[derive(Clone, Debug, Default)]
pub struct GenerateOptions {
    pub(crate) cards: Option<usize>,
    pub(crate) level: Option<Level>,
    pub(crate) size: Option<[usize; 2]>,
    pub(crate) shape: Option<Input>,
    pub(crate) kinds: Option<usize>,
    pub(crate) walls: Option<usize>,
}

impl GenerateOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many cards to make. Unless a level is set, they run from easy to hard.
    #[must_use]
    pub fn cards(mut self, cards: usize) -> Self {
        self.cards = Some(cards);
        self
    }

    /// The level of every card.
    #[must_use]
    pub fn level(mut self, level: Level) -> Self {
        self.level = Some(level);
        self
    }

    /// The size of a logic puzzle or a linking board. The default is the present one.
    #[must_use]
    pub fn size(mut self, rows: usize, columns: usize) -> Self {
        self.size = Some([rows, columns]);
        self
    }

    /// The cells of a linking board: `rectangle`, `diamond`, `oval`, `ring`, `cross`, or a picture. A picture has
    /// tiles where it has labels and walls at `#` or, if it has no labels, tiles at `#`.
    #[must_use]
    pub fn shape(mut self, shape: Input) -> Self {
        self.shape = Some(shape);
        self
    }

    /// How many different pairs a linking board has. By default each has as many copies as on the present board.
    #[must_use]
    pub fn kinds(mut self, kinds: usize) -> Self {
        self.kinds = Some(kinds);
        self
    }

    /// How many of the cells of a linking board become walls, at random.
    #[must_use]
    pub fn walls(mut self, walls: usize) -> Self {
        self.walls = Some(walls);
        self
    }

    /// The first setting that only a linking game has, if any is set.
    pub(crate) fn linking_setting(&self) -> Option<Setting> {
        let shape = self.shape.as_ref().map(|_| Setting::Shape);
        shape.or(self.kinds.map(|_| Setting::Kinds)).or(self.walls.map(|_| Setting::Walls))
    }

    pub(crate) fn layout_setting(&self) -> Option<Setting> {
        self.size.map(|_| Setting::Size).or(self.linking_setting())
    }

    /// The first setting that asks for graded cards, if any does.
    pub(crate) fn grading_setting(&self) -> Option<Setting> {
        self.cards.map(|_| Setting::Cards).or(self.level.map(|_| Setting::Level))
    }

    pub(crate) fn wanted(&self) -> usize {
        self.cards.unwrap_or(1)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.wanted() == 0 {
            return Err(Error::new(message!("no-cards-asked")).with_hint(message!("no-cards-asked-hint")));
        }
        if self.size.is_some_and(|size| size.contains(&0)) {
            return Err(Error::new(message!("empty-size")).with_hint(message!("empty-size-hint")));
        }
        limits::CARDS.check(self.wanted()).map_err(|error| error.with_hint(message!("ask-for-fewer")))
    }

    /// Each level's share, in the order of making. A level that runs out leaves the rest of its share to later ones.
    fn shares(&self) -> Vec<(Level, usize)> {
        let cards = self.wanted();
        let (easy, medium, hard) = (cards.div_ceil(3), cards / 3, (cards + 1) / 3);
        let in_turn =
            [(Level::Easy, easy), (Level::Medium, medium), (Level::Hard, hard), (Level::Medium, 0), (Level::Easy, 0)];
        self.level.map_or(in_turn.into(), |level| vec![(level, cards)])
    }
}

/// Makes the cards of one puzzle, each different from all that it made before.
pub(crate) trait CardSource {
    type Card;

    /// One try, which must not take long. `rise` goes up to 1 over the cards of a level, which may get harder with it.
    fn try_for(&mut self, level: Level, rise: f64) -> Result<Try<Self::Card>, Error>;
}

pub(crate) enum Try<C> {
    Made(C),
    Again,
    /// There is no use in trying again at this level.
    Out(Shortage),
}

/// Why there are too few cards, from the surest cause to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shortage {
    /// Every possible card was looked at.
    Proved,
    GaveUp,
    Stopped,
}

pub(crate) struct Dealt<C> {
    /// As they were made.
    pub cards: Vec<C>,
    /// The levels that had fewer cards than their shares.
    pub scarce: Vec<Level>,
    /// `None` if there are as many as were asked for.
    pub shortage: Option<Shortage>,
}

/// `on_card` is told of each card as it is made. A stop is no error, since the cards so far are worth having.
pub(crate) fn deal<S: CardSource>(
    source: &mut S,
    request: &GenerateOptions,
    options: &SearchOptions,
    on_card: &mut dyn FnMut(&S::Card) -> Result<(), Error>,
) -> Result<Dealt<S::Card>, Error> {
    let mut dealt = Dealt { cards: Vec::new(), scarce: Vec::new(), shortage: None };
    let mut goal = 0;
    for (level, share) in request.shares() {
        goal += share;
        let before = dealt.cards.len();
        while dealt.cards.len() < goal && !dealt.scarce.contains(&level) {
            let made = dealt.cards.len();
            if let Some(listener) = &options.progress {
                listener(&Progress {
                    fraction: made as f64 / request.wanted() as f64,
                    solutions: Count(made.into()),
                    best: None,
                });
            }
            let rise = (made - before + 1) as f64 / (goal - before) as f64;
            match options.poll().map_err(Error::from).and_then(|()| source.try_for(level, rise)) {
                Ok(Try::Made(card)) => on_card(&card).map(|()| dealt.cards.push(card))?,
                Ok(Try::Again) => {}
                Ok(Try::Out(shortage)) => {
                    dealt.scarce.push(level);
                    dealt.shortage = dealt.shortage.max(Some(shortage));
                }
                Err(error) if error.is_stopped() => return Ok(Dealt { shortage: Some(Shortage::Stopped), ..dealt }),
                Err(error) => return Err(error),
            }
        }
    }
    dealt.shortage = dealt.shortage.filter(|_| dealt.cards.len() < request.wanted());
    Ok(dealt)
}
