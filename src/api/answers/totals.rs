//! A finished count.

use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Overview};
use crate::formats::{data, table};
use crate::model::Date;
use crate::render::{heat_map, sheet};
use crate::tasks::count::{ShardResult, Sum, how_to_make_shards, merge};
use crate::{Count, Error, Format, Input, Message, Note, Setting, Style, message};

/// A finished count, or one finished shard of it. As text a series is CSV, and as SVG a year of dates is a heat map.
#[derive(Clone, Debug)]
pub struct Totals(Extent);

#[derive(Clone, Debug)]
enum Extent {
    Whole(Whole),
    Shard(ShardResult),
}

#[derive(Clone, Debug)]
struct Whole {
    title: Message,
    /// The param of a series.
    each: Option<String>,
    distinct: bool,
    /// Whether a case with fewer solutions is a harder one. That is not so where only the shortest are counted.
    tells_hardness: bool,
    sums: Vec<Sum>,
    /// Why there is no solution, if a simple reason or a proof was found. Lines after the first are its picture.
    reason: Option<Message>,
    /// A case that has this many solutions may have more.
    limit: Option<BigUint>,
}

impl Totals {
    /// Adds up every shard of one count, each saved as JSON or TOML.
    pub fn merge(shards: impl IntoIterator<Item = Input>) -> Result<Self, Error> {
        let named = |input: Input| Ok::<_, Error>((input.name().to_owned(), read_shard(&input)?));
        let total = merge(&shards.into_iter().map(named).collect::<Result<Vec<_>, _>>()?)?;
        Ok(Self::whole(&total.title.into(), total.each, total.distinct, total.sums))
    }

    /// The number of solutions, in all the cases together. One shard does not know it.
    pub fn count(&self) -> Option<Count> {
        self.as_whole().map(|whole| Count(whole.total()))
    }

    /// Whether the count, or that of some case, stopped at its [limit](crate::SearchOptions::count_limit).
    pub fn is_at_least(&self) -> bool {
        self.as_whole().is_some_and(Whole::is_at_least)
    }

    /// For a whole series, each case's value and its number of solutions.
    pub fn cases(&self) -> impl Iterator<Item = (&str, Count)> {
        self.as_whole().into_iter().flat_map(Whole::cases).map(|(value, count)| (value, Count(count)))
    }

    /// For a series of dates with weekdays, only the days that one year has. `None` for any other count.
    pub fn in_year(&self, year: u32) -> Option<Self> {
        let whole = self.as_whole()?;
        let dates = whole.by_date().filter(|dates| dates.iter().all(|(date, _)| date.weekday.is_some()))?;
        let sums = whole.sums.iter().zip(dates).filter(|(_, (date, _))| date.is_in(year));
        let sums = sums.map(|(sum, _)| sum.clone()).collect();
        let title = message!("heading-with-year", heading = whole.title, year = year.to_string());
        Some(Self::whole(&title, whole.each.clone(), whole.distinct, sums).limited(whole.limit.as_ref()))
    }

    /// The formats in which it can be written, the usual one first.
    pub fn formats(&self) -> &'static [Format] {
        Self::formats_with(self.as_whole().is_some_and(|whole| whole.by_date().is_some()))
    }

    /// Only a year of counts has a picture.
    pub(in crate::api) fn formats_with(has_dates: bool) -> &'static [Format] {
        if has_dates { Format::WORDS_OR_PICTURE } else { Format::WORDS }
    }

    pub(in crate::api) fn whole(title: &Message, each: Option<String>, distinct: bool, sums: Vec<Sum>) -> Self {
        Self(Extent::Whole(Whole {
            title: title.clone(),
            each,
            distinct,
            tells_hardness: true,
            sums,
            reason: None,
            limit: None,
        }))
    }

    pub(in crate::api) fn telling_hardness(mut self, tells_hardness: bool) -> Self {
        if let Extent::Whole(whole) = &mut self.0 {
            whole.tells_hardness = tells_hardness;
        }
        self
    }

    pub(in crate::api) fn because(mut self, reason: Option<Message>) -> Self {
        if let Extent::Whole(whole) = &mut self.0 {
            whole.reason = reason;
        }
        self
    }

    pub(in crate::api) fn limited(mut self, limit: Option<&BigUint>) -> Self {
        if let Extent::Whole(whole) = &mut self.0 {
            whole.limit = limit.cloned();
        }
        self
    }

    pub(in crate::api) fn of_shard(result: ShardResult) -> Self {
        Self(Extent::Shard(result))
    }

    fn as_whole(&self) -> Option<&Whole> {
        if let Extent::Whole(whole) = &self.0 { Some(whole) } else { None }
    }
}

fn read_shard(input: &Input) -> Result<ShardResult, Error> {
    #[derive(Deserialize)]
    struct Header {
        status: Option<String>,
        version: Option<u64>,
    }
    let hint = message!("shard-unreadable-hint", how = how_to_make_shards());
    let source = input.source()?;
    let header: Header = data::read(&source, hint.clone())?;
    ShardResult::check_header(input.name(), header.status.as_deref(), header.version)?;
    data::read(&source, hint)
}

impl Answer for Totals {
    fn render(&self, style: &Style) -> Result<String, Error> {
        style.format.check(message!("this-count"), self.formats())?;
        match (&self.0, style.format) {
            (Extent::Shard(result), Format::Text) => {
                let sum: BigUint = result.sums.iter().map(|sum| &sum.sum).sum();
                let (shard, format) = (result.shard, Setting::Format.with("json"));
                Ok(style.say(&message!("partial-sum", shard, sum, format)) + "\n")
            }
            (Extent::Shard(result), format) => data::write(format, result),
            (Extent::Whole(whole), Format::Text) => Ok(whole.text()),
            (Extent::Whole(whole), Format::Svg) => {
                Ok(sheet(&style.say(&whole.title), &[heat_map(whole.by_date().unwrap_or_default(), style)]))
            }
            (Extent::Whole(whole), format) => data::write(format, &whole.data()),
        }
    }

    fn notes(&self) -> Vec<Note> {
        match &self.0 {
            Extent::Shard(result) => {
                vec![Note::new(message!(
                    "this-is-shard",
                    shard = result.shard,
                    is_distinct = result.distinct,
                    distinct = Setting::Distinct
                ))]
            }
            Extent::Whole(whole) => {
                let reason = whole.reason.iter().filter(|reason| !reason.to_string().contains('\n'));
                let reason = reason.map(|reason| Note::new(super::no_solution(reason)));
                let symmetries = whole.sums.first().and_then(|sum| sum.divisor).filter(|_| whole.each.is_none());
                let limit = whole.limit.as_ref().filter(|_| whole.is_at_least()).map(|limit| match whole.each {
                    Some(_) => limit_note(limit),
                    None => Note::new(message!("count-stopped-at-limit", limit)),
                });
                reason.chain(convention(whole.distinct, symmetries)).chain(limit).collect()
            }
        }
    }

    fn remark_words(&self) -> Vec<Message> {
        let Some(whole) = self.as_whole() else { return Vec::new() };
        // A note has one line, so a reason with a picture is a remark.
        let drawn = whole.reason.iter().filter(|reason| reason.to_string().contains('\n'));
        let drawn = drawn.map(super::no_solution);
        if whole.each.is_some() { whole.overview() } else { drawn.collect() }
    }
}

/// Says which solutions a count takes for the same, if any.
pub(in crate::api) fn convention(distinct: bool, symmetries: Option<u64>) -> Option<Note> {
    distinct.then(|| {
        Note::new(match symmetries {
            Some(1) => message!("counting-without-symmetry"),
            Some(order) => message!("counting-with-symmetries", order),
            None => message!("counting-distinct"),
        })
    })
}

/// For a table, in which a count that stopped at the limit is a bare number like any other.
pub(in crate::api) fn limit_note(limit: &BigUint) -> Note {
    Note::new(message!("counts-stop-at-limit", limit))
}

impl Whole {
    fn is_at_least(&self) -> bool {
        self.limit.as_ref().is_some_and(|limit| self.sums.iter().any(|sum| sum.value() == *limit))
    }

    fn total(&self) -> BigUint {
        self.sums.iter().map(Sum::value).sum()
    }

    fn cases(&self) -> impl Iterator<Item = (&str, BigUint)> {
        self.sums.iter().filter_map(|sum| Some((sum.case.as_deref()?, sum.value())))
    }

    /// `None` unless every case is a date. A cell such as `2,10` is none.
    fn by_date(&self) -> Option<Vec<(Date, BigUint)>> {
        let date = |value: &str| Date::parse(value, None).ok().filter(|_| !value.contains(','));
        self.sums.iter().map(|sum| Some((date(sum.case.as_deref()?)?, sum.value()))).collect()
    }

    fn text(&self) -> String {
        let Some(name) = &self.each else { return format!("{}\n", self.total()) };
        let rows = self.cases().map(|(value, count)| [value.to_owned(), count.to_string()]);
        table::csv([[name.clone(), "count".to_owned()]].into_iter().chain(rows))
    }

    fn data(&self) -> Value {
        let mut data = json!({"status": "counted", "count": self.total().to_string(), "distinct": self.distinct});
        if let Some(limit) = &self.limit {
            data["limit"] = limit.to_string().into();
            data["at_least"] = self.is_at_least().into();
        }
        if let Some(name) = &self.each {
            data["each"] = name.as_str().into();
            data["counts"] =
                self.cases().map(|(value, count)| json!({"value": value, "count": count.to_string()})).collect();
        }
        data
    }

    fn overview(&self) -> Vec<Message> {
        let mut overview = Overview::default();
        self.cases().for_each(|(value, count)| overview.add(value, &count));
        overview.lines(self.tells_hardness)
    }
}
