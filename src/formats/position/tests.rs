use std::sync::Arc;

use itertools::Itertools;

use crate::base::random::Random;
use crate::language::{Body, ConstraintPuzzle, Environment, ParsedFile};
use crate::render::{Highlight, Picture};
use crate::{Error, Input, Loader, Params, Position, SearchOptions, Solution, Style};

fn built(text: &str) -> Option<Arc<ConstraintPuzzle>> {
    let checked = ParsedFile::new("test", text, &Environment::default()).unwrap().build(&Params::new()).ok()?;
    if let Body::Constraints(puzzle) = checked.body { Some(puzzle) } else { None }
}

fn read(puzzle: &ConstraintPuzzle, text: &str) -> Result<Solution, Error> {
    Ok(Position::from(Input::new("position", text)).entries(puzzle, &mut Vec::new())?.known)
}

fn printed(puzzle: &ConstraintPuzzle, position: &Solution) -> String {
    Picture::of_position(puzzle, position).unfinished(true).text(&Style::default())
}

/// About half of a solution's entries, with crosses on some of the cells that it leaves empty.
fn half_of(puzzle: &ConstraintPuzzle, solution: &Solution, random: &mut Random) -> Solution {
    let mut position = puzzle.blank();
    for (_, variable) in solution.values.found().flat_map(|(unknown, _)| unknown.entries()) {
        position.values.set(variable, solution.values.get(variable).filter(|_| random.below(2) == 0));
    }
    position.placements = solution.placements().iter().filter(|_| random.below(2) == 0).cloned().collect();
    let is_empty = |cell| !solution.placements().iter().any(|piece| piece.cells().contains(&cell));
    let has_crosses = puzzle.packing.is_some() && (puzzle.has_rules() || puzzle.marks().is_some());
    position.with_gaps(puzzle.grid.cells().filter(|&cell| has_crosses && is_empty(cell) && random.below(2) == 0))
}

#[test]
fn every_shipped_genre_reads_its_own_pictures() {
    let (mut random, mut genres, mut faults) = (Random::new(1), 0, Vec::new());
    let toys = ["calendar", "genius-square", "katamino"];
    for name in Loader::shipped_names() {
        let Some(puzzle) = built(&format!("use {name}")) else { continue };
        let is_logic = puzzle.has_rules() && puzzle.grid.volume() > 0 || puzzle.marks().is_some() && name != "turtles";
        if !is_logic && !toys.contains(&name) {
            continue;
        }
        let whole = Loader::new().shipped(name).unwrap().build(&Params::new()).unwrap();
        let Some(solution) = whole.solutions(&SearchOptions::new()).unwrap().next() else { continue };
        let solution = solution.unwrap();
        let position = half_of(&puzzle, &solution, &mut random);
        let (values, causes) = (position.values.filled().step_by(3).collect_vec(), puzzle.grid.cells().step_by(4));
        let placements = &position.placements[..position.placements.len() / 2];
        let highlight =
            Highlight { causes: &causes.collect_vec(), values: &values, placements, ..Highlight::default() };
        let hint = Picture::of_position(&puzzle, &position).highlighting(highlight).numbered(true);
        let plain = printed(&puzzle, &position);
        for picture in [plain.clone(), format!("A title\n{}Some words.\n", hint.text(&Style::default()))] {
            let again = match read(&puzzle, &picture) {
                Ok(again) => again,
                Err(error) => {
                    faults.push(format!("{name}:\n{picture}{error}"));
                    continue;
                }
            };
            let is_right = again.values.filled().all(|at| again.values.get(at) == solution.values.get(at))
                && again.placements.iter().all(|piece| solution.placements.contains(piece));
            // What a clue hides is read as the rules have it, so the position may gain some values.
            let mut with_hidden = position.clone();
            with_hidden.values.fill_from(&again.values);
            let lost = position.values.filled().filter(|&at| again.values.get(at).is_none()).count();
            // The dot of a galaxy hides the side that it is on.
            if !is_right || printed(&puzzle, &again) != printed(&puzzle, &with_hidden) || lost > 0 && name != "galaxies"
            {
                faults.push(format!("{name} lost {lost}:\n{picture}{}", printed(&puzzle, &again)));
            }
        }
        genres += 1;
    }
    assert!(faults.is_empty() && genres > 50, "{genres}\n{}", faults.join("\n"));
}

#[test]
fn a_picture_may_be_typed_or_mended_with_a_keyboard() {
    let puzzle = built("use slitherlink(clues = { 3 . / . . })").unwrap();
    let json = r#"{"fence": [[[-1, 0], [0, 0], true], [[0, -1], [0, 0], true], [[0, 1], [0, 2], false]]}"#;
    for typed in ["+-+ +\n|3  x\n+ + +\n\n+ + +", "┏━━━╸   ·\r\n┃ 3     x\r\n╹   ·   ·\r\n\r\n·   ·   ·\r\n"]
    {
        assert_eq!(read(&puzzle, typed).unwrap(), read(&puzzle, json).unwrap(), "{typed}");
    }
    let fault = |typed: &str| read(&puzzle, typed).unwrap_err().message().to_owned();
    assert!(fault("+-+ +\n|3  ?\n+ + +\n\n+ + +").contains("`?` right of r1c2"));
    assert!(fault("+-+ +\n|2\n+ + +\n\n+ + +").contains("`2` at r1c1"));
    assert!(fault("┏━━━╸   ·\n┃ 3\n╹   ·   ·").contains("no whole board of 2 x 2"));
    assert!(fault(&printed(&puzzle, &puzzle.blank()).repeat(2)).contains("several drawings"));
}
