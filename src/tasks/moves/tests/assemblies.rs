//! Taking random assemblies apart, against a search that moves every group one cell at a time.

use std::collections::{HashSet, VecDeque};
use std::convert::Infallible;

use itertools::Itertools;

use super::model::{At, plus};
use crate::base::random::Random;
use crate::solvers::moves::disassembly::{Aim, take_apart};

/// No assembly here is so wide.
const FAR: i32 = 14;

type Pieces = Vec<Vec<At>>;

/// Pieces of scattered cells lock far more often than solid ones.
fn assembly(random: &mut Random, axes: usize) -> Pieces {
    let (mut pieces, side) = (vec![Vec::new(); 2 + random.below(3)], if axes == 2 { 5 } else { 4 });
    let room = pieces.len() + 2 + random.below(4 * axes);
    for cell in itertools::iproduct!(0..side, 0..side, 0..if axes == 2 { 1 } else { side }) {
        pieces.get_mut(random.below(room)).into_iter().for_each(|piece| piece.push(cell.into()));
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

fn moved(pieces: &Pieces, group: &[usize], step: At) -> Option<Pieces> {
    let piece = |(index, cells): (usize, &Vec<At>)| {
        cells.iter().map(|&cell| if group.contains(&index) { plus(cell, step) } else { cell }).collect()
    };
    Some(pieces.iter().enumerate().map(piece).collect()).filter(|after: &Pieces| after.iter().flatten().all_unique())
}

/// The fewest moves that take some group off, and the two parts.
fn first_separation(pieces: &Pieces, axes: usize) -> Option<(usize, [Pieces; 2])> {
    let (mut seen, mut queue) = (HashSet::from([pieces.clone()]), VecDeque::from([(pieces.clone(), 1)]));
    while let Some((pieces, moves)) = queue.pop_front() {
        // The first piece stays still, since moving the others the other way is the same.
        for (group, axis, sense) in itertools::iproduct!((1..pieces.len()).powerset().skip(1), 0..axes, [1, -1]) {
            let step = [0, 1, 2].map(|along| if along == axis { sense } else { 0 });
            let way = std::iter::successors(moved(&pieces, &group, step), |before| moved(before, &group, step));
            let way = way.take(FAR as usize).collect_vec();
            if way.len() == FAR as usize {
                let part = |is_off| {
                    (0..pieces.len())
                        .filter(|index| group.contains(index) == is_off)
                        .map(|index| pieces[index].clone())
                        .collect()
                };
                return Some((moves, [part(true), part(false)]));
            }
            queue.extend(way.into_iter().filter(|after| seen.insert(after.clone())).map(|after| (after, moves + 1)));
        }
    }
    None
}

fn plainly_comes_apart(pieces: &Pieces, axes: usize) -> bool {
    pieces.len() < 2
        || first_separation(pieces, axes)
            .is_some_and(|(_, parts)| parts.iter().all(|part| plainly_comes_apart(part, axes)))
}

#[test]
fn assemblies_come_apart_in_as_few_moves_as_a_plain_search_finds() {
    let (mut locked, mut of_several_moves) = (0, 0);
    for seed in 0..600 {
        let axes = 2 + seed as usize % 2;
        let pieces = assembly(&mut Random::new(seed), axes);
        let expected = plainly_comes_apart(&pieces, axes);
        locked += usize::from(!expected);
        for aim in [Aim::Any, Aim::Short, Aim::Fewest] {
            let Ok(separations) = take_apart(&pieces, axes, aim, |_| Ok::<(), Infallible>(()));
            assert_eq!(separations.is_some(), expected, "{pieces:?}");
            let Some(first) = separations.as_ref().and_then(|all| all.first()) else { continue };
            if aim == Aim::Fewest {
                assert_eq!(
                    Some(first.moves.len()),
                    first_separation(&pieces, axes).map(|(moves, _)| moves),
                    "{pieces:?}"
                );
                of_several_moves += usize::from(first.moves.len() > 1);
            }
            let mut cells = first
                .moves
                .iter()
                .flat_map(|slide| std::iter::repeat_n(slide, slide.distance.unwrap_or(FAR as u32) as usize));
            assert!(
                cells.try_fold(pieces.clone(), |now, slide| moved(&now, &slide.pieces, slide.step)).is_some(),
                "{pieces:?}"
            );
        }
    }
    assert!(locked > 20 && of_several_moves > 20, "{locked} were locked, and {of_several_moves} took several moves");
}
