//! The files are read back, and measured as a cutter or a printer would see them.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};
use petgraph::unionfind::UnionFind;

use crate::base::random::Random;
use crate::geometry::{Lettering, bounds};
use crate::{Error, Export, Format, Paper, Params, PuzzleFile, SearchOptions, Style};

type Point = (f64, f64);
type Corner = [f64; 3];

const CELL: f64 = 20.0;

fn made(text: &str, style: Style) -> Result<Export, Error> {
    PuzzleFile::parse("test.puz", text).unwrap().build(&Params::new()).unwrap().export(&style, &SearchOptions::new())
}

fn export(text: &str, format: Format, gap: f64) -> Export {
    made(text, Style::new(format).cell_size(CELL).gap(gap)).unwrap()
}

/// How far an STL reaches along each axis.
fn extent(file: &Export) -> [f32; 3] {
    let mesh = stl_io::read_stl(&mut std::io::Cursor::new(file.bytes())).unwrap();
    [0, 1, 2].map(|axis| mesh.vertices.iter().map(|corner| corner[axis]).fold(0.0, f32::max))
}

fn cuts(text: &str, gap: f64) -> Vec<Vec<Point>> {
    cuts_of(&export(text, Format::Svg, gap))
}

fn cuts_of(file: &Export) -> Vec<Vec<Point>> {
    let svg = String::from_utf8(file.bytes().to_vec()).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let attribute = |name| document.root_element().attribute(name).unwrap();
    assert_eq!(format!("0 0 {} {}", attribute("width"), attribute("height")), {
        let sides = attribute("viewBox").split(' ').collect_vec();
        format!("0 0 {}mm {}mm", sides[2], sides[3])
    });
    let group = document.descendants().find(|node| node.attribute("id") == Some("cuts")).unwrap();
    let outline = |data: &str| {
        let corners = data.strip_prefix('M').unwrap().strip_suffix('Z').expect("the outline is closed").split('L');
        corners.map(|corner| corner.split(' ').map(|at| at.parse().unwrap()).collect_tuple().unwrap()).collect()
    };
    group.children().filter_map(|path| path.attribute("d")).map(outline).collect()
}

fn sides(outline: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    outline.iter().copied().circular_tuple_windows()
}

fn area(outline: &[Point]) -> f64 {
    sides(outline).map(|(a, b)| a.0 * b.1 - a.1 * b.0).sum::<f64>() / 2.0
}

/// The separate solids of an STL. Every edge must have one triangle going each way along it.
fn shells(text: &str, gap: f64) -> Vec<Vec<[Corner; 3]>> {
    let mesh = stl_io::read_stl(&mut std::io::Cursor::new(export(text, Format::Stl, gap).bytes())).unwrap();
    let edges = mesh.faces.iter().flat_map(|face| (0..3).map(|at| (face.vertices[at], face.vertices[(at + 1) % 3])));
    let (edges, mut joined): (HashMap<_, _>, _) = (edges.counts(), UnionFind::new(mesh.vertices.len()));
    for (&(from, to), &uses) in &edges {
        assert!(
            from != to && uses == 1 && edges.contains_key(&(to, from)),
            "an edge leaks, with a gap of {gap} in\n{text}"
        );
        joined.union(from, to);
    }
    let corners = |face: &stl_io::IndexedTriangle| face.vertices.map(|index| mesh.vertices[index].0.map(f64::from));
    let shells = mesh.faces.iter().map(|face| (joined.find(face.vertices[0]), corners(face))).into_group_map();
    shells.into_values().sorted_by(|first, second| volume(first).total_cmp(&volume(second))).collect()
}

fn triple(a: Corner, b: Corner, c: Corner) -> f64 {
    (0..3).map(|at| a[at] * (b[(at + 1) % 3] * c[(at + 2) % 3] - b[(at + 2) % 3] * c[(at + 1) % 3])).sum()
}

fn volume(shell: &[[Corner; 3]]) -> f64 {
    shell.iter().map(|&[a, b, c]| triple(a, b, c)).sum::<f64>() / 6.0
}

/// A ragged grid and piece on each lattice, with holes, and cells that meet at only a corner or an edge.
fn random_puzzles() -> impl Iterator<Item = (String, f64)> {
    let lattices = [("", 1), ("hex", 1), ("triangle", 1), ("", 2), ("pyramid", 2), ("tetrahedron", 2)];
    iproduct!(lattices, 0..9).map(|((lattice, layers), seed)| {
        let (mut random, side) = (Random::new(seed), if layers == 1 { 6 } else { 2 });
        let mut picture = || {
            let mut part = || (0..side).map(|_| if random.below(3) > 0 { '#' } else { '.' }).join("") + "#";
            (0..side).map(|_| (0..layers).map(|_| part()).join("|")).join("/")
        };
        let text = format!("grid {lattice} {{{}}}\npiece A {{{}}}", picture(), picture());
        (text, [0.0, 0.2, CELL / 4.0][seed as usize % 3])
    })
}

#[test]
fn outlines_are_closed_and_never_cross() {
    // How far `c` is to one side of a line. Lengths in the file are rounded, so a hair's breadth is no distance.
    let offset = |a: Point, b: Point, c: Point| {
        let distance = ((b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)) / (b.0 - a.0).hypot(b.1 - a.1);
        if distance.abs() < 0.01 { 0.0 } else { distance }
    };
    let straddles = |(a, b): (Point, Point), (c, d): (Point, Point)| offset(a, b, c) * offset(a, b, d) < 0.0;
    for (text, gap) in random_puzzles() {
        let outlines = cuts(&text, gap);
        assert!(outlines.len() >= 4 && outlines.iter().all(|outline| area(outline).abs() > 1.0), "{text}");
        for [first, second] in
            outlines.iter().flat_map(|outline| sides(outline)).collect_vec().into_iter().array_combinations()
        {
            assert!(!(straddles(first, second) && straddles(second, first)), "with a gap of {gap} in\n{text}");
        }
    }
}

#[test]
fn solids_are_watertight_and_face_outwards() {
    for (text, gap) in random_puzzles() {
        let shells = shells(&text, gap);
        assert!(shells.len() >= 2 && volume(&shells[0]) > 1.0, "{text}");
        assert!(shells.iter().flatten().flatten().all(|corner| corner.iter().all(|&along| along >= 0.0)));
    }
}

#[test]
fn pieces_and_tray_are_true_to_size_with_the_gap_between_them() {
    let root_3 = 3f64.sqrt();
    // The area of a cell whose sides have each moved outwards by `d`.
    let cells: [(&str, &dyn Fn(f64) -> f64); 3] = [
        ("", &|d| (CELL + 2.0 * d).powi(2)),
        ("hex", &|d| root_3 / 2.0 * (CELL + 2.0 * d).powi(2)),
        ("triangle", &|d| root_3 / 4.0 * (CELL + 2.0 * root_3 * d).powi(2)),
    ];
    for (lattice, cell) in cells {
        let text = format!("grid {lattice} 1 x 1\npiece A");
        let areas = cuts(&text, 1.0).iter().map(|outline| area(outline).abs()).sorted_by(f64::total_cmp).collect_vec();
        assert!((areas[0] - cell(-0.5)).abs() < 0.1 && (areas[1] - cell(0.5)).abs() < 0.1, "{lattice}: {areas:?}");
        assert!((volume(&shells(&text, 1.0)[0]) - cell(-0.5) * CELL / 4.0).abs() < 0.1);
    }
    assert!((volume(&shells("grid 2 x 2 x 2\npiece A {##}", 1.0)[0]) - 39.0 * 19.0 * 19.0).abs() < 0.1);
    let ball = volume(&shells("grid pyramid 2\npiece A", 1.0)[0]) / (19f64.powi(3) * std::f64::consts::PI / 6.0);
    assert!((0.97..1.0).contains(&ball), "{ball}");
}

#[test]
fn a_piece_is_one_solid_for_each_copy() {
    for grid in ["4 x 4", "hex 4 x 4", "triangle 4 x 4", "3 x 3 x 3", "pyramid 3", "tetrahedron 4"] {
        assert_eq!(shells(&format!("grid {grid}\npiece A (count = 3) {{###/##.}}"), 0.2).len(), 4, "{grid}");
    }
}

#[test]
fn a_printed_piece_is_not_its_mirror_image() {
    // From above, the arm goes towards the reader from the left end of the bar, and the peg stands on its right end.
    let shell = &shells("grid 5 x 5 x 2\npiece A (rotate = false) {###|..#/#..|...}", 0.2)[0];
    let corners = shell.iter().flatten().collect_vec();
    let ends = |axis: usize| corners.iter().map(|corner| corner[axis]).minmax().into_option().unwrap();
    let (left, near) = (ends(0).0, ends(1).0);
    assert!(corners.iter().filter(|corner| corner[1] == near).all(|corner| corner[0] < left + CELL));
    assert!(corners.iter().filter(|corner| corner[2] > 1.5 * CELL).all(|corner| corner[0] > left + 1.5 * CELL));
}

#[test]
fn labels_are_outlines_unless_the_font_lacks_them() {
    let made = made("grid { \"<a&b>\" Jan 十二月 }\npiece \"</g>\"", Style::new(Format::Svg)).unwrap();
    let document = roxmltree::Document::parse(str::from_utf8(made.bytes()).unwrap()).unwrap();
    let texts = |tag: &str, parent: &str| {
        let found =
            document.descendants().filter(|node| node.has_tag_name(tag) && node.parent().unwrap().has_tag_name(parent));
        found.filter_map(|node| node.text()).collect_vec()
    };
    assert_eq!([texts("title", "path"), texts("text", "g")], [vec!["Jan", "十二月", "</g>"], vec!["<a&b>"]]);
    assert!(made.notes()[0].is_warning() && made.notes()[0].message().contains("`<a&b>`"));
}

#[test]
fn every_character_is_engraved_in_a_watertight_solid() {
    let labels =
        Lettering::characters().chunks(4).into_iter().map(|some| format!("\"{}\"", String::from_iter(some))).join(" ");
    let tray = |labels: &str| volume(shells(&format!("grid {{ {labels} }}\npiece A"), 0.2).last().unwrap());
    assert!(tray(&labels) < tray(&labels.split(' ').map(|_| "#").join(" ")) - 100.0);
    for lattice in ["", "hex", "triangle"] {
        assert_eq!(
            shells(&format!("grid {lattice} {{ Wg 8 }}\npiece A {{ Wg jy }}\nconstraint colours"), CELL / 4.0).len(),
            2
        );
    }
    assert_eq!(shells("grid pyramid { Wg }\npiece A", 0.2).len(), 2);
    assert_eq!(shells("grid 1 x 1\npiece A (edges = [Wg, jy, g, Q])\nconstraint edges", CELL / 4.0).len(), 2);
}

#[test]
fn the_cuts_make_up_for_the_kerf() {
    let outlines = cuts_of(&made("grid 1 x 1\npiece A", Style::new(Format::Svg).gap(1.0).kerf(0.4)).unwrap());
    let sides = outlines.iter().map(|outline| (area(outline).abs().sqrt() * 10.0).round() / 10.0);
    // The piece, the opening, and the rims of the frame and the base.
    assert_eq!(sides.sorted_by(f64::total_cmp).collect_vec(), [19.4, 20.6, 36.4, 36.4]);
}

#[test]
fn a_cube_is_a_whole_number_of_plates() {
    let (text, style) = ("grid 1 x 1 x 2\npiece A", Style::new(Format::Svg).thickness(5.0));
    let plates = cuts_of(&made(text, style.clone()).unwrap());
    assert_eq!(plates.iter().filter(|outline| (area(outline).abs() - 400.0).abs() < 0.1).count(), 4);
    assert!(made(text, style.cell_size(17.0)).unwrap_err().hint().unwrap().contains("15.2"));
    let flat = made("grid 1 x 1\npiece A", Style::new(Format::Stl).thickness(3.0)).unwrap();
    assert_eq!(extent(&flat)[2], 2.0 + 3.0);
}

#[test]
fn a_tray_keeps_the_holes_that_never_move() {
    let outlines = |rest: &str| cuts(&format!("grid 3 x 3\npiece A\n{rest}"), 0.2).len();
    assert_eq!(outlines("constraint uncovered((1, 1))"), outlines("") + 1);
    assert_eq!(outlines("param hole: cell = (1, 1)\nconstraint uncovered(hole)"), outlines(""));
}

#[test]
fn parts_fit_their_sheets_and_never_overlap() {
    let (text, sheet) = ("grid 3 x 7\npieces pentominoes", Paper::named("100x170").unwrap());
    let style = Style::new(Format::Svg).cell_size(CELL).sheet(sheet);
    let sheets =
        (1..).map_while(|number| made(text, style.clone().part(number)).ok()).map(|made| cuts_of(&made)).collect_vec();
    assert_eq!(sheets.iter().map(Vec::len).sum::<usize>(), 12 + 3);
    let mut overlaps = 0;
    for outlines in &sheets {
        let boxes = outlines.iter().map(|outline| bounds(outline.iter().copied())).collect_vec();
        assert!(boxes.iter().all(|[least, most]| least.0 > 0.0 && least.1 > 0.0 && most.0 < 100.0 && most.1 < 170.0));
        let overlap =
            |[a, b]: &[&[Point; 2]; 2]| a[0].0 < b[1].0 && b[0].0 < a[1].0 && a[0].1 < b[1].1 && b[0].1 < a[1].1;
        overlaps += boxes.iter().array_combinations().filter(overlap).count();
    }
    assert_eq!(overlaps, 1, "only the frame's opening lies inside another outline");
    assert!(made(text, style.clone()).unwrap().notes()[0].is_warning());
    assert!(made(text, style.cell_size(30.0)).unwrap_err().hint().unwrap().contains("20.7"));
}

#[test]
fn the_calendar_fits_a_usual_bed() {
    let [width, depth, _] = extent(&made("use calendar(date = \"12-3\")", Style::new(Format::Stl)).unwrap());
    assert!((150.0..=210.0).contains(&width.max(depth)), "{width} x {depth}");
}
