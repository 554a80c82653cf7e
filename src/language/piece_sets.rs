//! The sets that a `pieces` statement can name, and picking from them.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use itertools::Itertools;

use crate::Error;
use crate::base::limits;
use crate::base::text::suggestion;
use crate::geometry::{Cell, Freedom, Grid, Lattice, Motion, named_set, polyforms};
use crate::model::piece::Shape;
use crate::model::value::NO_END;
use crate::model::{Spanned, Value};

pub(super) struct Member {
    pub name: String,
    pub shape: Shape,
    /// How many times the set has this shape.
    pub copies: usize,
}

impl Member {
    fn plain(name: String, cells: Vec<Cell>) -> Self {
        Self { name, shape: Shape::plain(cells), copies: 1 }
    }
}

/// The members of `set` on `lattice`. `layers` is the flat lattice that the `lattice` option names.
pub(super) fn members(
    set: &Spanned,
    lattice: Lattice,
    layers: Option<Lattice>,
    freedom: Freedom,
) -> Result<Vec<Member>, Error> {
    let single = |name: String| Member::plain(name, vec![Cell::default()]);
    let unknown = |name: &str| {
        let hint = suggestion(name, ["tetrominoes", "pentominoes", "polyforms", "shapes"]);
        set.error(format!("there is no set of pieces `{name}`"), hint)
    };
    if let Some(names) = set.list() {
        return names.iter().map(|name| Ok(single(name.label()?.into_owned()))).collect();
    }
    match (&set.value, set.call()) {
        (Value::Range(range), _) if *range.end() != NO_END => {
            limits::PIECES.check(range.end().abs_diff(*range.start()).saturating_add(1))?;
            Ok((**range).clone().map(|number| single(number.to_string())).collect())
        }
        (_, Some(("polyforms", [size]))) => {
            let shapes = match layers.filter(|_| lattice.has_layers()) {
                Some(flat) => {
                    // In space, a flat shape that may be turned can be turned over.
                    let freedom = Freedom { flip: freedom.flip || freedom.rotate, ..freedom };
                    let shapes = polyforms(flat, size.positive()?, freedom)?;
                    shapes.iter().map(|shape| lattice.adopt(shape, flat)).collect()
                }
                None => polyforms(lattice, size.positive()?, freedom)?,
            };
            Ok(shapes.into_iter().zip(1..).map(|(cells, number)| Member::plain(format!("P{number}"), cells)).collect())
        }
        _ if set.is("shapes") || matches!(set.call(), Some(("shapes", _))) => {
            Err(set.error("`shapes` needs one list of pictures", "write `shapes([{ ## }, { ## / #. }])`"))
        }
        (_, Some((name, _))) => Err(unknown(name)),
        _ if set.is("polyforms") => Err(set.error("`polyforms` needs a size", "write `polyforms(5)`")),
        (Value::Word(word), _) => {
            let name = &*word.text;
            let members = named_set(&name.to_lowercase()).ok_or_else(|| unknown(name))?;
            let (squares, wanted) = (Lattice::default(), layers.unwrap_or(lattice));
            if wanted.drawn_as(squares).is_none() {
                let hint = format!("on a {} grid, write `polyforms({})`", wanted.name(), members[0].1.len());
                return Err(set.error(format!("{name} are made of squares"), hint));
            }
            let adopted = members.into_iter().map(|(name, cells)| (name, lattice.adopt(&cells, squares)));
            Ok(adopted.map(|(name, cells)| Member::plain(name.to_owned(), cells)).collect())
        }
        _ => {
            Err(set.mismatch("a set of pieces", "`pentominoes`, `polyforms(4)`, a range such as `1..9`, or a picture"))
        }
    }
}

/// One member for each label of a picture, with the cells that carry it.
pub(super) fn drawn(picture: &Grid) -> Vec<Member> {
    let mut cells: IndexMap<&str, Vec<Cell>> = IndexMap::new();
    for (cell, label) in picture.cells().filter_map(|cell| Some((cell, picture.label(cell)?))) {
        cells.entry(label).or_default().push(cell);
    }
    cells.into_iter().map(|(label, cells)| Member::plain(label.to_owned(), cells)).collect()
}

/// Whether these cells are joined by their sides.
pub(super) fn hangs_together(cells: &[Cell], lattice: Lattice) -> bool {
    let (mut apart, mut pending): (HashSet<Cell>, _) = (cells[1..].iter().copied().collect(), vec![cells[0]]);
    while let Some(cell) = pending.pop() {
        pending.extend(lattice.neighbours(cell).filter(|neighbour| apart.remove(neighbour)));
    }
    apart.is_empty()
}

/// The members that `except` does not name. It may name others too, since a board need not have every label.
pub(super) fn without(mut members: Vec<Member>, except: &Spanned) -> Result<Vec<Member>, Error> {
    let names =
        except.names().take(limits::PIECES.most as usize).map(|leaf| leaf.label().map(|name| name.into_owned()));
    let unwanted: HashSet<String> = names.try_collect()?;
    members.retain(|member| !unwanted.contains(&member.name));
    Ok(members)
}

/// Whether it is a word such as `pentominoes`.
pub(super) fn is_named_set(value: &Spanned) -> bool {
    value.word().is_some_and(|word| named_set(&word.text.to_lowercase()).is_some())
}

/// Shapes that can be moved onto each other are copies of one piece, so that swapping them makes no new solution.
pub(super) fn with_copies_merged(shapes: Vec<Shape>, lattice: Lattice, freedom: Freedom) -> Vec<Member> {
    let mut members = IndexMap::new();
    for shape in shapes {
        let form = |motion: Motion| {
            let moved = || shape.cells.iter().map(|&cell| motion.apply(cell));
            let labels = moved().zip(shape.labels.iter().cloned()).sorted().map(|(_, label)| label);
            (lattice.normalised(moved()), labels.collect_vec())
        };
        let motions = Motion::of_shape(lattice.holding(&shape.cells), &shape.cells, freedom);
        let least_form = motions.into_iter().map(form).min();
        let name = format!("P{}", members.len() + 1);
        members.entry(least_form).or_insert(Member { name, shape, copies: 0 }).copies += 1;
    }
    members.into_values().collect()
}

/// The members that `only` names, in the order of the set.
pub(super) fn picked(mut members: Vec<Member>, only: &Spanned) -> Result<Vec<Member>, Error> {
    let numbers: HashMap<&str, usize> = members.iter().map(|member| member.name.as_str()).zip(0..).collect();
    let mut wanted = HashSet::new();
    let mut pick = |name: &str, place: &Spanned| match numbers.get(name) {
        Some(&number) if wanted.insert(number) => Ok(()),
        Some(_) => Err(place.error(
            format!("`only` names `{name}` twice"),
            "name it once; for copies, give it a `pieces` line of its own with `count = 2`",
        )),
        None => {
            let hint = suggestion(name, members.iter().map(|member| member.name.as_str()));
            Err(place.error(format!("the set has no piece `{name}`"), hint))
        }
    };
    for leaf in only.names() {
        let name = leaf.as_label().ok_or_else(|| leaf.mismatch("the names of pieces", "a list such as `[L, T, Y]`"))?;
        pick(&name, &leaf)?;
    }
    let mut numbers = 0..;
    members.retain(|_| numbers.next().is_some_and(|number| wanted.contains(&number)));
    Ok(members)
}
