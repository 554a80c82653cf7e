//! What a puzzle compiles to, and its likely mistakes, without solving it.

use std::collections::HashMap;

use itertools::Itertools;

use super::tuning;
use crate::base::message::Joint;
use crate::base::text::Span;
use crate::compile::Compiled;
use crate::kinds::{CellRole, Goal};
use crate::language::{Linking, Packing, ParsedFile};
use crate::model::Piece;
use crate::model::logic::Rule;
use crate::solvers::cover::Matrix;
use crate::solvers::linking::Check;
use crate::{Error, Grid, Message, Note, SearchOptions, Solver, ToMessage, message};

const MOST_WARNINGS: usize = 100;
pub(super) const MOST_PIECES_LISTED: usize = 40;

#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub description: Vec<Message>,
    pub warnings: Vec<Note>,
    /// The numbers of items and of options, if there is a matrix.
    pub matrix_size: Option<(usize, usize)>,
    pub symmetries: Option<usize>,
    /// The number of variables, and the rules, if there are any.
    pub logic_size: Option<(usize, Vec<Rule>)>,
}

impl Findings {
    pub fn of_matrix(matrix: &Matrix) -> Self {
        let mut findings = Self::default();
        findings.describe_matrix(matrix);
        findings
    }

    pub fn of_packing(file: &ParsedFile, packing: &Packing) -> Result<Self, Error> {
        let compiled = packing.compile()?;
        let mut findings = Self::of_pieces(file, &compiled);
        findings.describe_symmetry(&compiled)?;
        findings.warn_of_equal_shapes(&packing.pieces);
        findings.warn_of_equal_single_cells(&compiled);
        let reasons: Vec<Message> = compiled.quick_reasons().collect();
        reasons.iter().for_each(|reason| findings.warn_unsolvable(reason));
        if reasons.is_empty()
            && let Some(proof) = compiled.proof(&SearchOptions::new(), tuning::LEAST_PROOF_WORK)
        {
            let drawn = proof.picture.map(|_| message!("proof-is-drawn"));
            findings.warn_unsolvable(drawn.unwrap_or(proof.words));
        }
        Ok(findings)
    }

    pub(super) fn of_pieces(file: &ParsedFile, compiled: &Compiled) -> Self {
        let mut findings = Self::of_file(file);
        findings.describe_grid_and_pieces(compiled);
        findings.describe_matrix(&compiled.matrix);
        findings
    }

    pub fn of_linking(file: &ParsedFile, linking: &Linking) -> Self {
        let mut findings = Self::of_file(file);
        findings.describe_board(linking);
        let game = linking.game();
        let (goal, reason) = match linking.goal {
            Goal::Link(from, to) => (
                message!("goal-link", from, to).with_cells_as_typed(),
                game.check_pair(from, to).err().map(|refusal| refusal.words()),
            ),
            Goal::Clear => (message!("goal-clear"), game.odd_tiles()),
        };
        findings.description.push(message!("about-goal", goal));
        reason.inspect(|reason| findings.warn_unsolvable(reason));
        findings
    }

    /// The lints that any `.puz` file can have.
    pub fn of_file(file: &ParsedFile) -> Self {
        let mut findings = Self::default();
        for (name, keyword) in file.unused_names() {
            findings.warn(&name.span, message!("never-used", keyword, name = name.text));
        }
        findings
    }

    pub fn warn(&mut self, span: &Span, message: Message) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(Note::warning(message).at(span));
        }
    }

    pub(super) fn warn_unsolvable(&mut self, reason: impl ToMessage) {
        self.warnings.push(Note::warning(message!("warn-unsolvable", reason)));
    }

    fn describe_matrix(&mut self, matrix: &Matrix) {
        let (items, options) = (matrix.items().len(), matrix.options().count());
        let primary = matrix.items().iter().filter(|item| item.min > 0 || item.is_counted()).count();
        let secondary = items - primary;
        self.description.push(message!("about-matrix", items, primary, secondary, options));
        self.matrix_size = Some((items, options));
    }

    fn describe_grid_and_pieces(&mut self, compiled: &Compiled) {
        let Packing { grid, pieces, .. } = &compiled.packing;
        let [required, optional] = [CellRole::Required, CellRole::Optional].map(|role| compiled.cells_with(role));
        let cells = grid.cells().count();
        let size = grid.size()[..if grid.layers() > 1 { 3 } else { 2 }].iter().join(" x ");
        let uncovered = cells - required - optional;
        self.description.push(message!(
            "about-tray",
            lattice = lattice_in_words(grid),
            size,
            cells,
            required,
            optional,
            uncovered
        ));

        let placements = compiled.placements.iter().counts_by(|placement| placement.piece_index());
        let listed =
            |(index, piece): (usize, &Piece)| format!("{} ({})", piece.name(), placements.get(&index).unwrap_or(&0));
        let pieces = Message::some_of(pieces.iter().enumerate().map(listed), MOST_PIECES_LISTED, Joint::And);
        self.description.push(message!("about-pieces", pieces));
    }

    /// A rule that is left to its check may break the matrix's symmetries, and only its solutions can show that.
    fn describe_symmetry(&mut self, compiled: &Compiled) -> Result<(), Error> {
        let (mut group, mut is_certain) = (compiled.symmetries(), true);
        if compiled.left_to_check().is_some() {
            let survey = group.survey(&compiled.engine(Solver::Auto), &SearchOptions::new(), tuning::SURVEY_WORK)?;
            (group, is_certain) = (survey.group, survey.is_complete);
        }
        self.description.push(match group.order() {
            1 => message!("about-no-symmetry"),
            order if is_certain => message!("about-symmetries", order),
            order => message!("about-symmetries-at-most", order),
        });
        self.symmetries = Some(group.order());
        Ok(())
    }

    fn describe_board(&mut self, Linking { board, rules, move_rules, .. }: &Linking) {
        let tiles = board.tiles().count();
        let labels = board.tiles().map(|(_, label)| label).unique().count();
        self.description.push(message!("about-board", rows = board.rows(), columns = board.columns(), tiles, labels));

        let turns = rules.turns.map_or(message!("any-turns"), |most| message!("most-turns", most));

        self.description.push(message!("about-paths", turns, margin = rules.margin, gravity = rules.gravity.len()));
        self.description.extend(move_rules.iter().map(|rule| message!("about-move-rule", rule = rule.name())));
    }

    fn warn_of_equal_shapes(&mut self, pieces: &[Piece]) {
        let has_looks = |piece: &&Piece| piece.largest_size() > 1 || piece.edges(0).is_some() || piece.has_labels();
        let mut shapes = HashMap::new();
        for piece in pieces.iter().filter(has_looks) {
            let ways = piece.orientations.iter();
            let looks = ways.map(|way| (&way.cells, &way.edges, way.markings.iter().sorted().collect_vec()));
            if let Some(twin) = shapes.insert(looks.sorted().collect_vec(), piece) {
                self.warn(&piece.span, message!("maybe-copies", fact = same_shape(twin, piece)));
            }
        }
    }

    /// Single cells with different names are how digits are written, so they are suspect only if no rule tells them apart.
    fn warn_of_equal_single_cells(&mut self, compiled: &Compiled) {
        let packing = &compiled.packing;
        let mut single_cells = packing.pieces.iter().filter(|piece| piece.largest_size() == 1);
        if compiled.only_plans_cells()
            && let Some((first, second)) = single_cells.next_tuple()
        {
            self.warn(&second.span, same_shape(first, second));
        }
    }
}

fn same_shape(first: &Piece, second: &Piece) -> Message {
    let names = Message::list([first.name(), second.name()], Joint::And);
    message!("same-shape", names)
}

pub(super) fn lattice_in_words(grid: &Grid) -> Message {
    message!("lattice", name = grid.lattice().name())
}
