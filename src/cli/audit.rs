//! `engine audit`.

use super::Outcome;
use super::context::{Context, echo_dates};
use crate::Audit;

pub(super) fn run(context: &Context) -> Outcome {
    let format = context.format("audit", Audit::FORMATS)?;
    let audit = context.puzzle().inspect(echo_dates)?.audit(&context.search_options());
    context.show_stats(None);
    context.show(&audit?, format)
}
