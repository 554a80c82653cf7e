//! From each request to its reply.

use super::cache::Cache;
use super::listing::{self, Stream};
use super::{
    Batch, Description, Listed, Order, Param, Problem, Reply, Request, Totals, chains, description, export, open,
    search,
};
use crate::kinds::Registry;
use crate::{Error, GenerateOptions, Input, SearchOptions, Style, Wording};

/// Answers requests. It keeps the latest puzzle and its search, which only saves time.
pub struct Session {
    options: SearchOptions,
    cache: Cache,
    stream: Option<Stream>,
}

impl Session {
    /// Every search has these options: its threads, its memory, its stop signal and its progress listener.
    pub fn new(options: SearchOptions) -> Self {
        Self { options, cache: Cache::default(), stream: None }
    }

    /// The constraint kinds that files may use.
    #[must_use]
    pub fn registry(self, registry: &Registry) -> Self {
        Self { cache: Cache::new(registry), ..Self::new(self.options) }
    }

    /// The options of the searches that start from now on.
    pub fn set_options(&mut self, options: SearchOptions) {
        self.options = options;
    }

    /// The answer, or what is wrong with the request. All words are in a [`Language`](crate::Language) or a [`Wording`].
    pub fn answer(&mut self, request: Request, wording: impl Into<Wording>) -> Result<Reply, Box<Problem>> {
        let wording = wording.into();
        self.try_answer(request, wording).map_err(|error| Problem::of_error(&error, wording).into())
    }

    /// The same with the library's own error, which can write its whole report.
    pub fn try_answer(&mut self, request: Request, wording: Wording) -> Result<Reply, Error> {
        match self.answer_at_once(&request, wording) {
            Some(reply) => Ok(reply),
            None => self.reply(request, &Style::default().language(wording)),
        }
    }

    /// The answer, if what it has kept gives that within a few milliseconds, as it does in a loop over sudokus.
    /// A front end may ask this before it hands a request to another thread.
    pub fn answer_at_once(&self, request: &Request, wording: Wording) -> Option<Reply> {
        match request {
            Request::Load { source } => {
                let (search, _, picture) = self.cache.as_case(source)?;
                search.is_plain(&picture).then(|| Reply::Load(Vec::new()))
            }
            // Which of several solutions comes first must not depend on what was asked before.
            Request::Solutions { source, order, from: None | Some(0), limit: 1.., .. }
                if order.unwrap_or_default() == Order::default() =>
            {
                let (search, built, picture) = self.cache.as_case(source)?;
                let solutions = vec![built.whole(&search.only_solution(&picture, &self.options)?)];
                Some(Reply::Solutions(Listed { solutions, ended: true, ..Listed::default() }))
            }
            Request::Count {
                source,
                distinct: false,
                each: None,
                checkpoint: None,
                shard: None,
                positions: None | Some(false),
                limit,
                ..
            } => {
                let (search, _, picture) = self.cache.as_case(source)?;
                let count = search.counts(&[Some(picture.into())], &self.counting(*limit, false)).answers.pop()??;
                Some(Reply::Count(Totals::of_one(count, *limit, &Style::default().language(wording))))
            }
            _ => None,
        }
    }

    fn counting(&self, limit: Option<u32>, distinct: bool) -> SearchOptions {
        limit.map(u64::from).into_iter().fold(self.options.clone(), SearchOptions::count_limit).distinct(distinct)
    }

    /// The stream is kept only if all goes well, since a search that has been stopped cannot go on.
    fn list(
        &mut self,
        mut stream: Stream,
        from: usize,
        limit: usize,
        explain: Option<&Style>,
    ) -> Result<Listed, Error> {
        let listed = stream.next(from, limit, explain)?;
        if limit > 1 {
            self.stream = (!listed.ended && listed.best.is_none()).then_some(stream);
        }
        Ok(listed)
    }

    fn reply(&mut self, request: Request, style: &Style) -> Result<Reply, Error> {
        let Self { options, cache, stream } = self;
        Ok(match request {
            Request::Catalog => Reply::Catalog(description::catalog(style)?),
            Request::Open { source, file, param } => {
                Reply::Open(open::open(cache, &source, file, param, style, options)?)
            }
            Request::Merge { shards } => Reply::Merge(search::merge(shards, style)?),
            Request::Params { source } => {
                Reply::Params(cache.file(&source)?.params().map(|param| Param::new(param, None, style)).collect())
            }
            Request::Load { source } => {
                let mut notes = cache.bare(&source)?.puzzle.notes().to_vec();
                if source.matrix.is_none() {
                    notes.splice(..0, cache.file(&source)?.notes().to_vec());
                }
                Reply::Load(notes.iter().map(|note| Problem::of_note(note, style.wording)).collect())
            }
            Request::Size { source } => Reply::Size(cache.bare(&source)?.puzzle.grid().size()),
            Request::Describe { source } => Reply::Describe(Description::new(cache, &source, style).into()),
            Request::Chains { source } => Reply::Chains(chains::chains(cache, &source)?),
            Request::Fits { source, piece, pose } => Reply::Fits(cache.built(&source)?.fits(&piece, pose)),
            Request::Covering { source, cells } => Reply::Covering(cache.built(&source)?.covering(&cells)),
            Request::Breaches { source, position } => {
                Reply::Breaches(cache.built(&source)?.breaches(&position, style)?)
            }
            Request::PencilMarks { source, position } => {
                Reply::PencilMarks(cache.built(&source)?.pencil_marks(&position, options)?)
            }
            Request::View { source, position } => Reply::View(cache.built(&source)?.view(&position, style)?),
            Request::Carry { source, position } => Reply::Carry(cache.built(&source)?.carried(position)),
            Request::Give { source, position } => Reply::Give(cache.built(&source)?.giving(&position)?),
            Request::Link { source, position, from, to } => {
                Reply::Link(cache.built(&source)?.link(&position, [from, to], style, options)?)
            }
            Request::Moves { source, position } => Reply::Moves(cache.bare(&source)?.moves(&position, options)?),
            Request::Reshuffle { source, position, seed } => {
                Reply::Reshuffle(cache.bare(&source)?.reshuffled(&position, &options.clone().seed(seed.into()))?)
            }
            Request::Verify { source, position } => Reply::Verify(cache.bare(&source)?.fault(&position, style)?),
            Request::Steps { source } => Reply::Steps(cache.bare(&source)?.route(style, options)?),
            Request::Hint { source, position, all } => {
                Reply::Hint(cache.built(&source)?.hint(&position, all == Some(true), style, options)?)
            }
            Request::Solve { source, index, distinct } => {
                Reply::Solve(cache.built(&source)?.solve(index, style, &options.clone().distinct(distinct))?)
            }
            Request::Solutions { source, order, from, limit, explain } => {
                let (order, from) = (order.unwrap_or_default(), from.unwrap_or(0));
                let stream = match stream.take_if(|stream| stream.leads_to(&source, order, from)) {
                    Some(stream) => stream,
                    None => Stream::new(cache, source, order, options)?,
                };
                Reply::Solutions(self.list(stream, from, limit, (explain == Some(true)).then_some(style))?)
            }
            Request::More { limit } => {
                let stream = stream.take().ok_or_else(|| Error::new("there is no search to go on with"))?;
                Reply::More(self.list(stream, 0, limit, None)?)
            }
            Request::Batch { source, each, values, from, count, distinct, limit } => {
                let cases = listing::cases(cache, &source, &each, values, from.unwrap_or(0))?;
                let options = self.counting(limit, distinct == Some(true));
                let batch = cases.map(|cases| Batch::new(cases, count == Some(true), style, &options));
                Reply::Batch(batch.transpose()?.unwrap_or_default())
            }
            Request::Count { source, distinct, each, year, checkpoint, limit, shard, positions } => {
                let options = self.counting(limit, distinct).positions(positions == Some(true));
                let counter = search::counter(&mut self.cache, &source, each, shard, checkpoint, &options)?;
                Reply::Count(search::count(counter, year, style)?)
            }
            Request::Generate {
                source,
                seed,
                cards,
                level,
                size,
                symmetry,
                clue_count,
                keep,
                picture,
                shape,
                kinds,
                walls,
            } => {
                let input = |name, text: Option<String>| text.map(|text| Input::new(name, text));
                let (shape, keep, picture) =
                    (input("the shape", shape), input("keep", keep), input("picture", picture));
                let clue_count = clue_count.map(|[least, most]| least..=most);
                let request = GenerateOptions {
                    cards,
                    level,
                    size,
                    symmetry,
                    clue_count,
                    keep,
                    picture,
                    shape,
                    kinds,
                    walls,
                    ..GenerateOptions::new()
                };
                Reply::Generate(search::generate(cache, &source, &request, style, &options.clone().seed(seed.into()))?)
            }
            Request::Audit { source } => {
                Reply::Audit(super::Audited::new(&cache.bare(&source)?.puzzle.audit(options)?, style))
            }
            Request::Export { source, what, format, position } => {
                Reply::Export(export::file(cache.built(&source), &source, what, &format, &position, style, options)?)
            }
        })
    }
}

impl std::fmt::Debug for Session {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Session").field("options", &self.options).finish_non_exhaustive()
    }
}
