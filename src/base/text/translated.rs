//! Words that a file gives in several languages, such as `puzzle "Calendar" zh "日历"`.

use std::fmt;
use std::sync::Arc;

/// A default text, and the same in other languages. It is cheap to clone, and `Display` gives the default.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Translated {
    pub default: Arc<str>,
    /// Each language's tag, such as `zh` or `zh-Hant`, with its text.
    pub translations: Arc<[(String, String)]>,
}

impl Translated {
    /// The text for a language's tag. `zh-Hant` falls back on `zh`, and that on the default.
    #[cfg_attr(not(test), allow(dead_code, reason = "no output chooses a language yet"))]
    pub fn in_language(&self, tag: &str) -> &str {
        let found = self.translations.iter().find(|(own, _)| own.eq_ignore_ascii_case(tag));
        match (found, tag.rsplit_once('-')) {
            (Some((_, text)), _) => text,
            (None, Some((broader, _))) => self.in_language(broader),
            (None, None) => &self.default,
        }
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
    fn a_language_falls_back_on_a_broader_one() {
        let translations = [("zh", "日历"), ("zh-Hant", "日曆")].map(|(tag, text)| (tag.to_owned(), text.to_owned()));
        let title = Translated { default: "Calendar".into(), translations: translations.into() };
        let texts = ["zh", "zh-CN", "zh-hant-TW", "de"].map(|tag| title.in_language(tag));
        assert_eq!(texts, ["日历", "日历", "日曆", "Calendar"]);
    }
}
