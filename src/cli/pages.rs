//! The flags of a book's pages, which `book` and `generate` share, and the fonts of this machine.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::LazyLock;

use super::context::Context;
use super::output::say;
use super::{Outcome, input, stop};
use crate::{Book, Error, Fonts, Format, Input, PageSetup, Paper, Setting, message};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Pages, in pdf or svg")]
pub(super) struct PageArgs {
    /// The book's title
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// a3, a4, a5, a6, b5, 16k, letter, legal, or a size such as 170x240mm or 6x9in [default: a4]
    #[arg(long, value_name = "SIZE")]
    paper: Option<String>,
    /// How many puzzles a page has [default: up to 6, by their size]
    #[arg(id = "per-page", long = "per-page", value_name = "N")]
    per_page: Option<usize>,
    /// Use only black, white and greys
    #[arg(id = "black-and-white", long = "black-and-white", visible_alias = "bw")]
    black_and_white: bool,
    /// Leave out the answers
    #[arg(id = "no-answers", long = "no-answers")]
    no_answers: bool,
    /// For pdf: a TrueType or OpenType file to take the letters from
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
    /// Write only this page, counting from 1
    #[arg(long, value_name = "N")]
    page: Option<usize>,
}

/// Writes a book as the flags ask.
pub(super) struct Printer<'a> {
    context: &'a Context,
    setup: PageSetup,
    /// `None` for SVG, whose viewer has the fonts.
    fonts: Option<Fonts>,
}

impl PageArgs {
    pub fn is_used(&self) -> bool {
        *self != Self::default()
    }

    /// Whatever is wrong with the flags shows now, before any puzzle is made or solved.
    pub fn printer<'a>(&self, context: &'a Context, format: Format) -> Result<Printer<'a>, Error> {
        if format == Format::Pdf && context.writes_to_standard_output() && io::stdout().is_terminal() {
            return Err(Error::new(message!("pdf-on-terminal")).with_hint(message!("pdf-on-terminal-hint")));
        }
        if !matches!(format, Format::Pdf | Format::Svg) {
            return Err(Error::new(message!("pages-without-book", format)).with_hint(message!("pdf-on-terminal-hint")));
        }
        if format == Format::Svg && !self.font.is_empty() {
            return Err(Error::new(message!("font-without-pdf", font = Setting::Font))
                .with_hint(message!("pdf-on-terminal-hint")));
        }
        let setup = PageSetup::new().black_and_white(self.black_and_white).answers(!self.no_answers);
        let setup = self.title.as_deref().into_iter().fold(setup, PageSetup::title);
        let setup = self.paper.as_deref().map(Paper::named).transpose()?.into_iter().fold(setup, PageSetup::paper);
        let setup = self.per_page.into_iter().fold(setup, PageSetup::per_page);
        let setup = self.page.into_iter().fold(setup, PageSetup::page);
        setup.check()?;
        let mut fonts = Fonts::new().or_find(installed_font);
        for path in &self.font {
            let (name, reader) = input::open(path)?;
            fonts = fonts.prefer(&Input::read(&name, reader)?)?;
        }
        Ok(Printer { context, setup, fonts: (format == Format::Pdf).then_some(fonts) })
    }
}

impl Printer<'_> {
    pub fn print(&self, book: &Book) -> Outcome {
        stop::wind_up();
        let file = match &self.fonts {
            Some(fonts) => book.to_pdf(&self.setup, fonts)?,
            None => book.to_svg(&self.setup)?,
        };
        file.notes().iter().for_each(say);
        self.context.write(file.bytes())
    }
}

/// The installed font that has this character and goes best with the built-in one. The machine's fonts are listed only
/// when the first is needed.
fn installed_font(character: char, is_bold: bool) -> Option<(Vec<u8>, u32)> {
    /// Parts of the names of fonts for emoji and for simplified Chinese, the best first. A Japanese one draws some characters otherwise.
    const LIKED: [&str; 10] =
        ["Emoji", "Sans CJK SC", "Sans SC", "YaHei", "PingFang SC", "Sans GB", "Heiti SC", "Hei", " SC", "Sans"];
    static INSTALLED: LazyLock<fontdb::Database> = LazyLock::new(|| {
        let mut fonts = fontdb::Database::new();
        fonts.load_system_fonts();
        fonts
    });
    let weight = if is_bold { fontdb::Weight::BOLD } else { fontdb::Weight::NORMAL };
    let mut faces: Vec<&fontdb::FaceInfo> = INSTALLED.faces().collect();
    // macOS has a font that draws a box for every character.
    faces.retain(|face| !face.post_script_name.contains("LastResort"));
    faces.sort_by_cached_key(|face| {
        let is_named = |part: &&str| face.families.iter().any(|(family, _)| family.contains(part));
        let rank = LIKED.iter().position(is_named).unwrap_or(LIKED.len());
        let is_odd = face.style != fontdb::Style::Normal;
        (is_odd, rank, face.weight.0.abs_diff(weight.0), face.post_script_name.clone())
    });
    let copy = |file: &[u8], index: u32| Fonts::shows(file, index, character).then(|| (file.to_vec(), index));
    faces.iter().find_map(|face| INSTALLED.with_face_data(face.id, copy)?)
}
