//! Linking files with random rules on every lattice, against a plain search over every game that shares no code with them.

use std::collections::{BTreeMap, HashSet};

use itertools::{Itertools, iproduct};
use puzzle_engine::{Cell, Params, Position, Puzzle, PuzzleFile, SearchOptions};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

type At = (i32, i32, i32);
/// Digits are tiles. A wall is 9.
type Tiles = BTreeMap<At, i32>;
const WALL: i32 = 9;

type Condition = fn(&Tiles, &[At]) -> bool;

/// Each rule as a file has it, and what it means.
const RULES: [(&str, Condition); 10] = [
    ("rule move.length <= 3", |_, path| path.len() <= 3),
    ("rule move.length != 2", |_, path| path.len() != 2),
    ("rule move.turns != 1", |_, path| turns(path) != 1),
    ("rule move.from.row <= move.to.row", |_, path| path[0].0 <= path[path.len() - 1].0),
    ("rule move.from.column != move.to.column", |_, path| path[0].1 != path[path.len() - 1].1),
    ("rule tile[move.from] != 2 or count(tile[c] == 1 for c in cells) == 0", |tiles, path| {
        tiles[&path[0]] != 2 || !tiles.values().contains(&1)
    }),
    ("rule for c in move.path: c != (0, 1) or c == move.from or c == move.to", |_, path| {
        !path[1..path.len() - 1].contains(&(0, 1, 0))
    }),
    ("rule for c in [move.from, move.to] if c == (0, 0): tile[(0, 1)] == 0", |tiles, path| {
        ![path[0], path[path.len() - 1]].contains(&(0, 0, 0)) || !tiles.contains_key(&(0, 1, 0))
    }),
    ("rule tile[move.from] == 1 or move.turns == 0", |tiles, path| tiles[&path[0]] == 1 || turns(path) == 0),
    ("let short(n) = move.length + move.turns <= n\nconstraint short(4)", |_, path| path.len() + turns(path) <= 4),
];

const SIDES: [At; 4] = [(0, 1, 0), (0, -1, 0), (1, 0, 0), (-1, 0, 0)];
const OTHER_STEPS: [&[At]; 3] = [
    &[(0, 1, 0), (0, -1, 0), (1, 0, 0), (-1, 0, 0), (1, 1, 0), (1, -1, 0), (-1, 1, 0), (-1, -1, 0)],
    &[(0, 1, 0), (1, 0, 0), (-1, -1, 0)],
    &[(0, 2, 0), (0, -2, 0), (1, 0, 0), (-1, 0, 0), (0, 1, 0)],
];

fn turns(path: &[At]) -> usize {
    let steps = path.iter().tuple_windows().map(|(from, to)| (to.0 - from.0, to.1 - from.1, to.2 - from.2));
    steps.dedup().count() - 1
}

struct Variant {
    lattice: &'static str,
    size: At,
    tiles: Tiles,
    most_turns: usize,
    margin: i32,
    steps: Option<&'static [At]>,
    /// Whether tiles match by adding up to 4, and not by being equal.
    by_sums: bool,
    falls: bool,
    rules: Vec<usize>,
}

impl Variant {
    fn random(random: &mut Pcg64Mcg, round: usize) -> Self {
        let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
        let (lattice, layers) = [("", 1), ("hex", 1), ("triangle", 1), ("", 2), ("", 1)][round % 5];
        let size = (2 + below(2) as i32 * (2 - layers), 2 + below(2) as i32 + (2 - layers), layers);
        let mut cells = iproduct!(0..size.0, 0..size.1, 0..size.2).collect_vec();
        let by_sums = below(4) == 0;
        let mut labels = vec![WALL; below(2)];
        for _ in 0..(2 + below(3)).min((cells.len() - labels.len()) / 2) {
            let label = 1 + below(3) as i32;
            labels.extend([label, if by_sums { 4 - label } else { label }]);
        }
        Self {
            lattice,
            size,
            tiles: labels.into_iter().map(|label| (cells.swap_remove(below(cells.len())), label)).collect(),
            most_turns: [0, 1, 2, 2, 2, 3][below(6)],
            margin: below(2) as i32,
            steps: (round % 5 == 4).then(|| OTHER_STEPS[below(3)]),
            by_sums,
            falls: lattice.is_empty() && below(3) == 0,
            rules: (0..below(3)).map(|_| below(RULES.len())).unique().collect(),
        }
    }

    fn text(&self) -> String {
        let word = |at| {
            self.tiles.get(&at).map_or("0".into(), |&label| if label == WALL { "#".into() } else { label.to_string() })
        };
        let row = |row| {
            (0..self.size.2)
                .map(|layer| (0..self.size.1).map(|column| word((row, column, layer))).join(" "))
                .join(" | ")
        };
        let steps = self.steps.map(|steps| steps.iter().map(|step| format!("({}, {})", step.0, step.1)).join(", "));
        let mut text = format!(
            "grid {} {{ {} }}\nconstraint connect(turns = {}, margin = {}{}{})\nconstraint clear\n",
            self.lattice,
            (0..self.size.0).map(row).join(" / "),
            self.most_turns,
            self.margin,
            steps.map_or(String::new(), |steps| format!(", steps = [{steps}]")),
            if self.by_sums { ", pairs = [[1, 3], [2, 2]]" } else { "" },
        );
        text += if self.falls { "constraint gravity(down)\n" } else { "" };
        text + &self.rules.iter().map(|&rule| RULES[rule].0).join("\n")
    }

    fn steps_from(&self, (row, column, _): At) -> Vec<At> {
        match (self.steps, self.lattice) {
            (Some(steps), _) => steps.to_vec(),
            (_, "hex") => [&SIDES[..], &[(-1, 1, 0), (1, -1, 0)]].concat(),
            (_, "triangle") => vec![SIDES[0], SIDES[1], SIDES[2 + (row + column).rem_euclid(2) as usize]],
            _ => [&SIDES[..], &[(0, 0, 1), (0, 0, -1)]].concat(),
        }
    }

    /// Adds the pairs that any path that starts like this one removes.
    fn walk(&self, tiles: &Tiles, path: &mut Vec<At>, pairs: &mut HashSet<[At; 2]>) {
        let (first, last) = (path[0], path[path.len() - 1]);
        let is_near = |at: i32, length: i32| (-self.margin..length + self.margin).contains(&at);
        for step in self.steps_from(last) {
            let next = (last.0 + step.0, last.1 + step.1, last.2 + step.2);
            if path.contains(&next)
                || !is_near(next.0, self.size.0)
                || !is_near(next.1, self.size.1)
                || !(0..self.size.2).contains(&next.2)
            {
                continue;
            }
            path.push(next);
            let matches = |label: i32| if self.by_sums { label + tiles[&first] == 4 } else { label == tiles[&first] };
            match tiles.get(&next) {
                _ if turns(path) > self.most_turns => {}
                None => self.walk(tiles, path, pairs),
                Some(&label) if matches(label) && self.rules.iter().all(|&rule| RULES[rule].1(tiles, path)) => {
                    pairs.insert([first.min(next), first.max(next)]);
                }
                Some(_) => {}
            }
            path.pop();
        }
    }

    fn legal_pairs(&self, tiles: &Tiles) -> Vec<[At; 2]> {
        let mut pairs = HashSet::new();
        tiles.keys().filter(|at| tiles[at] != WALL).for_each(|&at| self.walk(tiles, &mut vec![at], &mut pairs));
        pairs.into_iter().sorted().collect()
    }

    fn after(&self, tiles: &Tiles, pair: [At; 2]) -> Tiles {
        let mut tiles: Tiles = tiles.clone().into_iter().filter(|(at, _)| !pair.contains(at)).collect();
        let can_fall = |tiles: &Tiles, at: &At| {
            self.falls && tiles[at] != WALL && at.0 + 1 < self.size.0 && !tiles.contains_key(&(at.0 + 1, at.1, at.2))
        };
        while let Some(&at) = tiles.keys().find(|at| can_fall(&tiles, at)) {
            let label = tiles.remove(&at).unwrap();
            tiles.insert((at.0 + 1, at.1, at.2), label);
        }
        tiles
    }

    fn is_winnable(&self, tiles: &Tiles) -> bool {
        tiles.values().all(|&label| label == WALL)
            || self.legal_pairs(tiles).into_iter().any(|pair| self.is_winnable(&self.after(tiles, pair)))
    }
}

fn build(text: &str) -> Puzzle {
    PuzzleFile::parse("game.puz", text)
        .and_then(|file| file.build(&Params::new()))
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[test]
fn random_rules_on_every_lattice_agree_with_a_plain_search() {
    let (mut random, options) = (Pcg64Mcg::seed_from_u64(1), SearchOptions::new());
    let (mut verdicts, mut losing_moves) = (HashSet::new(), 0);
    for round in 0..1500 {
        let variant = Variant::random(&mut random, round);
        let (text, tiles) = (variant.text(), &variant.tiles);
        let (puzzle, is_winnable) = (build(&text), variant.is_winnable(tiles));
        let solution = puzzle.solutions(&options).unwrap().next().transpose().unwrap();
        assert_eq!(solution.is_some(), is_winnable, "{text}");
        solution.iter().for_each(|solution| {
            assert_eq!(puzzle.verify(solution).map_err(|fault| fault.to_string()), Ok(()), "{text}")
        });

        let at = |cell: Cell| (cell.row, cell.column, cell.layer);
        let hint = puzzle.hint_all(&Position::default(), &options).unwrap();
        let judged = hint.moves().iter().map(|open| (open.step.ends().map(at), open.is_winnable.unwrap()));
        let judged = judged.map(|([one, other], wins)| ([one.min(other), one.max(other)], wins)).sorted().collect_vec();
        let expected =
            variant.legal_pairs(tiles).into_iter().map(|pair| (pair, variant.is_winnable(&variant.after(tiles, pair))));
        assert_eq!(judged, expected.collect_vec(), "{text}");

        losing_moves += judged.iter().filter(|(_, wins)| is_winnable && !wins).count();
        verdicts.insert((round % 5, variant.rules.len(), is_winnable));
    }
    assert_eq!(verdicts.len(), 5 * 3 * 2, "each lattice and number of rules has both verdicts");
    assert!(losing_moves > 50, "only {losing_moves} moves lose a game that could be won");
}
