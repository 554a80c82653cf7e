//! The `show` statements of a puzzle and the values of its unknowns are put into its scene here.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{
    Backdrop, Disc, Face, Hand, Line, OutsideClue, OutsideLabel, Ruling, Scene, Stretch, Tone, Writing, clipped, line,
    write,
};
use crate::base::message::Joint;
use crate::base::sorting::OrderedByKey;
use crate::geometry::Cell;
use crate::model::Colour;
use crate::model::logic::{
    BorderStyle, Evaluation, Label, LabelStyle, Logic, PathStyle, Place, Places, Show, Side, Sort, Term, TermForm,
    Unknown,
};
use crate::render::Picture;
use crate::render::paint::Paint;
use crate::render::table::{Entry, Table};
use crate::{Message, ToMessage, message};

/// `marks` has the piece in each cell, by the grid's index, if the pieces are marks. The result says in the same order
/// which of them a `show` has drawn.
pub(super) fn compose<'a>(
    scene: &mut Scene<'a>,
    picture: &Picture<'a>,
    backdrop: &Backdrop<'a>,
    marks: &[Option<usize>],
) -> Vec<bool> {
    let (logic, shown) = (&picture.puzzle.logic, vec![false; marks.len()]);
    if logic.shows.is_empty() && logic.unknowns.is_empty() {
        return shown;
    }
    let values = || picture.values.found().flat_map(|(_, values)| values);
    let mut composer = Composer {
        scene,
        picture,
        logic,
        marks,
        givens: &backdrop.givens,
        shown,
        evaluation: OnceCell::new(),
        is_partial: (picture.is_unfinished || values().any(Option::is_none)) && values().any(Option::is_some),
        entries: Vec::new(),
    };
    logic.shows.iter().for_each(|show| composer.show(show));
    let restyled: BTreeSet<usize> = logic.shows.iter().filter_map(Show::restyled_unknown).collect();
    for (index, unknown) in logic.unknowns.iter().enumerate() {
        if !unknown.is_helper && !restyled.contains(&index) {
            composer.unknown(unknown);
        }
    }
    if composer.is_partial {
        composer.ring_clues();
    }
    composer.scene.table = Table::of(composer.entries);
    composer.shown
}

fn text_of(sort: &Sort, value: i64) -> String {
    clipped(&label_of(sort, value)).into_owned()
}

fn label_of(sort: &Sort, value: i64) -> String {
    match sort {
        Sort::Truth => (value != 0).to_string(),
        Sort::Number => value.to_string(),
        Sort::Text(table) => table.get(value as usize).map_or_else(String::new, written),
    }
}

/// `.` is a blank, as it is in a picture.
fn written(label: &Label) -> String {
    Some(label.to_string()).filter(|text| text != ".").unwrap_or_default()
}

struct Composer<'s, 'a> {
    scene: &'s mut Scene<'a>,
    picture: &'s Picture<'a>,
    logic: &'a Logic,
    marks: &'s [Option<usize>],
    givens: &'s [Option<usize>],
    shown: Vec<bool>,
    /// Most pictures need only the variables themselves.
    evaluation: OnceCell<Evaluation>,
    /// Whether only some values are known. Those that are false are then drawn too.
    is_partial: bool,
    entries: Vec<Entry<'a>>,
}

impl<'a> Composer<'_, 'a> {
    fn value(&self, term: Term) -> Option<i64> {
        let (terms, Picture { values, placements, gaps, is_solved, .. }) = (&self.logic.terms, *self.picture);
        // A listing of marks would spend most of its time on a whole evaluation, only to learn where the marks are.
        let mark = |cell| self.marks[self.scene.grid.index(cell)?];
        let is_known = |cell| !self.marks.is_empty() && (is_solved || mark(cell).is_some());
        let evaluate = || match is_solved {
            true => Evaluation::new(terms, values, Some(placements)),
            false => Evaluation::of_position(terms, values, placements, gaps),
        };
        match *terms.form(term) {
            TermForm::Constant(value) => Some(value),
            TermForm::Covered(cell) if is_known(cell) => Some(mark(cell).is_some().into()),
            TermForm::PieceAt(cell) if is_known(cell) => Some(mark(cell).map_or(0, |piece| piece as i64 + 1)),
            _ => self.evaluation.get_or_init(evaluate).value(term),
        }
    }

    fn hand(&self, term: Term) -> Hand {
        if self.logic.terms.as_constant(term).is_some() { Hand::Given } else { Hand::Found }
    }

    /// Who wrote what this term is about to put in a cell. If the term tells of a mark there, that stands for the mark.
    fn claim(&mut self, cell: Cell, term: Term) -> Hand {
        let terms = &self.logic.terms;
        let subject = if let TermForm::Is(subject, _) = *terms.form(term) { subject } else { term };
        let is_of_piece = matches!(terms.form(subject), TermForm::Covered(_) | TermForm::PieceAt(_));
        let has_mark = |&index: &usize| self.marks.get(index).is_some_and(Option::is_some);
        match (self.hand(term), self.scene.grid.index(cell).filter(has_mark)) {
            (Hand::Found, Some(index)) if is_of_piece || self.logic.unknowns.is_empty() => {
                self.shown[index] = true;
                if self.givens[index] == self.marks[index] { Hand::Given } else { Hand::Found }
            }
            (hand, _) => hand,
        }
    }

    fn face(&mut self, cell: Cell) -> &mut Face<'a> {
        self.scene.face_mut(cell)
    }

    fn show(&mut self, show: &'a Show) {
        match show {
            Show::Labels { labels, style } => {
                labels.iter().for_each(|(cell, label)| self.face(*cell).label(&written(label), *style, Hand::Given));
            }
            // The backdrop has these already.
            Show::Regions { style: BorderStyle::Rooms, .. } => {}
            Show::Regions { regions, style: BorderStyle::Cages } => {
                regions.iter().for_each(|cage| self.scene.cages.borders.surround(self.scene.grid, cage));
                self.scene.cages.cells.extend(regions.iter().flatten());
            }
            Show::Groups { cells, only_true, style } => {
                let groups = cells.iter().map(|&(cell, term)| (cell, self.value(term))).collect();
                self.borders(&groups, *only_true, *style);
            }
            Show::Paths { paths, style } => paths.iter().for_each(|path| self.path(path, *style)),
            Show::Outside { side, clues } => self.outside(*side, clues),
            Show::Fills { cells, colours, .. } => {
                let paints = colours.iter().map(|colour| colour.map(Paint::of)).collect_vec();
                self.scene.paints.extend(paints.iter().flatten());
                cells.iter().for_each(|&(cell, term)| self.fill(cell, term, &paints));
            }
            Show::Arrowheads { pairs, .. } => self.arrowheads(pairs),
            Show::Hidden { .. } | Show::Nameless => {}
            Show::Marks { mark, cells, .. } => cells.iter().for_each(|&(cell, term)| self.mark(cell, mark, term)),
            Show::Between { mark, pairs, .. } => pairs.iter().for_each(|&(pair, term)| self.sign(pair, mark, term)),
            Show::Values { name, places, sort, terms, style, unknown } => match places {
                Places::Single => {
                    let unknown = unknown.map(|index| &self.logic.unknowns[index]);
                    self.entry(name, sort, self.value(terms[0]), unknown);
                }
                _ => self.map(places, sort, terms, *style),
            },
        }
    }

    fn unknown(&mut self, unknown: &'a Unknown) {
        if unknown.places == Places::Single {
            return self.entry(&unknown.name, &unknown.sort, self.picture.values.get(unknown.first), Some(unknown));
        }
        let terms = unknown.entries().map(|(_, variable)| self.logic.terms.of_variable(variable)).collect_vec();
        self.map(&unknown.places, &unknown.sort, &terms, LabelStyle::Plain);
    }

    fn entry(&mut self, name: &str, sort: &Sort, value: Option<i64>, unknown: Option<&'a Unknown>) {
        let is_new = unknown.is_some_and(|unknown| self.picture.highlight.values.contains(&unknown.first));
        self.entries.push(Entry::new(name, value.map(|value| (value, text_of(sort, value))), unknown, is_new));
    }

    fn map(&mut self, places: &Places, sort: &Sort, terms: &[Term], style: LabelStyle) {
        match places {
            Places::Single => {}
            Places::Arcs(arcs) => self.arrowheads(&arcs.iter().copied().zip(terms.iter().copied()).collect_vec()),
            Places::Points(points) => {
                points.iter().zip(terms).for_each(|(&point, &term)| self.point_value(point, sort, term, style));
            }
            Places::Cells(cells) => {
                self.scene.has_shading |= *sort == Sort::Truth && style == LabelStyle::Plain;
                cells.iter().zip(terms).for_each(|(&cell, &term)| self.cell_value(cell, sort, term, style));
            }
            Places::Links(lines) => {
                self.scene.ruling = self.scene.ruling.max(Ruling::Faint);
                self.stretches(lines, sort, terms).into_iter().for_each(|(line, stretch)| self.link(line, stretch));
            }
            Places::Edges(lines) => {
                let mut rim = lines.iter().zip(terms).filter(|(line, _)| self.scene.is_rim(**line));
                // Fences that always close the rim divide the grid into rooms.
                let are_rooms = rim.all(|(_, &term)| term == Term::TRUE);
                if !are_rooms {
                    self.scene.ruling = Ruling::Dots;
                }
                for (line, stretch) in self.stretches(lines, sort, terms) {
                    match stretch {
                        Stretch::Single if are_rooms => self.scene.rooms.insert(self.scene.grid, line),
                        _ => self.scene.edges.push((line, stretch)),
                    }
                }
            }
        }
    }

    fn cell_value(&mut self, cell: Cell, sort: &Sort, term: Term, style: LabelStyle) {
        let Some(value) = self.value(term).filter(|_| self.scene.grid.contains(cell)) else { return };
        if (sort, value) == (&Sort::Truth, 0) {
            return self.rule_out(cell, term);
        }
        let text = if *sort == Sort::Truth { "•".to_owned() } else { label_of(sort, value) };
        let leaves_the_middle = style == LabelStyle::Corners || text.is_empty();
        let hand = if leaves_the_middle { self.hand(term) } else { self.claim(cell, term) };
        match (sort, style) {
            (Sort::Truth, LabelStyle::Circles(colour)) => {
                self.face(cell).put_disc(Disc::new(colour.unwrap_or(Colour::BLACK), hand));
            }
            (Sort::Truth, LabelStyle::Dots) => self.face(cell).label("●", style, hand),
            (Sort::Truth, LabelStyle::Walls) => self.face(cell).tone = Some(Tone::Wall),
            (Sort::Truth, LabelStyle::Plain) => self.face(cell).tone = Some(Tone::Shaded),
            _ => self.face(cell).label(&text, style, hand),
        }
        let needs_motif = matches!(style, LabelStyle::Triangles | LabelStyle::Diagonals);
        if text.is_empty() || needs_motif && self.face(cell).motif.is_none() {
            self.rule_out(cell, term);
        }
    }

    /// Only circles and writing fit between cells, so any other style is plain there.
    fn point_value(&mut self, point: [Cell; 2], sort: &Sort, term: Term, style: LabelStyle) {
        // An open point has a face too, so that the picture does not grow when it is written.
        self.scene.points.entry(point).or_default();
        let Some(value) = self.value(term) else { return };
        let (hand, mut face) = (self.hand(term), self.scene.points.remove(&point).unwrap_or_default());
        match (sort, style) {
            (Sort::Truth, _) if value == 0 => face.is_ruled_out |= self.shows_false(term),
            (Sort::Truth, LabelStyle::Circles(_)) => face.label("●", style, hand),
            (Sort::Truth, _) => face.label("●", LabelStyle::Dots, hand),
            (_, LabelStyle::Circles(_) | LabelStyle::Dots) => face.label(&label_of(sort, value), style, hand),
            _ => face.write_middle(text_of(sort, value).into(), hand),
        }
        self.scene.points.insert(point, face);
    }

    /// A clue whose cell the rules themselves rule out needs no ring to say so.
    fn ring_clues(&mut self) {
        let (logic, fixed) = (self.logic, OnceCell::new());
        let flags = logic.unknowns.iter().filter(|unknown| unknown.sort == Sort::Truth).flat_map(Unknown::entries);
        for (place, variable) in flags {
            let Place::Cell(cell) = place else { continue };
            if let Face { is_ruled_out: true, middle: Some(_), tone: None, .. } = self.scene.face(cell) {
                self.face(cell).is_ringed = fixed.get_or_init(|| logic.fixed_values())[variable.index()].is_none();
            }
        }
    }

    fn shows_false(&self, term: Term) -> bool {
        self.is_partial && self.hand(term) == Hand::Found
    }

    fn rule_out(&mut self, cell: Cell, term: Term) {
        if self.shows_false(term) {
            self.face(cell).is_ruled_out = true;
        }
    }

    fn fill(&mut self, cell: Cell, term: Term, paints: &[Option<Paint>]) {
        match self.value(term).map(|value| paints[value as usize]) {
            Some(None) => self.rule_out(cell, term),
            Some(paint) => {
                self.claim(cell, term);
                let face = self.face(cell);
                (face.fill, face.is_painted) = (paint, true);
            }
            None => {}
        }
    }

    fn outside(&mut self, side: Side, clues: &[Vec<(Label, Option<Colour>)>]) {
        for (clue, index) in clues.iter().zip(0..) {
            let label = |(label, colour): &(Label, Option<Colour>)| OutsideLabel {
                text: clipped(&written(label)).into_owned(),
                paint: colour.map(Paint::of),
                is_blamed: false,
            };
            let labels = clue.iter().map(label).filter(|label| !label.text.is_empty()).collect_vec();
            self.scene.paints.extend(labels.iter().filter_map(|label| label.paint));
            self.scene.outside.push(OutsideClue::new(self.scene.grid, side, index, labels));
        }
    }

    fn mark(&mut self, cell: Cell, mark: &'a str, term: Term) {
        match self.value(term) {
            Some(0) => self.rule_out(cell, term),
            Some(_) => {
                let hand = self.claim(cell, term);
                self.face(cell).write_middle(clipped(mark), hand);
            }
            None => {}
        }
    }

    fn sign(&mut self, pair: [Cell; 2], mark: &'a str, term: Term) {
        let text = match self.value(term) {
            Some(0) if self.shows_false(term) => "×".into(),
            Some(0) | None => return,
            Some(_) => clipped(mark),
        };
        if text == "|" && self.scene.grid.lattice().beside(pair[0]).contains(&pair[1]) {
            // Turned to lie along the side, a bar is a border.
            self.scene.rooms.insert(self.scene.grid, line(pair[0], pair[1]));
        } else if pair[0].layer == pair[1].layer {
            self.scene.signs.push((pair, Writing { text, hand: self.hand(term) }));
        } else {
            self.scene
                .notes
                .push(Message::list([pair[0].to_message(), text.to_message(), pair[1].to_message()], Joint::Space));
        }
    }

    /// A given arrow stands alone, and one that is found lies on its line.
    fn arrowheads(&mut self, pairs: &[([Cell; 2], Term)]) {
        for &([from, to], term) in pairs {
            let (hand, is_there) = (self.hand(term), self.value(term).is_some_and(|value| value != 0));
            if self.scene.is_rim([from, to]) {
                // That keeps room for it beyond the rim.
                self.scene.points.entry(line(from, to)).or_default();
            }
            if hand == Hand::Found {
                self.scene.ruling = self.scene.ruling.max(Ruling::Faint);
            }
            if is_there && (hand == Hand::Found || from.layer != to.layer) {
                self.link(line(from, to), Stretch::Single);
            }
            if is_there && from.layer == to.layer {
                self.scene.arrowheads.push(([from, to], hand));
            }
        }
        let opposites = pairs.iter().map(|&([from, to], term)| (line(from, to), term)).into_group_map();
        for (line, terms) in opposites.into_iter().ordered_by_key(|(line, _)| *line) {
            if terms.iter().all(|&term| self.value(term) == Some(0) && self.shows_false(term)) {
                self.link(line, Stretch::RuledOut);
            }
        }
    }

    fn stretches(&self, lines: &[Line], sort: &Sort, terms: &[Term]) -> Vec<(Line, Stretch)> {
        let bounds = terms.iter().map(|&term| self.logic.terms.bounds(term));
        let are_strands = !matches!(sort, Sort::Text(_)) && bounds.into_iter().all(|it| it.low >= 0 && it.high <= 2);
        let stretch = |term: Term| match self.value(term)? {
            0 if !matches!(sort, Sort::Text(_)) => self.shows_false(term).then_some(Stretch::RuledOut),
            1 if are_strands => Some(Stretch::Single),
            2 if are_strands => Some(Stretch::Double),
            value => Some(text_of(sort, value)).filter(|text| !text.is_empty()).map(Stretch::Labelled),
        };
        lines.iter().zip(terms).filter_map(|(&line, &term)| Some((line, stretch(term)?))).collect()
    }

    /// One that leaves its layer gets an arrow at each end, and a note.
    fn link(&mut self, [a, b]: Line, stretch: Stretch) {
        if a.layer == b.layer {
            return self.scene.links.push(([a, b], stretch));
        }
        let (lower, upper) = if a.layer < b.layer { (a, b) } else { (b, a) };
        self.scene.notes.push(match stretch {
            Stretch::RuledOut => message!("layers-not-linked", lower, upper),
            Stretch::Single => message!("layers-linked", lower, upper),
            Stretch::Double => message!("layers-linked-twice", lower, upper),
            Stretch::Labelled(ref label) => message!("layers-linked-by", lower, upper, label),
        });
        if stretch != Stretch::RuledOut {
            write(&mut self.face(lower).corner, "↑".into(), Hand::Found);
            write(&mut self.face(upper).corner, "↓".into(), Hand::Found);
        }
    }

    fn path(&mut self, path: &[Cell], style: PathStyle) {
        if path.iter().map(|cell| cell.layer).all_equal() {
            self.scene.paths.extend((!path.is_empty()).then(|| (style, path.to_vec())));
        } else {
            let cells = Message::list(path, Joint::Space);
            self.scene.notes.push(match style {
                PathStyle::Paths => message!("path-through-layers", cells),
                PathStyle::Thermometers => message!("thermometer-through-layers", cells),
                PathStyle::Arrows => message!("arrow-through-layers", cells),
            });
        }
    }

    /// `groups` has the number of each cell's group, unless that is open.
    fn borders(&mut self, groups: &BTreeMap<Cell, Option<i64>>, only_true: bool, style: BorderStyle) {
        let members = groups.iter().filter_map(|(&cell, &group)| Some((cell, group?)));
        for (cell, group) in members.filter(|&(_, group)| !only_true || group != 0) {
            let is_apart = |other: &Cell| groups.get(other).is_none_or(|other| other.is_some_and(|it| it != group));
            let (grid, scene) = (self.scene.grid, &mut *self.scene);
            scene.cages.cells.extend((style == BorderStyle::Cages).then_some(cell));
            let borders = if style == BorderStyle::Cages { &mut scene.cages.borders } else { &mut scene.rooms };
            grid.lattice().beside(cell).filter(is_apart).for_each(|other| borders.insert(grid, line(cell, other)));
        }
    }
}
