//! What a session keeps of the latest puzzle, so that the next request need not make it again.

use super::source::{Built, Source};
use super::values::written;
use crate::kinds::Registry;
use crate::language::PictureParam;
use crate::tasks::collection::SharedSearch;
use crate::{Error, Input, Loader, ParamType, PuzzleFile, SearchOptions, Setting};

#[derive(Default)]
pub(super) struct Cache {
    registry: Registry,
    file: Option<(Source, PuzzleFile)>,
    built: Option<(Source, Built)>,
    shared: Option<Shared>,
}

/// One matrix for the puzzles that differ from `source` in nothing but the givens of one picture.
struct Shared {
    source: Source,
    param: String,
    /// With any one of those puzzles. There is none if the param does more than give pieces.
    search: Option<(SharedSearch, Built)>,
}

impl Cache {
    pub fn new(registry: &Registry) -> Self {
        Self { registry: registry.clone(), ..Self::default() }
    }

    pub fn loader(&self, source: &Source) -> Loader {
        source.loader().registry(&self.registry)
    }

    pub fn file(&mut self, source: &Source) -> Result<PuzzleFile, Error> {
        if let Some((_, file)) = self.file.as_ref().filter(|(kept, _)| kept.has_file_of(source)) {
            return Ok(file.clone());
        }
        let file = source.open(self.loader(source))?;
        self.file = Some((source.clone(), file.clone()));
        Ok(file)
    }

    /// The puzzle, ready to be played.
    pub fn built(&mut self, source: &Source) -> Result<&mut Built, Error> {
        self.bare(source)?.with_tray()
    }

    /// The puzzle without its tray, which takes as long to set out as a search does to start.
    pub fn bare(&mut self, source: &Source) -> Result<&mut Built, Error> {
        let built = match self.built.take() {
            Some((kept, built)) if kept == *source => return Ok(&mut self.built.insert((kept, built)).1),
            earlier => {
                let built = self.build(source)?;
                if let Some(param) = earlier.and_then(|(kept, _)| kept.only_difference(source).map(str::to_owned)) {
                    self.share(source, param, &built);
                }
                built
            }
        };
        Ok(&mut self.built.insert((source.clone(), built)).1)
    }

    /// The puzzle, which is not kept.
    pub fn build(&mut self, source: &Source) -> Result<Built, Error> {
        let mut built = Built::bare(match &source.matrix {
            Some(matrix) => matrix.puzzle()?,
            None => self.file(source).and_then(|file| file.build(&source.params(&file)?))?,
        });
        for position in source.positions() {
            let position = built.with_tray()?.played(position)?;
            built = Built::bare(built.puzzle.at(&position)?);
        }
        Ok(built)
    }

    /// Two puzzles in a row that differ in one param are likely to be followed by more.
    fn share(&mut self, source: &Source, param: String, built: &Built) {
        if self.shared.as_ref().is_some_and(|shared| shared.has(source)) {
            return;
        }
        let search = self.shared_search(source, &param).map(|search| (search, Built::bare(built.puzzle.clone())));
        self.shared = Some(Shared { source: source.clone(), param, search });
    }

    fn shared_search(&mut self, source: &Source, param: &str) -> Option<SharedSearch> {
        let (file, picture) = (self.file(source).ok()?, Input::new(param, picture_of(source, param)?));
        let others = source.without(param).params(&file).ok()?;
        let param = PictureParam::new(file.parsed(&Setting::Each).ok()?, &others, param).ok()?;
        SharedSearch::new(&param.without_givens(&param.puzzle(&picture.span()).ok()?)?, &SearchOptions::new())
    }

    /// The shared search that this puzzle is a case of, one of its puzzles, and this one's picture.
    pub fn as_case(&self, source: &Source) -> Option<(&SharedSearch, &Built, String)> {
        let Shared { param, search, .. } = self.shared.as_ref().filter(|shared| shared.has(source))?;
        let (search, built) = search.as_ref()?;
        Some((search, built, picture_of(source, param)?))
    }
}

impl Shared {
    fn has(&self, source: &Source) -> bool {
        self.source.only_difference(source) == Some(&self.param) || self.source == *source
    }
}

fn picture_of(source: &Source, param: &str) -> Option<String> {
    Some(written(source.values.as_ref()?.get(param)?, ParamType::Picture))
}
