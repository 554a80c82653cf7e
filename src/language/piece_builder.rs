//! Each `piece` or `pieces` statement becomes pieces, with their options read and all their orientations worked out.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::build::repeated;
use super::eval::Evaluator;
use super::lints::{self, Lint};
use super::piece_sets::{self, Member};
use crate::base::limits;
use crate::base::text::{Span, joined, suggestion};
use crate::geometry::{Cell, Freedom, Grid, Lattice, Motion};
use crate::kinds::{Equipment, Kind, Type};
use crate::model::piece::Shape;
use crate::model::{Colour, NamedValues, Piece, Spanned};
use crate::syntax::{Argument, Expr, Name, StatementForm};
use crate::{Error, message};

const OWN_OPTIONS: [&str; 8] = ["count", "rotate", "flip", "colour", "only", "except", "lattice", "at"];

pub(super) struct PieceBuilder<'s, 'a> {
    evaluator: &'s mut Evaluator<'a>,
    /// It has the grid, and no pieces yet.
    board: &'s Equipment,
    lattice: Lattice,
    /// The kinds of the file's constraints.
    kinds: &'s [&'s Kind],
    pieces: Vec<Piece>,
    spans: HashMap<Arc<str>, Span>,
    orientation_cells: usize,
    lints: Vec<Lint>,
}

struct Options {
    count: RangeInclusive<usize>,
    has_own_count: bool,
    /// The first cell of each copy at the start.
    start: Option<Vec<Cell>>,
    except: Option<Spanned>,
    freedom: Freedom,
    edges: Option<([String; 4], Span)>,
    colour: Option<Colour>,
    only: Option<Spanned>,
    /// The flat lattice that the pictures' layers are drawn in, if the file says.
    layers: Option<Lattice>,
    declared: NamedValues,
}

impl<'s, 'a> PieceBuilder<'s, 'a> {
    pub fn new(evaluator: &'s mut Evaluator<'a>, board: &'s Equipment, kinds: &'s [&'s Kind]) -> Self {
        Self {
            evaluator,
            board,
            lattice: board.grid.lattice(),
            kinds,
            pieces: Vec::new(),
            spans: HashMap::new(),
            orientation_cells: 0,
            lints: Vec::new(),
        }
    }

    pub fn build(mut self) -> Result<(Vec<Piece>, Vec<Lint>), Error> {
        let file = self.evaluator.file;
        for statement in file.statements() {
            match &statement.form {
                StatementForm::Piece { name, options, pictures } => {
                    let options = self.options(options)?;
                    for (name, picked) in [("only", &options.only), ("except", &options.except)] {
                        if let Some(picked) = picked {
                            return Err(picked.error(
                                format!("`{name}` picks from a set"),
                                "use it on a `pieces` line, or remove it",
                            ));
                        }
                    }
                    let mut shapes = Vec::new();
                    for picture in pictures {
                        let picture = self.evaluator.named_argument(picture)?;
                        shapes.push(self.shape(&name.text, &picture, options.layers)?);
                    }
                    if shapes.is_empty() {
                        shapes.push(Shape::plain(vec![Cell::default()]));
                    }
                    if options.start.is_some() && shapes.iter().any(|shape| shape.cells.len() > 1) {
                        return Err(Error::new(message!("at-for-one-cell"))
                            .with_hint(message!("draw-the-start"))
                            .at(&name.span));
                    }
                    self.add(&name.text, &name.span, &options, shapes)?;
                }
                StatementForm::Pieces { set, options } => {
                    let options = self.options(options)?;
                    self.add_set(set, options).map_err(|error| error.at(&set.span))?;
                }
                _ => {}
            }
        }
        if self.pieces.is_empty() && file.has_moves() {
            let error = Error::new(message!("nothing-to-move")).with_hint(message!("draw-the-start"));
            return Err(error.at(self.board.grid.span()));
        }
        if self.pieces.is_empty() {
            let hint = "add a line such as `piece L { #. / ## }`, or unknowns with `find`; for a linking puzzle, add `constraint connect` and `constraint clear`";
            let is_grid = |form: &StatementForm| matches!(form, StatementForm::Grid { .. });
            let place = file
                .statements()
                .iter()
                .find(|statement| is_grid(&statement.form))
                .map_or(file.source().whole(), |grid| grid.span.clone());
            return Err(Error::new("the puzzle has no pieces").with_hint(hint).at(&place));
        }
        Ok((self.pieces, self.lints))
    }

    fn add_set(&mut self, expr: &'a Expr, mut options: Options) -> Result<(), Error> {
        let set = self.evaluator.argument(expr)?;
        if options.start.is_some() {
            return Err(Error::new(message!("at-for-one-piece")).with_hint(message!("draw-the-start")));
        }
        let is_drawn = set.drawing().is_ok();
        let mut members = match set.call() {
            _ if is_drawn => piece_sets::drawn(&self.board.value(set).picture()?),
            Some(("shapes", [list])) => self.listed_shapes(list, &options)?,
            _ => piece_sets::members(&set, self.lattice, options.layers, options.freedom)?,
        };
        if let Some(only) = &options.only {
            members = piece_sets::picked(members, only)?;
        }
        if let Some(except) = &options.except {
            members = piece_sets::without(members, except)?;
        }
        let (fewest, most) = options.count.clone().into_inner();
        for Member { name, shape, copies } in members {
            options.start = (is_drawn && self.evaluator.file.has_moves()).then(|| vec![shape.cells[0]]);
            if options.start.is_some() && !piece_sets::hangs_together(&shape.cells, self.lattice) {
                self.board.warn(&expr.span, message!("piece-in-parts", name));
            }
            options.count = fewest.saturating_mul(copies)..=most.saturating_mul(copies);
            self.add(&name, &expr.span, &options, vec![shape])?;
        }
        Ok(())
    }

    /// The members of `shapes(list)`, whose entries are pictures, or sets such as `pentominoes`.
    fn listed_shapes(&mut self, list: &Spanned, options: &Options) -> Result<Vec<Member>, Error> {
        let mut shapes = Vec::new();
        for (entry, number) in list.leaves().zip(1..) {
            if piece_sets::is_named_set(&entry) {
                let members = piece_sets::members(&entry, self.lattice, options.layers, options.freedom)?;
                shapes.extend(members.into_iter().map(|member| member.shape));
            } else if entry.drawing().is_ok() {
                shapes.push(self.shape(&number.to_string(), &entry, options.layers)?);
            } else {
                return Err(entry.mismatch(message!("a-shape"), message!("example-shape")));
            }
            limits::PIECES.check(shapes.len())?;
        }
        Ok(piece_sets::with_copies_merged(shapes, self.lattice, options.freedom))
    }

    fn add(&mut self, name: &str, span: &Span, options: &Options, shapes: Vec<Shape>) -> Result<(), Error> {
        let name: Arc<str> = name.into();
        if name.is_empty() {
            return Err(Error::new("a piece's name cannot be empty")
                .with_hint("name it with a letter, such as `A`")
                .at(span));
        }
        if let Some(first) = self.spans.insert(name.clone(), span.clone()) {
            let hint = "rename one of them, or keep one with `count = 2`";
            return Err(repeated(&format!("the piece `{name}`"), span, &first).with_hint(hint));
        }
        let drawn_cells: usize = shapes.iter().map(|shape| shape.cells.len()).sum();
        if let Some((_, span)) = options.edges.as_ref().filter(|_| drawn_cells > 1 || !self.lattice.has_four_sides()) {
            let error = Error::new("only a single cell on a flat square grid can have edges");
            return Err(error.with_hint("remove this option, or the piece's picture").at(span));
        }
        let mut piece = Piece {
            colour: options.colour.or_else(|| Colour::named(&name)),
            name,
            span: span.clone(),
            count: options.count.clone(),
            freedom: options.freedom,
            shapes,
            edges: options.edges.clone().map(|(edges, _)| edges),
            options: options.declared.clone(),
            orientations: Vec::new(),
            start: options.start.clone(),
        };
        if self.evaluator.file.has_moves() {
            self.set_in_motion(&mut piece, options.has_own_count);
        }
        let most_motions = Motion::all(self.lattice, piece.freedom).len();
        let within_limits = limits::ORIENTATION_CELLS.check(self.orientation_cells + most_motions * drawn_cells);
        within_limits.and(limits::PIECES.check(self.pieces.len() + 1)).map_err(|error| error.at(span))?;
        piece.orientations = piece.orient(self.pieces.len(), self.lattice, piece.freedom);
        self.orientation_cells += piece.orientations.iter().map(|orientation| orientation.cells.len()).sum::<usize>();
        self.pieces.push(piece);
        Ok(())
    }

    /// A piece that moves never turns, but one triangle may point either way. Only a rewrite can change its number.
    fn set_in_motion(&self, piece: &mut Piece, has_own_count: bool) {
        let is_one_cell = piece.largest_size() == 1;
        piece.freedom = Freedom { rotate: is_one_cell && piece.edges.is_none(), flip: false };
        let copies = piece.start.as_ref().map_or(0, Vec::len);
        if !has_own_count {
            piece.count =
                if is_one_cell && self.evaluator.file.has_rewrites() { 0..=usize::MAX } else { copies..=copies };
        }
    }

    fn shape(&mut self, name: &str, picture: &Spanned, layers: Option<Lattice>) -> Result<Shape, Error> {
        let drawn = layers.and_then(|flat| self.lattice.drawn_as(flat)).unwrap_or(self.lattice);
        let reads_labels = self.kinds.iter().any(|kind| kind.piece_labels);
        let drawing = picture.drawing()?;
        let shape = if reads_labels { drawing.read(drawn) } else { drawing.read_shape(drawn) }?;
        let cells: Vec<Cell> = shape.cells().collect();
        if cells.is_empty() {
            return Err(picture.error(format!("the piece `{name}` has no cells"), "draw each of its cells as `#`"));
        }
        self.lints.extend(lints::in_piece(name, &shape, reads_labels));
        if reads_labels {
            let labels = cells.iter().map(|&cell| shape.label(cell).map(Arc::from)).collect();
            return Ok(Shape { cells: self.lattice.adopt(&cells, drawn), labels });
        }
        let marks: Vec<&str> = cells.iter().map(|&cell| shape.label(cell).unwrap_or("#")).unique().collect();
        let looks_like_gap = |mark: &&str| Grid::GAP_LOOKALIKES.contains(mark);
        if marks.len() > 1 && (shape.labels().count() > 1 || marks.iter().any(looks_like_gap)) {
            let message = format!(
                "the piece `{name}` is drawn with `{}` and `{}`, but no constraint reads its labels",
                marks[0], marks[1]
            );
            return Err(
                picture.error(message, "draw it with `#` for a cell and `.` for a gap, or add `constraint colours`")
            );
        }
        Ok(Shape::plain(self.lattice.adopt(&cells, drawn)))
    }

    fn options(&mut self, arguments: &'a [Argument]) -> Result<Options, Error> {
        let (mut count, mut rotate, mut flip, mut edges, mut declared) = (1..=1, true, None, None, Vec::new());
        let (mut colour, mut only, mut except, mut layers, mut start) = (None, None, None, None, None);
        let mut seen = HashMap::new();
        for Argument { key, value: expr } in arguments {
            let value = self.evaluator.argument(expr)?;
            let Some(key) = key else {
                let error = Error::new("a piece's options need names")
                    .with_hint("write `count = 2`, `rotate = false` or `flip = false`");
                return Err(error.at(&expr.span));
            };
            // A kind's option wins over all but `count`, `rotate` and `flip`, since the others came later.
            let is_declared = self.kinds.iter().any(|kind| option_of(kind, key).is_some());
            let name = match key.text.to_lowercase() {
                name if name == "color" && !is_declared => "colour".to_owned(),
                name => name,
            };
            if let Some(first) = seen.insert(name.clone(), &key.span) {
                return Err(repeated(&format!("the option `{name}`"), &key.span, first).with_hint("remove one of them"));
            }
            let misspelt = |error| self.evaluator.file.with_name_hint(&value, error);
            match name.as_str() {
                "count" => count = value.bounds().map_err(misspelt)?,
                "rotate" => rotate = value.boolean().map_err(misspelt)?,
                "flip" => flip = Some(value.boolean().map_err(misspelt)?),
                "colour" if !is_declared => colour = Some(Colour::read(&value)?),
                "only" if !is_declared => only = Some(value),
                "except" if !is_declared => except = Some(value),
                "at" if !is_declared && self.evaluator.file.has_moves() => {
                    start = Some(self.board.value(value).cells()?)
                }
                "at" if !is_declared => {
                    return Err(Error::new(message!("at-without-move"))
                        .with_hint(message!("at-without-move-hint"))
                        .at(&key.span));
                }
                "lattice" if !is_declared => layers = Some(self.layers(&value)?),
                _ => {
                    let (name, wanted) = self.declared_option(key)?;
                    if wanted == Type::Edges {
                        edges = Some((value.sides()?, key.span.clone()));
                    }
                    declared.push((name, value));
                }
            }
        }
        let flip = flip.unwrap_or(rotate && !self.lattice.has_layers());
        let has_own_count = seen.contains_key("count");
        Ok(Options {
            count,
            has_own_count,
            start,
            except,
            freedom: Freedom { rotate, flip },
            edges,
            colour,
            only,
            layers,
            declared,
        })
    }

    fn layers(&self, name: &Spanned) -> Result<Lattice, Error> {
        let mut choices =
            Lattice::NAMED.into_iter().filter(|&flat| !flat.has_layers() && self.lattice.drawn_as(flat).is_some());
        let listed = joined(choices.clone().map(|flat| format!("`{}`", flat.name())), "or");
        let text = &*name.label().map_err(|_| name.mismatch("a lattice", &listed))?;
        choices.find(|flat| flat.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let message = format!("a piece for a {} grid cannot be drawn as `{text}`", self.lattice.name());
            name.error(message, format!("write {listed}, or remove the option"))
        })
    }

    fn declared_option(&self, key: &Name) -> Result<(&'static str, Type), Error> {
        if let Some(found) = self.kinds.iter().find_map(|kind| option_of(kind, key)) {
            return Ok(found);
        }
        let registry = self.evaluator.file.registry();
        let error = match registry.kinds().find(|kind| option_of(kind, key).is_some()) {
            Some(kind) => Error::new(format!("the option `{}` means nothing without its constraint", key.text))
                .with_hint(format!("add `constraint {}`", kind.name)),
            None => {
                let declared = registry.kinds().flat_map(|kind| &kind.piece_options).map(|option| option.name);
                let hint = suggestion(&key.text, OWN_OPTIONS.into_iter().chain(declared));
                Error::new(format!("a piece has no option `{}`", key.text)).with_hint(hint)
            }
        };
        Err(error.at(&key.span))
    }
}

fn option_of(kind: &Kind, key: &Name) -> Option<(&'static str, Type)> {
    let option = kind.piece_options.iter().find(|option| option.name.eq_ignore_ascii_case(&key.text))?;
    Some((option.name, option.wanted))
}
