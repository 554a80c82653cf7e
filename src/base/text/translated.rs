//! Words that a file gives in several languages, such as `puzzle "Calendar" zh "日历"`.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::Language;

/// A default text, and the same in other languages. It is cheap to clone, and `Display` gives the default.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Translated {
    pub default: Arc<str>,
    /// Each language's tag, such as `zh` or `zh-Hant`, with its text.
    pub translations: Arc<[(String, String)]>,
}

impl Translated {
    /// The text tagged `zh`, or else the first with a narrower tag such as `zh-CN`, or else the default.
    pub fn in_language(&self, language: Language) -> &str {
        let fitting = self.translations.iter().filter(|(tag, _)| Language::named(tag) == Some(language));
        fitting.min_by_key(|(tag, _)| tag.contains('-')).map_or(&self.default, |(_, text)| text)
    }
}

impl Serialize for Translated {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let translations = self.translations.iter().map(|(tag, text)| (tag.as_str(), text.as_str()));
        serializer.collect_map([("text", &*self.default)].into_iter().chain(translations))
    }
}

impl From<&str> for Translated {
    fn from(text: &str) -> Self {
        Self { default: text.into(), translations: Arc::default() }
    }
}

impl fmt::Display for Translated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.default)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_language_takes_its_own_tag_before_a_narrower_one() {
        let translations = [("zh-Hant", "日曆"), ("zh", "日历")].map(|(tag, text)| (tag.to_owned(), text.to_owned()));
        let title = |count| Translated { default: "Calendar".into(), translations: translations[..count].into() };
        assert_eq!(
            [0, 1, 2].map(|count| title(count).in_language(Language::Chinese).to_owned()),
            ["Calendar", "日曆", "日历"]
        );
        assert_eq!(title(2).in_language(Language::English), "Calendar");
    }
}
