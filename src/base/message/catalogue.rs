//! The Fluent files, built into the program.
//!
//! Parsing a whole file takes about 0.1 ms, and a small puzzle is solved in 2 ms. So the files are searched as text,
//! and a message is parsed alone, when it is first shown. That is why no message may refer to another.

use std::sync::{LazyLock, PoisonError, RwLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::{Form, Language, Message, Wording};

macro_rules! files {
    ($language:literal) => {
        files!($language:
            "common", "places", "answers", "dates", "counts", "checks", "reasons", "hints", "steps", "faults", "drawing", "cards", "kinds",
            "linking", "params", "clues", "pictures", "files", "links", "commands", "books", "setters", "making", "moves"
        )
    };
    ($language:literal: $($area:literal),*) => {
        &[$(include_str!(concat!($language, "/", $area, ".ftl"))),*]
    };
}

/// The messages of one language.
struct Catalogue {
    files: &'static [&'static str],
    /// Those that have been shown so far.
    parsed: RwLock<FluentBundle<FluentResource>>,
}

impl Catalogue {
    fn of(language: Language) -> &'static Self {
        static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::new(Language::English, files!("en")));
        static CHINESE: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::new(Language::Chinese, files!("zh")));
        match language {
            Language::English => &ENGLISH,
            Language::Chinese => &CHINESE,
        }
    }

    fn new(language: Language, files: &'static [&'static str]) -> Self {
        let mut bundle = FluentBundle::new_concurrent(vec![language.code().parse().unwrap_or_default()]);
        // The marks that isolate right-to-left text would show in terminals and in JSON.
        bundle.set_use_isolating(false);
        // Every number is whole, and printing one as a fraction is slow enough to show in a long listing.
        bundle.set_formatter(Some(|value, _| match value {
            FluentValue::Number(number) => Some((number.value as i64).to_string()),
            _ => None,
        }));
        bundle.add_function("COUNT", count).expect("the bundle is empty");
        bundle.add_function("SENTENCE", sentence).expect("the bundle has no such function");
        Self { files, parsed: RwLock::new(bundle) }
    }

    /// A message's lines, up to the next message or comment.
    fn source_of(&self, id: &str) -> Option<String> {
        let opening = format!("\n{id} =");
        let file = self.files.iter().find(|file| file.contains(&opening))?;
        let mut lines = file[file.find(&opening)? + 1..].split_inclusive('\n');
        let first = lines.next();
        Some(
            first
                .into_iter()
                .chain(lines.take_while(|line| !line.starts_with(|c: char| c.is_ascii_alphabetic() || c == '#')))
                .collect(),
        )
    }

    fn parse(&self, id: &str) -> Option<()> {
        let resource = FluentResource::try_new(self.source_of(id)?).ok()?;
        self.parsed.write().unwrap_or_else(PoisonError::into_inner).add_resource_overriding(resource);
        Some(())
    }

    /// `None` if the message has not been parsed.
    fn format(&self, id: &str, arguments: &FluentArgs<'_>) -> Option<String> {
        let (bundle, mut faults) = (self.parsed.read().unwrap_or_else(PoisonError::into_inner), Vec::new());
        let words = bundle.format_pattern(bundle.get_message(id)?.value()?, Some(arguments), &mut faults);
        debug_assert!(faults.is_empty(), "{id}: {faults:?}");
        Some(words.into_owned())
    }
}

pub(super) fn word(id: &str, arguments: &[(&'static str, Message)], wording: Wording) -> String {
    let value = |argument: &Message| match argument.0 {
        Form::Number(number) => FluentValue::from(number),
        _ => FluentValue::from(argument.in_language(wording)),
    };
    let arguments: FluentArgs<'_> = arguments.iter().map(|(name, argument)| (*name, value(argument))).collect();
    let catalogue = Catalogue::of(wording.language());
    let format = || catalogue.format(id, &arguments);
    format().or_else(|| catalogue.parse(id).and_then(|()| format())).unwrap_or_else(|| id.to_owned())
}

/// `COUNT($n, "cell")` or `COUNT($n, "copy", "copies")`: the number, and the English noun that agrees with it.
fn count<'a>(arguments: &[FluentValue<'a>], _: &FluentArgs<'_>) -> FluentValue<'a> {
    let text = |value: &FluentValue<'a>| match value {
        FluentValue::Number(number) => number.as_string().into_owned(),
        FluentValue::String(text) => text.to_string(),
        _ => String::new(),
    };
    match arguments.iter().map(text).collect::<Vec<_>>().as_slice() {
        [amount, noun, ..] if amount == "1" => format!("1 {noun}").into(),
        [amount, noun] => format!("{amount} {noun}s").into(),
        [amount, _, nouns] => format!("{amount} {nouns}").into(),
        _ => FluentValue::Error,
    }
}

/// `SENTENCE($words)`: clauses that were put together, made to read as one. It starts with a capital, unless it starts
/// with a cell's name such as `r5c2`. Chinese has spaces around such names, but none between its own characters.
fn sentence<'a>(arguments: &[FluentValue<'a>], _: &FluentArgs<'_>) -> FluentValue<'a> {
    let [FluentValue::String(words)] = arguments else { return FluentValue::Error };
    let is_stop = |c: char| "，。、：；（）".contains(c);
    let is_chinese = |c: char| ('\u{4e00}'..='\u{9fff}').contains(&c) || "“”".contains(c);
    let mut text = String::new();
    for word in words.split(' ').filter(|word| !word.is_empty()) {
        let (before, mut letters) = (text.chars().next_back(), word.chars());
        let first = letters.next().expect("the word is not empty");
        match before {
            None if !word.contains(|c: char| c.is_ascii_digit()) => text.push(first.to_ascii_uppercase()),
            Some(last) if !(is_stop(last) || is_stop(first) || is_chinese(last) && is_chinese(first)) => {
                text.extend([' ', first])
            }
            _ => text.push(first),
        }
        text.extend(letters);
    }
    text.into()
}
