//! A small font for engraving, so that a cutter or a printer needs none of its own.
//!
//! A character is a few strokes of a round pen. Strokes cross, but the outlines of a solid must not, so the edge of all
//! the ink is traced by marching squares.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::outlines::{Outline, Point, bounds};

/// Each entry is a character and its strokes, parted by `|`. A stroke is its points, each an x and a y in hexadecimal.
/// After a `~` all its points but the ends only pull the line, as in TrueType.
///
/// Capitals reach from 0 down to 8, small letters from 2, and tails to 11. A Chinese character fills 0 to 10.
const STROKES: &str = "\
0~04 00 40 48 08 04;102 20 28;2~02 00 40 43 26 08|08 48;3~01 10 40 44 24|~24 44 48 18 07;438 30 06 46;\
540 00 04|~04 13 43 48 18 07;6~30 00 06|~06 03 43 48 08 06;700 40 18;8~24 04 00 40 44 24|~24 04 08 48 44 24;\
9~18 48 42|~42 45 05 00 40 42;A08 30 68|16 56;B30 00 08 38|04 34|~30 50 54 34|~34 54 58 38;C~51 40 00 08 48 57;\
D20 00 08 28|~20 50 58 28;E40 00 08 48|04 34;F40 00 08|04 34;G~51 40 00 08 58 54|54 34;H00 08|50 58|04 54;\
I00 20|10 18|08 28;J40 45|~45 48 08 06;K00 08|50 05|23 58;L00 08 48;M08 00 36 60 68;N08 00 58 50;\
O~04 00 60 68 08 04;P08 00 20|~20 50 55 25|25 05;Q~04 00 60 68 08 04|46 69;R08 00 20|~20 50 54 24|04 24 58;\
S~51 40 00 03 55 58 18 07;T00 60|30 38;U00 05|~05 08 58 55|55 50;V00 38 60;W00 28 42 68 80;X00 58|50 08;\
Y00 34 60|34 38;Z00 50 08 58;a~05 02 42 48 08 05|42 48;b~05 02 42 48 08 05|00 08;c~43 32 02 08 38 47;\
d~05 02 42 48 08 05|40 48;e05 45|~45 42 02 08 38 47;f~30 10 12|12 18|03 33;g~05 02 42 48 08 05|42 48|~48 4b 1b 0a;\
h00 08|~05 02 42 45|45 48;i00 00|03 08;j20 20|23 29|~29 2b 0b;k00 08|42 06|25 48;l00 06|~06 08 18;\
m02 08|~04 02 32 34|34 38|~34 32 62 64|64 68;n02 08|~05 02 42 45|45 48;o~05 02 42 48 08 05;p~05 02 42 48 08 05|02 0b;\
q~05 02 42 48 08 05|42 4b;r02 08|~05 02 32;s~43 32 02 04 46 48 18 07;t10 16|~16 18 38|02 32;u02 05|~05 08 48 45|42 48;\
v02 28 42;w02 28 43 68 82;x02 48|42 08;y02 28|42 1b;z02 42 08 48;\
ä~05 02 42 48 08 05|42 48|10 10|30 30;é05 45|~45 42 02 08 38 47|21 30;ö~05 02 42 48 08 05|10 10|30 30;\
ü02 05|~05 08 48 45|42 48|10 10|30 30;û02 05|~05 08 48 45|42 48|11 20 31;\
+04 44|22 26;-04 34;=03 43|06 46;*22 26|03 45|43 05;/08 40;.08 08;,18 0a;:03 03|08 08;!00 05|08 08;'00 02;_09 49;\
?~02 00 40 43 24 25|28 28;#21 17|51 47|03 63|05 65;<42 04 46;>02 44 06;(~20 02 07 29;)~00 22 27 09;\
一05 a5;二12 92|08 a8;三11 91|25 85|09 a9;四0a 01 a1 aa|09 a9|~41 45 26|61 66 86;五11 91|41 39|15 85 89|09 a9;\
六40 51|03 a3|35 1a|75 9a;七05 a3|30 39 99 97;八~31 37 09|~61 77 a9;九03 73 79 a9 a7|~40 47 0a;十04 a4|50 5a;\
月20 90 9a 7a|~20 28 0a|23 93|26 96;日2a 20 80 8a|25 85|29 89;天11 91|04 a4|~51 57 0a|~54 67 aa;\
周10 a0 aa 8a|~10 18 0a|32 82|34 84|51 54|36 86 88 38 36;号20 80 83 23 20|05 a5|35 27 87 8a 5a;\
星20 80 84 24 20|22 82|25 17|26 96|28 88|0a aa|54 5a;\
期02 52|10 17|40 47|14 44|07 57|18 0a|38 4a|70 a0 aa 9a|~70 78 6a|73 a3|76 a6";

/// The size of the font, in those units: the height of a Chinese character with its ink.
const EM: f64 = 11.0;
/// Half the width of the pen. With cells of 15 mm a stroke is wider than a printer's usual nozzle.
const PEN: f64 = 0.58;
/// Chinese strokes lie closer together.
const FINE_PEN: f64 = 0.47;
const BETWEEN_LETTERS: f64 = 0.9;
const SPACE: f64 = 2.5;
/// The side of the squares that are marched over.
const STEP: f64 = 0.25;

/// Its ink starts at x = 0, and the middle of a capital is at y = 0.
struct Letter {
    outlines: Vec<Outline>,
    width: f64,
}

/// The letters that have been traced so far.
#[derive(Default)]
pub(crate) struct Lettering(FxHashMap<char, Option<Letter>>);

impl Lettering {
    /// The outlines of `text` around the origin, in a font of size `height` or as large as fits in `room`. They reach
    /// half the height up, and 0.7 of it down. `None` if the font lacks one of its characters.
    pub fn outlines(&mut self, text: &str, room: f64, height: f64) -> Option<Vec<Outline>> {
        let (mut outlines, mut left) = (Vec::<Outline>::new(), 0.0);
        for character in text.chars() {
            let letter = self.0.entry(character).or_insert_with(|| Letter::of(character)).as_ref()?;
            outlines
                .extend(letter.outlines.iter().map(|outline| outline.iter().map(|&(x, y)| (left + x, y)).collect()));
            left += letter.width + BETWEEN_LETTERS;
        }
        let width = left - BETWEEN_LETTERS;
        let scale = (height / EM).min(room / width);
        outlines.iter_mut().flatten().for_each(|(x, y)| (*x, *y) = (scale * (*x - width / 2.0), scale * *y));
        Some(outlines)
    }

    #[cfg(test)]
    pub fn characters() -> impl Iterator<Item = char> {
        STROKES.split(';').filter_map(|entry| entry.chars().next())
    }
}

impl Letter {
    fn of(character: char) -> Option<Self> {
        if character == ' ' {
            return Some(Self { outlines: Vec::new(), width: SPACE });
        }
        let strokes = STROKES.split(';').find_map(|entry| entry.strip_prefix(character))?;
        let is_chinese = character >= '一';
        let (pen, middle) = if is_chinese { (FINE_PEN, 5.0) } else { (PEN, 4.0) };
        let segments = strokes.split('|').flat_map(|stroke| line(stroke).into_iter().tuple_windows()).collect_vec();
        let mut outlines = traced(&segments, pen);
        let [(left, _), (right, _)] = bounds(outlines.iter().flatten().copied());
        outlines.iter_mut().flatten().for_each(|(x, y)| (*x, *y) = (*x - left, *y - middle));
        Some(Self { outlines, width: right - left })
    }
}

fn between(from: Point, to: Point, share: f64) -> Point {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

/// The points of one stroke, with its curves cut into straight parts.
fn line(stroke: &str) -> Vec<Point> {
    const PARTS: i32 = 8;
    let point = |digits: &str| u8::from_str_radix(digits, 16).map(|both| (f64::from(both / 16), f64::from(both % 16)));
    let points = stroke.trim_start_matches('~').split(' ').flat_map(point).collect_vec();
    if !stroke.starts_with('~') {
        return points;
    }
    let mut line = vec![points[0]];
    for pull in 1..points.len() - 1 {
        let start = line[line.len() - 1];
        let end = between(points[pull], points[pull + 1], if pull == points.len() - 2 { 1.0 } else { 0.5 });
        let at = |share: f64| between(between(start, points[pull], share), between(points[pull], end, share), share);
        line.extend((1..=PARTS).map(|part| at(f64::from(part) / f64::from(PARTS))));
    }
    line
}

fn distance(point: Point, (from, to): (Point, Point)) -> f64 {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let along = ((point.0 - from.0) * across + (point.1 - from.1) * down) / (across * across + down * down).max(1e-9);
    let nearest = between(from, to, along.clamp(0.0, 1.0));
    (point.0 - nearest.0).hypot(point.1 - nearest.1)
}

/// The edge of all that is within `pen` of some segment.
fn traced(segments: &[(Point, Point)], pen: f64) -> Vec<Outline> {
    /// Corners of squares on each side: from -1, past the longest tail.
    const CORNERS: usize = (13.5 / STEP) as usize;
    let place = |corner: usize| ((corner % CORNERS) as f64 * STEP - 1.0, (corner / CORNERS) as f64 * STEP - 1.0);
    let outside =
        |corner| segments.iter().map(|&segment| distance(place(corner), segment)).fold(f64::MAX, f64::min) - pen;
    let outside = (0..CORNERS * CORNERS).map(outside).collect_vec();

    // The edge crosses each side of a square that has ink at one end. Such a side is named by that end and the other.
    let mut next = BTreeMap::new();
    for (row, column) in iproduct!(0..CORNERS - 1, 0..CORNERS - 1) {
        let corners = [0, 1, CORNERS + 1, CORNERS].map(|offset| row * CORNERS + column + offset);
        let has_ink = |index: usize| outside[corners[index % 4]] < 0.0;
        for entry in (0..4).filter(|&index| !has_ink(index) && has_ink(index + 1)) {
            let exit = (entry + 1..).find(|&index| !has_ink(index + 1)).unwrap_or(entry);
            next.insert((corners[(entry + 1) % 4], corners[entry]), (corners[exit % 4], corners[(exit + 1) % 4]));
        }
    }
    // No crossing is at a corner, so outlines never touch.
    let crossing = |(inked, bare): (usize, usize)| {
        between(place(inked), place(bare), (outside[inked] / (outside[inked] - outside[bare])).clamp(0.1, 0.9))
    };
    let mut outlines = Vec::new();
    while let Some((&first, _)) = next.first_key_value() {
        let sides = std::iter::successors(next.remove(&first), |side| next.remove(side));
        outlines.push(simplified(&sides.map(crossing).collect_vec()));
    }
    outlines
}

/// Without the points that lie on the way from one to another.
fn simplified(outline: &[Point]) -> Outline {
    const TOLERANCE: f64 = 0.03;
    let (mut kept, mut start) = (vec![outline[0]], 0);
    for end in 2..=outline.len() {
        let shortcut = (outline[start], outline[end % outline.len()]);
        if outline[start + 1..end].iter().any(|&point| distance(point, shortcut) > TOLERANCE) {
            start = end - 1;
            kept.push(outline[start]);
        }
    }
    // A speck between two strokes could otherwise shrink to a line.
    if kept.len() < 3 { outline.to_vec() } else { kept }
}
