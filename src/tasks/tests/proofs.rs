//! Every sentence of a proof is true of what is drawn. The claims are read back from the text, as a user would.

use std::collections::HashMap;

use itertools::Itertools;

use super::CASES;
use crate::base::random::Random;
use crate::compile::{Compiled, Proof};
use crate::geometry::Cell;
use crate::language::{Packing, ParsedFile};
use crate::render::proof_text;
use crate::{Params, SearchOptions};

const SHAPES: [(&str, usize); 7] =
    [("##", 2), ("###", 3), ("####", 4), ("## / ##", 4), ("#.. / ###", 4), ("### / .#.", 4), (".#. / ### / .#.", 5)];

/// One or two kinds of piece that fill a board with holes, or nearly.
fn crowded_board(seed: u64) -> String {
    let mut random = Random::new(seed);
    let (rows, columns) = (3 + random.below(5), 3 + random.below(5));
    let mut marks = (0..rows * columns).map(|_| if random.below(12) == 0 { "." } else { "#" }).collect_vec();
    marks[0] = "#";
    let mut room = marks.iter().filter(|&&mark| mark == "#").count();
    let mut text = format!("grid {{\n{}\n}}\n", marks.chunks(columns).map(|row| row.concat()).join("\n"));
    for (name, parts) in [("A", 2), ("B", 1)].into_iter().skip(random.below(2)) {
        let (shape, size) = SHAPES[random.below(SHAPES.len())];
        let count = (room / size / parts).max(1);
        room = room.saturating_sub(count * size);
        text += &format!("piece {name} (count = {count}) {{ {shape} }}\n");
    }
    text + if room == 0 && random.below(2) == 0 { "constraint fill\n" } else { "" }
}

/// The number that the picture of a flat board of squares shows on each cell.
fn read_picture(text: &str, packing: &Packing) -> HashMap<Cell, u64> {
    let board = text.lines().skip(1).filter(|line| !line.contains(char::is_alphabetic)).join(" ");
    let is_mark = |letter: char| letter.is_ascii_digit() || "#·".contains(letter);
    let marks = board.split(|letter| !is_mark(letter)).filter(|mark| !mark.is_empty());
    let value = |mark: &str| mark.parse().unwrap_or(u64::from(mark == "#"));
    packing.grid.cells().sorted_by_key(|cell| (cell.row, cell.column)).zip_eq(marks.map(value)).collect()
}

fn after<'a>(words: &'a str, phrase: &str) -> Option<&'a str> {
    Some(words.split_once(phrase)?.1)
}

fn number_after(words: &str, phrases: &[&str]) -> u64 {
    let rest = phrases.iter().find_map(|phrase| after(words, phrase)).unwrap_or_else(|| panic!("{phrases:?}: {words}"));
    rest.split(|letter: char| !letter.is_ascii_digit()).next().unwrap().parse().unwrap()
}

/// Checks the sentence against every placement, and returns which of the five forms it has.
fn check(words: &str, marks: &HashMap<Cell, u64>, compiled: &Compiled) -> usize {
    let pieces = &compiled.packing.pieces;
    let total: u64 = marks.values().sum();
    assert_eq!(number_after(words, &["there are ", "adds up to ", "there is "]), total);
    assert!(words.contains("allowed") || compiled.forbidden.is_empty());
    let named = after(words, "placement of ").map(|rest| rest.split_once(" covers").unwrap().0.replace(" or ", ", "));
    let is_named = |name: &str| named.as_ref().is_none_or(|named| named.split(", ").contains(&name));
    let copies: u64 =
        pieces.iter().filter(|piece| is_named(piece.name())).map(|piece| *piece.count.start() as u64).sum();
    let mut covered =
        compiled.placements.iter().map(|placed| (placed.piece(), placed.cells().map(|cell| marks[&cell]).sum::<u64>()));

    if words.contains("covers an even number") {
        assert!(covered.all(|(_, weight)| weight % 2 == 0) && total % 2 == 1);
        0
    } else if words.contains("covers an odd number") {
        assert!(covered.all(|(name, weight)| (weight % 2 == 1) == is_named(name)));
        assert_eq!(number_after(words, &["so with ", "so "]), copies);
        assert_eq!(words.contains("cover an odd") || words.contains("total is odd"), copies % 2 == 1);
        assert_ne!(copies % 2, total % 2);
        1 + usize::from(named.is_some())
    } else if let Some(list) = after(words, ": ") {
        let list = list.split_once(';').unwrap().0.replace(" and ", ", ");
        let least: HashMap<&str, u64> =
            list.split(", ").map(|part| (after(part, " for ").unwrap(), number_after(part, &[""]))).collect();
        let least_of = |name: &str| least.get(name).copied().unwrap_or(0);
        assert!(covered.all(|(name, weight)| weight >= least_of(name)));
        let needed: u64 = pieces.iter().map(|piece| *piece.count.start() as u64 * least_of(piece.name())).sum();
        assert!(number_after(words, &["need "]) == needed && needed > total);
        3
    } else {
        let (least, most) = (number_after(words, &["at least "]), number_after(words, &["at most "]));
        assert!(covered.all(|(name, weight)| weight >= least || !is_named(name)));
        assert!(most == total / least && most < copies && number_after(words, &["not "]) == copies);
        4
    }
}

fn proof_of(compiled: &Compiled) -> Option<Proof> {
    compiled.quick_reasons().next().is_none().then(|| compiled.proof(&SearchOptions::new(), 500_000))?
}

#[test]
fn sentences_are_true_of_their_pictures() {
    let mut forms = [0; 5];
    for text in (0..1200).map(crowded_board) {
        let Ok(puzzle) = ParsedFile::new("crowded.puz", &text, &Default::default()).unwrap().build(&Params::new())
        else {
            continue;
        };
        let compiled = puzzle.packing(&"`test`").unwrap().compile().unwrap();
        let Some(proof) = proof_of(&compiled) else { continue };
        let shown = proof_text(&proof).to_string();
        forms[check(shown.lines().next().unwrap(), &read_picture(&shown, &compiled.packing), &compiled)] += 1;
        // A parity argument needs every coloured cell to be covered.
        let area: usize = compiled.packing.pieces.iter().map(|piece| piece.size() * piece.count.start()).sum();
        assert!(shown.contains("at least") || area == compiled.packing.grid.cells().count());
    }
    assert!(forms.iter().all(|&times| times >= 3), "{forms:?}");
}

#[test]
fn only_puzzles_without_solutions_have_proofs() {
    let mut proved = 0;
    for case in CASES.iter() {
        let compiled = case.packing().compile().unwrap();
        let Some(proof) = proof_of(&compiled) else { continue };
        assert!(case.solutions.is_empty());
        if let Some(marks) = proof.picture {
            check(&proof.words.to_string(), &marks.cells.into_iter().collect(), &compiled);
            proved += 1;
        }
    }
    assert!(proved >= 3, "{proved}");
}
