use std::sync::Arc;

use itertools::Itertools;

use super::*;
use crate::language::{Body, ConstraintPuzzle, Environment, ParsedFile};
use crate::model::logic::Variable;
use crate::render::svg::{ACCENT, PEN};
use crate::{Cell, Language, Params, Placement, Solution};

fn puzzle(text: &str) -> Arc<ConstraintPuzzle> {
    let checked = ParsedFile::new("test", text, &Environment::default()).unwrap().build(&Params::new()).unwrap();
    let Body::Constraints(puzzle) = checked.body else { panic!("it has pieces or unknowns") };
    puzzle
}

/// Cells of the first row.
fn cells(columns: &[i32]) -> Vec<Cell> {
    columns.iter().map(|&column| Cell::new(0, column)).collect()
}

fn placed(puzzle: &ConstraintPuzzle, piece: &str, columns: &[i32]) -> Placement {
    puzzle.packing.as_ref().unwrap().placements_of(piece, &cells(columns), None).unwrap().remove(0)
}

fn first_row(picture: Picture<'_>) -> String {
    picture.text(&Style::default()).lines().nth(1).unwrap().to_owned()
}

fn svg(picture: Picture<'_>) -> String {
    sheet("", &[picture.figure(&Style::default())])
}

/// With the first variable newly true, the second false, and the last cell as the cause.
fn highlighted(text: &str) -> String {
    let puzzle = puzzle(text);
    let variables: Vec<Variable> = puzzle.logic.unknowns[0].entries().map(|(_, variable)| variable).collect();
    let mut position = puzzle.blank();
    position.values.set(variables[0], Some(1));
    position.values.set(variables[1], Some(0));
    let (plain, causes) = (Picture::of_position(&puzzle, &position), &cells(&[3]));
    let picture = plain.highlighting(Highlight { causes, values: &variables[..1], ..Highlight::default() });
    assert!(svg(picture).contains(ACCENT) && !svg(plain).contains(ACCENT));
    first_row(picture)
}

#[test]
fn a_new_value_and_its_cause_are_marked() {
    assert_eq!(highlighted("grid 1 x 4\nfind shaded on cells\nshow { ...2 }"), "┃[█]│ × │   │‹2›┃");
    assert_eq!(highlighted("grid 1 x 4\nfind line on links"), "┃ ╶[─]╴ × ·  ‹·›┃");
}

#[test]
fn a_show_of_the_pieces_stands_for_their_names_in_a_position() {
    for show in ["covered", "piece == S"] {
        let puzzle = puzzle(&format!("grid 1 x 4\npiece S (count = any)\nshow {show} as \"★\""));
        let position = Solution::from(vec![placed(&puzzle, "S", &[0])]).with_gaps(cells(&[1, 2]));
        let highlight = Highlight { causes: &cells(&[0]), gaps: &cells(&[1]), ..Highlight::default() };
        let picture = Picture::of_position(&puzzle, &position).highlighting(highlight);
        assert_eq!(first_row(picture), "┃‹★›│[×]│ × │   ┃", "{show}");
        assert!(svg(picture).contains(ACCENT) && !svg(picture).contains(">S<"));
        assert_eq!(first_row(Picture::of_solution(&puzzle, &position)), "┃ ★ │   │   │   ┃");
    }
}

#[test]
fn a_mark_is_not_hidden_by_an_unknown_in_its_cell() {
    let puzzle = puzzle("grid 1 x 1\npiece A\nfind n on cells: 1..2");
    let mut solution = puzzle.blank();
    solution.placements.push(placed(&puzzle, "A", &[0]));
    solution.values.set(puzzle.logic.unknowns[0].first, Some(2));
    assert_eq!(Picture::of_solution(&puzzle, &solution).text(&Style::default()), "┏A━━┓\n┃ 2 ┃\n┗━━━┛\n");
}

#[test]
fn givens_are_printed_even_where_they_clash() {
    let puzzle = puzzle("grid 1 x 4\npieces 1..4\nconstraint distinct(blocks(1, 2))\nconstraint given({ 1 1 . . })");
    let (blank, card) = (puzzle.blank(), [placed(&puzzle, "3", &[3])]);
    let picture = Picture::of_position(&puzzle, &blank);
    assert_eq!(first_row(picture), "┃ 1 │ 1 ┃   │   ┃");
    assert!(!svg(picture).contains(PEN));
    assert!(svg(Picture::of_position(&puzzle, &Solution::from(card.to_vec()))).contains(PEN));
}

#[test]
fn a_toy_is_explained_in_its_tray() {
    let puzzle = puzzle("grid 1 x 7\npiece I { ## }\npiece J { ## }");
    let (old, new) = (placed(&puzzle, "I", &[0, 1]), placed(&puzzle, "J", &[2, 3]));
    let position = Solution::from(vec![old, new.clone()]).with_gaps(cells(&[6]));
    let highlight = Highlight { causes: &cells(&[1, 3, 4]), placements: &[new], ..Highlight::default() };
    let picture = Picture::of_position(&puzzle, &position).highlighting(highlight);
    assert_eq!(first_row(picture), "│    ‹I›│[J] <J>│‹·›  ·   × │");
    assert_eq!(svg(picture).lines().filter(|line| line.starts_with("<circle") && line.contains(ACCENT)).count(), 2);
}

#[test]
fn outlines_follow_a_board_that_stands_beside_its_solid() {
    let puzzle = puzzle("grid 1 x 4 x 2\npiece I (count = 4) { ## }");
    let (blank, style) = (puzzle.blank(), Style::default().language(Language::Chinese));
    let picture = Picture::of_position(&puzzle, &blank);
    let figure = picture.figure(&style);
    let rightmost = picture.outlines(&style).into_iter().flat_map(|(_, corners)| corners).map(|corner| corner.0);
    assert!((rightmost.fold(0.0, f64::max) - figure.width).abs() < 2.0);
    assert!(sheet("", &[figure]).contains("第 2 层（顶）"));
    assert_eq!(
        picture.text(&style).lines().next().unwrap().split("  ").filter(|it| !it.is_empty()).map(str::trim).join("|"),
        "第 1 层|第 2 层"
    );
}
