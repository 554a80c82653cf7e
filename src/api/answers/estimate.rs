//! What a count is likely to come to, and how long it is likely to take.

use itertools::Itertools;

use super::Answer;
use super::totals::convention;
use crate::tasks::count::{LogRange, Outlook, Sampled};
use crate::{Count, Error, Format, Message, Note, Style, message};

/// The answer of [`Counter::estimate`](crate::Counter::estimate).
#[derive(Clone, Debug)]
pub struct Estimate {
    outlook: Outlook,
    distinct: bool,
}

/// A figure, and the range in which the truth probably lies. Each is infinite if it is too large for a float.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guess {
    /// The low end of the range.
    pub low: f64,
    /// The best guess.
    pub likely: f64,
    /// The high end of the range.
    pub high: f64,
}

impl Guess {
    fn of(logs: LogRange) -> Self {
        let [low, likely, high] = [logs.low, logs.likely, logs.high].map(|log| 10f64.powf(log));
        Self { low, likely, high }
    }
}

impl Estimate {
    pub(in crate::api) fn new(outlook: Outlook, distinct: bool) -> Self {
        Self { outlook, distinct }
    }

    /// The number of solutions, if the count finished within the time for sampling.
    pub fn exact(&self) -> Option<Count> {
        self.outlook.sampled.is_none().then(|| Count(self.outlook.found.clone()))
    }

    /// The likely number of solutions.
    pub fn solutions(&self) -> Guess {
        Guess::of(self.outlook.solutions)
    }

    /// The likely seconds for the whole count, on this machine.
    pub fn seconds(&self) -> Guess {
        Guess::of(self.outlook.seconds)
    }

    /// Whether enough samples met solutions for the ranges to be trusted.
    pub fn is_reliable(&self) -> bool {
        self.outlook.sampled.as_ref().is_none_or(|sampled| sampled.is_settled)
    }

    /// The likely, low and high figures for solutions, and then for seconds.
    fn figures(&self) -> [[String; 3]; 2] {
        let spelt = |logs: LogRange| [logs.likely, logs.low, logs.high].map(number);
        match self.exact() {
            Some(count) => [count.to_string(), format!("{:.3}", self.seconds().likely)]
                .map(|exact| [(); 3].map(|()| exact.clone())),
            None => [self.outlook.solutions, self.outlook.seconds].map(spelt),
        }
    }

    fn words(&self) -> Message {
        let [[likely, low, high], [seconds, ..]] = self.figures();
        let Some(Sampled { descents, met_solutions, was_merging, .. }) = self.outlook.sampled else {
            return message!("estimate-exact", likely, seconds);
        };
        let solutions = match met_solutions {
            true => message!("estimate-range", likely, low, high),
            false => message!("estimate-rare", likely),
        };
        let LogRange { low, likely, high } = self.outlook.seconds;
        let [low, likely, high] = [low, likely, high].map(duration);
        let time = match was_merging {
            true => {
                message!("estimate-merging", likely)
            }
            false => message!("estimate-range", likely, low, high),
        };
        let basis = match self.is_reliable() {
            true => message!("estimate-basis", descents),
            false => message!("estimate-weak-basis", descents),
        };
        message!("estimate", solutions, time, basis)
    }

    /// The numbers may be too large for a float, so they are written as they are spelt.
    fn fields(&self) -> impl Iterator<Item = (&'static str, String)> {
        let keys = ["estimate", "low", "high", "seconds", "seconds_low", "seconds_high"];
        let numbers = keys.into_iter().zip(self.figures().into_iter().flatten());
        let flags = [("distinct", self.distinct.to_string()), ("reliable", self.is_reliable().to_string())];
        [("status", "\"estimated\"".to_owned())].into_iter().chain(numbers).chain(flags)
    }
}

impl Answer for Estimate {
    fn render(&self, style: &Style) -> Result<String, Error> {
        style.format.check(message!("an-estimate"), Format::WORDS)?;
        Ok(match style.format {
            Format::Json => {
                format!("{{{}}}\n", self.fields().map(|(key, value)| format!("\"{key}\": {value}")).join(", "))
            }
            Format::Toml => self.fields().map(|(key, value)| format!("{key} = {}\n", toml_number(value))).collect(),
            _ => style.say(&self.words()) + "\n",
        })
    }

    fn notes(&self) -> Vec<Note> {
        Vec::from_iter(convention(self.distinct, self.outlook.symmetries.map(|order| order as u64)))
    }
}

/// TOML has no integers past 64 bits, and no floats past infinity.
fn toml_number(value: String) -> String {
    value.parse::<f64>().ok().filter(|number| *number > 9e18).map_or(value, |number| format!("{number:e}"))
}

/// Three significant digits of 10 to the power `log`.
fn number(log: f64) -> String {
    match log {
        _ if log == f64::NEG_INFINITY => "0".to_owned(),
        ..2.0 => format!("{:.1}", 10f64.powf(log)),
        ..9.0 => format!("{}", (10f64.powf(log.fract() + 2.0).round() as u64) * 10u64.pow(log as u32 - 2)),
        _ => format!("{:.2}e{}", 10f64.powf(log.fract()), log.trunc()),
    }
}

/// In the largest unit of which there are at least two.
fn duration(log_seconds: f64) -> Message {
    const YEAR: f64 = 31_557_600.0;
    const UNITS: [(&str, f64); 5] =
        [("year", YEAR), ("day", 86_400.0), ("hour", 3600.0), ("minute", 60.0), ("second", 1.0)];
    let seconds = 10f64.powf(log_seconds);
    let (amount, unit) = match UNITS.into_iter().find(|(_, length)| seconds >= 2.0 * length) {
        _ if seconds > 100.0 * YEAR => (number(log_seconds - YEAR.log10()), "year"),
        Some((unit, length)) if seconds >= 10.0 => ((seconds / length).round().to_string(), unit),
        _ => (format!("{seconds:.1}"), "second"),
    };
    message!("duration", unit, amount)
}
