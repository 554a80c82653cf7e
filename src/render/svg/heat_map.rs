//! A heat map shows a year of counts, with a row for each month.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;

use super::{ACCENT, Figure, Font, INK};
use crate::model::Date;
use crate::{Style, message};

const SIDE: f64 = 32.0;
const LEFT: f64 = 44.0;
/// From the fewest solutions to the most.
const RAMP: [[f64; 3]; 3] = [[255.0, 247.0, 205.0], [104.0, 196.0, 180.0], [28.0, 62.0, 132.0]];

/// The counts of one day on different weekdays are added up.
pub(crate) fn heat_map(counts: impl IntoIterator<Item = (Date, BigUint)>, style: &Style) -> Figure {
    let (mut days, mut has_weekdays) = (BTreeMap::<(u32, u32), BigUint>::new(), false);
    for (date, count) in counts {
        has_weekdays |= days.contains_key(&(date.month, date.day));
        *days.entry((date.month, date.day)).or_default() += count;
    }
    let Some((least, most)) = days.values().minmax().into_option() else { return Figure::default() };
    let mut figure = Figure::new(LEFT + 31.0 * SIDE, 13.0 * SIDE);
    let centre = |month: u32, day: u32| (LEFT + (f64::from(day) - 0.5) * SIDE, (f64::from(month) + 0.5) * SIDE);
    (1..=31).for_each(|day| figure.text(centre(0, day), &day.to_string(), Font::new(12.0, SIDE)));
    for month in 1..=12u32 {
        // Three characters are a month's short name in English, and its whole name in Chinese.
        let name: String = style.say(&message!("month", number = month)).chars().take(3).collect();
        figure.text((LEFT / 2.0, centre(month, 1).1), &name, Font::new(13.0, LEFT));
    }
    for (&(month, day), count) in &days {
        let per_mille = u32::try_from((count - least) * 1000u32 / (most - least).max(1u32.into())).unwrap_or(0);
        let heat = (f64::from(per_mille) / 1000.0).sqrt();
        let fill = if *count == BigUint::ZERO { ACCENT.to_owned() } else { shade(heat) };
        let ((x, y), side) = (centre(month, day), SIDE - 2.0);
        figure.rounded_square((x, y), side, &fill, "none", 0.0);
        let colour = if heat > 0.68 || *count == BigUint::ZERO { "white" } else { INK };
        figure.text((x, y), &count.to_string(), Font { colour, ..Font::new(11.0, side - 4.0) });
    }
    figure.captioned(&style.say(&message!("heat-map-caption", has_weekdays, least, most)))
}

fn shade(heat: f64) -> String {
    let (from, along) = if heat < 0.5 { (0, 2.0 * heat) } else { (1, 2.0 * heat - 1.0) };
    let [red, green, blue] =
        [0, 1, 2].map(|channel| (RAMP[from][channel] * (1.0 - along) + RAMP[from + 1][channel] * along) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
