//! Finds a glyph for every character of a PDF, or says which have none.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use subsetter::GlyphRemapper;
use ttf_parser::{Face, GlyphId, Permissions};
use unicode_normalization::UnicodeNormalization;

use super::emoji::Emoji;
use crate::base::message::Joint;
use crate::{Error, Input, Message, Setting, message};

/// How many characters without a glyph an error names.
const MOST_NAMED: usize = 5;
/// As a share of the font's size, which is what browsers give one.
const EMOJI_WIDTH: f32 = 1.24;

type Finder = dyn Fn(char, bool) -> Option<(Vec<u8>, u32)> + Send + Sync;

/// Where a PDF gets its letters. The default is DejaVu Sans, which is built in and has no Chinese.
#[derive(Default)]
pub struct Fonts {
    preferred: Vec<Input>,
    finder: Option<Box<Finder>>,
}

impl Fonts {
    /// Only the font that is built in.
    pub fn new() -> Self {
        Self::default()
    }

    /// A TrueType or OpenType file to use for every character that it has, unless an earlier one has it too.
    pub fn prefer(mut self, font: &Input) -> Result<Self, Error> {
        if embeddable(font.bytes(), 0).is_none() {
            return Err(Error::new(message!("not-a-font", file = font.name())).with_hint(message!("not-a-font-hint")));
        }
        self.preferred.push(font.clone());
        Ok(self)
    }

    /// How to get a font for a character that the others lack. `find` is told whether bold is wanted, and gives the
    /// bytes of a file and the index of the face in it.
    #[must_use]
    pub fn or_find(self, find: impl Fn(char, bool) -> Option<(Vec<u8>, u32)> + Send + Sync + 'static) -> Self {
        Self { finder: Some(Box::new(find)), ..self }
    }

    /// Whether a face of a font file has this character, and may be put in a PDF.
    pub fn shows(file: &[u8], index: u32, character: char) -> bool {
        embeddable(file, index).is_some_and(|face| glyph_of(&face, character).is_some())
    }
}

impl fmt::Debug for Fonts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fonts").field("preferred", &self.preferred).finish_non_exhaustive()
    }
}

/// A licence may forbid embedding.
fn embeddable(file: &[u8], index: u32) -> Option<Face<'_>> {
    let face = Face::parse(file, index).ok()?;
    let tables = face.tables();
    let has_glyphs = tables.glyf.is_some() || tables.cff.is_some() || tables.cbdt.is_some() || tables.sbix.is_some();
    (has_glyphs && face.permissions() != Some(Permissions::Restricted)).then_some(face)
}

fn glyph_of(face: &Face<'_>, character: char) -> Option<GlyphId> {
    let is_drawn = |glyph: &GlyphId| {
        let is_space = character.is_whitespace() && face.tables().cbdt.is_none();
        is_space || face.glyph_bounding_box(*glyph).is_some() || Emoji::of(face, *glyph).is_some()
    };
    face.glyph_index(character).filter(|glyph| glyph.0 != 0).filter(is_drawn)
}

/// It only chooses how its neighbours look, or where a line may break.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// From Hebrew to Myanmar, and Khmer: their letters run leftwards or join, so one after another they would be wrong.
fn needs_shaping(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{109f}' | '\u{1780}'..='\u{18af}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub shape: Shape,
    /// As a share of the font's size.
    pub advance: f32,
}

#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// `font` is a position among the fonts that are used, and `code` its number in the subset of that font.
    Outline { font: usize, code: u16, is_bold: bool },
    /// `height` is a share of the font's size.
    Emoji { index: usize, height: f32 },
}

struct FontFile<'a> {
    bytes: Cow<'a, [u8]>,
    index: u32,
    /// Whether it is for bold text or for the rest. `None` is both.
    for_bold: Option<bool>,
    /// Its position among the fonts that are used, once it is.
    position: Option<usize>,
}

/// A font, and the glyphs that have been taken from it.
pub(super) struct UsedFont<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub index: u32,
    pub subset: GlyphRemapper,
    /// By code, so that text can be searched and copied.
    pub characters: BTreeMap<u16, char>,
}

/// Hands out glyphs, and remembers which.
pub(super) struct TypeCase<'a> {
    finder: Option<&'a Finder>,
    /// In the order in which they are tried.
    files: Vec<FontFile<'a>>,
    subsets: Vec<(GlyphRemapper, BTreeMap<u16, char>)>,
    known: FxHashMap<(char, bool), Option<Glyph>>,
    emoji: Vec<Emoji>,
    missing: BTreeSet<char>,
}

impl<'a> TypeCase<'a> {
    pub fn new(fonts: &'a Fonts) -> Self {
        let preferred = fonts.preferred.iter().map(|font| (font.bytes(), None));
        let built_in = [(dejavu::sans::bold(), Some(true)), (dejavu::sans::regular(), None)];
        let file = |(bytes, for_bold)| FontFile { bytes: Cow::Borrowed(bytes), index: 0, for_bold, position: None };
        Self {
            finder: fonts.finder.as_deref(),
            files: preferred.chain(built_in).map(file).collect(),
            subsets: Vec::new(),
            known: FxHashMap::default(),
            emoji: Vec::new(),
            missing: BTreeSet::new(),
        }
    }

    /// What has no glyph is left out here, and [`Self::finish`] then refuses the whole file.
    pub fn set(&mut self, text: &str, is_bold: bool) -> Vec<Glyph> {
        let glyph = |character: char| {
            if let Some(&known) = self.known.get(&(character, is_bold)) {
                return known;
            }
            // Once the file is lost, a search of every installed font for each further character is wasted.
            if self.missing.len() >= MOST_NAMED {
                return None;
            }
            let glyph = self.take(character, is_bold);
            self.missing.extend(glyph.is_none().then_some(character));
            self.known.insert((character, is_bold), glyph);
            glyph
        };
        text.nfc().filter(|&character| !is_invisible(character)).filter_map(glyph).collect()
    }

    fn take(&mut self, character: char, is_bold: bool) -> Option<Glyph> {
        if needs_shaping(character) {
            return None;
        }
        let serves = |file: &FontFile<'_>| {
            file.for_bold.is_none_or(|for_bold| for_bold == is_bold) && Fonts::shows(&file.bytes, file.index, character)
        };
        if !self.files.iter().any(serves) {
            let (bytes, index) = self.finder?(character, is_bold)?;
            self.files.push(FontFile { bytes: bytes.into(), index, for_bold: Some(is_bold), position: None });
        }
        let file = self.files.iter_mut().find(|file| serves(file))?;
        let face = embeddable(&file.bytes, file.index)?;
        let glyph = glyph_of(&face, character)?;
        if let Some(emoji) = Emoji::of(&face, glyph) {
            let shape = Shape::Emoji {
                index: self.emoji.len(),
                height: EMOJI_WIDTH * emoji.height as f32 / emoji.width as f32,
            };
            self.emoji.push(emoji);
            return Some(Glyph { shape, advance: EMOJI_WIDTH });
        }
        let font = *file.position.get_or_insert_with(|| {
            self.subsets.push((GlyphRemapper::new(), BTreeMap::new()));
            self.subsets.len() - 1
        });
        let (subset, characters) = &mut self.subsets[font];
        let code = subset.remap(glyph.0);
        characters.entry(code).or_insert(character);
        let shape = Shape::Outline { font, code, is_bold: face.weight().to_number() >= 600 };
        Some(Glyph { shape, advance: advance(&face, glyph) })
    }

    /// The fonts and the emoji that were used, in the order in which each [`Shape`] counts them.
    pub fn finish(self) -> Result<(Vec<UsedFont<'a>>, Vec<Emoji>), Error> {
        if !self.missing.is_empty() {
            return Err(refusal(&self.missing));
        }
        let files = self.files.into_iter().filter(|file| file.position.is_some()).sorted_by_key(|file| file.position);
        let used = |(file, (subset, characters)): (FontFile<'a>, _)| UsedFont {
            bytes: file.bytes,
            index: file.index,
            subset,
            characters,
        };
        Ok((files.zip(self.subsets).map(used).collect(), self.emoji))
    }
}

/// As a share of the font's size.
pub(super) fn advance(face: &Face<'_>, glyph: GlyphId) -> f32 {
    f32::from(face.glyph_hor_advance(glyph).unwrap_or(0)) / f32::from(face.units_per_em())
}

fn refusal(missing: &BTreeSet<char>) -> Error {
    let is_chinese = |character: &char| matches!(character, '\u{3000}'..='\u{9fff}');
    let characters = Message::list(missing.iter().take(MOST_NAMED).map(|c| format!("`{c}`")), Joint::Or);
    let (font, svg) = (Setting::Font.with("FILE"), Setting::Format.with("svg"));
    if missing.iter().copied().any(needs_shaping) {
        return Error::new(message!("script-not-in-pdf", characters))
            .with_hint(message!("script-not-in-pdf-hint", svg));
    }
    let hint = if missing.iter().any(is_chinese) {
        message!("get-a-chinese-font", font, svg)
    } else {
        message!("get-a-font", font, svg)
    };
    Error::new(message!("no-font-for", characters)).with_hint(hint)
}
