//! Times the `engine` program, whole process against whole process, beside miniexact.
//!
//! `cargo bench --bench packing -- [SECTION...] [FOLDER]`. The sections are `peer`, `kernels`, `others`, `growth` and
//! `long`; all run by default. miniexact is installed with pip under `target/`. It gets the matrices that `engine`
//! exports, unless FOLDER has one of the same name. Every time is the least of a few runs, taken in turns.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use itertools::Itertools;

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

const SECTIONS: [&str; 5] = ["peer", "kernels", "others", "growth", "long"];
const PEER: &str = "miniexact==1.6.1";
/// A command is repeated until it has run this often or for this long.
const MOST_RUNS: usize = 7;
const ENOUGH_SECONDS: f64 = 20.0;

/// Each matrix's name, and the words after `engine count` that do the same work. With none, it counts the matrix.
const WORK: [(&str, &str); 6] = [
    ("calendar-year", "calendar --each date"),
    ("pentominoes-6x10", "pentominoes --distinct"),
    ("pentominoes-3x4x5", "pentominoes --height 3 --width 4 --depth 5 --distinct"),
    ("bedlam", "bedlam --distinct"),
    ("queens-14", ""),
    ("langford-12", ""),
];

fn main() -> Fallible {
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let (sections, folders): (Vec<String>, Vec<String>) = arguments.partition(|word| SECTIONS.contains(&word.as_str()));
    let bench = Bench {
        scratch: Path::new(env!("CARGO_TARGET_TMPDIR")).join("packing"),
        given: folders.first().map(PathBuf::from),
    };
    std::fs::create_dir_all(&bench.scratch)?;
    let runs: [fn(&Bench) -> Fallible; 5] = [Bench::peer, Bench::kernels, Bench::others, Bench::growth, Bench::long];
    for (name, run) in
        SECTIONS.iter().zip(runs).filter(|(name, _)| sections.is_empty() || sections.contains(&name.to_string()))
    {
        println!("\n## {name}\n");
        run(&bench)?;
    }
    Ok(())
}

fn engine(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_engine"));
    command.args(words.split_whitespace());
    command
}

/// The wall time and the output. miniexact exits with 20 when it has found every solution.
fn run(command: &mut Command) -> Fallible<(f64, String)> {
    // miniexact prints every solution, and a pipe would slow it down more than a file does.
    let printed = Path::new(env!("CARGO_TARGET_TMPDIR")).join("packing/stdout");
    command.stdout(std::fs::File::create(&printed)?);
    let start = Instant::now();
    let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
    if !matches!(output.status.code(), Some(0 | 20)) {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok((start.elapsed().as_secs_f64(), std::fs::read_to_string(printed)?))
}

/// Runs the commands in turns, so that a busy spell on the machine falls on all of them.
fn race<const N: usize>(mut commands: [Command; N]) -> Fallible<[(f64, String); N]> {
    let mut best = [(); N].map(|()| (f64::INFINITY, String::new()));
    let mut spent = [0.0; N];
    for _ in 0..MOST_RUNS {
        for index in 0..N {
            if spent[index] < ENOUGH_SECONDS {
                let (seconds, output) = run(&mut commands[index])?;
                spent[index] += seconds;
                best[index] = (seconds.min(best[index].0), output);
            }
        }
    }
    Ok(best)
}

/// The last number on each line of `count`, added up.
fn total(output: &str) -> u64 {
    output.lines().filter_map(|line| line.rsplit(',').next()?.parse::<u64>().ok()).sum()
}

struct Bench {
    scratch: PathBuf,
    given: Option<PathBuf>,
}

impl Bench {
    fn miniexact(&self, matrix: &Path) -> Fallible<Command> {
        let environment = self.scratch.join("venv");
        if !environment.join("bin/miniexact").exists() {
            run(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
            run(Command::new(environment.join("bin/pip")).args(["install", PEER]))?;
        }
        let mut command = Command::new(environment.join("bin/miniexact"));
        command.args(["-D", "-x", "-e"]).arg(matrix);
        Ok(command)
    }

    fn matrix(&self, name: &str, words: &str) -> Fallible<PathBuf> {
        let file = format!("{name}.dlx");
        if let Some(given) = self.given.as_ref().map(|folder| folder.join(&file)).filter(|path| path.exists()) {
            return Ok(given);
        }
        let text = match name {
            "queens-14" => queens(14),
            "langford-12" => langford(12),
            _ => run(&mut engine(&format!("export {words}")))?.1,
        };
        std::fs::write(self.scratch.join(&file), text)?;
        Ok(self.scratch.join(file))
    }

    fn ours(&self, name: &str, words: &str) -> Fallible<Command> {
        let mut command = engine(&format!("count --threads 1 {words}"));
        command.args(words.is_empty().then(|| self.matrix(name, words)).transpose()?);
        Ok(command)
    }

    fn peer(&self) -> Fallible {
        println!("| work | answer | ours, s | miniexact, s | times as fast |\n| --- | --- | --- | --- | --- |");
        let with_dlx = [0, 1, 4, 5].map(|index| (WORK[index], true));
        for ((name, words), is_dlx) in WORK.map(|work| (work, false)).into_iter().chain(with_dlx) {
            let matrix = self.matrix(name, words)?;
            let mut on_matrix = engine(if is_dlx { "count --threads 1 --solver dlx" } else { "count" });
            on_matrix.arg(&matrix);
            // A restricted matrix may keep some symmetric duplicates, so the counts are compared on the matrix itself.
            let expected = total(&run(&mut on_matrix)?.1);
            let [(ours, answer), (theirs, output)] =
                race([if is_dlx { on_matrix } else { self.ours(name, words)? }, self.miniexact(&matrix)?])?;
            if !output.contains(&format!("Found {expected} solutions")) {
                return Err(
                    format!("{name}: we count {expected}, but miniexact says {:?}", output.lines().last()).into()
                );
            }
            let duplicates =
                if total(&answer) == expected { String::new() } else { format!(" ({expected} in the matrix)") };
            let solver = if is_dlx { ", `--solver dlx`" } else { "" };
            println!(
                "| {name}{solver} | {}{duplicates} | {ours:.3} | {theirs:.2} | {:.1} |",
                total(&answer),
                theirs / ours
            );
        }
        Ok(())
    }

    fn kernels(&self) -> Fallible {
        println!("| work | best available, s | avx2, s | portable, s |\n| --- | --- | --- | --- |");
        for (name, words) in WORK {
            let with_kernel = |kernel| -> Fallible<Command> {
                let mut command = self.ours(name, words)?;
                command.env("PUZZLE_ENGINE_KERNEL", kernel);
                Ok(command)
            };
            let times = race([with_kernel("")?, with_kernel("avx2")?, with_kernel("portable")?])?;
            assert!(times.iter().map(|(_, answer)| answer).all_equal(), "the kernels disagree on {name}");
            println!("| {name} | {} |", times.iter().map(|(seconds, _)| format!("{seconds:.3}")).join(" | "));
        }
        Ok(())
    }

    fn others(&self) -> Fallible {
        println!("| first | second | first, s | second, s | first / second |\n| --- | --- | --- | --- | --- |");
        let box_count = format!("count {}", WORK[2].1);
        let pairs = [
            ["solve calendar --date 12-3".to_owned(), "--version".to_owned()],
            [format!("{box_count} --threads 1"), format!("{box_count} --threads 2")],
            ["count y-square --threads 1 --solver dlx".to_owned(), "count y-square --threads 1".to_owned()],
        ];
        for [first, second] in pairs {
            let [(one, _), (other, _)] = race([engine(&first), engine(&second)])?;
            println!("| `{first}` | `{second}` | {one:.4} | {other:.4} | {:.2} |", one / other);
        }
        Ok(())
    }

    fn growth(&self) -> Fallible {
        println!("| command | n | s |\n| --- | --- | --- |");
        let series: [(&str, &[usize]); 3] = [
            ("count queens", &[10, 12, 14, 15]),
            ("count dominoes", &[12, 16, 18, 20]),
            ("solve dominoes", &[100, 300, 1000]),
        ];
        for (words, sizes) in series {
            let time = |size| Ok(format!("{:.3}", run(&mut engine(&format!("{words} --threads 1 --n {size}")))?.0));
            println!(
                "| `{words}` | {} | {} |",
                sizes.iter().join(", "),
                sizes.iter().map(time).collect::<Fallible<Vec<_>>>()?.join(", ")
            );
        }
        Ok(())
    }

    fn long(&self) -> Fallible {
        const SHARDS: usize = 64;
        const ROUNDS: usize = 4;
        let (words, checkpoint) = ("count bedlam --distinct --threads 1", self.scratch.join("bedlam.toml"));
        let (mut plain, mut saving, mut shards) = (f64::INFINITY, f64::INFINITY, [f64::INFINITY; SHARDS]);
        let result = |shard: usize| self.scratch.join(format!("shard-{shard}.json"));
        for _ in 0..ROUNDS {
            plain = plain.min(run(&mut engine(words))?.0);
            saving = saving.min(run(engine(words).arg("--checkpoint").arg(&checkpoint))?.0);
            std::fs::remove_file(&checkpoint)?;
            for (shard, least) in (1..).zip(&mut shards) {
                let (seconds, json) = run(&mut engine(&format!("{words} --shard {shard}/{SHARDS} --format json")))?;
                *least = least.min(seconds);
                std::fs::write(result(shard), json)?;
            }
        }
        assert_eq!(run(engine("merge").args((1..=SHARDS).map(result)))?.1, run(&mut engine(words))?.1);
        let (all, slowest) = (shards.iter().sum::<f64>(), shards.into_iter().fold(0.0, f64::max));
        println!("| `{words}` | s | |\n| --- | --- | --- |\n| alone | {plain:.2} | |");
        println!("| with `--checkpoint` | {saving:.2} | {:+.1}% |", 100.0 * (saving / plain - 1.0));
        println!("| {SHARDS} shards together | {all:.2} | {:+.1}% |", 100.0 * (all / plain - 1.0));
        println!("| the slowest shard | {slowest:.3} | {:.2} times the mean |", slowest * SHARDS as f64 / all);
        Ok(())
    }
}

/// Rows and columns from the middle outwards, which is the best order for Dancing Links.
fn queens(size: usize) -> String {
    let lines =
        (0..size).sorted_by_key(|&line| (2 * line + 1).abs_diff(size)).map(|line| format!("r{line} c{line}")).join(" ");
    let diagonals =
        ["a", "b"].iter().cartesian_product(0..2 * size - 1).map(|(way, number)| format!("{way}{number}")).join(" ");
    let square =
        |(row, column): (usize, usize)| format!("r{row} c{column} a{} b{}\n", row + column, row + size - 1 - column);
    format!("{lines} | {diagonals}\n{}", (0..size).cartesian_product(0..size).map(square).join(""))
}

fn langford(pairs: usize) -> String {
    let items =
        (1..=pairs).map(|pair| format!("d{pair}")).chain((1..=2 * pairs).map(|slot| format!("s{slot}"))).join(" ");
    let places = (1..=pairs)
        .flat_map(|pair| (1..2 * pairs - pair).map(move |slot| format!("d{pair} s{slot} s{}\n", slot + pair + 1)));
    format!("{items}\n{}", places.collect::<String>())
}
