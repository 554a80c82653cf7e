use super::*;
use crate::language::{Body, Environment, ParsedFile};
use crate::model::logic::Variable;
use crate::render::svg::ACCENT;
use crate::{Cell, Params};

/// As text and as SVG, with the first variable newly true, the second false, and one cell as the cause.
fn highlighted(text: &str, cause: Cell) -> (String, String) {
    let checked = ParsedFile::new("test", text, &Environment::default()).unwrap().build(&Params::new()).unwrap();
    let Body::Logic(puzzle) = &checked.body else { panic!("it has unknowns") };
    let variables: Vec<Variable> = puzzle.logic.unknowns[0].entries().map(|(_, variable)| variable).collect();
    let mut position = puzzle.blank();
    position.values.set(variables[0], Some(1));
    position.values.set(variables[1], Some(0));
    let (style, picture) = (Style::default(), Picture::of_position(puzzle, &position));
    assert!(!sheet("", &[picture.figure(&style)]).contains(ACCENT));
    let causes = &[cause];
    let picture = picture.highlighting(Highlight { causes, values: &variables[..1], ..Highlight::default() });
    (picture.text(&style), sheet("", &[picture.figure(&style)]))
}

#[test]
fn a_new_cell_and_its_cause_are_marked() {
    let (text, svg) = highlighted("grid 1 x 4\nfind shaded on cells\nshow { ...2 }", Cell::new(0, 3));
    assert_eq!(text.lines().nth(1), Some("┃[█]│ × │   │‹2›┃"));
    assert!(svg.contains(ACCENT));
}

#[test]
fn a_new_link_and_its_cause_are_marked() {
    let (text, svg) = highlighted("grid 1 x 4\nfind line on links", Cell::new(0, 3));
    assert_eq!(text.lines().nth(1), Some("┃ ╶[─]╴ × ·  ‹·›┃"));
    assert!(svg.contains(ACCENT));
}
