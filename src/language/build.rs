//! Checks the statements of a file against one another, and builds the puzzle.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::eval::{self, Evaluator};
use super::piece_builder::PieceBuilder;
use super::{Aids, Body, CheckedPuzzle, Constraint, ConstraintPuzzle, Linking, Packing, ParsedFile, lints, moves};
use crate::base::text::{Span, nearest, suggestion};
use crate::geometry::{Grid, Lattice};
use crate::kinds::{Equipment, Kind, Rule};
use crate::model::{Spanned, Value};
use crate::syntax::{Expr, GridShape, Name, Statement, StatementForm};
use crate::{Error, Note, message};

pub(super) fn repeated(what: &str, again: &Span, first: &Span) -> Error {
    Error::new(format!("{what} appears twice"))
        .with_hint("rename or remove one of them")
        .at(again)
        .also_at(first, "first here")
}

pub(super) fn puzzle(evaluator: &mut Evaluator<'_>) -> Result<CheckedPuzzle, Error> {
    let file = evaluator.file;
    let (body, equipment) = body(evaluator).map_err(|error| file.traced(error))?;
    let (mut notes, mut dates) = (Vec::new(), Vec::new());
    for param in evaluator.param_values() {
        match &param.value {
            Value::Drawing(drawing) => notes.extend(drawing.notes().iter().cloned().map(Note::new)),
            Value::Date(date) => dates.push(**date),
            _ => {}
        }
    }
    notes.extend(equipment.take_notes());
    let dates = dates.into_iter().map(|date| date.in_words(evaluator.reads_weekday)).unique().collect();
    Ok(CheckedPuzzle { file: file.clone(), params: evaluator.params.clone(), dates, notes, body })
}

/// The equipment holds the notes on how values were read.
fn body(evaluator: &mut Evaluator<'_>) -> Result<(Body, Rc<Equipment>), Error> {
    let file = evaluator.file;
    check_titles(file)?;
    let constraints = constraint_statements(file)?;
    moves::check_statements(file, &constraints)?;
    let links = family_is_linking(file, &constraints)?;
    let has = |is_one: fn(&StatementForm) -> bool| file.statements().iter().any(|statement| is_one(&statement.form));
    let has_logic = file.statements().iter().any(|statement| file.is_logic(statement));

    let has_logic_kind = file.statements().iter().any(|statement| file.logic_kind(statement).is_some());
    let has_unknowns = has_logic_kind || has(|form| matches!(form, StatementForm::Find(find) if !find.is_sketched));
    if let Some((kind, statement)) = constraints.first().filter(|_| has_unknowns && !has(is_piece)) {
        let error = Error::new(format!("`constraint {}` is about pieces, and there are none", kind.name));
        let hint = "for unknowns, write a rule such as `rule for line in rows: distinct(digit[line])`";
        return Err(error.with_hint(hint).at(&statement.span));
    }
    let packs = !links && (!has_unknowns || has(is_piece));
    let has_clues = file.clues().next().is_some();
    let equipment = if links || packs || has_clues || has(|form| matches!(form, StatementForm::Grid { .. })) {
        let kinds: Vec<&Kind> = constraints.iter().map(|(kind, _)| *kind).collect();
        let equipment = equipment(evaluator, links, packs.then_some(&kinds))?;
        evaluator.enter(&equipment);
        equipment
    } else {
        Rc::new(Equipment::new(Grid::empty(), Vec::new()))
    };
    evaluator.check_clues()?;
    evaluator.allow_unknowns();
    let (mut packing_rules, mut linking_rules) = (Vec::new(), Vec::new());
    for (kind, statement) in constraints {
        let bound = constraint(evaluator, &equipment, kind, statement)?;
        match bound.rule.clone() {
            Rule::Packing(rule) => packing_rules.push(bound.with_rule(rule)),
            Rule::Linking(rule) => linking_rules.push(bound.with_rule(rule)),
            Rule::Logic(_) => unreachable!("these are applied with the file's own rules"),
        }
    }
    evaluator.check_definitions(!has_logic)?;

    let grid = equipment.grid.clone();
    if links {
        return Ok((Body::Linking(Arc::new(Linking::new(file, evaluator.params, &grid, linking_rules)?)), equipment));
    }
    let mut packing =
        packs.then(|| Packing { grid: grid.clone(), pieces: equipment.pieces.clone(), constraints: packing_rules });
    let mut logic = if has_logic { evaluator.logic()? } else { Default::default() };
    if let Some((alphabet, clues)) = &evaluator.clue_findings.alphabet {
        packing.iter_mut().for_each(|packing| alphabet.rename_pieces(packing));
        alphabet.rename_values(&mut logic, &clues.read_over(&grid)?);
    }
    if let Some(packing) = packing.take_if(|_| file.has_moves()) {
        let puzzle = moves::puzzle(evaluator, &equipment, packing, logic)?;
        return Ok((Body::Moves(Arc::new(puzzle)), equipment));
    }
    let aids = Aids::of(evaluator, &equipment, &logic.terms)?.map(Arc::new);
    let puzzle = ConstraintPuzzle { aids, ..ConstraintPuzzle::new(grid, packing, logic) };
    Ok((Body::Constraints(Arc::new(puzzle)), equipment))
}

/// The grid, and the pieces if there are `kinds` of packing constraints for them, however few.
fn equipment(evaluator: &mut Evaluator<'_>, links: bool, kinds: Option<&[&Kind]>) -> Result<Rc<Equipment>, Error> {
    let grid = grid(evaluator)?;
    let mut equipment = Rc::new(Equipment::new(if links { Linking::board_grid(grid)? } else { grid }, Vec::new()));
    let grid = equipment.grid.clone();
    let reads_labels = kinds.is_some_and(|kinds| kinds.iter().any(|kind| kind.piece_labels));
    if let Some(kinds) = kinds {
        evaluator.enter(&equipment);
        let (pieces, piece_lints) = PieceBuilder::new(evaluator, &equipment, kinds).build()?;
        let of_starts = equipment.take_notes().into_iter().filter(|_| pieces.iter().any(|piece| piece.start.is_some()));
        let of_starts = of_starts.collect_vec();
        equipment = Rc::new(Equipment::new(grid.clone(), pieces));
        of_starts.into_iter().for_each(|note| equipment.keep_note(note));
        let grid_lints = lints::in_grid(&grid, reads_labels);
        grid_lints.iter().chain(&piece_lints).for_each(|lint| equipment.warn(&lint.span, lint.message.clone()));
    }
    if !links && grid.cells().next().is_none() {
        return Err(Error::new(message!("grid-without-cells"))
            .with_hint(message!("grid-without-cells-hint"))
            .at(grid.span()));
    }
    grid.doubt.iter().for_each(|doubt| equipment.warn(grid.span(), doubt.clone()));
    if kinds.is_some() && !reads_labels {
        equipment.note_labels_like_gaps(&grid);
    }
    Ok(equipment)
}

fn is_piece(form: &StatementForm) -> bool {
    matches!(form, StatementForm::Piece { .. } | StatementForm::Pieces { .. })
}

/// Each file may have one.
fn check_titles(file: &ParsedFile) -> Result<(), Error> {
    let mut seen: Vec<&Span> = Vec::new();
    for (statement, _) in file.titles() {
        if let Some(first) = seen.iter().find(|first| first.source.is_same(&statement.span.source)) {
            return Err(repeated("`puzzle`", &statement.span, first).with_hint("a file has only one: remove the other"));
        }
        seen.push(&statement.span);
    }
    Ok(())
}

pub(super) fn constraint(
    evaluator: &mut Evaluator<'_>,
    equipment: &Equipment,
    kind: &Kind,
    statement: &Statement,
) -> Result<Constraint<Rule>, Error> {
    let file = evaluator.file;
    let (name, arguments) = file.kind_called(statement).expect("the caller picked a statement of a kind");
    let bound = kind.bind(
        if matches!(statement.form, StatementForm::Goal { .. }) { "goal" } else { "constraint" },
        arguments,
        |expr| evaluator.argument(expr),
        |value, error| file.with_name_hint(value, error),
        equipment,
    );
    let (rule, arguments) = bound.map_err(|error| error.at(&name.span))?;
    Ok(Constraint { rule, kind: kind.name, acts_as_given: kind.acts_as_given, span: statement.span.clone(), arguments })
}

pub(super) fn constraint_statements(file: &ParsedFile) -> Result<Vec<(&Kind, &Statement)>, Error> {
    let constraints = file.statements().iter().filter_map(|statement| match &statement.form {
        StatementForm::Constraint { kind, .. } if !file.is_logic(statement) => {
            let found = file.registry().find(kind).map_err(|error| match nearest(&kind.text, file.names_of(true)) {
                Some(function) => error.with_hint(format!("did you mean `{function}`?")),
                None if eval::is_built_in(&kind.text, true) => {
                    error.with_hint(format!("`{0}` is for rules: write `rule {0}(...)`", kind.text))
                }
                None => error,
            });
            Some(found.map(|kind| (kind, statement)))
        }
        _ => None,
    });
    constraints.collect()
}

fn only_one<'a>(
    file: &'a ParsedFile,
    what: &str,
    is_one: fn(&StatementForm) -> bool,
) -> Result<Option<&'a Statement>, Error> {
    let mut found = file.statements().iter().filter(|statement| is_one(&statement.form));
    match (found.next(), found.next()) {
        (Some(first), Some(again)) => {
            Err(repeated(what, &again.span, &first.span).with_hint("a file has only one: remove the other"))
        }
        (first, _) => Ok(first),
    }
}

fn family_is_linking(file: &ParsedFile, constraints: &[(&Kind, &Statement)]) -> Result<bool, Error> {
    let first = |links: bool| constraints.iter().find(|(kind, _)| kind.links() == links);
    let suits_linking = |statement: &Statement| {
        matches!(
            statement.form,
            StatementForm::Rule { .. } | StatementForm::Constraint { .. } | StatementForm::Show { .. }
        ) && file.logic_kind(statement).is_none()
    };
    if let Some((kind, linking)) = first(true)
        && let Some(other) =
            file.statements().iter().find(|statement| file.is_logic(statement) && !suits_linking(statement))
    {
        let error = Error::new(format!("`{}` is for linking puzzles, whose rules are only about moves", kind.name));
        let error = error.with_hint("remove one of them; a `rule` can read `move` and `tile`").at(&linking.span);
        return Err(error.also_at(&other.span, "this is about unknowns"));
    }
    let piece = file.statements().iter().find(|statement| is_piece(&statement.form));
    let packing = first(false).map(|(kind, statement)| (format!("`{}`", kind.name), *statement));
    match (first(true), packing.or(piece.map(|piece| ("a piece".to_owned(), piece)))) {
        (Some((kind, linking)), Some((what, packing))) => {
            let (linking_line, packing_line) = (linking.span.line(), packing.span.line());
            let message = format!(
                "`{}` on line {linking_line} is for linking puzzles, but {what} on line {packing_line} is for packing puzzles",
                kind.name
            );
            let error = Error::new(message).with_hint("a file is one or the other: remove one of them");
            Err(error.at(&linking.span).also_at(&packing.span, "packing"))
        }
        (linking, _) => Ok(linking.is_some()),
    }
}

pub(super) fn grid(evaluator: &mut Evaluator<'_>) -> Result<Grid, Error> {
    let file = evaluator.file;
    let statement = only_one(file, "`grid`", |form| matches!(form, StatementForm::Grid { .. }))?;
    if statement.is_none() && file.clues().next().is_some() {
        let (size, span) = evaluator.size_from_clues()?;
        return Grid::full(Lattice::default(), size, span.clone()).map_err(|error| error.at(&span));
    }
    let Some(Statement { form: StatementForm::Grid { lattice, shape }, span }) = statement else {
        let error =
            Error::new("the puzzle has no grid").with_hint("add a line such as `grid 6 x 10` or `grid { ### / ##. }`");
        return Err(error.at(&file.source().span(0..0)));
    };
    let lattice = lattice.as_ref().map_or(Ok(Lattice::default()), named_lattice)?;
    evaluator.enter_lattice(lattice);
    if let GridShape::Size(sides) = shape
        && let Some((lattice, name)) = lattice_and_name(evaluator, sides)
    {
        return drawn_grid(lattice, &evaluator.value_of(name)?, span);
    }
    match shape {
        GridShape::Picture(picture) => drawn_grid(lattice, &evaluator.named_argument(picture)?, span),
        GridShape::Size(_) if lattice.is_heap() => {
            let hint = format!("write `grid {} 4`, or draw its layers with `|` between them", lattice.name());
            Err(Error::new(format!("a {} has a single size", lattice.name())).with_hint(hint).at(span))
        }
        GridShape::Size(sides) => {
            let mut size = [1; 3];
            for (length, side) in size.iter_mut().zip(sides) {
                *length = evaluator.named_argument(side)?.positive()?;
            }
            Grid::full(lattice, size, span.clone()).map_err(|error| error.at(span))
        }
    }
}

fn named_lattice(name: &Name) -> Result<Lattice, Error> {
    Lattice::named(&name.text).ok_or_else(|| {
        let hint = suggestion(&name.text, Lattice::NAMED.map(Lattice::name));
        Error::new(format!("there is no lattice `{}`", name.text)).with_hint(hint).at(&name.span)
    })
}

/// A lattice before a name that starts with `x` parses as a size. It is one only if the file defines its first side.
fn lattice_and_name<'a>(evaluator: &Evaluator<'a>, sides: &[Expr]) -> Option<(Lattice, &'a Name)> {
    let [first, second] = sides else { return None };
    let lattice =
        Lattice::named(first.span.text()).filter(|_| evaluator.file.definition(first.span.text()).is_none())?;
    let rest = &first.span.source.text()[first.span.bytes.end..second.span.bytes.end];
    Some((lattice, evaluator.file.definition(rest.trim())?.defines()?))
}

fn drawn_grid(lattice: Lattice, shape: &Spanned, span: &Span) -> Result<Grid, Error> {
    match shape.drawing() {
        Err(_) if lattice.is_heap() => {
            Grid::heap(lattice, shape.positive()?, span.clone()).map_err(|error| error.at(span))
        }
        drawing => drawing?.read(lattice),
    }
}
