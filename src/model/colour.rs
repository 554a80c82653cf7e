//! The colour of a piece or a cell in pictures. No answer depends on it.

use std::fmt;

use csscolorparser::NAMED_COLORS;

use super::Spanned;
use crate::Error;
use crate::base::text::nearest;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colour(pub [u8; 3]);

const EXAMPLE: &str = "a CSS name such as `orange`, or a code in quotes such as `\"#ff8800\"`";

impl Colour {
    pub const BLACK: Self = Self([0; 3]);
    pub const WHITE: Self = Self([u8::MAX; 3]);

    /// The CSS colour of this name, in any letter case and however its words are joined.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.replace([' ', '_', '-'], "");
        NAMED_COLORS.get(name.as_str().into()).copied().map(Self)
    }

    /// The value of a `colour` option.
    pub fn read(value: &Spanned) -> Result<Self, Error> {
        let text = value.label().map_err(|_| value.mismatch("a colour", EXAMPLE))?;
        Self::parse(&text).map_err(|error| error.at(value.span()))
    }

    /// A name or a code.
    pub fn parse(text: &str) -> Result<Self, Error> {
        // Without its `#`, a misspelt name such as `beef` would pass for a code.
        let code = text.contains(['#', '(']).then(|| csscolorparser::parse(text).ok()).flatten();
        match (Self::named(text), code.map(|code| code.to_rgba8())) {
            (Some(colour), _) => Ok(colour),
            (None, Some([red, green, blue, u8::MAX])) => Ok(Self([red, green, blue])),
            (None, Some(_)) => Err(Error::new("a colour cannot be see-through").with_hint("leave out its opacity")),
            (None, None) => {
                let likely = nearest(text, NAMED_COLORS.keys().map(|name| name.as_str()));
                let hint = likely.map_or(format!("write {EXAMPLE}"), |name| format!("did you mean `{name}`?"));
                Err(Error::new(format!("`{text}` is not a colour")).with_hint(hint))
            }
        }
    }
}

/// `#ff8800`.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
