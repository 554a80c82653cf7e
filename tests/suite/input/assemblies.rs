//! `count --distinct` on BurrTools' files, against a plain model of its rules that shares no code with the engine.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use puzzle_engine::{Input, Loader, Params, PuzzleFile, SearchOptions};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::support::{Scratch, pipe};

type Point = [i32; 3];
/// Each cube's colour, or 0.
type Cubes = BTreeMap<Point, u32>;
/// The pieces by number, as they lie.
type Assembly = BTreeSet<(usize, Cubes)>;

#[derive(Debug)]
struct Problem {
    target: Cubes,
    optional: BTreeSet<Point>,
    /// With the least and the most copies.
    pieces: Vec<(Cubes, usize, usize)>,
    pairs: Vec<(u32, u32)>,
}

#[derive(Clone, Copy)]
struct Motion([usize; 3], Point);

impl Motion {
    fn all() -> impl Iterator<Item = Self> {
        let signs = iproduct!([1, -1], [1, -1], [1, -1]).map(|(x, y, z)| [x, y, z]);
        iproduct!((0..3).permutations(3), signs).map(|(axes, signs)| Self([axes[0], axes[1], axes[2]], signs))
    }

    fn reflects(self) -> bool {
        let swaps = [(0, 1), (0, 2), (1, 2)].iter().filter(|&&(a, b)| self.0[a] > self.0[b]).count();
        (swaps + self.1.iter().filter(|&&sign| sign < 0).count()) % 2 == 1
    }

    fn apply(self, cubes: &Cubes) -> Cubes {
        cubes
            .iter()
            .map(|(point, &colour)| ([0, 1, 2].map(|axis| self.1[axis] * point[self.0[axis]]), colour))
            .collect()
    }
}

fn corner(cubes: &Cubes) -> Point {
    [0, 1, 2].map(|axis| cubes.keys().map(|point| point[axis]).min().unwrap())
}

/// Shifted so that `from` comes to `to`.
fn shifted(cubes: &Cubes, from: Point, to: Point) -> Cubes {
    cubes.iter().map(|(point, &colour)| ([0, 1, 2].map(|axis| point[axis] - from[axis] + to[axis]), colour)).collect()
}

fn at_origin(cubes: &Cubes) -> Cubes {
    shifted(cubes, corner(cubes), [0; 3])
}

fn turns(cubes: &Cubes) -> BTreeSet<Cubes> {
    Motion::all().filter(|motion| !motion.reflects()).map(|motion| at_origin(&motion.apply(cubes))).collect()
}

impl Problem {
    fn assemblies(&self) -> BTreeSet<Assembly> {
        let may_meet = |own: u32, under: u32| own == 0 || under == 0 || self.pairs.contains(&(own, under));
        let fits = |cubes: &Cubes| {
            cubes.iter().all(|(point, &own)| self.target.get(point).is_some_and(|&under| may_meet(own, under)))
        };
        let mut placements = Vec::new();
        for (piece, (cubes, ..)) in self.pieces.iter().enumerate() {
            for (turn, &point) in iproduct!(turns(cubes), self.target.keys()) {
                let placed = shifted(&turn, *turn.keys().next().unwrap(), point);
                placements.extend(fits(&placed).then_some((piece, placed)));
            }
        }
        let mut partial = BTreeSet::from([Assembly::new()]);
        for point in self.target.keys() {
            let covers =
                |assembly: &Assembly, point: &Point| assembly.iter().any(|(_, cubes)| cubes.contains_key(point));
            let mut grown = BTreeSet::new();
            for assembly in partial {
                for (piece, cubes) in placements.iter().filter(|(_, cubes)| cubes.keys().next() == Some(point)) {
                    let has_copy = copies(&assembly, *piece) < self.pieces[*piece].2;
                    if has_copy && !cubes.keys().any(|point| covers(&assembly, point)) {
                        grown.insert(assembly.iter().cloned().chain([(*piece, cubes.clone())]).collect());
                    }
                }
                grown.extend((covers(&assembly, point) || self.optional.contains(point)).then_some(assembly));
            }
            partial = grown;
        }
        let has_enough =
            |assembly: &Assembly| self.pieces.iter().zip(0..).all(|(own, piece)| copies(assembly, piece) >= own.1);
        partial.into_iter().filter(has_enough).collect()
    }

    /// Counts the assemblies that no symmetry of the target turns into a lesser assembly.
    fn count(&self) -> usize {
        let marked: Cubes = self
            .target
            .iter()
            .map(|(&at, &colour)| (at, 2 * colour + u32::from(self.optional.contains(&at))))
            .collect();
        let symmetries = Motion::all().filter(|motion| at_origin(&motion.apply(&marked)) == marked).collect_vec();
        let looks = self.pieces.iter().map(|(cubes, ..)| turns(cubes)).collect_vec();
        let image = |assembly: &Assembly, motion: Motion| -> Option<Assembly> {
            let back = corner(&motion.apply(&self.target));
            let moved = |(_, cubes): &(usize, Cubes)| {
                let cubes = shifted(&motion.apply(cubes), back, [0; 3]);
                Some((looks.iter().position(|turns| turns.contains(&at_origin(&cubes)))?, cubes))
            };
            assembly.iter().map(moved).collect()
        };
        let all = self.assemblies();
        let is_least = |assembly: &&Assembly| {
            let mut images = symmetries.iter().filter_map(|&motion| image(assembly, motion));
            !images.any(|image| image < **assembly && all.contains(&image))
        };
        all.iter().filter(is_least).count()
    }

    fn xml(&self) -> String {
        let shape = |cubes: &Cubes, optional: &BTreeSet<Point>| {
            let [x, y, z] = [0, 1, 2].map(|axis| cubes.keys().map(|point| point[axis] + 1).max().unwrap());
            let mark = |point: Point| match (cubes.get(&point), if optional.contains(&point) { '+' } else { '#' }) {
                (None, _) => "_".to_owned(),
                (Some(0), mark) => mark.to_string(),
                (Some(colour), mark) => format!("{mark}{colour}"),
            };
            let marks = iproduct!(0..z, 0..y, 0..x).map(|(z, y, x)| mark([x, y, z])).join("");
            format!(r#"<voxel x="{x}" y="{y}" z="{z}">{marks}</voxel>"#)
        };
        let shapes = self.pieces.iter().map(|(cubes, ..)| shape(cubes, &BTreeSet::new())).join("");
        let shapes = shape(&self.target, &self.optional) + &shapes;
        let used = |((_, min, max), id): (&(Cubes, usize, usize), u32)| {
            format!(r#"<shape id="{id}" min="{min}" max="{max}"/>"#)
        };
        let used = self.pieces.iter().zip(1..).map(used).join("");
        let pair = |(piece, result): &(u32, u32)| format!(r#"<pair piece="{}" result="{}"/>"#, piece - 1, result - 1);
        let pairs = self.pairs.iter().map(pair).join("");
        let problem = format!(r#"<problem><shapes>{used}</shapes><result id="0"/><bitmap>{pairs}</bitmap></problem>"#);
        format!("<puzzle><shapes>{shapes}</shapes><problems>{problem}</problems></puzzle>")
    }
}

fn copies(assembly: &Assembly, piece: usize) -> usize {
    assembly.iter().filter(|(own, _)| *own == piece).count()
}

/// A small box, and pieces of which no two look alike. Two of the shapes are each other's mirror images.
fn random_problem(random: &mut Pcg32) -> Problem {
    const BOXES: [Point; 6] = [[2, 2, 2], [2, 2, 2], [2, 2, 2], [3, 2, 1], [2, 1, 3], [2, 2, 1]];
    const SHAPES: [&[Point]; 7] = [
        &[[0, 0, 0]],
        &[[0, 0, 0], [1, 0, 0]],
        &[[0, 0, 0], [1, 0, 0], [0, 1, 0]],
        &[[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]],
        &[[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]],
        &[[0, 0, 1], [1, 0, 1], [1, 1, 1], [1, 1, 0]],
        &[[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]],
    ];
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let (colours_target, colours_pieces, has_optional) = (below(3) == 0, below(3) == 0, below(4) == 0);
    let [x, y, z] = BOXES[below(BOXES.len())];
    let points = iproduct!(0..x, 0..y, 0..z).map(|(x, y, z)| [x, y, z]).collect_vec();
    let mut paint = |points: &[Point], coloured: bool| -> Cubes {
        points.iter().map(|&point| (point, if coloured { below(9).saturating_sub(6) as u32 } else { 0 })).collect()
    };
    let (target, shapes) = (paint(&points, colours_target), SHAPES.map(|shape| paint(shape, colours_pieces)));
    let optional = points.into_iter().filter(|_| has_optional && below(4) == 0).collect();
    let counts = [(0, 0), (0, 0), (0, 0), (0, 1), (0, 2), (0, 2), (1, 1), (1, 2)];
    let counted = |cubes: Cubes| {
        let (least, most) = counts[below(counts.len())];
        (most > 0 || cubes.len() == 2).then_some((cubes, least, most))
    };
    let pieces = shapes.into_iter().filter_map(counted).collect();
    Problem { target, optional, pieces, pairs: iproduct!(1..3, 1..3).filter(|_| below(2) == 0).collect() }
}

fn distinct(file: &PuzzleFile) -> String {
    file.build(&Params::new()).unwrap().count(&SearchOptions::new().distinct(true).threads(1)).unwrap().to_string()
}

#[test]
fn random_problems_have_burrtools_count_and_conversions_own_up() {
    let (mut random, mut solvable, mut changed) = (Pcg32::new(5, 1), 0, 0);
    for _ in 0..150 {
        let problem = random_problem(&mut random);
        let (xml, expected) = (problem.xml(), problem.count().to_string());
        let file = Loader::new().open(&Input::new("random.xmpuzzle", xml.clone())).unwrap();
        assert_eq!(distinct(&file), expected, "{xml}");
        let text = file.text().unwrap();
        if distinct(&PuzzleFile::parse("converted", text).unwrap()) != expected {
            assert!(text.contains("may not be BurrTools' number"), "{xml}");
            changed += 1;
        }
        solvable += usize::from(expected != "0");
    }
    assert!(solvable > 50 && changed > 15, "{solvable} can be solved, and {changed} change when converted");
}

#[test]
fn shards_checkpoints_and_convert() {
    // A domino that is red at one end lies in a row of two in two ways, which the row's blue end keeps apart.
    let (target, domino) =
        (Cubes::from([([0, 0, 0], 2), ([1, 0, 0], 0)]), Cubes::from([([0, 0, 0], 1), ([1, 0, 0], 0)]));
    let xml = Problem { target, optional: BTreeSet::new(), pieces: vec![(domino, 1, 1)], pairs: vec![(1, 2)] }.xml();
    let scratch = Scratch::new();
    scratch.write("a.xmpuzzle", &xml);
    for _ in 0..2 {
        assert_eq!(scratch.run("count a.xmpuzzle --distinct --checkpoint c.toml").answer(), "2");
    }
    for shard in 1..=2 {
        scratch.run(&format!("count a.xmpuzzle --distinct --shard {shard}/2 -o {shard}.json")).ends(0, &[]);
    }
    assert_eq!(scratch.run("merge 1.json 2.json").answer(), "2");
    let converted = pipe("convert -", &xml);
    assert!(converted.err.contains("may not be BurrTools' number"), "{converted:?}");
    assert_eq!(pipe("count - --distinct", converted.out).answer(), "1");
}
