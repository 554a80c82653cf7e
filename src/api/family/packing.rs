//! Packing puzzles: pieces on a grid.

use std::sync::Arc;

use itertools::Itertools;

use super::{Family, Painter, of_another_family};
use crate::api::Tray;
use crate::api::answers::{Advice, Challenge, Deck, Export, Hint};
use crate::base::text::{joined, plural, printable};
use crate::compile::{Compiled, Holes, grid_is_symmetric};
use crate::formats::making::{Scale, cutting_file, printing_file};
use crate::formats::position::{how_to_go_on, on_one_line};
use crate::formats::saved::{PlacementsJson, SavedSolution};
use crate::formats::{cnf, dlx};
use crate::kinds::Piece;
use crate::language::{CaseList, CheckedPuzzle, LogicPuzzle, Packing};
use crate::render::{Artist, Figure, Highlight, Picture, as_read, proof_text};
use crate::tasks::cards::Card;
use crate::tasks::check::Findings;
use crate::tasks::count::Job;
use crate::tasks::design::{Standings, design};
use crate::tasks::solve::{CoverSearch, SolutionSearch, exhausted, proof_budget};
use crate::tasks::{self, Guidance};
use crate::{
    Because, Cell, Count, Error, Format, GenerateOptions, Grid, Note, Placement, Position, SearchOptions, Setting,
    Solution, Stats, Style, ToMessage, Violation, message,
};

pub(super) struct PackingFamily {
    pub checked: CheckedPuzzle,
    pub packing: Packing,
    /// What is drawn.
    pub puzzle: Arc<LogicPuzzle>,
}

impl Family for PackingFamily {
    fn name(&self) -> &'static str {
        "packing"
    }

    fn refusal(&self, what: &dyn ToMessage) -> Error {
        Error::new(message!("not-for-packing", what))
    }

    fn grid(&self) -> &Grid {
        &self.packing.grid
    }

    fn check(&self) -> Result<Findings, Error> {
        Findings::of_packing(&self.checked.file, &self.packing)
    }

    fn search(&self, options: &SearchOptions) -> Result<Box<dyn SolutionSearch>, Error> {
        Ok(CoverSearch::of_packing(&self.packing, options)?.into_asked())
    }

    fn verify(&self, solution: &Solution) -> Result<(), Violation> {
        self.packing.verify(solution.placements())
    }

    fn painter(&self, style: &Style) -> Box<dyn Painter + '_> {
        Box::new(PiecePainter {
            packing: &self.packing,
            artist: Artist::new(&self.puzzle, style),
            json: PlacementsJson::default(),
        })
    }

    fn save(&self, solution: &Solution) -> SavedSolution {
        SavedSolution::of_placements(self.grid(), solution.placements())
    }

    fn restore(&self, saved: &SavedSolution) -> Result<Solution, Violation> {
        let placements = saved.placements.as_ref().ok_or_else(|| of_another_family("placements"))?;
        let restored: Vec<Placement> = placements.iter().map(|saved| saved.restore(&self.packing)).try_collect()?;
        Ok(restored.into())
    }

    fn as_read(&self, style: &Style) -> String {
        as_read(&self.puzzle, Solution::default, style)
    }

    fn unsolved(&self, style: &Style) -> Result<Figure, Error> {
        let compiled = self.packing.compile()?;
        Ok(Picture::of_challenge(&self.puzzle, &compiled.solution(compiled.givens()).into()).figure(style))
    }

    fn export_formats(&self) -> &'static [Format] {
        &[Format::Dlx, Format::Cnf, Format::Svg, Format::Stl]
    }

    fn check_distinct(&self) -> Result<(), Error> {
        Ok(())
    }

    fn pieces(&self) -> &[Piece] {
        &self.packing.pieces
    }

    fn tray(&self) -> Result<Tray, Error> {
        Tray::new(&self.packing)
    }

    fn placements(&self, piece: &str, cells: &[Cell]) -> Result<Vec<Placement>, Violation> {
        self.packing.placements_of(piece, cells, None)
    }

    fn count(&self, options: &SearchOptions) -> Result<Job, Error> {
        let (job, original) = (Job::of_puzzle(&self.packing, options), self.checked.file.original());
        if !self.packing.has_position() {
            return Ok(job.with_original(original));
        }
        match original.filter(|_| options.distinct).and_then(|original| original.departure()) {
            Some(why) => Err(Error::new(message!(
                "distinct-at-position",
                distinct = Setting::Distinct,
                position = Setting::Position,
                why
            ))
            .with_hint(message!("distinct-at-position-hint", distinct = Setting::Distinct))),
            None => Ok(job),
        }
    }

    fn count_series(&self, cases: &Arc<CaseList>, options: &SearchOptions) -> Result<Job, Error> {
        Job::of_series(cases, options)
    }

    fn at(&self, position: &Position, notes: &mut Vec<Note>) -> Result<Arc<dyn Family>, Error> {
        let packing = position.pieces(&self.packing.compile()?, notes)?.as_puzzle();
        Ok(Arc::new(Self { checked: self.checked.clone(), packing, puzzle: self.puzzle.clone() }))
    }

    fn design(&self, cases: Option<&CaseList>, options: &SearchOptions) -> Result<Standings, Error> {
        design(&self.packing, cases, options)
    }

    fn hint(&self, position: &Position, options: &SearchOptions) -> Result<Hint, Error> {
        let (compiled, mut notes) = (self.packing.compile_to_solve(options)?, Vec::new());
        let hint = match tasks::advise(&compiled, &position.pieces(&compiled, &mut notes)?, options)? {
            Guidance::Place { next, board, solutions, forced } => {
                let because = forced.map(|forced| forced.in_words(&compiled));
                self.place(next, board, solutions.map(|count| count.map(Count)), because)
            }
            Guidance::Complete(board) => {
                let hint = Hint::new(Advice::Finished).with_data(self.save(&Solution::default()));
                self.illustrated(hint, board, Vec::new(), "This is already a solution.\n".to_owned())
            }
            Guidance::TakeBack { remove, board } => self.take_back(remove, board),
            Guidance::Unsolvable => {
                let proof = || Some(proof_text(&compiled.proof(options, proof_budget(&Stats::default()))?));
                let reason = compiled.quick_reasons().next().or_else(proof);
                Hint::hopeless(reason.unwrap_or_else(|| exhausted(&self.packing, options)))
            }
        };
        Ok(hint.with_notes(notes))
    }

    fn generate(&self, request: &GenerateOptions, options: &SearchOptions) -> Result<Deck, Error> {
        if request.size.is_some() {
            return Err(self.refusal(&Setting::Size).with_hint(message!("size-is-fixed")));
        }
        let (dealt, notes) = tasks::generate::cards(&self.checked, &self.packing, request, options)?;
        let challenge = |(Card { shown, solution, effort, .. }, text)| {
            let card = Arc::new((self.puzzle.clone(), Solution::from(shown), Solution::from(solution)));
            let same_card = card.clone();
            let unsolved = move |style: &Style| {
                let (puzzle, shown, _) = &*card;
                Picture::of_challenge(puzzle, shown).with_givens(shown.placements()).figure(style)
            };
            Challenge::new(text, unsolved).graded(effort.level, move |style| {
                let (puzzle, shown, solution) = &*same_card;
                Picture::of_solution(puzzle, solution).with_givens(shown.placements()).figure(style)
            })
        };
        Ok(Deck::new(dealt, challenge, notes))
    }

    fn export(&self, heading: &str, style: &Style, options: &SearchOptions) -> Result<Export, Error> {
        if !matches!(style.format, Format::Dlx | Format::Cnf) {
            return self.things_to_make(heading, style, options);
        }
        let compiled = self.packing.compile()?;
        let (dropped, is_exact) =
            if options.distinct { compiled.symmetries().restriction(&compiled.matrix) } else { (Vec::new(), true) };
        Ok(matrix_as(style.format, &compiled, heading, &dropped)?
            .with_notes((!is_exact).then(|| Note::new(message!("inexact-restriction", distinct = Setting::Distinct)))))
    }

    fn export_series(&self, cases: &CaseList, style: &Style, options: &SearchOptions) -> Result<Export, Error> {
        style.format.check(message!("a-series"), &[Format::Dlx, Format::Cnf])?;
        if options.distinct && grid_is_symmetric(self.grid()) {
            return Err(Error::new(message!("export-cases-differ")).with_hint(message!(
                "export-cases-differ-hint",
                distinct = Setting::Distinct,
                each = Setting::Each
            )));
        }
        let Some(holes) = Holes::of(cases)? else {
            let message = message!("export-no-shared-matrix", param = cases.name);
            return Err(Error::new(message).with_hint(message!("export-each-alone")));
        };
        matrix_as(style.format, &holes.by_case()?, &style.say(&cases.title()), &[])
    }
}

fn matrix_as(format: Format, compiled: &Compiled, title: &str, dropped: &[u32]) -> Result<Export, Error> {
    let write = if format == Format::Cnf { cnf::write_puzzle } else { dlx::write };
    Ok(Export::new(write(compiled, title, dropped)?))
}

impl PackingFamily {
    fn things_to_make(&self, heading: &str, style: &Style, options: &SearchOptions) -> Result<Export, Error> {
        if options.distinct {
            return Err(Error::new(message!("distinct-for-making", distinct = Setting::Distinct))
                .with_hint(message!("leave-it-out")));
        }
        let scale = Scale::new(style.cell_size, style.gap)?;
        let (bytes, notes) = match style.format {
            Format::Stl => printing_file(&self.packing, scale)?,
            _ => cutting_file(&self.packing, heading, scale).map(|(text, notes)| (text.into_bytes(), notes))?,
        };
        Ok(Export::new(bytes).with_notes(notes))
    }

    /// `board` has `next` on it. `remaining` counts the solutions without it and with it.
    fn place(
        &self,
        next: Placement,
        board: Vec<Placement>,
        remaining: [Option<Count>; 2],
        because: Option<Because>,
    ) -> Hint {
        let position = on_one_line(&self.packing.given_rows(&board));
        let counts = match &remaining {
            [Some(before), Some(after)] => {
                format!("From your position: {}. With this piece: {after}.\n", plural(before, "solution"))
            }
            [_, Some(after)] => format!("With this piece: {}.\n", plural(after, "solution")),
            _ => String::new(),
        };
        let why = because.iter().map(|because| format!("Why: {}.\n", printable(&because.to_string()))).join("");
        let words = format!("Place {}.\n{why}{counts}{}", printable(&next.to_string()), how_to_go_on(&position));
        let step = Solution::from(vec![next.clone()]);
        let hint = Hint::new(Advice::Next(step.clone())).with_data(self.save(&step));
        let hint = hint.explained(self.grid(), because.into_iter().collect());
        self.illustrated(hint.leading_to(position).leaving(remaining), board, vec![next], words)
    }

    fn take_back(&self, remove: Vec<Placement>, kept: Vec<Placement>) -> Hint {
        let position = on_one_line(&self.packing.given_rows(&kept));
        let brief = |placement: &Placement| format!("{} at {}", placement.piece(), placement.first_cell());
        let names = joined(remove.iter().map(brief), "and");
        let words = format!("Take back {}.\n{}", printable(&names), how_to_go_on(&position));
        let hint = Hint::new(Advice::TakeBack(remove.clone().into()))
            .dead_end(format!("this position is a dead end; take back {}: {names}", plural(remove.len(), "piece")))
            .leading_to(position)
            .with_key("take_back", SavedSolution::of_placements(self.grid(), &remove).placements);
        self.illustrated(hint, [kept, remove.clone()].concat(), remove, words)
    }

    /// `news` are the pieces of `board` to point out.
    fn illustrated(&self, hint: Hint, board: Vec<Placement>, news: Vec<Placement>, words: String) -> Hint {
        let causes = hint.because().iter().flat_map(Because::cells).copied().collect_vec();
        let scene = Arc::new((self.puzzle.clone(), Solution::from(board), news, causes));
        let caption = hint.because().iter().map(|because| printable(&because.to_string()).into_owned()).next();
        let same_scene = scene.clone();
        hint.illustrated(
            move |style| {
                let (puzzle, board, placements, causes) = &*scene;
                let highlight = Highlight { causes, placements, ..Highlight::default() };
                Picture::of_position(puzzle, board).highlighting(highlight).text(style) + &words
            },
            move |style| {
                let (puzzle, board, placements, causes) = &*same_scene;
                let highlight = Highlight { causes, placements, ..Highlight::default() };
                let figure = Picture::of_position(puzzle, board).highlighting(highlight).figure(style);
                caption.as_deref().into_iter().fold(figure, Figure::captioned)
            },
        )
    }
}

struct PiecePainter<'a> {
    packing: &'a Packing,
    artist: Artist<'a>,
    json: PlacementsJson,
}

impl Painter for PiecePainter<'_> {
    fn text(&mut self, solution: &Solution) -> String {
        self.artist.text(solution)
    }

    fn give(&mut self, givens: &[(Cell, usize)]) {
        self.artist.give(givens);
    }

    fn json(&mut self, solution: &Solution) -> Option<String> {
        Some(self.json.encode(&self.packing.grid, solution.placements()))
    }

    fn figure(&mut self, solution: &Solution) -> Figure {
        self.artist.figure(solution)
    }
}
