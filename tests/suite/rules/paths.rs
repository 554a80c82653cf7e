//! Arcs, paths, crossings and cycles.

use puzzle_engine::{Cell, Entry, Place, SearchOptions};
use serde_json::json;

use super::{build, counts, facts, refusals};
use crate::support::{Scratch, pipe};

#[test]
fn an_arc_has_a_direction() {
    counts(
        "grid 1 x 2\nlet a = (0, 0)\nlet b = (0, 1)",
        &[
            ("find x on arcs", 4),
            ("find x on directed([[a, b], [b, a]])\nrule x[a, b] and not x[b, a]", 1),
            ("find x on arcs + directed([[a + left, a]])\nrule count(incoming(x, a)) == 2", 2),
            ("find x on arcs: 0..2\nrule sum(outgoing(x, a)) == 2 and sum(x[a]) == 3", 1),
            ("find x on [l for l in arcs if l[0] == b]\nrule [b, a] in x and [a, b] not in x", 2),
            ("find x on arcs\nrule undirected(x)[a, b]", 3),
            ("find x on arcs\nrule count(only(x, cells)) == 2", 1),
        ],
    );
}

#[test]
fn a_plain_list_with_both_directions_is_links_only_if_it_is_read_so() {
    let start = "grid 2 x 2\nfind x on [[c, n] for c in cells for n in neighbours(c)]";
    counts(start, &[("rule loop(x)", 1), ("rule for c in cells: count(x[c]) == 1\nrule x[(0, 1), (0, 0)]", 1)]);
    let message = "have both [(0, 0), (0, 1)] and [(0, 1), (0, 0)]";
    refusals(
        start,
        &[
            ("", message),
            ("rule count(x) == 1", message),
            ("rule connected(x)\nrule for a, b in links: not (x[a, b] and x[b, a])", message),
        ],
    );
}

/// The numbers of self-avoiding paths (A007764), spanning trees (A007341) and cycles (A140517) are from the OEIS.
#[test]
fn paths_and_trees_have_their_known_numbers() {
    counts("grid 4 x 4", &[("find x on links\nrule path(x, (0, 0), (3, 3))", 184)]);
    counts(
        "grid 3 x 3",
        &[
            ("find x on arcs\nrule path(x, (0, 0), (2, 2))", 12),
            (
                "find x on arcs\nrule path(x, (0, 0), (2, 2))\nrule for c in cells: not x[c, c + up] and not x[c, c + left]",
                6,
            ),
            ("find x on arcs\nrule loop(x)", 26),
            ("find x on links\nrule path(x) and all(any(x[c]) for c in cells)", 20),
            ("find x on arcs\nrule path(x) and all(any(x[c]) for c in cells)", 40),
            ("find x on links\nrule path(x, (1, 1), (1, 1))", 1),
            ("find x on links\nrule acyclic(x) and count(x) == 8", 192),
            ("find x on links\nrule not acyclic(x) and count(x) == 8", 495 - 192),
            ("find x on cells\nrule path(x, (0, 0), (2, 2))", 6),
            ("find x on cells\nrule path(x, (0, 0), (0, 0))", 1),
            ("find x on cells\nrule not acyclic(x)", 96),
        ],
    );
    counts(
        "grid 2 x 2",
        &[
            ("find x on edges\nrule path(x, vertices[0], vertices[8])", 12),
            ("find x on cells: 1..2\nrule acyclic(x)", 14),
            ("find x on cells\nrule path(x)", 8),
        ],
    );
}

#[test]
fn lines_can_be_listed() {
    counts(
        "grid 1 x 1\nfind x on points + vertices\nlet spokes = [[(0, 0), v, x[v]] for v in vertices]",
        &[
            ("rule acyclic(spokes + [[vertices[0], vertices[1], x[(0, 0)]]])", 28),
            ("rule loop(spokes + [[vertices[0], vertices[1], x[(0, 0)]]])", 1),
            ("rule path(spokes, vertices[0], (0, 0))", 2),
            ("rule not connected(spokes + [[vertices[0], vertices[1], true]])", 6),
        ],
    );
    facts("grid 2 x 2", "loop([a, b, true] for a, b in links) and not acyclic([a, b, true] for a, b in arcs)");
}

/// Follows the line from a cell, going straight on at a crossing. Gives where it stops, and the arcs that it took.
fn follow(links: &[[Cell; 2]], start: Cell, crossings: &[Cell]) -> Option<(Cell, Vec<[Cell; 2]>)> {
    let next_to = |cell: Cell| -> Vec<Cell> {
        links.iter().filter(|link| link.contains(&cell)).map(|&[a, b]| if a == cell { b } else { a }).collect()
    };
    let [first] = next_to(start)[..] else { return None };
    let mut taken = vec![[start, first]];
    loop {
        let [before, at] = taken[taken.len() - 1];
        taken.push(match next_to(at)[..] {
            [_] => return Some((at, taken)),
            [a, b] => [at, if a == before { b } else { a }],
            [_, _, _, _] if crossings.contains(&at) => [at, at + (at - before)],
            _ => return None,
        });
    }
}

#[test]
fn a_path_with_crossings_is_what_following_it_finds() {
    let (from, to, crossings) = (Cell::new(1, 0), Cell::new(0, 3), [Cell::new(1, 1), Cell::new(1, 2)]);
    let lines = |places: &str| {
        let rule = format!("rule path(x, {from}, {to}, crossings = cells)");
        let puzzle = build(&format!("grid 3 x 4\nfind x on {places}\n{rule}")).unwrap();
        let true_places = |solution: puzzle_engine::Solution| -> Vec<Place> {
            solution.values().filter(|value| value.2 == Some(Entry::Truth(true))).map(|value| value.1).collect()
        };
        let solutions = puzzle.solutions(&SearchOptions::new()).unwrap();
        let mut found: Vec<_> = solutions.map(|solution| true_places(solution.unwrap())).collect();
        found.sort();
        found
    };
    let cells = (0..3).flat_map(|row| (0..4).map(move |column| Cell::new(row, column)));
    let onwards = |cell: Cell| [[cell, cell + Cell::new(0, 1)], [cell, cell + Cell::new(1, 0)]];
    let all: Vec<[Cell; 2]> = cells.flat_map(onwards).filter(|[_, end]| end.row < 3 && end.column < 4).collect();
    let (mut as_links, mut as_arcs) = (Vec::new(), Vec::new());
    for chosen in 0..1 << all.len() {
        let links: Vec<_> = (0..all.len()).filter(|index| chosen >> index & 1 == 1).map(|index| all[index]).collect();
        if let Some((end, mut arcs)) = follow(&links, from, &crossings)
            && end == to
            && arcs.len() == links.len()
        {
            arcs.sort();
            as_links.push(links.into_iter().map(Place::Line).collect::<Vec<_>>());
            as_arcs.push(arcs.into_iter().map(Place::Arc).collect::<Vec<_>>());
        }
    }
    as_links.sort();
    as_arcs.sort();
    assert!(
        as_links.iter().any(|links| links.iter().filter(|link| link.cells().any(|c| c == crossings[0])).count() == 4)
    );
    assert_eq!((lines("links"), lines("arcs")), (as_links, as_arcs));
}

#[test]
fn a_loop_crosses_itself_only_where_it_may() {
    counts(
        "grid 3 x 3",
        &[
            ("find x on links\nrule loop(x, crossings = [(1, 1)])", 15),
            ("find x on links\nrule loop(x, crossings = border)", 13),
            ("find x on arcs\nrule loop(x, crossings = cells)", 30),
            ("find x on links\nrule not loop(x, crossings = cells)", 4096 - 15),
            ("find x on links\nrule path(x, crossings = cells) and count(x[(1, 1)]) == 3", 0),
        ],
    );
}

#[test]
fn misuse_is_refused() {
    refusals(
        "grid 2 x 2\nfind x on arcs\nfind y on cells\nfind z on edges\nfind v on vertices",
        &[
            ("rule joined(x, (0, 0), (1, 1))", "only `loop` and `path` follow the directions"),
            ("rule acyclic(x)", "only `loop` and `path` follow the directions"),
            ("rule path(x, (0, 0))", "both its ends, or neither"),
            ("rule path(x, (0, 0), (2, 2))", "(2, 2) is not on the grid"),
            ("rule path(z, (0, 0), (1, 1))", "expected a vertex"),
            ("rule loop(z, crossings = cells)", "cannot have `crossings`"),
            ("rule loop(x, crossings = y)", "expected a list of cells"),
            ("rule any(outgoing(y, (0, 0)))", "expected a map on arcs"),
            ("rule acyclic([[(0, 0), (0, 0), true]])", "expected a line"),
            ("rule connected(v)", "found a map on points"),
            ("find w on directed(cells)", "two different cells"),
        ],
    );
}

#[test]
fn arcs_are_saved_and_hinted_with_their_direction() {
    let text = "grid 1 x 2\nfind way on arcs\nrule path(way, (0, 1), (0, 0))";
    let solved = pipe("solve - --format json", text).json();
    assert_eq!(solved["solutions"][0]["values"], json!({"way": [[[0, 1], [0, 0], true]]}));
    let scratch = Scratch::new();
    scratch.write("saved.json", solved.to_string()).pipe("verify - saved.json", text).ends(0, &[]);
    scratch.write("back.json", r#"{"values": {"way": [[[0, 0], [0, 1], true]]}}"#);
    scratch.pipe("hint - --position back.json", text).ends(1, &["r1c1→r1c2"]);
    scratch.write("half.json", r#"{"values": {"way": [[[0, 0], [0, 1], false]]}}"#);
    scratch.pipe("hint - --position half.json", text).ends(0, &["r1c2→r1c1 has a line"]);
}
