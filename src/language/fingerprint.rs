//! A hash of what a puzzle means, which tells checkpoints and shard results of different puzzles apart.
//!
//! Saved files hold it, so what is hashed must never change: the grid, the pieces and the constraints' arguments.
//! Titles, comments, layout, the names of `param`s and `let`s, and anything that a search decides, stay out.

use std::fmt::Display;

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::{Constraint, Packing};
use crate::geometry::{Cell, Grid};
use crate::kinds::{Area, Equipment};
use crate::model::date::DatePart;
use crate::model::value::{NO_END, Word};
use crate::model::{Spanned, Value};

#[derive(Clone, Default)]
pub(crate) struct Fingerprint(Sha256);

impl Fingerprint {
    /// Adds one field. Its length goes first, so that no two sequences of fields run together alike.
    pub fn add(&mut self, field: impl Display) -> &mut Self {
        let text = field.to_string();
        self.0.update((text.len() as u64).to_le_bytes());
        self.0.update(text);
        self
    }

    pub fn add_numbers(&mut self, numbers: impl Iterator<Item = u32>) {
        let bytes: Vec<u8> = numbers.flat_map(u32::to_le_bytes).collect();
        self.0.update((bytes.len() as u64).to_le_bytes());
        self.0.update(bytes);
    }

    pub fn finish(&self) -> String {
        self.0.clone().finalize()[..16].iter().map(|byte| format!("{byte:02x}")).join("")
    }

    pub fn add_packing(&mut self, packing: &Packing) {
        let equipment = Equipment::new(packing.grid.clone(), packing.pieces.clone());
        self.add(packing.grid.lattice().name()).add_grid(&packing.grid);
        for piece in packing.pieces.iter() {
            let most = Some(*piece.count.end())
                .filter(|&most| most != usize::MAX)
                .map_or("any".to_owned(), |most| most.to_string());
            self.add("piece")
                .add(&piece.name)
                .add(piece.count.start())
                .add(most)
                .add(piece.freedom.rotate)
                .add(piece.freedom.flip);
            for (number, shape) in piece.shapes.iter().enumerate() {
                if number > 0 {
                    self.add("or");
                }
                for (index, &cell) in shape.cells.iter().enumerate() {
                    self.add_cell(cell, shape.labels.get(index).and_then(Option::as_deref));
                }
            }
            piece.options.iter().for_each(|(name, value)| self.add(name).add_value(value, &equipment));
        }
        packing.constraints.iter().for_each(|constraint| self.add_constraint(constraint, &equipment));
    }

    pub fn add_matrix(&mut self, named: &crate::model::NamedMatrix) {
        // The width of a character is only spelling, unless it alone tells two names apart.
        let spelling = if named.is_same_in_plain_width() { crate::base::text::fold } else { str::to_owned };
        for (name, item) in named.names.iter().zip(named.matrix.items()) {
            self.add(spelling(name)).add(item.min).add(item.max);
        }
        for option in named.matrix.options() {
            self.add(named.numbers[option as usize]).add(spelling(&named.spell(option).join(" ")));
        }
    }

    /// What the `.puz` text of a BurrTools problem may leave out.
    pub fn add_assembly_colours(&mut self, problem: &crate::model::AssemblyProblem) {
        for solid in problem.pieces.iter().map(|piece| &piece.solid).chain([&problem.target]) {
            self.add("colours").add_numbers(solid.voxels().values().map(|voxel| voxel.colour));
        }
    }

    fn add_constraint<R>(&mut self, constraint: &Constraint<R>, equipment: &Equipment) {
        self.add("constraint").add(constraint.kind);
        constraint.arguments.iter().for_each(|(name, value)| self.add(name).add_value(value, equipment));
    }

    fn add_cell(&mut self, cell: Cell, label: Option<&str>) {
        self.add(format_args!("{},{},{}:{}", cell.row, cell.column, cell.layer, label.unwrap_or("")));
    }

    fn add_grid(&mut self, grid: &Grid) {
        self.add(grid.size().iter().join("x"));
        grid.cells().for_each(|cell| self.add_cell(cell, grid.label(cell)));
    }

    /// A value that is written out is hashed by its words, and a computed one by what it comes to.
    fn add_value(&mut self, given: &Spanned, equipment: &Equipment) {
        let is_computed = given.origin.is_computed;
        if let Some(entries) = given.list() {
            let form = if !given.is_written_list() && equipment.are_regions(&entries) { "regions" } else { "list" };
            return self.add(form).add_values(&entries, equipment);
        }
        match &given.value {
            Value::Word(word) => self.add_word(word, given, equipment),
            Value::Text(text) if !is_computed || Value::read(&text.text).as_number().is_none() => {
                _ = self.add("text").add(&text.text)
            }
            Value::Range(range) if *range.end() == NO_END => _ = self.add("range").add(range.start()).add("any"),
            Value::Range(range) => _ = self.add("range").add(range.start()).add(range.end()),
            Value::Date(date) => _ = self.add("date").add(date.month).add(date.day),
            Value::DateField(field) if !is_computed || field.cell.is_err() => match field.part {
                DatePart::Month(number) => _ = self.add("month").add(number),
                DatePart::Day(number) => _ = self.add("day").add(number),
                DatePart::Weekday(number) => _ = self.add("weekday").add(number),
            },
            value => match (value.as_pair(), given.drawing()) {
                (Some(cell), _) => self.add("cell").add_cell(cell, None),
                (_, Ok(drawing)) => match drawing.as_typed().read_over(&equipment.grid) {
                    Ok(picture) => self.add("picture").add_grid(&picture),
                    Err(_) => _ = self.add("drawing").add(drawing.span.text()),
                },
                _ => _ = self.add("word").add(given.as_label().unwrap_or_default()),
            },
        }
    }

    fn add_word(&mut self, word: &Word, given: &Spanned, equipment: &Equipment) {
        let is_computed = given.origin.is_computed;
        // These words have always been hashed by their values. `007` and `TRUE` have not.
        let by_value = is_computed
            || word.text.contains(',')
            || ["cells", "width", "height", "links", "edges"].iter().any(|it| given.is(it));
        let area = if by_value { equipment.area(given).ok().flatten() } else { None };
        match (area, equipment.meaning(given), &word.arguments) {
            _ if is_computed && equipment.piece(&word.text).is_some() => _ = self.add("text").add(&word.text),
            (Some(Area::Cells(cells)), ..) => self.add_cells(&cells),
            (Some(Area::Regions(regions)), ..) => {
                self.add("regions").add(regions.len());
                regions.iter().for_each(|cells| self.add_cells(cells));
            }
            (_, Some(meaning), _) if by_value => self.add_value(&meaning, equipment),
            (.., Some(arguments)) => self.add("call").add(&word.text).add_values(arguments, equipment),
            _ => _ = self.add("word").add(&word.text),
        }
    }

    fn add_cells(&mut self, cells: &[Cell]) {
        self.add("list").add(cells.len());
        cells.iter().for_each(|&cell| self.add("cell").add_cell(cell, None));
    }

    fn add_values(&mut self, values: &[Spanned], equipment: &Equipment) {
        self.add(values.len());
        values.iter().for_each(|value| self.add_value(value, equipment));
    }
}
