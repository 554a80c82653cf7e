//! What a user asks of new puzzles.

use std::ops::RangeInclusive;

use crate::base::limits;
use crate::{Error, Input, Level, Message, Setting, Symmetry, Wording, message};

/// What [`Puzzle::generate_deck`](crate::Puzzle::generate_deck) makes. The default is one puzzle, of whatever level.
#[derive(Clone, Debug, Default)]
pub struct GenerateOptions {
    pub(crate) cards: Option<usize>,
    pub(crate) level: Option<Level>,
    pub(crate) size: Option<[usize; 2]>,
    pub(crate) shape: Option<Input>,
    pub(crate) kinds: Option<usize>,
    pub(crate) walls: Option<usize>,
    pub(crate) symmetry: Option<Symmetry>,
    pub(crate) clue_count: Option<RangeInclusive<usize>>,
    pub(crate) keep: Option<Input>,
    pub(crate) picture: Option<Input>,
    pub(crate) steps: Option<Wording>,
    /// Whether each card is handed on and then forgotten.
    pub(crate) is_streamed: bool,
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

    /// Where the clues of a logic puzzle lie, and how its rooms do.
    #[must_use]
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.symmetry = Some(symmetry);
        self
    }

    /// The least and the most clues that a logic puzzle may have.
    #[must_use]
    pub fn clue_count(mut self, range: RangeInclusive<usize>) -> Self {
        self.clue_count = Some(range);
        self
    }

    /// A picture of clues that a logic puzzle must have. It gives the size too.
    #[must_use]
    pub fn keep(mut self, clues: Input) -> Self {
        self.keep = Some(clues);
        self
    }

    /// The solution that a logic puzzle must have, such as what a nonogram is to show. It gives the size too.
    #[must_use]
    pub fn picture(mut self, solution: Input) -> Self {
        self.picture = Some(solution);
        self
    }

    /// Gives the record of each puzzle of pieces or unknowns the steps that solve it, in these words.
    #[must_use]
    pub fn steps(mut self, wording: impl Into<Wording>) -> Self {
        self.steps = Some(wording.into());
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

    /// The first setting that only a puzzle with clues has, if any is set.
    pub(crate) fn clue_setting(&self) -> Option<Setting> {
        let of_layout =
            self.symmetry.map(|_| Setting::Symmetry).or(self.clue_count.as_ref().map(|_| Setting::ClueCount));
        of_layout.or(self.keep.as_ref().map(|_| Setting::Keep)).or(self.picture.as_ref().map(|_| Setting::Picture))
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
        if self.clue_count.as_ref().is_some_and(RangeInclusive::is_empty) {
            return Err(Error::new(message!("empty-clue-count")).with_hint(message!("empty-clue-count-hint")));
        }
        let limit = if self.is_streamed { limits::STREAMED_CARDS } else { limits::CARDS };
        limit.check(self.wanted()).map_err(|error| error.with_hint(message!("ask-for-fewer")))
    }
}

pub(crate) fn does_not_apply(setting: Setting, reason: Message) -> Error {
    let error = Error::new(message!("control-does-not-apply", setting, reason));
    error.with_hint(message!("leave-setting-out", what = setting))
}
