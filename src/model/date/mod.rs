//! Dates as people type them, and as calendar boards label them.

mod labels;
mod languages;
mod tokens;

use std::fmt;

use jiff::civil;
pub(crate) use labels::DateLabels;
use tokens::{Token, tokens};

use crate::base::text::fold;
use crate::{Error, Message, ToMessage, message};

pub(crate) const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
/// Stands in where no year is given, since it has all 366 days.
const LEAP_YEAR: u32 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Date {
    pub month: u32,
    pub day: u32,
    /// From Monday = 0. Unknown if no year is known in which the date exists.
    pub weekday: Option<u32>,
}

/// What one cell of a calendar board stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DatePart {
    Month(u32),
    Day(u32),
    Weekday(u32),
}

impl Date {
    /// `today` is a year, a month and a day.
    pub fn parse(text: &str, today: Option<[u32; 3]>) -> Result<Self, Error> {
        use DatePart::{Day, Month};
        use Token::{Number, Part, Year};

        let text = fold(text).trim().to_lowercase();
        let not_a_date = || Error::new(message!("not-a-date", text)).with_hint(spellings());
        let mut tokens = match (days_from_today(&text), today) {
            (Some(days), Some([year, month, day])) => {
                check_exists(month, day, Some(year))?;
                let step = if days < 0 { civil::Date::yesterday } else { civil::Date::tomorrow };
                let date = civil_date(year, month, day)
                    .and_then(|today| (0..days.abs()).try_fold(today, |date, _| step(date).ok()));
                let date = date.ok_or_else(not_a_date)?;
                vec![Year(date.year() as u32), Number(date.month() as u32), Number(date.day() as u32)]
            }
            (Some(_), None) => {
                return Err(Error::new(message!("today-unknown")).with_hint(message!("today-unknown-hint")));
            }
            (None, _) => tokens(&text).ok_or_else(not_a_date)?,
        };
        // 3.12.2026 is day first wherever it is written.
        if matches!(tokens[..], [Number(a), Number(b), Year(_)] if a != b) && text.contains('.') {
            return Err(Error::new(message!("ambiguous-date", text)).with_hint(spellings()));
        }
        let mut take = |pick: fn(Token) -> Option<u32>| {
            let index = tokens.iter().position(|&token| pick(token).is_some())?;
            pick(tokens.remove(index))
        };
        let year = take(|token| if let Year(year) = token { Some(year) } else { None });
        let stated = take(|token| if let Part(DatePart::Weekday(weekday)) = token { Some(weekday) } else { None });
        let (month, day) = match tokens[..] {
            [Number(month) | Part(Month(month)), Number(day) | Part(Day(day))] => (month, day),
            [Number(day) | Part(Day(day)), Part(Month(month))] => (month, day),
            _ => return Err(not_a_date()),
        };
        check_exists(month, day, year)?;
        let computed = year.or(today.map(|[year, ..]| year)).and_then(|year| weekday(year, month, day));
        let date = Self { month, day, weekday: stated.or(computed) };
        match (year, computed) {
            (Some(year), Some(actual)) if date.weekday != computed => {
                let [actual, stated] = [actual, stated.unwrap_or(0)].map(DatePart::Weekday);
                Err(Error::new(message!("wrong-weekday", date = date.in_words(false), year, actual, stated))
                    .with_hint(message!("wrong-weekday-hint")))
            }
            _ => Ok(date),
        }
    }

    /// Whether that year has this day, and on this weekday.
    pub fn is_in(self, year: u32) -> bool {
        weekday(year, self.month, self.day).is_some_and(|actual| self.weekday == Some(actual))
    }

    /// The 366 days, each on all seven weekdays if asked.
    pub fn all(with_weekdays: bool) -> impl Iterator<Item = Self> {
        let days = (1..=12).flat_map(|month| (1..=last_day(None, month)).map(move |day| (month, day)));
        let weekdays = if with_weekdays { 0..7 } else { 0..1 };
        itertools::iproduct!(days, weekdays).map(move |((month, day), weekday)| Self {
            month,
            day,
            weekday: with_weekdays.then_some(weekday),
        })
    }

    /// `3 December`, or `Thursday 3 December`.
    pub fn in_words(self, with_weekday: bool) -> Message {
        let date = message!("day-and-month", day = self.day, month = DatePart::Month(self.month));
        match self.weekday.filter(|_| with_weekday) {
            Some(weekday) => message!("date-with-weekday", weekday = DatePart::Weekday(weekday), date),
            None => date,
        }
    }
}

/// `12-03`, or `Thu 12-03`.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(weekday) = self.weekday {
            write!(f, "{} ", &WEEKDAYS[weekday as usize][..3])?;
        }
        write!(f, "{:02}-{:02}", self.month, self.day)
    }
}

impl DatePart {
    /// January and Monday are 1.
    pub fn number(self) -> u32 {
        match self {
            Self::Month(number) | Self::Day(number) => number,
            Self::Weekday(from_monday) => from_monday + 1,
        }
    }

    /// Labels that would spell it.
    fn examples(self) -> [String; 2] {
        match self {
            Self::Month(month) => [MONTHS[month as usize - 1][..3].to_owned(), format!("{month}月")],
            Self::Day(day) => [day.to_string(), format!("{day}日")],
            Self::Weekday(weekday) => [
                WEEKDAYS[weekday as usize][..3].to_owned(),
                format!("周{}", ['一', '二', '三', '四', '五', '六', '日'][weekday as usize]),
            ],
        }
    }
}

impl ToMessage for DatePart {
    fn to_message(&self) -> Message {
        match *self {
            Self::Month(number) => message!("month", number),
            Self::Day(number) => message!("day-of-month", number),
            Self::Weekday(number) => message!("weekday", number),
        }
    }
}

impl fmt::Display for DatePart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_message().fmt(f)
    }
}

fn spellings() -> Message {
    message!("date-spellings")
}

fn check_exists(month: u32, day: u32, year: Option<u32>) -> Result<(), Error> {
    if !(1..=12).contains(&month) {
        let swapped_exists = month > 12 && (1..=12).contains(&day) && month <= last_day(None, day);
        let year = year.map(|year| format!("{year}-")).unwrap_or_default();
        let hint = if swapped_exists { message!("month-first", year, day, month) } else { spellings() };
        return Err(Error::new(message!("no-such-month", month)).with_hint(hint));
    }
    let last = last_day(year, month);
    if !(1..=last).contains(&day) {
        let month = match (year.filter(|_| month == 2), DatePart::Month(month)) {
            (Some(year), month) => message!("month-of-year", month, year),
            (None, month) => month.to_message(),
        };
        let error = Error::new(message!("no-such-day", month, day));
        return Err(error.with_hint(message!("no-such-day-hint", last)));
    }
    Ok(())
}

fn days_from_today(word: &str) -> Option<i32> {
    match word {
        "前天" => Some(-2),
        "yesterday" | "昨天" | "昨日" => Some(-1),
        "today" | "今天" | "今日" => Some(0),
        "tomorrow" | "明天" | "明日" => Some(1),
        "后天" | "後天" => Some(2),
        _ => None,
    }
}

/// `None` if there is no such day. Only the civil calendar of `jiff` is used: no clock, and no time zone.
fn civil_date(year: u32, month: u32, day: u32) -> Option<civil::Date> {
    civil::Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()
}

fn last_day(year: Option<u32>, month: u32) -> u32 {
    civil_date(year.unwrap_or(LEAP_YEAR), month, 1).map_or(31, |first| first.days_in_month() as u32)
}

fn weekday(year: u32, month: u32, day: u32) -> Option<u32> {
    civil_date(year, month, day).map(|date| date.weekday().to_monday_zero_offset() as u32)
}

#[cfg(test)]
mod tests {
    use super::Date;

    #[test]
    fn days_near_today_cross_months_and_years() {
        for (word, today, expected) in [
            ("tomorrow", [2026, 12, 31], "Fri 01-01"),
            ("Tomorrow", [2028, 2, 28], "Tue 02-29"),
            ("明天", [2027, 2, 28], "Mon 03-01"),
            ("后天", [2026, 4, 29], "Fri 05-01"),
            ("yesterday", [2027, 1, 1], "Thu 12-31"),
            ("昨天", [2028, 3, 1], "Tue 02-29"),
            ("前天", [2026, 12, 5], "Thu 12-03"),
        ] {
            assert_eq!(Date::parse(word, Some(today)).unwrap().to_string(), expected, "{word}");
        }
        assert!(Date::parse("tomorrow", None).is_err());
        assert!(Date::parse("tomorrow", Some([2026, 13, 1])).is_err());
    }
}
