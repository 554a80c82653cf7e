//! The flags of every command. A puzzle's params become flags too, so the puzzle is loaded before they are parsed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};

use super::failure;
use super::output::say;
use super::{
    Failure, Outcome, book, convert, count, design, export, generate, hint, input, judge, language, merge, params,
    solve, stop, verify,
};
use crate::kinds::Registry;
use crate::{Format, Language, Loader, Params, PuzzleFile, printable};

/// Solves packing, logic, sliding and tile-linking puzzles that are described in .puz files.
#[derive(Parser)]
#[command(version, arg_required_else_help = true, max_term_width = 120)]
#[command(
    after_help = "Examples:\n  engine solve calendar --date 12-3\n  engine count pentominoes --distinct\n  engine list"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Find solutions
    #[command(
        after_help = "Examples:\n  engine solve calendar --date 12-3\n  engine solve soma --all --distinct -o soma.svg\n  engine solve calendar --each date"
    )]
    Solve(solve::Args),
    /// Count the solutions
    #[command(
        after_help = "Examples:\n  engine count pentominoes --distinct\n  engine count queens --each n=4..10\n  engine count bedlam --checkpoint bedlam.toml"
    )]
    Count(count::Args),
    /// Rank the choices of pieces that their count ranges allow, or search among them
    #[command(
        after_help = "Examples:\n  engine design my-tray.puz\n  engine design my-calendar.puz --each date --limit 5"
    )]
    Design(design::Args),
    /// Show what a puzzle compiles to, and warnings, without searching
    #[command(after_help = "Examples:\n  engine check my-puzzle.puz\n  engine check sudoku -o unsolved.svg")]
    Check(PuzzleArgs),
    /// Show one next step that leads to a solution, and why
    #[command(
        after_help = "Examples:\n  engine hint calendar --date 12-3\n  engine hint kanoodle --position board.txt"
    )]
    Hint(hint::Args),
    /// Check an answer, saved solutions or a file of answers against the rules
    #[command(
        after_help = "Examples:\n  engine verify calendar --date 12-3 solution.json\n  engine verify puzzles.jsonl answers.txt\n  engine verify sudoku records.jsonl --format jsonl"
    )]
    Verify(verify::Args),
    /// Make a challenge or a logic puzzle with exactly one solution, a deal that can be cleared, or a start that takes many moves
    #[command(
        after_help = "Examples:\n  engine generate kanoodle --seed 3 -o card.puz\n  engine generate kanoodle --cards 12 -o cards.pdf\n  engine generate sudoku --seed 3 -o sudoku.svg"
    )]
    Generate(generate::Args),
    /// Check a puzzle as its setter: whether it is unique, its level, its spare clues, or the clues that it lacks
    #[command(
        after_help = "Examples:\n  engine audit my-puzzle.puz\n  engine audit slitherlink --clues '{ 3 . . / . 2 . / . . 3 }'"
    )]
    Audit(PuzzleArgs),
    /// Make a book to print, with the rules, levels and answers
    #[command(
        after_help = "Examples:\n  engine book masyu mine.puz 'https://puzz.link/p?slither/5/5/cbcbcddad' -o book.pdf\n  engine book sudokus.jsonl --title Sudoku --paper a5 --bw -o book.pdf\n  engine book calendar --each date=12-1..12-31 -o december.pdf"
    )]
    Book(book::Args),
    /// Answer a programming contest's Lianliankan input
    #[command(after_help = "Example:\n  echo '2 2  1 0  1 0  0 0 1 0' | engine judge")]
    Judge(judge::Args),
    /// Write the compiled matrix, clauses or state graph, or pieces to cut or print
    #[command(
        after_help = "Examples:\n  engine export soma --format dlx\n  engine export calendar --kerf 0.15 --sheet 300x400 -o calendar.svg\n  engine export soma --bed 180x180 -o soma.stl\n  engine export lianliankan --format dot"
    )]
    Export(export::Args),
    /// Turn a puzzle's link, or another program's file, into a .puz file
    #[command(
        after_help = "Examples:\n  engine convert 'https://puzz.link/p?slither/2/2/8c'\n  engine convert burr.xmpuzzle -o burr.puz"
    )]
    Convert(convert::Args),
    /// Add up the shards of one count
    #[command(after_help = "Example:\n  engine merge shard-*.json")]
    Merge(merge::Args),
    /// List the shipped puzzles and the constraint kinds
    #[command(after_help = "Example:\n  engine list")]
    List,
    /// Write a shell's completion script
    #[command(after_help = "Example:\n  source <(engine completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum SolverName {
    Auto,
    Dlx,
    Learning,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub(super) struct Common {
    /// The form of the output; the extension of `-o FILE` implies one
    #[arg(long, global = true, ignore_case = true, value_parser = formats())]
    pub format: Option<Format>,
    /// Write to this file, replacing it only once the output is whole
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The most threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub threads: Option<u32>,
    /// The exact-cover solver: the fastest for the puzzle, Dancing Links, or clause learning
    #[arg(long, global = true, default_value = "auto", ignore_case = true)]
    pub solver: SolverName,
    /// Stop after this long, with exit code 3
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Show the method, the nodes and the time on standard error
    #[arg(long, global = true)]
    pub stats: bool,
    /// The language of answers and messages [default: the locale's, which never changes json, toml or csv]
    #[arg(long, global = true, ignore_case = true, value_parser = language::codes())]
    lang: Option<Language>,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(Format::to_string))
        .map(|name| Format::named(&name).unwrap_or_default())
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write a number of seconds, such as 0.5 or 60")
}

#[derive(clap::Args)]
pub(super) struct PuzzleArgs {
    /// A puzzle's file or link, `-` for standard input, or the name of a shipped puzzle
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub puzzle: PathBuf,
    /// Set a param
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// Set params from a TOML file; flags override it
    #[arg(long, value_name = "FILE")]
    pub params: Option<PathBuf>,
    /// Which problem of a BurrTools file or level of a Sokoban file, by number or name
    #[arg(long)]
    problem: Option<String>,
    /// The .puz file of your own genre, for reading its address
    #[arg(long, value_name = "FILE")]
    genre: Option<PathBuf>,
}

/// For a command that takes more than a puzzle in its place.
pub(super) fn puzzle_help(help: &'static str) -> impl Fn(Arg) -> Arg {
    move |arg| if arg.get_id() == "puzzle" { arg.help(help) } else { arg }
}

#[derive(clap::Args)]
pub(super) struct MemoryArgs {
    /// The most memory for merging equal states, or for the positions of pieces that move or come apart, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 900, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

impl MemoryArgs {
    pub fn bytes(&self) -> usize {
        (self.memory as usize).saturating_mul(1 << 20)
    }
}

#[derive(clap::Args)]
pub(super) struct PositionArgs {
    /// Your board now: a picture in braces or in a file, with `.` where nothing is, or placements, values or moves in JSON
    #[arg(long, value_name = "PICTURE", allow_hyphen_values = true)]
    pub position: Option<String>,
}

/// The puzzle of a command that has one.
pub(super) struct Subject {
    pub file: PuzzleFile,
    pub params: Params,
}

pub(super) struct Invocation {
    pub command: Command,
    pub common: Common,
    pub loader: Loader,
    pub subject: Option<Subject>,
}

/// The program's name and its arguments.
static WORDS: OnceLock<Vec<OsString>> = OnceLock::new();

pub(super) fn program_name() -> String {
    let path = PathBuf::from(WORDS.get().and_then(|words| words.first()).cloned().unwrap_or_default());
    path.file_stem().map_or("engine".to_owned(), |name| name.to_string_lossy().into_owned())
}

pub(super) fn command() -> clap::Command {
    Cli::command().name(program_name())
}

pub(super) fn parse(registry: &Registry, words: Vec<OsString>) -> Outcome<Invocation> {
    WORDS.get_or_init(|| words.clone());
    let mut command = command();
    let glance = Glance::at(&command, &words);
    // Reading the puzzle may wait for ever, so the time runs from before that.
    glance.timeout.inspect(|&timeout| stop::watch(timeout));
    language::choose(glance.language);
    failure::answer_in_json(glance.format == Some(Format::Json));
    let mut loader = input::loader(registry, glance.problem);
    // Beside anything but an address, `--genre` can only be a param's flag.
    if let Some(genre) =
        glance.genre.filter(|_| glance.puzzle.as_ref().is_none_or(|(_, path)| !input::is_puz(Path::new(path))))
    {
        loader = loader.genre(&input::read(Path::new(genre))?);
    }
    let mut file = None;
    if let Some((subcommand, path)) = glance.puzzle {
        match input::open_puzzle(&loader, Path::new(path)) {
            Ok(opened) => {
                if opened.params().any(|param| param.name() == "lang") {
                    command = command.mut_arg("lang", |flag| flag.long("engine-lang"));
                    language::choose(None);
                }
                opened.notes().iter().for_each(say);
                command =
                    command.mut_subcommand(subcommand, |subcommand| with_param_flags(subcommand, &opened, &glance.set));
                file = Some(opened);
            }
            Err(_) if glance.wants_help => {}
            Err(error) => return Err(error.into()),
        }
    }
    let matches =
        command.try_get_matches_from(&words).map_err(|error| Failure::Usage(with_params(error, file.as_ref())))?;
    let Cli { command, common } = Cli::from_arg_matches(&matches).map_err(Failure::Usage)?;
    language::choose(common.lang);
    let subject =
        file.zip(matches.subcommand()).map(|(file, (_, matches))| subject(&loader, file, matches)).transpose()?;
    Ok(Invocation { command, common, loader, subject })
}

/// Genres name their clues differently, so a flag that is not known is most often another genre's.
fn with_params(mut error: clap::Error, file: Option<&PuzzleFile>) -> clap::Error {
    use clap::error::{ContextKind, ContextValue, ErrorKind};
    let is_flag =
        matches!(error.get(ContextKind::InvalidArg), Some(ContextValue::String(word)) if word.starts_with("--"));
    let flags = file.into_iter().flat_map(PuzzleFile::params).map(|param| format!("--{}", printable(param.name())));
    let flags: Vec<String> = flags.collect();
    let suggests_a_param =
        matches!(error.get(ContextKind::SuggestedArg), Some(ContextValue::String(flag)) if flags.contains(flag));
    if error.kind() == ErrorKind::UnknownArgument && is_flag && !flags.is_empty() && !suggests_a_param {
        let tip = format!("the params of this puzzle are {}", flags.join(", "));
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn subject(loader: &Loader, file: PuzzleFile, matches: &clap::ArgMatches) -> Outcome<Subject> {
    let PuzzleArgs { set, params, .. } = PuzzleArgs::from_arg_matches(matches).map_err(Failure::Usage)?;
    let flag = |name: &str| matches.try_get_one::<String>(&flag_id(name)).ok().flatten().cloned();
    Ok(Subject { params: params::collect(loader, &file, params.as_deref(), &set, flag)?, file })
}

/// What must be known before the words can be parsed in full.
#[derive(Default)]
struct Glance<'a> {
    /// The name of a command that takes a puzzle, and the puzzle.
    puzzle: Option<(String, &'a OsString)>,
    problem: Option<&'a str>,
    genre: Option<&'a str>,
    timeout: Option<Duration>,
    language: Option<Language>,
    format: Option<Format>,
    /// The names that `--set` gives values to.
    set: Vec<&'a str>,
    wants_help: bool,
}

impl<'a> Glance<'a> {
    /// Takes any unknown flag for a param with a value.
    fn at(command: &clap::Command, words: &'a [OsString]) -> Self {
        // Before the name of the command, only the common options can come.
        let is_switch = |name, positional: &[&OsString]| {
            let own = positional.first().and_then(|subcommand| command.find_subcommand(subcommand));
            let mut flags = own.into_iter().chain([command]).flat_map(clap::Command::get_arguments);
            flags.any(|flag| flag.get_long() == Some(name) && !flag.get_action().takes_values())
        };
        let (mut glance, mut positional) = (Self::default(), Vec::new());
        let mut words = words.iter().skip(1);
        while let Some(word) = words.next() {
            match word.to_str().unwrap_or("") {
                "--" => positional.extend(words.by_ref()),
                "-h" | "--help" => glance.wants_help = true,
                "-o" => _ = words.next(),
                text if text.starts_with("--") => match text[2..].split_once('=') {
                    Some((name, value)) => glance.note(name, Some(value)),
                    None if is_switch(&text[2..], &positional) => {}
                    None => glance.note(&text[2..], words.next().and_then(|value| value.to_str())),
                },
                text if text.starts_with('-') && text.len() > 1 => {}
                _ => positional.push(word),
            }
        }
        if let [name, puzzle, ref others @ ..] = positional[..] {
            let subcommand = command.find_subcommand(name).filter(|found| takes_puzzle(found));
            let subcommand = subcommand.filter(|found| is_subject(found.get_name(), Path::new(puzzle), others.len()));
            glance.puzzle = subcommand.map(|subcommand| (subcommand.get_name().to_owned(), puzzle));
        }
        glance
    }

    fn note(&mut self, flag: &str, value: Option<&'a str>) {
        match flag {
            "lang" | "engine-lang" => self.language = value.and_then(Language::named),
            "set" => self.set.extend(value.and_then(|value| Some(value.split_once(['=', '＝'])?.0))),
            "format" => self.format = value.and_then(Format::named),
            "genre" => self.genre = value,
            "problem" => self.problem = value,
            "timeout" => self.timeout = value.and_then(|value| seconds(value).ok()),
            _ => {}
        }
    }
}

/// Whether the first path after a command is its one puzzle, whose params become flags. `others` more paths follow it.
fn is_subject(command: &str, path: &Path, others: usize) -> bool {
    match command {
        "book" => others == 0 && input::is_puz(path),
        "verify" => !input::holds_records(path, others == 0),
        _ => true,
    }
}

pub(super) fn takes_puzzle(subcommand: &clap::Command) -> bool {
    subcommand.get_arguments().any(|flag| flag.get_id() == "puzzle")
}

fn flag_id(param: &str) -> String {
    format!("param {param}")
}

/// A param takes the flag of its name, so that a new flag of a command never changes what a puzzle's flags mean. The
/// command's own flag is then `--engine-NAME`. A param that is among those `set` has no need of a flag, and takes none.
fn with_param_flags(mut command: clap::Command, file: &PuzzleFile, set: &[&str]) -> clap::Command {
    const MOST_FLAGS: usize = 1000;
    let common = <Common as clap::Args>::augment_args(clap::Command::new(""));
    // The common options keep their names, but for `--lang`, which `parse` has already moved out of the way.
    let reserved = common.get_arguments().filter_map(Arg::get_long).filter(|&flag| flag != "lang");
    let reserved: Vec<&str> = reserved.chain(["set", "help"]).collect();
    let mut by_set = String::new();
    for param in file.params().take(MOST_FLAGS) {
        let (name, value_name) = (param.name(), param.value_type().to_string().to_uppercase());
        let default = match param.default() {
            Some(text) if text.len() > 60 || text.contains('\n') => "[default: in the file]".to_owned(),
            Some(text) => format!("[default: {text}]"),
            None => "[required]".to_owned(),
        };
        let choices = match param.choices() {
            [] => String::new(),
            choices => format!(" [possible values: {}]", choices.join(", ")),
        };
        let help = printable(
            format!("{} {default}{choices}", param.help_in(language::for_people().language()).unwrap_or("")).trim(),
        )
        .into_owned();
        let own_flag =
            command.get_arguments().find(|flag| flag.get_long() == Some(name)).map(|flag| flag.get_id().clone());
        if reserved.contains(&name) || printable(name) != name {
            by_set += &format!("  --set {}={value_name}  {help}\n", printable(name));
            continue;
        }
        if let Some(id) = own_flag {
            let other_name = format!("engine-{name}");
            if set.iter().any(|set| file.param(set).is_ok_and(|param| param.name() == name)) {
                command = command.mut_arg(id, |flag| flag.alias(other_name));
                continue;
            }
            command = command.mut_arg(id, |flag| flag.long(other_name));
        }
        let flag = Arg::new(flag_id(name)).long(name.to_owned()).value_name(value_name).allow_hyphen_values(true);
        command = command.arg(flag.help(help).help_heading("Params of this puzzle"));
    }
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    if by_set.is_empty() {
        command
    } else {
        command.after_help(format!("Params that share a flag's name:\n{by_set}\n{examples}"))
    }
}
