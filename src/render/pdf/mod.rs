//! A book's pages are written here as PDF.
//!
//! A figure is SVG of only a few shapes, and each has its like in PDF, so `painter` hands them one by one to
//! `pdf-writer`. A converter for all of SVG would bring a text shaper and a rasteriser, which take minutes to compile.
//! `fonts` finds a glyph for each character, and `embedding` and `emoji` put those glyphs in the file.

mod embedding;
mod emoji;
mod fonts;
mod painter;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use itertools::Itertools;
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, TextStr};

pub use self::fonts::Fonts;
use self::fonts::TypeCase;
use self::painter::{POINTS_PER_PIXEL, Painter, emoji_name, font_name, opacity_name};
use super::book::Pages;
use crate::Error;

/// A file while it is written.
struct File {
    pdf: Pdf,
    next: Ref,
}

impl File {
    fn new_ref(&mut self) -> Ref {
        self.next.bump()
    }

    fn add_stream(&mut self, contents: &[u8]) -> Ref {
        let id = self.new_ref();
        self.pdf.stream(id, &deflated(contents)).filter(Filter::FlateDecode);
        id
    }

    /// The bookmarks in a viewer's side bar.
    fn add_outline(&mut self, sections: &[(String, usize)], pages: &[Ref]) -> Option<Ref> {
        let items = sections.iter().map(|_| self.new_ref()).collect_vec();
        let (&first, &last, root) = (items.first()?, items.last()?, self.new_ref());
        self.pdf.outline(root).first(first).last(last).count(items.len() as i32);
        for (index, (heading, page)) in sections.iter().enumerate() {
            let mut item = self.pdf.outline_item(items[index]);
            item.title(TextStr(heading)).parent(root);
            if let Some(before) = index.checked_sub(1) {
                item.prev(items[before]);
            }
            if let Some(&after) = items.get(index + 1) {
                item.next(after);
            }
            item.dest().page(pages[*page]).fit();
        }
        Some(root)
    }
}

fn deflated(contents: &[u8]) -> Vec<u8> {
    // Higher levels take several times as long, for a file that is a tenth smaller.
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(2));
    encoder.write_all(contents).and_then(|()| encoder.finish()).expect("a vector takes any bytes")
}

impl Pages {
    pub fn to_pdf(&self, fonts: &Fonts) -> Result<Vec<u8>, Error> {
        let mut file = File { pdf: Pdf::new(), next: Ref::new(1) };
        let [catalog, tree, resources, info] = [(); 4].map(|()| file.new_ref());
        let [width, height] = self.size.map(|side| side as f32 * POINTS_PER_PIXEL);

        let (mut painter, mut pages) = (Painter::new(TypeCase::new(fonts)), Vec::new());
        for figure in &self.figures {
            let (contents, id) = (file.add_stream(&painter.page(figure, height)), file.new_ref());
            let mut page = file.pdf.page(id);
            page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
            page.pair(Name(b"Resources"), resources);
            pages.push(id);
        }
        let Painter { type_case, opacities, .. } = painter;
        let (fonts, emoji) = type_case.finish()?;
        let emoji = emoji.iter().map(|emoji| file.add_emoji(emoji, self.is_black_and_white)).collect_vec();
        let fonts: Vec<Ref> = fonts.iter().map(|font| file.add_font(font)).try_collect()?;
        {
            let mut resources = file.pdf.indirect(resources).dict();
            for (sort, ids, name) in [("Font", fonts, font_name as fn(usize) -> String), ("XObject", emoji, emoji_name)]
            {
                let mut names = resources.insert(Name(sort.as_bytes())).dict();
                ids.into_iter().enumerate().for_each(|(index, id)| _ = names.pair(Name(name(index).as_bytes()), id));
            }
            let mut states = resources.insert(Name(b"ExtGState")).dict();
            for [fill, stroke] in opacities {
                let mut state = states.insert(Name(opacity_name([fill, stroke]).as_bytes())).dict();
                state.pair(Name(b"ca"), f32::from(fill) / 255.0).pair(Name(b"CA"), f32::from(stroke) / 255.0);
            }
        }
        let outline = file.add_outline(&self.sections, &pages);
        file.pdf.pages(tree).count(pages.len() as i32).kids(pages);
        file.pdf.catalog(catalog).pages(tree).pairs(outline.map(|outline| (Name(b"Outlines"), outline)));
        let title = Some((Name(b"Title"), TextStr(&self.title))).filter(|_| !self.title.is_empty());
        file.pdf.document_info(info).producer(TextStr(env!("CARGO_PKG_NAME"))).pairs(title);
        Ok(file.pdf.finish())
    }
}
