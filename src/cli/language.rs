//! The language of a run, and the flags by which messages name the library's settings.

use std::sync::{Mutex, OnceLock, PoisonError};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{Format, Language, Setting, Wording};

/// The value of `--lang`. Errors can come before the flags are parsed in full, so it is noted at the first glance.
static CHOSEN: Mutex<Option<Language>> = Mutex::new(None);

pub(super) fn codes() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::ALL.iter().map(|language| language.code()))
        .map(|code| Language::named(&code).unwrap_or_default())
}

pub(super) fn choose(language: Option<Language>) {
    *CHOSEN.lock().unwrap_or_else(PoisonError::into_inner) = language;
}

fn chosen() -> Option<Language> {
    *CHOSEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The variables of POSIX come first on every system, so that `LC_ALL=C` always gives English.
fn of_locale() -> Language {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable).or_else(sys_locale::get_locale);
    locale.and_then(|locale| Language::named(&locale)).unwrap_or_default()
}

/// For a person: the language of `--lang`, or else of the locale.
pub(super) fn for_people() -> Wording {
    static LOCALE: OnceLock<Language> = OnceLock::new();
    with_flags(chosen().unwrap_or_else(|| *LOCALE.get_or_init(of_locale)))
}

/// What programs read must not change with the machine, so only `--lang` changes that.
pub(super) fn for_output(format: Format) -> Wording {
    match format {
        Format::Text | Format::Svg | Format::Pdf => for_people(),
        _ => with_flags(chosen().unwrap_or_default()),
    }
}

fn with_flags(language: Language) -> Wording {
    Wording::from(language).naming_settings(flag)
}

/// Each flag has the name of its setting, and a param's has the name of the param.
fn flag(setting: Setting, value: Option<&str>) -> String {
    let name = serde_json::json!(setting).as_str().unwrap_or_default().to_owned();
    match value {
        Some(param) if setting == Setting::Param => format!("`--{param}`"),
        // A position is there to be pasted into a shell.
        Some(position) if setting == Setting::Position => format!("--position '{}'", position.replace('\'', r"'\''")),
        Some(value) => format!("`--{name} {value}`"),
        None => format!("`--{name}`"),
    }
}
