//! The state graph of one pair of tiles, or of moving pieces, in Graphviz's DOT language.

use petgraph::dot::{Config, Dot};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{EdgeRef, IntoNeighbors};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::limits::DOT_NODES;
use crate::base::text::{plural, printable};
use crate::compile::CompiledMoves;
use crate::geometry::Lattice;
use crate::model::{Game, Refusal};
use crate::solvers::linking::Square;
use crate::solvers::linking::paths::{Field, State, StateGraph};
use crate::solvers::moves::Graph;
use crate::{Cell, Error, message};

const MARKED: &str = "color = red, penwidth = 3 ";

/// Every state that a path from `from` can reach, with the best path to `to` marked if the pair can be removed.
pub(crate) fn state_graph(game: &Game, from: Cell, to: Cell) -> Result<String, Error> {
    let chosen = chosen_path(game, from, to)?;
    let (from, to) = if chosen.first() == Some(&to) { (to, from) } else { (from, to) };
    let field = Field::whole(game.board(), game.rules());
    let graph = StateGraph { field: &field, target: field.spot(to), limit: game.rules().turn_limit() };
    // A path can circle for ever, so with no limit the graph is finite only if turns are not counted.
    let counts_turns = game.rules().turns.is_some();
    let canonical = |state: State| if counts_turns { state } else { State { turns: 0, ..state } };
    let start = State::start(field.spot(from));
    let reachable = explore(&graph, start, canonical)?;

    let walk = chosen.windows(2).scan(start, |state, cells| {
        let heading =
            field.steps.headings().find(|&heading| field.ahead(state.spot, heading) == Some(field.spot(cells[1])))?;
        let before = std::mem::replace(state, canonical(state.step(&field, heading)?));
        Some((before, *state))
    });
    let marked_edges: FxHashSet<(State, State)> = walk.collect();
    let marked_nodes: FxHashSet<State> = marked_edges.iter().flat_map(|&(before, after)| [before, after]).collect();
    let labelled = reachable.map(|_, &state| label(game, &field, state, counts_turns), |_, ()| "");
    let mark = |is_marked: bool| if is_marked { MARKED } else { "" }.to_owned();
    Ok(Dot::with_attr_getters(
        &labelled,
        &[Config::EdgeNoLabel],
        &|_, edge| mark(marked_edges.contains(&(reachable[edge.source()], reachable[edge.target()]))),
        &|_, (node, _)| mark(marked_nodes.contains(&reachable[node])),
    )
    .to_string())
}

/// The cells of the best path that the rules accept, or none. It starts at `to` if they accept only that direction.
fn chosen_path(game: &Game, from: Cell, to: Cell) -> Result<Vec<Cell>, Error> {
    let found = game.path(from, to).or_else(|refusal| match game.path(to, from) {
        Err(reverse) if reverse != Refusal::Undecided => Err(refusal),
        reverse => reverse,
    });
    match found {
        Ok(step) => Ok(step.path().to_vec()),
        Err(refusal @ (Refusal::OffBoard(_) | Refusal::SameCell(_))) => {
            Err(Error::new(refusal.words()).with_hint(message!("link-two-cells")))
        }
        // A graph with nothing marked would say that there is no path.
        Err(refusal @ Refusal::Undecided) => {
            Err(Error::new(refusal.words()).with_hint(message!("paths-undecided-hint")))
        }
        Err(_) => Ok(Vec::new()),
    }
}

/// The part of the implicit graph that `start` reaches, numbered breadth first.
fn explore(
    graph: &StateGraph<'_>,
    start: State,
    canonical: impl Fn(State) -> State,
) -> Result<DiGraph<State, ()>, Error> {
    let mut reachable = DiGraph::new();
    let mut nodes = FxHashMap::from_iter([(start, reachable.add_node(start))]);
    let mut expanded = 0;
    while expanded < reachable.node_count() {
        let node = NodeIndex::new(expanded);
        for state in graph.neighbors(reachable[node]).map(&canonical) {
            let next = *nodes.entry(state).or_insert_with(|| reachable.add_node(state));
            reachable.add_edge(node, next, ());
        }
        if reachable.node_count() as u64 > DOT_NODES.most {
            let error = DOT_NODES.exceeded(format!("at least {}", reachable.node_count()));
            return Err(error.with_hint("use a smaller board or margin, fewer turns, or `turns = any`"));
        }
        expanded += 1;
    }
    Ok(reachable)
}

fn label(game: &Game, field: &Field, state: State, counts_turns: bool) -> String {
    let cell = field.cell(state.spot);
    let tile = match game.board().square(cell) {
        Square::Tile(label) => format!("{} ", literal(label)),
        Square::Empty | Square::Wall => String::new(),
    };
    let Some(step) = state.heading.map(|heading| field.steps.all[usize::from(heading.0)]) else {
        return format!("{tile}{cell} start");
    };
    let name = Lattice::NAMED_STEPS.into_iter().find(|&(_, named)| named == step);
    let heading = name.map_or_else(|| format!("by {step}"), |(name, _)| name.to_owned());
    let turns = if counts_turns { format!(", {}", plural(state.turns, "turn")) } else { String::new() };
    format!("{tile}{cell} {heading}{turns}")
}

/// Graphviz reads `&lt;` and the like as entities, even in quotes. petgraph escapes quotes and backslashes, which
/// also disarms `\N` and its kin.
fn literal(text: &str) -> String {
    printable(text).replace('&', "&amp;")
}

/// Every position that moves can reach, drawn by its pieces' names. Those that meet the goal have a double border,
/// and one shortest solution is marked.
pub(crate) fn position_graph(compiled: &CompiledMoves, graph: &Graph) -> String {
    let mut drawn = DiGraph::new();
    for position in &graph.positions {
        let rows = compiled.puzzle().always.packing().given_rows(&compiled.placements(position));
        drawn.add_node(rows.iter().map(|row| format!("{}\n", printable(row))).collect::<String>());
    }
    let edges = graph.moves.iter().zip(0..).flat_map(|(ends, node)| ends.iter().map(move |&end| (node, end)));
    edges
        .filter(|(node, end)| node != end)
        .for_each(|(node, end)| _ = drawn.update_edge(NodeIndex::from(node), end.into(), ""));
    let nearer = |&node: &usize| {
        let wanted = graph.distances[node]?.checked_sub(1)?;
        graph.moves[node].iter().map(|&next| next as usize).find(|&next| graph.distances[next] == Some(wanted))
    };
    let way: FxHashMap<usize, Option<usize>> =
        std::iter::successors(graph.distances[0].map(|_| 0), nearer).map(|node| (node, nearer(&node))).collect();
    let mark = |is_marked: bool| if is_marked { MARKED } else { "" };
    let of_node = |node: usize| {
        let borders = if graph.distances[node] == Some(0) { 2 } else { 1 };
        format!("shape = box, fontname = monospace, peripheries = {borders} {}", mark(way.contains_key(&node)))
    };
    Dot::with_attr_getters(
        &drawn,
        &[Config::EdgeNoLabel],
        &|_, edge| mark(way.get(&edge.source().index()) == Some(&Some(edge.target().index()))).to_owned(),
        &|_, (node, _)| of_node(node.index()),
    )
    .to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solvers::linking::Rules;
    use crate::solvers::linking::tests::board;

    fn export(picture: &str, turns: Option<usize>, to: Cell) -> Result<String, Error> {
        state_graph(&Game::new(board(picture), Rules { turns, ..Rules::default() }), Cell::new(0, 0), to)
    }

    #[test]
    fn the_chosen_path_is_marked_and_labels_are_escaped() {
        let expected = r#"digraph {
    0 [ label = "\" (0, 0) start" color = red, penwidth = 3 ]
    1 [ label = "\" (0, 1) right, 0 turns" color = red, penwidth = 3 ]
    2 [ label = "(1, 0) down, 0 turns" ]
    0 -> 1 [ color = red, penwidth = 3 ]
    0 -> 2 [ ]
}
"#;
        assert_eq!(export("\"\"/.#", Some(2), Cell::new(0, 1)).unwrap(), expected);
    }

    #[test]
    fn entities_and_escapes_in_labels_stay_text() {
        let board = crate::Board::new(1, 2, [Square::Tile("&lt;\\N\n"); 2]);
        let graph = state_graph(&Game::new(board, Rules::default()), Cell::new(0, 0), Cell::new(0, 1)).unwrap();
        assert!(graph.contains("label = \"&amp;lt;\\\\N\u{fffd} (0, 0) start\""), "{graph}");
    }

    #[test]
    fn circling_paths_end_or_are_refused() {
        assert!(export("A../.../..A", None, Cell::new(2, 2)).unwrap().contains("red"));
        let error = export("A../.../..A", Some(usize::MAX), Cell::new(2, 2)).unwrap_err();
        assert!(error.message().contains("the limit is 100000"));
    }

    #[test]
    fn a_refused_pair_still_has_a_graph_unless_it_is_off_the_board() {
        assert!(!export("A.B", Some(2), Cell::new(0, 2)).unwrap().contains("red"));
        assert!(export("A.A", Some(2), Cell::new(9, 9)).is_err());
    }
}
