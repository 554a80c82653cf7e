//! A puzzle, and all that can be asked of it.

use std::fmt;
use std::io::Write;
use std::sync::{Arc, OnceLock};

use super::answers::{Audit, Challenge, Deck, Designs, Export, Hint, Summary};
use super::family::{Family, MatrixFamily, Painter};
use super::solutions::{Case, Lister};
use super::{Counter, Solutions, Tray, Worksheet, Written};
use crate::base::message::Worded;
use crate::formats::listing::{Ending, Shown, SolutionWriter};
use crate::formats::saved::SavedSolution;
use crate::formats::{data, puzz_link};
use crate::kinds::Piece;
use crate::language::{CheckedPuzzle, MoveGame, ParamValue, PossibleClue, Rewrite};
use crate::{
    Cell, Count, Error, ExactCover, Format, Game, GenerateOptions, Grid, Input, Message, Note, Placement, Position,
    SearchOptions, Setting, Solution, Style, ToMessage, Violation, message,
};

/// A puzzle whose params all have values. Make one with [`PuzzleFile::build`](crate::PuzzleFile::build).
///
/// What does not apply to a puzzle's family, such as counting a linking puzzle, is an error that says so.
#[derive(Clone)]
pub struct Puzzle {
    about: Arc<About>,
    family: Arc<dyn Family>,
}

/// What a puzzle of any family has.
#[derive(Clone)]
pub(super) struct About {
    pub heading: Worded,
    pub title: Option<String>,
    /// In English, once they are asked for.
    pub dates: OnceLock<Vec<String>>,
    pub notes: Vec<Note>,
    /// Whether it starts from a position, which its file does not say.
    pub is_under_way: bool,
    /// `None` unless it is from a `.puz` file.
    pub checked: Option<CheckedPuzzle>,
}

impl About {
    pub fn headed(heading: Message) -> Self {
        Self {
            heading: heading.into(),
            title: None,
            dates: OnceLock::new(),
            notes: Vec::new(),
            is_under_way: false,
            checked: None,
        }
    }
}

impl Puzzle {
    pub(super) fn new(about: About, family: Arc<dyn Family>) -> Self {
        Self { about: Arc::new(about), family }
    }

    pub(super) fn untitled(name: &str, family: impl Family + 'static) -> Self {
        Self::new(About::headed(name.into()), Arc::new(family))
    }

    pub(super) fn family(&self) -> &dyn Family {
        self.family.as_ref()
    }

    /// Whether it has pieces and their constraints, and no rules.
    pub(super) fn is_plain_packing(&self) -> bool {
        self.family.logic().is_some_and(|puzzle| !puzzle.has_rules())
    }

    /// A solution as a listing has it. Data says which case it is of.
    pub(super) fn show(
        &self,
        solution: &Solution,
        format: Format,
        painter: &mut dyn Painter,
        case: Option<Case<'_>>,
    ) -> Shown {
        if let Some(json) = (format == Format::Json && case.is_none()).then(|| painter.json(solution)).flatten() {
            return Shown::Encoded(json);
        }
        match self.family.show(solution, format, painter) {
            Shown::Data(mut saved) => {
                saved.params.extend(case.map(|case| (case.param.to_owned(), case.value.to_owned())));
                saved.objective = case.and(solution.objective);
                saved.picture = case.and_then(|case| case.picture).map(str::to_owned);
                Shown::Encoded(data::inline(format, &saved))
            }
            shown => shown,
        }
    }

    /// The title, if the file has one.
    pub fn title(&self) -> Option<&str> {
        self.about.title.as_deref()
    }

    pub(super) fn title_words(&self) -> Option<Message> {
        self.about.checked.as_ref()?.file.translated_title().map(crate::ToMessage::to_message)
    }

    /// The params of its file, if it is from a `.puz` file.
    pub(super) fn params(&self) -> impl Iterator<Item = super::Param<'_>> {
        self.about.checked.iter().flat_map(|checked| super::Param::all(&checked.file))
    }

    /// The title, or else the file's name, with any dates.
    pub fn heading(&self) -> &str {
        self.about.heading.text()
    }

    /// The heading, as a message that can be worded in any language.
    pub fn heading_words(&self) -> &Message {
        &self.about.heading.message
    }

    /// The value of each date param, in words.
    pub fn dates(&self) -> &[String] {
        self.about.dates.get_or_init(|| self.date_words().iter().map(Message::to_string).collect())
    }

    /// Those dates, as messages that can be worded in any language.
    pub fn date_words(&self) -> &[Message] {
        self.about.checked.as_ref().map_or(&[], |checked| &checked.dates)
    }

    /// What the user should know about how its file and params were read.
    pub fn notes(&self) -> &[Note] {
        &self.about.notes
    }

    /// The value that one of its file's params has here, whether it was set or is the default.
    pub fn param(&self, name: &str) -> Result<ParamValue, Error> {
        self.checked(&Setting::Set)?.param_value(name)
    }

    /// It as one `.puz` file, which needs no params and no other file.
    pub fn to_text(&self) -> Result<String, Error> {
        let checked = self.checked(&"`convert`")?;
        let joined = checked.in_one_file()?;
        Ok(Rewrite::new(joined.as_ref().unwrap_or(checked))?.finish())
    }

    /// A link that opens it, unsolved, in the playground at the address `page`.
    pub fn link(&self, page: &str) -> Result<String, Error> {
        let path = std::path::Path::new(self.checked(&Format::Link)?.file.source().name());
        let name = format!("{}.puz", path.file_stem().unwrap_or_default().to_string_lossy());
        crate::formats::page_link::write(page, &name, &self.to_text()?)
    }

    /// `what` is the task or setting that needs a `.puz` file.
    pub(super) fn checked(&self, what: &dyn ToMessage) -> Result<&CheckedPuzzle, Error> {
        self.about.checked.as_ref().ok_or_else(|| self.family.refusal(what))
    }

    /// The board. It has no cells if the puzzle has no board.
    pub fn grid(&self) -> &Grid {
        self.family.grid()
    }

    /// The pieces, in the order of the file.
    pub fn pieces(&self) -> &[Piece] {
        self.family.pieces()
    }

    /// The puzzle that is left in a position, to solve or count like any other. Its notes are those on the position.
    ///
    /// Its solutions are the whole solutions that agree with the position or, for a puzzle of moves or links, the moves
    /// that are still to play. A position that cannot be read is an error; one that breaks a rule or leads nowhere is a puzzle
    /// with no solution.
    pub fn at(&self, position: &Position) -> Result<Self, Error> {
        let mut notes = Vec::new();
        let family = self.family.at(position, &mut notes)?;
        Ok(Self::new(About { notes, is_under_way: true, ..About::clone(&self.about) }, family))
    }

    /// What the puzzle compiles to, and its likely mistakes, without a search.
    pub fn check(&self) -> Result<Summary, Error> {
        if let Some(checked) = &self.about.checked {
            puzz_link::check(checked)?;
        }
        Ok(Summary::new(self, self.family.check()?))
    }

    /// The solutions, found as they are asked for. A linking puzzle gives at most one.
    pub fn solutions(&self, options: &SearchOptions) -> Result<Solutions, Error> {
        if options.forced && (options.distinct || options.uniform) {
            let other = if options.distinct { Setting::Distinct } else { Setting::Uniform };
            return Err(Error::new(message!("settings-clash", one = Setting::Forced, other))
                .with_hint(message!("leave-out-one")));
        }
        Solutions::new(&self.family, options)
    }

    /// Writes up to `limit` solutions as they are found. The output is whole even if the search is stopped.
    pub fn write_solutions(
        &self,
        options: &SearchOptions,
        limit: u64,
        style: &Style,
        output: &mut dyn Write,
    ) -> Result<Written, Error> {
        Lister::new(self, self.heading_words(), options, limit, style, output)?.list_one(self)
    }

    /// The number of solutions. [`Self::counter`] can do more.
    pub fn count(&self, options: &SearchOptions) -> Result<Count, Error> {
        let mut counter = self.counter(options)?;
        counter.run()?;
        Ok(counter.so_far())
    }

    /// A count that can be estimated, shared out, saved and resumed.
    pub fn counter(&self, options: &SearchOptions) -> Result<Counter, Error> {
        self.check_counted(options)?;
        Ok(Counter::new(self.heading_words(), self.family.count(options)?).of_puzzle(self.family.logic(), options))
    }

    /// Refuses to count positions where no piece moves.
    pub(super) fn check_counted(&self, options: &SearchOptions) -> Result<(), Error> {
        if options.positions && self.family.moves().is_none() {
            let error = Error::new(message!("only-for-moves", what = Setting::Positions));
            return Err(error.with_hint(message!("leave-setting-out", what = Setting::Positions)));
        }
        Ok(())
    }

    /// Counts the solutions of every choice of pieces that the ranges of their counts allow.
    pub fn design(&self, options: &SearchOptions) -> Result<Designs, Error> {
        Ok(Designs::new(self.family.design(None, options)?, None, options.distinct))
    }

    /// The next step from a position or, if that leads nowhere, what to take back.
    pub fn hint(&self, position: &Position, options: &SearchOptions) -> Result<Hint, Error> {
        Ok(self.family.hint(position, options)?.headed(self.heading_words()))
    }

    /// The same for a linking game, with [every legal move](Hint::moves) and whether each keeps the game winnable.
    pub fn hint_all(&self, position: &Position, options: &SearchOptions) -> Result<Hint, Error> {
        Ok(self.family.hint_all(position, options)?.headed(self.heading_words()))
    }

    /// A new puzzle with exactly one solution, or a new deal that can be cleared. The seed says which.
    ///
    /// If there can be none, the error [is unsolvable](Error::is_unsolvable).
    pub fn generate(&self, options: &SearchOptions) -> Result<Challenge, Error> {
        Ok(self.generate_deck(&GenerateOptions::new(), options)?.challenges()[0].clone())
    }

    /// New puzzles of a level, or from easy to hard, all different. The seed says which.
    pub fn generate_deck(&self, request: &GenerateOptions, options: &SearchOptions) -> Result<Deck, Error> {
        self.deal(request, options, &mut |_| Ok(()))
    }

    /// As [`Self::generate_deck`], but `made` gets each puzzle as soon as it is there, and the deck keeps none of
    /// a graded run, so there may be millions. An error from `made` ends the run.
    pub fn generate_each(
        &self,
        request: &GenerateOptions,
        options: &SearchOptions,
        mut made: impl FnMut(&Challenge) -> Result<(), Error>,
    ) -> Result<Deck, Error> {
        self.deal(&GenerateOptions { is_streamed: true, ..request.clone() }, options, &mut made)
    }

    fn deal(
        &self,
        request: &GenerateOptions,
        options: &SearchOptions,
        made: &mut dyn FnMut(&Challenge) -> Result<(), Error>,
    ) -> Result<Deck, Error> {
        request.check()?;
        if self.about.is_under_way {
            let error = Error::new(message!("generate-at-position"));
            return Err(error.with_hint(message!("generate-at-position-hint")));
        }
        let seed = options.seed.unwrap_or(0);
        let heading = self.heading_words().clone();
        let deck = self
            .family
            .generate(request, &options.clone().seed(seed), &mut |new| made(&new.headed(heading.clone())))?;
        let deck = deck.of_example(self, request);
        if request.grading_setting().is_none() {
            deck.challenges().iter().try_for_each(made)?;
        }
        Ok(deck)
    }

    /// A setter's check: whether it has one solution, its level and its spare clues, or else the clues that it lacks.
    pub fn audit(&self, options: &SearchOptions) -> Result<Audit, Error> {
        let checked = self.checked(&"`audit`")?;
        let puzzle = self.family.logic().ok_or_else(|| self.family.refusal(&"`audit`"))?;
        if self.about.is_under_way {
            return Err(self.family.refusal(&crate::Setting::Position));
        }
        let report = crate::tasks::audit::audit(checked, options)?;
        let why_none = || {
            let mut solutions = self.solutions(options)?;
            solutions.next().transpose().map(|_| solutions.refutation().reason())
        };
        let reason = report.solutions.is_empty().then(why_none).transpose()?;
        Ok(Audit::new(self.heading_words().clone(), puzzle.clone(), report, reason))
    }

    /// Every clue that holds in a solution, whether the puzzle gives it or not, by the file's `clue` statements.
    pub fn possible_clues(&self, solution: &Solution) -> Result<Vec<PossibleClue>, Error> {
        self.verify(solution).map_err(|violation| Error::new(violation.words()))?;
        self.about.checked.as_ref().map_or(Ok(Vec::new()), |checked| checked.possible_clues(solution))
    }

    /// The puzzle for another program, in one of the [export formats](Self::export_formats).
    pub fn export(&self, style: &Style, options: &SearchOptions) -> Result<Export, Error> {
        if !self.export_formats().is_empty() {
            style.format.check(message!("this-puzzle"), self.export_formats())?;
        }
        if let (Format::Url, Some(checked)) = (style.format, &self.about.checked) {
            return Ok(Export::new(puzz_link::write(checked)? + "\n"));
        }
        self.family.export(&style.say(self.heading_words()), style, options)
    }

    /// A linking puzzle as a game to play.
    pub fn game(&self) -> Result<Game, Error> {
        self.family.game()
    }

    /// A puzzle whose pieces move, as a game to play.
    pub fn move_game(&self) -> Result<MoveGame, Error> {
        let refusal =
            || Error::new(message!("only-for-moves", what = "`move_game`")).with_hint(message!("slide-example"));
        self.family.moves().map(MoveGame::new).ok_or_else(refusal)
    }

    /// A puzzle with pieces, set out for a person to place them.
    pub fn tray(&self) -> Result<Tray, Error> {
        self.family.tray()
    }

    /// A puzzle with rules, for a person to fill in.
    pub fn worksheet(&self) -> Result<Worksheet, Error> {
        self.family.worksheet()
    }

    /// The ways in which a piece lies on exactly these cells, for building a [`Solution`]. There is one, or several
    /// for a tile whose edges differ.
    pub fn placements(&self, piece: &str, cells: &[Cell]) -> Result<Vec<Placement>, Violation> {
        self.family.placements(piece, cells).map_err(|violation| self.named(violation))
    }

    /// Reads solutions that were saved as JSON or TOML. They have the puzzle's pieces, but may break its rules.
    pub fn read_solutions(&self, input: &Input) -> Result<Vec<Solution>, Error> {
        let restore = |(saved, number): (&SavedSolution, usize)| {
            self.restore(saved).map_err(|violation| {
                let error = Error::new(message!(
                    "saved-does-not-fit",
                    number,
                    file = input.name(),
                    violation = violation.words()
                ));
                error.with_hint(message!("saved-does-not-fit-hint"))
            })
        };
        SavedSolution::read_all(input.name(), input.text()?)?.iter().zip(1..).map(restore).collect()
    }

    /// Whether a solution obeys every rule, by the rules' own plain checks.
    pub fn verify(&self, solution: &Solution) -> Result<(), Violation> {
        self.family.verify(solution).map_err(|violation| self.named(violation))
    }

    /// A saved solution, if it is even of the right form.
    pub(super) fn restore(&self, saved: &SavedSolution) -> Result<Solution, Violation> {
        self.family.restore(saved).map_err(|violation| self.named(violation))
    }

    fn named(&self, violation: Violation) -> Violation {
        violation.named(&|message| self.family.naming(message))
    }

    /// A solution of this puzzle drawn as text, without colour.
    pub fn draw(&self, solution: &Solution) -> String {
        self.family.painter(&Style::default()).text(solution)
    }

    /// A solution of this puzzle as a whole document, in one of the [solution formats](Self::solution_formats).
    pub fn render(&self, solution: &Solution, style: &Style) -> Result<String, Error> {
        style.format.check(message!("a-solution"), self.solution_formats())?;
        let is_built_up =
            style.steps && !style.format.is_data() && self.is_plain_packing() && self.verify(solution).is_ok();
        let steps = if is_built_up { self.family.steps(solution, style, &SearchOptions::new())? } else { None };
        let whole = || self.family.show(solution, style.format, self.family.painter(style).as_mut());
        let shown = steps.and_then(|steps| steps.shown).unwrap_or_else(whole);
        SolutionWriter::collect(style, self.heading_words(), |writer| writer.add(None, shown).map(|()| Ending::Solved))
    }

    /// The formats in which its solutions and hints can be written, the usual one first.
    pub fn solution_formats(&self) -> &'static [Format] {
        self.family.solution_formats()
    }

    /// The formats to which it can be exported, the usual one first.
    pub fn export_formats(&self) -> &'static [Format] {
        let has_address = self.about.checked.as_ref().is_some_and(|checked| !checked.file.address_names().is_empty());
        match self.family.export_formats() {
            [others @ .., Format::Url] if !has_address || self.about.is_under_way => others,
            all => all,
        }
    }
}

impl From<ExactCover> for Puzzle {
    fn from(problem: ExactCover) -> Self {
        Self::untitled("matrix", MatrixFamily::new(problem.finish()))
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Puzzle").field(&self.heading()).finish()
    }
}
