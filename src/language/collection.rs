//! The puzzles that one file gives as a picture param takes one picture after another.

use super::eval::Evaluator;
use super::{Body, CheckedPuzzle, Packing, ParamType, Params, ParsedFile, VaryingParam, build};
use crate::base::text::Span;
use crate::geometry::Grid;
use crate::syntax::{Statement, StatementForm};
use crate::{Error, Setting, message};

pub(crate) struct PictureParam {
    pub param: VaryingParam,
    /// The grid, unless the picture shapes it.
    pub board: Option<Grid>,
}

impl PictureParam {
    pub fn new(file: &ParsedFile, params: &Params, name: &str) -> Result<Self, Error> {
        file.check_names(params)?;
        let (_, param_type) = file.param(name)?;
        if param_type != ParamType::Picture {
            let error = Error::new(message!("lines-for-other-param", name));
            return Err(error.with_hint(message!("lines-for-other-param-hint", each = Setting::Each.with(name))));
        }
        let mut picture = Self { param: VaryingParam::new(file, params, name)?, board: None };
        let is_grid = |statement: &Statement| matches!(statement.form, StatementForm::Grid { .. });
        let shapes_grid = picture.readers().any(is_grid) || !file.statements().iter().any(is_grid);
        picture.board = if shapes_grid { None } else { build::grid(&mut Evaluator::new(file, params)).ok() };
        Ok(picture)
    }

    /// For values that come one by one as text, which any type of param can take.
    pub fn of_any_type(file: &ParsedFile, params: &Params, name: &str) -> Result<Self, Error> {
        Ok(Self { param: VaryingParam::new(file, params, name)?, board: None })
    }

    fn readers(&self) -> impl Iterator<Item = &Statement> {
        self.param.file.statements().iter().filter(|statement| self.param.is_read_by(statement))
    }

    /// The puzzle with this picture. An error always shows the picture, even if it is found in the file.
    pub fn puzzle(&self, picture: &Span) -> Result<CheckedPuzzle, Error> {
        let mut params = self.param.params.clone();
        params.set_at(&self.param.name, picture.text().to_owned(), picture.clone());
        self.param.file.build(&params).map_err(|error| error.in_case(picture))
    }

    /// What all the puzzles share, if the picture does nothing but say which pieces cover some cells.
    pub fn without_givens(&self, first: &CheckedPuzzle) -> Option<Packing> {
        let Body::Constraints(puzzle) = &first.body else { return None };
        let packing = puzzle.packing.as_ref().filter(|_| !puzzle.has_rules())?;
        let [reader] = self.readers().collect::<Vec<_>>()[..] else { return None };
        let StatementForm::Constraint { arguments, .. } = &reader.form else { return None };
        let constraints = build::constraint_statements(&self.param.file).ok()?;
        let number = constraints.iter().position(|&(kind, one)| kind.is_plain_givens && std::ptr::eq(one, reader))?;
        let [argument] = &arguments[..] else { return None };
        let mut shared = packing.clone();
        let given = shared.constraints.remove(number);
        // A file that this one uses may have a param of the same name.
        let drawn_in = given.arguments.first()?.1.drawing().ok()?.span.source.name().to_owned();
        let is_the_picture = drawn_in == first.params.inputs.get(&self.param.name)?.span.source.name();
        (argument.value.span.text() == self.param.name && is_the_picture).then_some(shared)
    }
}
