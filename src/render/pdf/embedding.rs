//! Puts the glyphs that were used of a font in the file, so that it looks the same everywhere.

use std::hash::BuildHasher;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Rect, Ref, Str};
use rustc_hash::FxBuildHasher;
use ttf_parser::{Face, GlyphId, name_id};

use super::fonts::{UsedFont, advance};
use super::{File, deflated};
use crate::{Error, message};

/// A glyph's code is its number in the subset.
const IDENTITY: SystemInfo<'static> = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// PDF measures glyphs in thousandths of the font's size.
const UNITS: f32 = 1000.0;

impl File {
    pub(super) fn add_font(&mut self, font: &UsedFont<'_>) -> Result<Ref, Error> {
        let face = Face::parse(&font.bytes, font.index).expect("its glyphs have been read");
        let name = subset_name(&face, font);
        let subset = subsetter::subset(&font.bytes, font.index, &font.subset).map_err(|fault| {
            Error::new(message!("damaged-font", name, fault = fault.to_string())).with_hint(message!("not-a-font-hint"))
        })?;
        let (name, is_true_type) = (Name(name.as_bytes()), face.tables().glyf.is_some());
        let [id, descendant, descriptor, program] = [(); 4].map(|()| self.new_ref());

        let mut meanings = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        font.characters.iter().for_each(|(&code, &character)| meanings.pair(code, character));
        let meanings = self.add_stream(&meanings.finish());
        let mut composite = self.pdf.type0_font(id);
        composite.base_font(name).encoding_predefined(Name(b"Identity-H"));
        composite.descendant_font(descendant).to_unicode(meanings);
        drop(composite);

        let mut glyphs = self.pdf.cid_font(descendant);
        glyphs.subtype(if is_true_type { CidFontType::Type2 } else { CidFontType::Type0 });
        glyphs.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        if is_true_type {
            glyphs.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        glyphs.widths().consecutive(0, font.subset.remapped_gids().map(|glyph| UNITS * advance(&face, GlyphId(glyph))));
        drop(glyphs);

        let scaled = |length: i16| UNITS * f32::from(length) / f32::from(face.units_per_em());
        let bounds = face.global_bounding_box();
        self.pdf
            .font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(scaled(bounds.x_min), scaled(bounds.y_min), scaled(bounds.x_max), scaled(bounds.y_max)))
            .italic_angle(face.italic_angle())
            .ascent(scaled(face.ascender()))
            .descent(scaled(face.descender()))
            .cap_height(scaled(face.capital_height().unwrap_or(face.ascender())))
            .stem_v(f32::from(face.weight().to_number()) / 5.0)
            .pair(Name(if is_true_type { b"FontFile2" } else { b"FontFile3" }), program);
        let packed = deflated(&subset);
        let mut stream = self.pdf.stream(program, &packed);
        stream.filter(Filter::FlateDecode);
        if is_true_type {
            stream.pair(Name(b"Length1"), subset.len() as i32);
        } else {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"));
        }
        Ok(id)
    }
}

/// Six capitals tell one subset of a font from another, which matters when PDFs are joined.
fn subset_name(face: &Face<'_>, font: &UsedFont<'_>) -> String {
    let hash = FxBuildHasher.hash_one(&font.characters).to_le_bytes();
    let tag: String = hash[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
    let mut names = face.names().into_iter().filter(|name| name.name_id == name_id::POST_SCRIPT_NAME);
    format!("{tag}+{}", names.find_map(|name| name.to_string()).as_deref().unwrap_or("Font"))
}
