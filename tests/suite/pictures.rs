//! What puzzles look like.

use crate::support::run;
use itertools::Itertools;
use puzzle_engine::{Params, PuzzleFile, SearchOptions, Style};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document.descendants().filter(|node| node.has_tag_name("text")).flat_map(|node| node.text()).map_into().collect()
}

#[test]
fn text_pictures_stay_as_they_are() {
    trycmd::TestCases::new().case("tests/pictures/text.md");
}

#[test]
fn an_unsolved_picture_has_the_clues_and_gives_nothing_away() {
    let drawn = |command: &str| {
        texts(run(&format!("{command} futoshiki --givens '{{ 2 . / . . }}' --less '[]' --format svg")).answer())
    };
    assert_eq!(drawn("check")[1..], ["2"]);
    assert_eq!(drawn("solve")[1..], ["2", "1", "1", "2"]);
}

#[test]
fn labels_stay_text_on_every_lattice() {
    let wanted = [("fruit", "<b>&"), ("hexagons", "*"), ("triangles", "4"), ("cubes", "↑"), ("balls", "layer 2 (top)")];
    for (name, label) in wanted {
        let drawn = texts(run(&format!("solve '{ROOT}/tests/pictures/{name}.puz' --format svg")).answer());
        assert!(drawn.iter().any(|text| text == label), "{name}: {drawn:?}");
    }
}

#[test]
fn a_sudoku_of_pieces_looks_like_one_of_unknowns() {
    let clues = "'{ 53..7.... / 6..195... / .98....6. / 8...6...3 / 4..8.3..1 / 7...2...6 / .6....28. / ...419..5 / ....8..79 }'";
    for command in ["check", "solve"] {
        let drawn = |puzzle: &str| {
            let svg = run(&format!("{command} {puzzle} {clues} --format svg"));
            svg.answer().lines().filter(|line| !line.contains("Sudoku")).join("\n")
        };
        assert_eq!(drawn("sudoku --clues"), drawn("sudoku-variants --givens"));
    }
}

#[test]
fn each_case_of_a_collection_has_its_own_givens_in_bold() {
    let text = "param p: picture = { . . . }\ngrid 1 x 3\npieces 1..3\nconstraint fill\nconstraint given(p)";
    let file = PuzzleFile::parse("row.puz", text).unwrap();
    let collection = file.collection(&Params::new(), "p", "lines", &b"1.2\n.31\n"[..]).unwrap();
    let mut listing = Vec::new();
    collection.write_solutions(&SearchOptions::new(), 1, &Style::default().colour(true), &mut listing).unwrap();
    let bold: String = str::from_utf8(&listing).unwrap().split("\x1b[0;1m").skip(1).map(|rest| &rest[..1]).collect();
    assert_eq!(bold, "1231");
}

fn solved_svg(name: &str) -> String {
    run(&format!("solve '{ROOT}/tests/pictures/{name}.puz' --format svg")).answer().to_owned()
}

/// The fill of each element of this sort, in the order that they are drawn in.
fn fills(svg: &str, tag: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name(tag));
    elements.filter_map(|node| node.attribute("fill")).map_into().collect()
}

#[test]
fn a_compound_label_is_drawn_in_parts() {
    let numbers = ["3", "1", "3", "1", "2", "?", "1", "1", "1", "1", "<b>", "&", "2", "10", "?", "4"];
    assert_eq!(texts(&solved_svg("numbers"))[1..], numbers);
    assert_eq!(texts(&solved_svg("compasses"))[1..], ["1", "2", "3", "14", "0"]);
    ["halves", "ways", "statues"].iter().for_each(|name| assert_eq!(texts(&solved_svg(name)).len(), 1, "{name}"));
}

#[test]
fn what_lies_on_something_dark_can_be_read() {
    let (stones, black) = (solved_svg("stones"), "#26303a");
    let discs = [black, "white", black, black, "#ffa500", black, "white", "white", "white", "white"];
    assert_eq!(fills(&stones, "circle"), discs);
    assert_eq!(fills(&stones, "text")[1..], ["white", black]);
    assert_eq!(fills(&solved_svg("numbers"), "text").iter().filter(|fill| *fill == "white").count(), 2);
    assert_eq!(fills(&solved_svg("colours"), "text")[1..3], ["white", black]);
}

#[test]
fn cells_and_clues_have_their_colours() {
    let svg = solved_svg("colours");
    assert_eq!(fills(&svg, "path")[..3], ["#000000", "#d1302f", "#ffd700"]);
    assert_eq!(fills(&svg, "rect")[1..3], ["#000000", "#ffd700"]);
    let file = PuzzleFile::parse("colours.puz", include_str!("../pictures/colours.puz")).unwrap();
    let puzzle = file.build(&Params::new()).unwrap();
    let solution = puzzle.solutions(&SearchOptions::new()).unwrap().next().unwrap().unwrap();
    let text = puzzle.render(&solution, &Style::default().colour(true)).unwrap();
    assert!(text.contains("48;5;220") && !text.contains('░'), "{text}");
}

#[test]
fn what_lies_on_an_outer_vertex_is_inside_the_picture() {
    let svg = solved_svg("points");
    assert_eq!(texts(&svg)[1..], ["0", "12", "2", "*"]);
    let document = roxmltree::Document::parse(&svg).unwrap();
    for circle in document.descendants().filter(|node| node.has_tag_name("circle")) {
        let [x, y, radius] = ["cx", "cy", "r"].map(|name| circle.attribute(name).unwrap().parse::<f64>().unwrap());
        assert!(x >= radius && y >= radius, "{circle:?}");
    }
}

#[test]
fn nameless_pieces_are_listed_under_the_unsolved_grid() {
    let shaded = |command: &str| {
        let svg = run(&format!("{command} '{ROOT}/tests/pictures/statues.puz' --format svg"));
        fills(svg.answer(), "path").iter().filter(|fill| *fill == "#44566e").count()
    };
    assert_eq!((shaded("check"), shaded("solve")), (1, 0));
}
