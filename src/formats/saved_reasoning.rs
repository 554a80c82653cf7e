//! The reasoning of a hint or a step, as keys of JSON and TOML.

use serde_json::{Map, Value, json};

use super::saved::saved_cell;
use crate::{Candidates, Cell, Grid, Link, Message, Reasoning, Stage, Style};

/// Only the keys that a stage gives away.
pub(crate) fn reasoning_keys(grid: &Grid, reasoning: &Reasoning, stage: Stage, style: &Style) -> Map<String, Value> {
    let say = |words: &Message| json!(style.say(words));
    let cells = |cells: &[Cell]| Value::from_iter(cells.iter().map(|&cell| json!(saved_cell(grid, cell))));
    let link = |link: &Link| json!({ "role": link.role, "depth": link.depth, "text": say(&link.words), "cells": cells(&link.cells) });
    let candidates = |all: &[Candidates]| {
        Value::from_iter(all.iter().map(|some| json!({ "cell": saved_cell(grid, some.cell), "values": some.values })))
    };
    let explanation = reasoning.explanation();
    let keys = [
        (Stage::Look, "look", say(&reasoning.look)),
        (Stage::Look, "look_cells", cells(&reasoning.cells)),
        (Stage::Technique, "technique", say(&reasoning.technique.name)),
        (Stage::Technique, "technique_id", reasoning.technique.id.into()),
        (Stage::Step, "explanation", say(&explanation)),
        (Stage::Step, "chain", reasoning.chain.iter().map(link).collect()),
        (Stage::Step, "candidates", candidates(&reasoning.candidates)),
        (Stage::Step, "crossed_out", candidates(&reasoning.crossed_out)),
    ];
    keys.into_iter().filter(|(first, ..)| *first <= stage).map(|(_, key, value)| (key.to_owned(), value)).collect()
}
