//! A puzzle of pieces or unknowns for another program: its matrix, its clauses, or its pieces to cut or print.

use crate::api::answers::Export;
use crate::compile::logic::dimacs;
use crate::compile::{Compiled, Holes, grid_is_symmetric};
use crate::formats::making::{Kit, cutting_file, printing_file};
use crate::formats::{cnf, dlx};
use crate::language::{CaseList, CheckedPuzzle, ConstraintPuzzle};
use crate::{Error, Format, Note, SearchOptions, Setting, Style, message};

/// An address comes last, since only some files have one.
pub(super) fn formats(puzzle: &ConstraintPuzzle) -> &'static [Format] {
    match &puzzle.packing {
        Some(_) if puzzle.has_only_pieces() => &[Format::Dlx, Format::Cnf, Format::Svg, Format::Stl, Format::Url],
        Some(_) => &[Format::Cnf, Format::Svg, Format::Stl, Format::Url],
        None => &[Format::Cnf, Format::Url],
    }
}

pub(super) fn puzzle(
    checked: &CheckedPuzzle,
    puzzle: &ConstraintPuzzle,
    heading: &str,
    style: &Style,
    options: &SearchOptions,
) -> Result<Export, Error> {
    if let (Some(packing), Format::Svg | Format::Stl) = (&puzzle.packing, style.format) {
        return things_to_make(&Kit::new(packing, &checked.fixed_holes(packing))?, heading, style, options);
    }
    if puzzle.has_rules() && style.format == Format::Cnf && !options.distinct {
        let note = puzzle.logic.objective.as_ref().map(|_| Note::new(message!("objective-left-out")));
        return Ok(Export::new(dimacs(puzzle, heading, options)?).with_notes(note));
    }
    let compiled = puzzle.exact_cover().ok_or_else(|| puzzle.refusal(&Setting::Distinct))?.compile()?;
    let (dropped, is_exact) =
        if options.distinct { compiled.symmetries().restriction(&compiled.matrix) } else { (Vec::new(), true) };
    let note = (!is_exact).then(|| Note::new(message!("inexact-restriction", distinct = Setting::Distinct)));
    Ok(matrix_as(style.format, &compiled, heading, &dropped)?.with_notes(note))
}

/// `first` is the first of the cases.
pub(super) fn series(
    first: &ConstraintPuzzle,
    cases: &CaseList,
    style: &Style,
    options: &SearchOptions,
) -> Result<Export, Error> {
    if !first.has_only_pieces() {
        return Err(first.refusal(&Setting::Each));
    }
    style.format.check(message!("a-series"), &[Format::Dlx, Format::Cnf])?;
    if options.distinct && grid_is_symmetric(&first.grid) {
        let hint = message!("export-cases-differ-hint", distinct = Setting::Distinct, each = Setting::Each);
        return Err(Error::new(message!("export-cases-differ")).with_hint(hint));
    }
    let Some(holes) = Holes::of(cases)? else {
        return Err(Error::new(message!("export-no-shared-matrix", param = cases.param.name))
            .with_hint(message!("export-each-alone")));
    };
    matrix_as(style.format, &holes.by_case()?, &style.say(&cases.param.title()), &[])
}

fn matrix_as(format: Format, compiled: &Compiled, title: &str, dropped: &[u32]) -> Result<Export, Error> {
    let write = if format == Format::Cnf { cnf::write_puzzle } else { dlx::write };
    Ok(Export::new(write(compiled, title, dropped)?))
}

fn things_to_make(kit: &Kit<'_>, heading: &str, style: &Style, options: &SearchOptions) -> Result<Export, Error> {
    if options.distinct {
        return Err(Error::new(message!("distinct-for-making", distinct = Setting::Distinct))
            .with_hint(message!("leave-it-out")));
    }
    let (bytes, notes) = match style.format {
        Format::Stl => printing_file(kit, style)?,
        _ => cutting_file(kit, heading, style).map(|(text, notes)| (text.into_bytes(), notes))?,
    };
    Ok(Export::new(bytes).with_notes(notes))
}
