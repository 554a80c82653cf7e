//! A plain list of places that has both `[a, b]` and `[b, a]` may mean two arcs, or one link that a loop came to from
//! each end. Only the rules can tell. It means links if they read it as links, and is otherwise refused.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::workspace::Workspace;
use crate::Error;
use crate::base::text::Span;
use crate::geometry::Cell;
use crate::model::value::{List, Map, Sites};

/// An unknown on links, of which some were listed in both directions.
pub(super) struct TwoWayList {
    sites: Arc<Sites>,
    span: Span,
    example: [Cell; 2],
    /// By a cell, or by a word about groups or paths.
    is_read_without_direction: bool,
    looked_up: FxHashSet<[Cell; 2]>,
}

impl Workspace {
    pub(super) fn note_if_two_way(&mut self, listed: &List, unknown: &Map, span: &Span) {
        let lines = || listed.items.iter().filter_map(|item| item.as_line());
        // No link was listed twice if there are as many places as entries.
        if unknown.sites.places.len() == listed.items.len() {
            return;
        }
        let all: FxHashSet<[Cell; 2]> = lines().collect();
        self.two_way_lists.extend(lines().find(|&[a, b]| all.contains(&[b, a])).map(|example| TwoWayList {
            sites: unknown.sites.clone(),
            span: span.clone(),
            example,
            is_read_without_direction: false,
            looked_up: FxHashSet::default(),
        }));
    }

    fn two_way_list(&mut self, map: &Map) -> Option<&mut TwoWayList> {
        self.two_way_lists.iter_mut().find(|list| Arc::ptr_eq(&list.sites, &map.sites))
    }

    pub(super) fn note_undirected_use(&mut self, map: &Map) {
        self.two_way_list(map).into_iter().for_each(|list| list.is_read_without_direction = true);
    }

    pub(super) fn note_look_up(&mut self, map: &Map, ends: [Cell; 2]) {
        self.two_way_list(map).into_iter().for_each(|list| _ = list.looked_up.insert(ends));
    }

    pub(super) fn check_two_way_lists(&self) -> Result<(), Error> {
        let is_unclear = |list: &&TwoWayList| {
            !list.is_read_without_direction || list.looked_up.iter().any(|&[a, b]| list.looked_up.contains(&[b, a]))
        };
        let Some(TwoWayList { span, example: [a, b], .. }) = self.two_way_lists.iter().find(is_unclear) else {
            return Ok(());
        };
        Err(Error::new(format!("these places have both [{a}, {b}] and [{b}, {a}], which are one link"))
            .with_hint("for an unknown in each direction, write `directed(...)` around the list; for one, list each link once, as with `if a < b`")
            .at(span))
    }
}
