//! A font of coloured emoji has a PNG for each character in place of an outline, which goes in the file as an image.

use std::io::Cursor;

use itertools::Itertools;
use pdf_writer::{Filter, Ref};
use png::Transformations;
use ttf_parser::{Face, GlyphId, RasterImageFormat};

use super::{File, deflated};

pub(super) struct Emoji {
    pub width: u32,
    pub height: u32,
    /// Red, green, blue and opacity, row by row.
    pixels: Vec<[u8; 4]>,
}

impl Emoji {
    pub fn of(face: &Face<'_>, glyph: GlyphId) -> Option<Self> {
        let image = face.glyph_raster_image(glyph, u16::MAX).filter(|image| image.format == RasterImageFormat::PNG)?;
        let mut decoder = png::Decoder::new(Cursor::new(image.data));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let mut reader = decoder.read_info().ok()?;
        let mut bytes = vec![0; reader.output_buffer_size()?];
        let frame = reader.next_frame(&mut bytes).ok()?;
        let pixel = |samples: &[u8]| match *samples {
            [grey, opacity] => Some([grey, grey, grey, opacity]),
            _ => samples.try_into().ok(),
        };
        let pixels =
            bytes[..frame.buffer_size()].chunks(frame.color_type.samples()).map(pixel).collect::<Option<_>>()?;
        Some(Self { width: frame.width, height: frame.height, pixels })
    }
}

impl File {
    pub(super) fn add_emoji(&mut self, emoji: &Emoji, is_grey: bool) -> Ref {
        let (id, mask, pixels) = (self.new_ref(), self.new_ref(), emoji.pixels.iter());
        let opacities = pixels.clone().map(|pixel| pixel[3]).collect_vec();
        let colours = match is_grey {
            true => pixels.map(|&pixel| crate::render::svg::grey(pixel)).collect_vec(),
            false => pixels.flat_map(|&[red, green, blue, _]| [red, green, blue]).collect_vec(),
        };
        for (own, samples, is_grey) in [(id, colours, is_grey), (mask, opacities, true)] {
            let packed = deflated(&samples);
            let mut image = self.pdf.image_xobject(own, &packed);
            image.width(emoji.width as i32).height(emoji.height as i32).bits_per_component(8);
            image.filter(Filter::FlateDecode);
            if is_grey {
                image.color_space().device_gray();
            } else {
                image.color_space().device_rgb();
            }
            if own == id {
                image.s_mask(mask);
            }
        }
        id
    }
}
