//! A puzzle of moves as plain sets of cells, its file, and its answers by brute force.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use itertools::Itertools;

pub(super) type At = [i32; 3];

/// Each piece's name and cells. Pieces that are interchangeable have the empty name.
type State = BTreeSet<(&'static str, Vec<At>)>;

#[derive(Clone)]
pub(super) enum Way {
    /// `pieces` is `None` for all of them.
    Slide { pieces: Option<Vec<&'static str>>, is_lengthwise: bool, until: Option<&'static str> },
    /// In every line of cells. The name `0` is a free cell.
    Rewrite([Vec<&'static str>; 2]),
}

#[derive(Clone)]
pub(super) enum Test {
    Within(&'static str, Vec<At>),
    Copies(&'static str, usize),
    On(&'static str, At),
    Covered(At),
    /// No more than so many of the cells are covered.
    AtMost(Vec<At>, usize),
    /// Both cells are covered, or neither is, which no sum of placements can say.
    Alike([At; 2]),
}

pub(super) struct Model {
    pub is_hex: bool,
    pub size: At,
    pub walls: Vec<At>,
    /// A name that starts with a capital is of one piece in a picture, and any other of one-cell copies.
    pub pieces: Vec<(&'static str, Vec<At>)>,
    /// Each with its name, and whether it is counted.
    pub ways: Vec<(&'static str, bool, Way)>,
    pub per: &'static str,
    pub rules: Vec<Test>,
    pub goals: Vec<Test>,
}

pub(super) struct Answers {
    pub positions: usize,
    pub fewest: Option<i64>,
    pub solutions: u128,
}

/// The position after a step, where its piece was and is, and the direction.
type Step = (State, Option<At>, Option<At>, At);

pub(super) fn plus(a: At, b: At) -> At {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

fn is_drawn(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

fn name_on(state: &State, cell: At) -> Option<&'static str> {
    state.iter().find(|(_, cells)| cells.contains(&cell)).map(|&(name, _)| name)
}

impl Test {
    fn holds(&self, state: &State) -> bool {
        let copies = |wanted| state.iter().filter(move |(name, _)| *name == wanted);
        match self {
            Self::Within(name, area) => copies(*name).flat_map(|(_, cells)| cells).all(|cell| area.contains(cell)),
            Self::Copies(name, number) => copies(*name).count() == *number,
            Self::On(name, cell) => name_on(state, *cell) == Some(name),
            Self::Covered(cell) => name_on(state, *cell).is_some(),
            Self::AtMost(cells, most) => cells.iter().filter(|&&cell| name_on(state, cell).is_some()).count() <= *most,
            Self::Alike([a, b]) => name_on(state, *a).is_some() == name_on(state, *b).is_some(),
        }
    }
}

impl Model {
    pub fn cells(&self) -> Vec<At> {
        itertools::iproduct!(0..self.size[0], 0..self.size[1], 0..self.size[2]).map(At::from).collect()
    }

    pub fn directions(&self) -> Vec<At> {
        let mut forwards = vec![[0, 1, 0], [1, 0, 0]];
        forwards.extend(self.is_hex.then_some([1, -1, 0]).or((self.size[2] > 1).then_some([0, 0, 1])));
        forwards.into_iter().flat_map(|step| [step, step.map(|along| -along)]).collect()
    }

    fn is_floor(&self, cell: At) -> bool {
        (0..3).all(|axis| (0..self.size[axis]).contains(&cell[axis])) && !self.walls.contains(&cell)
    }

    fn is_named(&self, wanted: &str) -> bool {
        let in_test = |test: &Test| matches!(test, Test::Within(name, _) | Test::Copies(name, _) | Test::On(name, _) if *name == wanted);
        let in_way = |(.., way): &(&str, bool, Way)| match way {
            Way::Slide { pieces, .. } => pieces.iter().flatten().contains(&wanted),
            Way::Rewrite(lists) => lists.concat().contains(&wanted),
        };
        self.rules.iter().chain(&self.goals).any(in_test) || self.ways.iter().any(in_way)
    }

    fn start(&self) -> State {
        let copies = self.pieces.iter().flat_map(|(name, cells)| {
            let known_as = if self.is_named(name) { *name } else { "" };
            cells
                .chunks(if is_drawn(name) { cells.len() } else { 1 })
                .map(move |cells| (known_as, cells.iter().copied().sorted().collect()))
        });
        copies.collect()
    }

    pub fn starts_legally(&self) -> bool {
        self.is_legal(&self.start())
    }

    fn is_legal(&self, state: &State) -> bool {
        self.rules.iter().all(|rule| rule.holds(state))
    }

    fn steps(&self, state: &State, counted: bool) -> Vec<Step> {
        let ways = self.ways.iter().filter(|(_, is_counted, _)| *is_counted == counted);
        let mut steps = Vec::new();
        for ((.., way), direction) in ways.cartesian_product(self.directions()) {
            match way {
                Way::Rewrite(lists) => steps
                    .extend(self.cells().into_iter().filter_map(|cell| self.rewritten(state, lists, cell, direction))),
                Way::Slide { pieces, is_lengthwise, until } => {
                    let slides = |(name, cells): &&(&'static str, Vec<At>)| {
                        let lies_along = cells.iter().any(|&cell| cells.contains(&plus(cell, direction)));
                        pieces.as_ref().is_none_or(|names| names.contains(name)) && (lies_along || !is_lengthwise)
                    };
                    steps.extend(
                        state.iter().filter(slides).filter_map(|piece| self.slid(state, piece, direction, *until)),
                    );
                }
            }
        }
        steps
    }

    fn slid(&self, state: &State, piece: &(&'static str, Vec<At>), direction: At, until: Option<&str>) -> Option<Step> {
        let mut others = state.clone();
        others.remove(piece);
        let with = |cells: &Vec<At>| others.iter().cloned().chain([(piece.0, cells.clone())]).collect::<State>();
        let ahead = |cells: &Vec<At>| cells.iter().map(|&cell| plus(cell, direction)).collect_vec();
        let hits = |cells: &Vec<At>| cells.iter().any(|&cell| name_on(&others, cell).is_some());
        let fits = |cells: &Vec<At>| {
            cells.iter().all(|&cell| self.is_floor(cell)) && !hits(cells) && self.is_legal(&with(cells))
        };
        let way = std::iter::successors(Some(ahead(&piece.1)), |cells| Some(ahead(cells))).take_while(fits);
        let end = way.take(if until.is_some() { usize::MAX } else { 1 }).last()?;
        (until != Some("piece") || hits(&ahead(&end))).then(|| (with(&end), Some(piece.1[0]), Some(end[0]), direction))
    }

    fn rewritten(
        &self,
        state: &State,
        [before, after]: &[Vec<&'static str>; 2],
        first: At,
        direction: At,
    ) -> Option<Step> {
        let line =
            std::iter::successors(Some(first), |&cell| Some(plus(cell, direction))).take(before.len()).collect_vec();
        let holds = |(&cell, &name): (&At, &&str)| self.is_floor(cell) && name_on(state, cell).unwrap_or("0") == name;
        (line.iter().zip(before).all(holds) && before != after).then_some(())?;
        let kept = state.iter().filter(|(_, cells)| !line.contains(&cells[0])).cloned();
        let laid = line.iter().zip(after).filter(|(_, name)| **name != "0").map(|(&cell, &name)| (name, vec![cell]));
        let from = before.iter().position(|&name| name != "0");
        let to = from.and_then(|from| after.iter().position(|&name| name == before[from]));
        let sense = from.zip(to).map_or(2, |(from, to)| (to as i32 - from as i32).signum());
        // A piece that is removed has gone in no direction.
        let heading = if sense == 2 { [9; 3] } else { direction.map(|along| along * sense) };
        let next = Some(kept.chain(laid).collect()).filter(|next| self.is_legal(next))?;
        Some((next, from.map(|index| line[index]), to.map(|index| line[index]), heading))
    }

    /// `None` if there are more than `most`.
    fn reached(&self, start: &State, counted_too: bool, most: usize) -> Option<HashSet<State>> {
        let (mut seen, mut pending) = (HashSet::from([start.clone()]), vec![start.clone()]);
        while let Some(state) = pending.pop() {
            let steps = [false, true]
                .into_iter()
                .filter(|&counted| counted_too || !counted)
                .flat_map(|counted| self.steps(&state, counted));
            pending.extend(steps.map(|(next, ..)| next).filter(|next| seen.insert(next.clone())));
            (seen.len() <= most).then_some(())?;
        }
        Some(seen)
    }

    fn runs(&self, state: &State) -> HashSet<State> {
        let (mut seen, mut pending) = (HashSet::new(), self.steps(state, true));
        while let Some((state, _, end, heading)) = pending.pop() {
            if seen.insert((state.clone(), end, heading)) && self.per != "step" && end.is_some() {
                let goes_on = |(_, from, _, next): &Step| *from == end && (self.per == "piece" || *next == heading);
                pending.extend(self.steps(&state, true).into_iter().filter(goes_on));
            }
        }
        seen.into_iter().map(|(state, ..)| state).collect()
    }

    pub fn explore(&self, most: usize) -> Option<Answers> {
        // Free steps are followed afresh from every position, which takes time for the square of their number.
        const MOST_FREE: usize = 40;
        let positions = self.reached(&self.start(), true, most)?.len();
        let (mut seen, mut layer) = (HashSet::from([self.start()]), HashMap::from([(self.start(), 1_u128)]));
        for moves in 0.. {
            let (mut next, mut solutions) = (HashMap::new(), 0);
            for (state, ways) in &layer {
                let free = self.reached(state, false, MOST_FREE)?;
                solutions +=
                    ways * u128::from(free.iter().any(|state| self.goals.iter().all(|goal| goal.holds(state))));
                let ends: HashSet<State> = free.iter().flat_map(|state| self.runs(state)).collect();
                ends.into_iter()
                    .filter(|end| !seen.contains(end))
                    .for_each(|end| *next.entry(end).or_default() += ways);
            }
            if solutions > 0 || next.is_empty() {
                return Some(Answers { positions, fewest: (solutions > 0).then_some(moves), solutions });
            }
            seen.extend(next.keys().cloned());
            layer = next;
        }
        None
    }

    pub fn text(&self) -> String {
        let [rows, columns, layers] = self.size;
        let cell = |&[row, column, layer]: &At| {
            if layers > 1 { format!("({row}, {column}, {layer})") } else { format!("({row}, {column})") }
        };
        let list = |cells: &[At]| format!("[{}]", cells.iter().map(cell).join(", "));
        let names = |names: &[&str]| format!("[{}]", names.join(", "));
        let sides = [rows, columns, layers][..if layers > 1 { 3 } else { 2 }].iter().join(" x ");
        let mut lines = vec![format!("grid {} {sides}", if self.is_hex { "hex" } else { "" })];
        let (drawn, copies): (Vec<_>, Vec<_>) = self.pieces.iter().partition(|(name, _)| is_drawn(name));
        let labels: BTreeMap<At, &str> =
            drawn.iter().flat_map(|(name, cells)| cells.iter().map(|&cell| (cell, *name))).collect();
        let label = |cell: At| labels.get(&cell).map_or(".".to_owned(), |name| format!("\"{name}\""));
        let row =
            |row| (0..layers).map(|layer| (0..columns).map(|column| label([row, column, layer])).join(" ")).join(" | ");
        lines.extend((!drawn.is_empty()).then(|| format!("pieces {{ {} }}", (0..rows).map(row).join(" / "))));
        lines.extend(copies.iter().map(|(name, cells)| format!("piece {name} (at = {})", list(cells))));
        lines.push(format!("constraint uncovered({})", list(&self.walls)));
        for (name, _, way) in &self.ways {
            lines.push(match way {
                Way::Rewrite([before, after]) => format!("move {name}: {} -> {}", names(before), names(after)),
                Way::Slide { pieces, is_lengthwise, until } => {
                    let (pieces, until) = (
                        pieces.as_deref().map_or("all".to_owned(), names),
                        until.iter().map(|until| format!(", until = \"{until}\"")).join(""),
                    );
                    format!("move {name}: slide({pieces}, lengthwise = {is_lengthwise}{until})")
                }
            });
        }
        let test = |test: &Test| match test {
            Test::Within(name, area) => format!("within({name}, {})", list(area)),
            Test::Copies(name, number) => format!("copies({name}) == {number}"),
            Test::On(name, at) => format!("piece[{}] == {name}", cell(at)),
            Test::Covered(at) => format!("covered[{}]", cell(at)),
            Test::AtMost(cells, most) => format!("count(covered[c] for c in {}) <= {most}", list(cells)),
            Test::Alike([a, b]) => format!("covered[{}] == covered[{}]", cell(a), cell(b)),
        };
        let keyword = |rule: &Test| if matches!(rule, Test::Within(..)) { "constraint" } else { "rule" };
        lines.extend(self.rules.iter().map(|rule| format!("{} {}", keyword(rule), test(rule))));
        lines.extend(self.goals.iter().map(|goal| format!("goal {}", test(goal))));
        let counted = self.ways.iter().filter(|(_, is_counted, _)| *is_counted).map(|(name, ..)| name).join(", ");
        lines.push(format!("minimize moves({counted}, per = {})", self.per));
        lines.join("\n")
    }
}
