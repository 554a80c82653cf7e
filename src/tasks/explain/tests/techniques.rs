//! Each technique is found by its shape, and is put in the words that a person would use.

use super::{explanation, steps_of};
use crate::Language;
use crate::model::logic::Step;

/// The first step of a technique.
fn first(steps: &[Step], id: &str) -> Step {
    let is_it = |step: &&Step| step.reasoning.as_ref().unwrap().technique.id == id;
    steps.iter().find(is_it).unwrap_or_else(|| panic!("no step is {id}")).clone()
}

#[test]
fn a_clue_speaks_for_itself() {
    let step = first(&steps_of("use slitherlink(clues = { 3 . . / . . 0 })"), "counting");
    assert_eq!(explanation(&step, Language::English), "The 0 at r2c3 rules out all four of its sides.");
    assert_eq!(explanation(&step, Language::Chinese), "r2c3 的 0 表示它的四条边都没有线。");
}
