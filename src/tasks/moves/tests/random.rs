//! Random puzzles of moves, on squares, hexagons and cubes.

use itertools::Itertools;

use super::model::{At, Model, Test, Way, plus};
use crate::base::random::Random;

const NAMES: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];

fn one_of<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())].clone()
}

/// A board with nothing on it, and its floor in a random order.
fn board(random: &mut Random) -> (Model, Vec<At>) {
    let size =
        one_of(random, &[[3, 3, 1], [3, 3, 1], [3, 4, 1], [4, 4, 1], [2, 5, 1], [1, 7, 1], [2, 2, 2], [2, 3, 2]]);
    let (is_hex, per) = (size[2] == 1 && random.below(4) == 0, one_of(random, &["step", "line", "piece"]));
    let (walls, pieces, ways, rules, goals) = Default::default();
    let mut model = Model { is_hex, size, walls, pieces, ways, per, rules, goals };
    let mut floor = model.cells();
    random.shuffle(&mut floor);
    model.walls = floor.split_off(floor.len() - one_of(random, &[0, 0, 0, 1, 2]));
    (model, floor)
}

fn some_cells(random: &mut Random, model: &Model, number: usize) -> Vec<At> {
    let mut cells = model.cells();
    random.shuffle(&mut cells);
    cells.into_iter().take(number).collect()
}

fn test(random: &mut Random, model: &Model) -> Test {
    let ((name, own), cells) = (one_of(random, &model.pieces), some_cells(random, model, 4));
    let shift = [0, 1, 2].map(|axis| cells[0][axis] - own.first().unwrap_or(&cells[0])[axis]);
    let moved = own.iter().map(|&cell| plus(cell, shift)).filter(|cell| model.cells().contains(cell));
    match random.below(9) {
        0 | 1 => Test::Within(name, moved.chain(cells[1..1 + random.below(3)].to_vec()).collect()),
        // A whole row leaves the board a mirror image.
        2 | 3 => Test::Within(name, model.cells().into_iter().filter(|cell| cell[0] == cells[0][0]).collect()),
        4 => Test::On(name, cells[0]),
        5 => Test::Covered(cells[0]),
        6 => Test::AtMost(cells, random.below(3)),
        7 => Test::Alike([cells[0], cells[1]]),
        _ => Test::Copies(name, 1 + random.below(2)),
    }
}

fn with_tests(random: &mut Random, mut model: Model) -> Model {
    for _ in 0..=random.below(3) {
        model.goals.push(test(random, &model));
    }
    if random.below(3) == 0 {
        model.rules.push(test(random, &model));
    }
    if !model.starts_legally() {
        model.rules.clear();
    }
    model
}

pub(super) fn slides(random: &mut Random) -> Model {
    let (mut model, mut floor) = board(random);
    for name in NAMES.into_iter().take(2 + random.below(3)) {
        let mut cells = Vec::from_iter(floor.pop());
        for _ in 0..random.below(3) * usize::from(floor.len() > 4) {
            let next = plus(one_of(random, &cells), one_of(random, &model.directions()));
            cells.extend(floor.extract_if(.., |cell| *cell == next));
        }
        model.pieces.push((name, cells.into_iter().sorted().collect()));
    }
    let slide = |random: &mut Random, pieces| {
        let until = one_of(random, &[None, None, None, None, Some("blocked"), Some("piece")]);
        Way::Slide { pieces, is_lengthwise: random.below(8) == 0, until }
    };
    model.ways.push(("go", true, slide(random, None)));
    if random.below(3) == 0 {
        let chosen = NAMES[1..].iter().copied().take(1 + random.below(2).min(model.pieces.len() - 2)).collect();
        model.ways.push(("aside", random.below(4) == 0, slide(random, Some(chosen))));
    }
    with_tests(random, model)
}

pub(super) fn rewrites(random: &mut Random) -> Model {
    let (mut model, mut floor) = board(random);
    let rewrite = |before: &str, after: &str| {
        let name = |letter| {
            if letter == 'a' {
                "a"
            } else if letter == 'b' {
                "b"
            } else {
                "0"
            }
        };
        Way::Rewrite([before, after].map(|list| list.chars().map(name).collect()))
    };
    let mut copies = [1, 1 + random.below(3)];
    match random.below(4) {
        0 => {
            model.ways =
                vec![("walk", random.below(4) == 0, rewrite("a0", "0a")), ("push", true, rewrite("ab0", "0ab"))]
        }
        1 => {
            copies = [floor.len().min(12) - 1 - random.below(2), 0];
            model.ways = vec![("jump", true, rewrite("aa0", "00a"))];
            model.goals.push(Test::Copies("a", 1 + random.below(2)));
        }
        _ => {
            copies[0] += random.below(2);
            for name in ["one", "two", "three"].into_iter().take(1 + random.below(3)) {
                let length = 1 + random.below(3);
                let mut before = (0..length).map(|_| one_of(random, &['a', 'a', 'b', '0', '0'])).collect_vec();
                let text = String::from_iter(&before);
                random.shuffle(&mut before);
                before[0] = if random.below(3) == 0 { one_of(random, &['a', 'b', '0']) } else { before[0] };
                model.ways.push((
                    name,
                    name == "one" || random.below(3) > 0,
                    rewrite(&text, &String::from_iter(before)),
                ));
            }
        }
    }
    for (name, copies) in ["a", "b"].into_iter().zip(copies) {
        model.pieces.push((name, floor.split_off(floor.len().saturating_sub(copies))));
    }
    with_tests(random, model)
}

/// Five or six tiles and a gap, of which all or most have a home.
pub(super) fn tiles(random: &mut Random) -> Model {
    let (size, is_hex) =
        one_of(random, &[([2, 3, 1], false), ([3, 2, 1], false), ([2, 3, 1], true), ([2, 2, 2], false)]);
    let ways = vec![("go", true, Way::Slide { pieces: None, is_lengthwise: false, until: None })];
    let (walls, per) = (Vec::from_iter((size[2] > 1).then_some([1, 1, 1])), one_of(random, &["step", "piece"]));
    let (pieces, rules, goals) = Default::default();
    let mut model = Model { is_hex, size, walls, pieces, ways, per, rules, goals };
    let [starts, homes] = [1, one_of(random, &[1, 1, 2, 3])].map(|left_out| {
        let mut floor = model.cells().into_iter().filter(|cell| !model.walls.contains(cell)).collect_vec();
        random.shuffle(&mut floor);
        floor.split_off(left_out)
    });
    model.pieces = NAMES.into_iter().zip(starts).map(|(name, cell)| (name, vec![cell])).collect();
    model.goals = NAMES.into_iter().zip(homes).map(|(name, cell)| Test::On(name, cell)).collect();
    model
}
