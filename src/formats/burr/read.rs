//! Reads one problem from the XML.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use roxmltree::{Document, Node};

use super::NamedProblem;
use crate::base::limits;
use crate::base::text::{Source, printable};
use crate::formats::xml;
use crate::geometry::Cell;
use crate::model::{AssemblyPiece, AssemblyProblem, Solid, Voxel};
use crate::{Error, Message, message};

const OTHER_GRIDS: [&str; 4] = ["triangular prisms", "spheres", "rhombic tetrahedra", "tetrahedra and octahedra"];

fn save_again() -> Message {
    message!("burr-save-again")
}

pub(super) fn problem(source: &Source, document: &Document<'_>, wanted: Option<&str>) -> Result<NamedProblem, Error> {
    let reader = Reader { source, root: document.root_element() };
    reader.check_grid()?;
    let node = reader.problem(wanted)?;
    let result = node.children().find(|child| child.has_tag_name("result"));
    let result =
        result.ok_or_else(|| reader.error(node, message!("burr-no-result"), message!("burr-no-result-hint")))?;
    let (target_name, target) = reader.shape(result)?;
    let (piece_names, pieces) = reader.pieces(node)?.into_iter().unzip();
    let problem = AssemblyProblem { target, pieces, colour_pairs: reader.colour_pairs(node)? };
    reader.check_hole_limit(node, &problem)?;
    let title = node.attribute("name").filter(|name| !name.is_empty()).map_or(target_name, str::to_owned);
    Ok(NamedProblem { title, piece_names, problem })
}

struct Reader<'a> {
    source: &'a Source,
    root: Node<'a, 'a>,
}

fn children<'a>(node: Node<'a, 'a>, outer: &'static str, inner: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children()
        .filter(move |child| child.has_tag_name(outer))
        .flat_map(|child| child.children())
        .filter(move |child| child.has_tag_name(inner))
}

impl<'a> Reader<'a> {
    fn error(&self, node: Node<'_, '_>, message: impl Into<Message>, hint: impl Into<Message>) -> Error {
        Error::new(message).with_hint(hint).at(&self.source.span(node.range()))
    }

    fn optional_number(&self, node: Node<'_, '_>, name: &str) -> Result<Option<usize>, Error> {
        let parse = |text: &str| {
            text.trim().parse::<u32>().map_err(|_| self.error(node, message!("burr-not-a-number", name), save_again()))
        };
        Ok(node.attribute(name).map(parse).transpose()?.map(|number| number as usize))
    }

    fn number(&self, node: Node<'_, '_>, name: &str) -> Result<usize, Error> {
        self.optional_number(node, name)?.ok_or_else(|| self.error(node, message!("burr-missing", name), save_again()))
    }

    fn problem(&self, wanted: Option<&str>) -> Result<Node<'a, 'a>, Error> {
        let problems = children(self.root, "problems", "problem").map(|problem| (problem, problem.attribute("name")));
        xml::chosen(self.source, &problems.collect_vec(), wanted)?
            .ok_or_else(|| self.error(self.root, message!("burr-no-problem"), message!("burr-no-problem-hint")))
    }

    fn check_grid(&self) -> Result<(), Error> {
        if !self.root.has_tag_name("puzzle") {
            let hint = message!("not-burr-hint");
            return Err(self.error(self.root, message!("not-burr"), hint));
        }
        for node in self.root.children().filter(|node| node.has_tag_name("gridType")) {
            if let number @ 1.. = self.number(node, "type")? {
                let cells = OTHER_GRIDS.get(number - 1).unwrap_or(&"an unknown kind");
                let message = message!("burr-other-grid", cells, number);
                let hint = message!("burr-other-grid-hint");
                return Err(self.error(node, message, hint));
            }
        }
        Ok(())
    }

    /// The shape that `user` names by its `id`, with its name.
    fn shape(&self, user: Node<'_, '_>) -> Result<(String, Solid), Error> {
        let id = self.number(user, "id")?;
        let node = children(self.root, "shapes", "voxel")
            .nth(id)
            .ok_or_else(|| self.error(user, message!("burr-no-shape", id), message!("burr-no-shape-hint")))?;
        let (columns, rows, layers) = (self.number(node, "x")?, self.number(node, "y")?, self.number(node, "z")?);
        let volume = columns.saturating_mul(rows).saturating_mul(layers);
        limits::CELLS.check(volume).map_err(|error| error.at(&self.source.span(node.range())))?;
        let damaged = |fault: Message| self.error(node, message!("burr-shape-fault", id, fault), save_again());
        let marks = marks(node).map_err(|mark| damaged(message!("burr-stray-mark", mark)))?;
        if marks.len() != volume {
            return Err(damaged(message!("burr-wrong-volume", cells = marks.len(), columns, rows, layers)));
        }
        let cell = |index: usize| {
            Cell::in_layer((index / columns % rows) as i32, (index % columns) as i32, (index / columns / rows) as i32)
        };
        let voxels =
            marks.into_iter().enumerate().filter_map(|(index, voxel)| Some((cell(index), voxel?))).collect_vec();
        if voxels.is_empty() {
            return Err(damaged(message!("burr-empty-shape")));
        }
        let name = node.attribute("name").map(str::trim).filter(|name| !name.is_empty());
        Ok((name.map_or(format!("S{}", id + 1), |name| printable(name).into_owned()), Solid::new(voxels)))
    }

    fn pieces(&self, problem: Node<'a, 'a>) -> Result<Vec<(String, AssemblyPiece)>, Error> {
        let (mut pieces, mut names, mut volume) = (Vec::new(), HashSet::new(), 0);
        for node in children(problem, "shapes", "shape") {
            let (mut name, solid) = self.shape(node)?;
            volume += solid.size().iter().product::<usize>();
            limits::CELLS.check(volume)?;
            if solid.voxels().values().any(|voxel| voxel.optional) {
                let message = message!("burr-optional-cells", name);
                return Err(self.error(node, message, message!("burr-optional-cells-hint")));
            }
            let count = self.optional_number(node, "count")?;
            let least = count.or(self.optional_number(node, "min")?).unwrap_or(1);
            let most = count.or(self.optional_number(node, "max")?).unwrap_or(least.max(1));
            while !names.insert(name.clone()) {
                name += &format!("_{}", pieces.len() + 1);
            }
            pieces.push((name, AssemblyPiece { solid, count: least..=most }));
        }
        Ok(pieces)
    }

    /// Here colours are numbered from 0, but in shapes from 1.
    fn colour_pairs(&self, problem: Node<'a, 'a>) -> Result<BTreeSet<(u32, u32)>, Error> {
        let colour =
            |pair: Node<'_, '_>, side: &str| Ok::<_, Error>((self.number(pair, side)? as u32).saturating_add(1));
        children(problem, "bitmap", "pair").map(|pair| Ok((colour(pair, "piece")?, colour(pair, "result")?))).collect()
    }

    /// The limit applies only if some piece has a range.
    fn check_hole_limit(&self, node: Node<'_, '_>, problem: &AssemblyProblem) -> Result<(), Error> {
        let (target, pieces) = (problem.target.voxels(), &problem.pieces);
        let required = target.values().filter(|voxel| !voxel.optional).count();
        let least_volume: usize = pieces.iter().map(|piece| piece.solid.voxels().len() * piece.count.start()).sum();
        let most_holes = target.len().saturating_sub(required.max(least_volume));
        let has_ranges = pieces.iter().any(|piece| piece.count.start() != piece.count.end());
        match self.optional_number(node, "maxHoles")? {
            Some(limit) if has_ranges && limit < most_holes => {
                let message = message!("burr-hole-limit", limit, most_holes);
                Err(self.error(node, message, message!("burr-hole-limit-hint")))
            }
            _ => Ok(()),
        }
    }
}

/// What is at each position of a shape, or the first character that is no mark.
fn marks(shape: Node<'_, '_>) -> Result<Vec<Option<Voxel>>, char> {
    let text = shape.children().filter(Node::is_text).filter_map(|child| child.text());
    let mut marks: Vec<Option<Voxel>> = Vec::new();
    for mark in text.flat_map(str::chars).filter(|mark| !mark.is_whitespace()) {
        match (mark, mark.to_digit(10), marks.last_mut()) {
            ('_', ..) => marks.push(None),
            ('#' | '+', ..) => marks.push(Some(Voxel { optional: mark == '+', colour: 0 })),
            (_, Some(digit), Some(Some(voxel))) => voxel.colour = voxel.colour.saturating_mul(10).saturating_add(digit),
            (_, Some(_), Some(None)) => {}
            _ => return Err(mark),
        }
    }
    Ok(marks)
}
