//! The choices that a front end has about how messages are worded.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{Message, Setting};

/// A language that the engine speaks. With serde it is its [`code`](Self::code).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    #[serde(rename = "en")]
    English,
    /// Chinese, in simplified characters.
    #[serde(rename = "zh")]
    Chinese,
}

impl Language {
    /// Every language.
    pub const ALL: &[Self] = &[Self::English, Self::Chinese];

    /// `en` or `zh`.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    /// The language of a code or a locale, such as `zh`, `zh-Hans` or `zh_CN.UTF-8`.
    pub fn named(locale: &str) -> Option<Self> {
        let code = locale.split(['-', '_', '.', '@']).next()?;
        Self::ALL.iter().copied().find(|language| language.code().eq_ignore_ascii_case(code))
    }
}

/// How messages are worded: in which language, and by what names a front end knows each [`Setting`].
///
/// A [`Language`] converts to the wording that names settings in plain words.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wording {
    language: Language,
    setting_names: Option<fn(Setting, Option<&str>) -> String>,
}

impl Wording {
    /// Names each setting by `name`, which is also given the value that a message advises for it, if any.
    #[must_use]
    pub fn naming_settings(self, name: fn(Setting, Option<&str>) -> String) -> Self {
        Self { setting_names: Some(name), ..self }
    }

    /// The same names for settings, in another language.
    #[must_use]
    pub fn in_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// The language.
    pub fn language(self) -> Language {
        self.language
    }

    /// A param as the front end knows it, without the quotes that it has in a sentence.
    pub(crate) fn name_of_param(self, param: &str) -> String {
        self.setting_names.map_or(param.to_owned(), |name| name(Setting::Param, Some(param)).replace('`', ""))
    }

    pub(super) fn name(self, setting: Setting, value: Option<&str>) -> String {
        match self.setting_names {
            Some(name) => name(setting, value),
            None => setting.in_plain_words(value).in_language(self),
        }
    }
}

impl From<Language> for Wording {
    fn from(language: Language) -> Self {
        Self { language, setting_names: None }
    }
}

/// A message that keeps its words once they are asked for, so that they can be lent as a `&str`.
#[derive(Clone, Debug)]
pub(crate) struct Worded {
    pub message: Message,
    pub wording: Wording,
    text: OnceLock<String>,
}

impl Worded {
    pub fn new(message: Message, wording: Wording) -> Self {
        Self { message, wording, text: OnceLock::new() }
    }

    pub fn reworded(&self, wording: Wording) -> Self {
        Self::new(self.message.clone(), wording)
    }

    pub fn text(&self) -> &str {
        self.text.get_or_init(|| self.message.in_language(self.wording))
    }
}

impl From<Message> for Worded {
    fn from(message: Message) -> Self {
        Self::new(message, Wording::default())
    }
}

impl PartialEq for Worded {
    fn eq(&self, other: &Self) -> bool {
        self.message == other.message
    }
}

impl Eq for Worded {}

impl Hash for Worded {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.message.hash(state);
    }
}
