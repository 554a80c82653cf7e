//! Times the clearing of Shisen-Sho deals, beside a plain depth-first search.
//!
//! `cargo bench --bench deals -- [FILE] [SECTION...]`. FILE has one deal a line: `solved` or `unsolvable`, a space,
//! and rows of one-character tiles with `/` between them. Without it the 8 x 18 deals are generated. The sections
//! are `plain`, `baseline`, `gravity`, `large` and `levels`; all run by default.

use std::collections::HashSet;
use std::error::Error;
use std::time::{Duration, Instant};

use puzzle_engine::{Game, GenerateOptions, Level, Params, PuzzleFile, SearchOptions, Verdict};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};
use rustc_hash::FxBuildHasher;

const SECTIONS: [&str; 5] = ["plain", "baseline", "gravity", "large", "levels"];
const CAP: Duration = Duration::from_secs(10);
const SHORT_CAP: Duration = Duration::from_secs(1);

/// Two turns and a margin of one.
fn game(picture: &str, falls: bool) -> Game {
    let file = PuzzleFile::shipped(if falls { "shisen-sho-gravity" } else { "shisen-sho" });
    file.and_then(|file| file.build(&Params::new().set("board", picture))?.game()).expect("every deal is a board")
}

struct Deal {
    picture: String,
    /// Whether it can be cleared without gravity, if that is known.
    is_winnable: Option<bool>,
}

/// How long a deal took, and whether it can be cleared; `None` if it hit the cap.
type Outcome = (Duration, Option<bool>);

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let (sections, files): (Vec<String>, Vec<String>) = arguments.partition(|word| SECTIONS.contains(&word.as_str()));
    let runs = |section: &str| sections.is_empty() || sections.iter().any(|chosen| chosen == section);
    let deals = match files.first() {
        Some(file) => read(&std::fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?)?,
        None => generate(1000, 8, 18, 4),
    };
    println!("| deals | cap | cleared | hopeless | hit the cap | median ms | mean ms | worst ms |");
    println!("| --- | --- | --- | --- | --- | --- | --- | --- |");
    let mut means = Vec::new();
    if runs("plain") {
        means.push(report("8 x 18", CAP, deals.iter().map(|deal| checked(deal, solve(deal, false, CAP)))));
    }
    if runs("baseline") {
        let outcomes: Vec<Outcome> = deals.iter().map(|deal| checked(deal, baseline(deal))).collect();
        means.push(report("8 x 18, baseline", CAP, outcomes.iter().copied()));
        // The baseline's mean is mostly the deals that hit its cap, so the same run is also cut at a lower one.
        let cut = |outcome: Outcome| if outcome.0 > SHORT_CAP { (SHORT_CAP, None) } else { outcome };
        means.push(report("8 x 18, baseline", SHORT_CAP, outcomes.into_iter().map(cut)));
    }
    if runs("gravity") {
        report("8 x 18, gravity", CAP, deals.iter().map(|deal| solve(deal, true, CAP)));
    }
    if runs("large") {
        for (copies, falls) in [12, 8, 6, 4].into_iter().flat_map(|copies| [(copies, false), (copies, true)]) {
            let name = format!("16 x 30, {copies} copies{}", if falls { ", gravity" } else { "" });
            report(&name, SHORT_CAP, generate(50, 16, 30, copies).iter().map(|deal| solve(deal, falls, SHORT_CAP)));
        }
    }
    if let [ours, long, short] = means[..] {
        let (long, short) = (long / ours, short / ours);
        println!("\nThe baseline's mean is {long:.0} times ours at a cap of {CAP:?}, and {short:.0} at {SHORT_CAP:?}.");
    }
    if runs("levels") {
        levels()?;
    }
    Ok(())
}

/// The time covers measuring the scale, and building and verifying each board's file.
fn levels() -> Result<(), Box<dyn Error>> {
    println!("\n| 200 boards of 8 x 12 | seconds | level | score | open moves | turns | stuck |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for shift in ["still", "down"] {
        let puzzle = PuzzleFile::shipped("lianliankan-game")?.build(&Params::new().set("shift", shift))?;
        let start = Instant::now();
        let deck =
            puzzle.generate_deck(&GenerateOptions::new().size(8, 12).cards(200), &SearchOptions::new().threads(1))?;
        let seconds = start.elapsed().as_secs_f64();
        assert_eq!(deck.challenges().len(), 200);
        for &level in Level::ALL {
            let of_level = deck.challenges().iter().filter(|made| made.level() == Some(level));
            let measures: Vec<_> = of_level
                .filter_map(|made| made.difficulty())
                .map(|it| [it.score, it.open_moves, it.turns, it.stuck])
                .collect();
            let [score, open, turns, stuck] = [0, 1, 2, 3]
                .map(|part| measures.iter().map(|measure| measure[part]).sum::<f64>() / measures.len() as f64);
            println!("| {shift} | {seconds:.1} | {level} | {score:.1} | {open:.1} | {turns:.2} | {stuck:.2} |");
        }
    }
    Ok(())
}

fn read(text: &str) -> Result<Vec<Deal>, String> {
    let deal = |line: &str| match line.split_once(' ') {
        Some((verdict @ ("solved" | "unsolvable"), picture)) => {
            Ok(Deal { picture: picture.trim().to_owned(), is_winnable: Some(verdict == "solved") })
        }
        _ => Err(format!("expected `solved` or `unsolvable` and a board, but found `{line}`")),
    };
    let deals: Vec<Deal> = text.lines().filter(|line| !line.trim().is_empty()).map(deal).collect::<Result<_, _>>()?;
    if deals.is_empty() { Err("the file has no deals".to_owned()) } else { Ok(deals) }
}

/// Uniform shuffles. Tiles are Chinese characters, of which there are enough for any board.
fn generate(count: usize, rows: usize, columns: usize, copies: usize) -> Vec<Deal> {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut tiles: Vec<char> = ('一'..).flat_map(|face| vec![face; copies]).take(rows * columns).collect();
    let deal = |_| {
        for last in (1..tiles.len()).rev() {
            tiles.swap(last, (random.next_u64() % (last as u64 + 1)) as usize);
        }
        let rows: Vec<String> = tiles.chunks(columns).map(String::from_iter).collect();
        Deal { picture: rows.join("/"), is_winnable: None }
    };
    (0..count).map(deal).collect()
}

/// Prints one row of the table, and returns the mean. A deal that hit the cap counts with the time that it used.
fn report(name: &str, cap: Duration, outcomes: impl Iterator<Item = Outcome>) -> f64 {
    let outcomes: Vec<Outcome> = outcomes.collect();
    let mut times: Vec<f64> = outcomes.iter().map(|(time, _)| time.as_secs_f64() * 1000.0).collect();
    times.sort_by(f64::total_cmp);
    let [cleared, hopeless, capped] =
        [Some(true), Some(false), None].map(|verdict| outcomes.iter().filter(|outcome| outcome.1 == verdict).count());
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    println!("| {name} | {cap:?} | {cleared} | {hopeless} | {capped} | {median:.3} | {mean:.3} | {worst:.1} |");
    mean
}

fn checked(deal: &Deal, outcome: Outcome) -> Outcome {
    if let (Some(found), Some(expected)) = (outcome.1, deal.is_winnable) {
        assert_eq!(found, expected, "the verdict differs from the file's on {}", deal.picture);
    }
    outcome
}

/// The time covers the search and every move's path, but not the replay that checks them.
fn solve(deal: &Deal, falls: bool, cap: Duration) -> Outcome {
    let mut game = game(&deal.picture, falls);
    let start = Instant::now();
    let verdict = game.solve(&SearchOptions::new().stop_when(move || start.elapsed() > cap));
    let time = start.elapsed();
    if let Ok(Verdict::Cleared(moves)) = &verdict {
        for [from, to] in moves.iter().map(|step| step.ends()) {
            game.play(from, to).expect("every move is legal");
        }
        assert!(game.is_cleared());
    }
    (time, verdict.ok().map(|verdict| matches!(verdict, Verdict::Cleared(_))))
}

fn baseline(deal: &Deal) -> Outcome {
    let mut search = Baseline::new(&deal.picture);
    let verdict = search.clears();
    (search.start.elapsed(), verdict)
}

/// Tries every move in a fixed order, and remembers the positions that fail. Like the solver it tests pairs on
/// bitmasks and keeps 128-bit keys, so the comparison is between the searches.
struct Baseline {
    /// The row and column of each copy of each kind, inside a margin and a blocked ring.
    kinds: Vec<Vec<[usize; 2]>>,
    /// The blocked cells of each row, and of each column.
    blocked: [[u32; 32]; 2],
    tiles: usize,
    /// A random number for each cell, and the XOR of those of the removed tiles.
    codes: [[u128; 32]; 32],
    key: u128,
    dead_ends: HashSet<u128, FxBuildHasher>,
    start: Instant,
}

impl Baseline {
    fn new(picture: &str) -> Self {
        let rows: Vec<Vec<char>> = picture.split('/').map(|row| row.chars().collect()).collect();
        let (height, width) = (rows.len() + 4, rows[0].len() + 4);
        assert!(height <= 32 && width <= 32, "the baseline takes boards of up to 28 x 28");
        let mut blocked = [[1 | 1 << (width - 1); 32], [1 | 1 << (height - 1); 32]];
        let mut kinds = std::collections::BTreeMap::<char, Vec<[usize; 2]>>::new();
        for (row, faces) in (2..).zip(&rows) {
            for (column, &face) in (2..).zip(faces) {
                kinds.entry(face).or_default().push([row, column]);
                blocked[0][row] |= 1 << column;
                blocked[1][column] |= 1 << row;
            }
        }
        let (kinds, tiles) = (kinds.into_values().collect(), rows.iter().map(Vec::len).sum());
        let mut random = Pcg64Mcg::seed_from_u64(2);
        let codes =
            [[(); 32]; 32].map(|row| row.map(|()| u128::from(random.next_u64()) << 64 | u128::from(random.next_u64())));
        Self { kinds, blocked, tiles, codes, key: 0, dead_ends: HashSet::default(), start: Instant::now() }
    }

    fn clears(&mut self) -> Option<bool> {
        if self.tiles == 0 || self.dead_ends.contains(&self.key) {
            return Some(self.tiles == 0);
        }
        for kind in 0..self.kinds.len() {
            for second in 1..self.kinds[kind].len() {
                for first in 0..second {
                    let pair = [self.kinds[kind][first], self.kinds[kind][second]];
                    if pair.iter().all(|&[row, column]| self.blocked[0][row] >> column & 1 == 1) && self.links(pair) {
                        self.flip(pair);
                        self.tiles -= 2;
                        if self.clears()? {
                            return Some(true);
                        }
                        self.tiles += 2;
                        self.flip(pair);
                    }
                }
            }
        }
        self.dead_ends.insert(self.key);
        (!self.dead_ends.len().is_multiple_of(256) || self.start.elapsed() < CAP).then_some(false)
    }

    fn flip(&mut self, pair: [[usize; 2]; 2]) {
        for [row, column] in pair {
            self.blocked[0][row] ^= 1 << column;
            self.blocked[1][column] ^= 1 << row;
            self.key ^= self.codes[row][column];
        }
    }

    fn links(&self, [one, other]: [[usize; 2]; 2]) -> bool {
        [(0, 1), (1, 0)].into_iter().any(|(line, place)| {
            let stops = |cell: [usize; 2]| {
                let bits = self.blocked[line][cell[line]];
                ((bits & !(!0 << cell[place])).ilog2(), (bits & !1 << cell[place]).trailing_zeros())
            };
            let (ours, theirs) = (stops(one), stops(other));
            let between = !1 << one[line].min(other[line]) & !(!0 << one[line].max(other[line]));
            (ours.0.max(theirs.0) + 1..ours.1.min(theirs.1)).any(|at| self.blocked[place][at as usize] & between == 0)
        })
    }
}
