//! One file for each built-in kind. They use the same interface as a kind from another crate.

mod alike;
mod apart;
mod candidates;
mod clear;
mod colours;
mod comes_apart;
mod connect;
mod count;
mod distinct;
mod edges;
mod fill;
mod given;
mod gravity;
mod link;
mod negatives;
mod uncovered;
mod within;

pub(crate) use self::comes_apart::points;
use super::Kind;

pub(crate) const BUILT_IN: [fn() -> Kind; 16] = [
    fill::kind,
    uncovered::kind,
    given::kind,
    within::kind,
    count::kind,
    distinct::kind,
    apart::kind,
    colours::kind,
    edges::kind,
    comes_apart::kind,
    connect::kind,
    alike::kind,
    gravity::kind,
    negatives::kind,
    link::kind,
    clear::kind,
];
