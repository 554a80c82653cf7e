//! The Fluent files, built into the program. Each is parsed when one of its messages is first shown, so a run that
//! says little pays for little.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use unic_langid::LanguageIdentifier;

use super::{Form, Language, Message, Wording};

struct File {
    language: Language,
    text: &'static str,
    parsed: OnceLock<FluentBundle<FluentResource>>,
}

macro_rules! files {
    ($($area:literal),* $(,)?) => {
        [$(
            File::new(Language::English, include_str!(concat!("en/", $area, ".ftl"))),
            File::new(Language::Chinese, include_str!(concat!("zh/", $area, ".ftl"))),
        )*]
    };
}

static FILES: [File; 30] = files![
    "common", "answers", "counts", "checks", "reasons", "hints", "drawing", "cards", "kinds", "linking", "dates",
    "params", "pictures", "files", "commands",
];

impl File {
    const fn new(language: Language, text: &'static str) -> Self {
        Self { language, text, parsed: OnceLock::new() }
    }

    fn bundle(&self) -> &FluentBundle<FluentResource> {
        self.parsed.get_or_init(|| {
            let locale: LanguageIdentifier = self.language.code().parse().unwrap_or_default();
            let resource = FluentResource::try_new(self.text.to_owned()).unwrap_or_else(|(readable, _)| readable);
            let mut bundle = FluentBundle::new_concurrent(vec![locale]);
            // The marks that isolate right-to-left text would show in terminals and in JSON.
            bundle.set_use_isolating(false);
            bundle.add_resource_overriding(resource);
            bundle.add_function("COUNT", count).expect("no message is named COUNT");
            bundle
        })
    }
}

/// The bundle that has `id`. Files are searched as text, so that only that one is parsed.
fn bundle_with(id: &str, language: Language) -> Option<&'static FluentBundle<FluentResource>> {
    let files = || FILES.iter().filter(move |file| file.language == language);
    files().filter_map(|file| file.parsed.get()).find(|bundle| bundle.has_message(id)).or_else(|| {
        let definition = format!("\n{id} =");
        files().find(|file| file.text.contains(&definition)).map(File::bundle)
    })
}

pub(super) fn word(id: &str, arguments: &[(&'static str, Message)], wording: Wording) -> String {
    let found = bundle_with(id, wording.language()).and_then(|bundle| Some((bundle, bundle.get_message(id)?.value()?)));
    let Some((bundle, pattern)) = found else { return id.to_owned() };
    let value = |argument: &Message| match argument.0 {
        Form::Number(number) => FluentValue::from(number),
        _ => FluentValue::from(argument.in_language(wording)),
    };
    let arguments: FluentArgs<'_> = arguments.iter().map(|(name, argument)| (*name, value(argument))).collect();
    let mut faults = Vec::new();
    let words = bundle.format_pattern(pattern, Some(&arguments), &mut faults).into_owned();
    debug_assert!(faults.is_empty(), "{id}: {faults:?}");
    words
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
