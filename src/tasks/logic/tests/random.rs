//! Random puzzles as text: small enough to try every assignment, with every operator and word, negated and nested.

use itertools::Itertools;

use crate::base::random::Random;

/// Each grid with some of its cells, and whether it has edges.
const GRIDS: [(&str, &[&str], bool); 8] = [
    ("2 x 3", &["(0, 0)", "(0, 1)", "(0, 2)", "(1, 0)", "(1, 1)", "(1, 2)"], false),
    ("2 x 2", &["(0, 0)", "(0, 1)", "(1, 0)", "(1, 1)"], true),
    ("1 x 6", &["(0, 0)", "(0, 1)", "(0, 2)", "(0, 3)", "(0, 5)"], false),
    ("{ ### / #.# / ##. }", &["(0, 0)", "(0, 2)", "(1, 0)", "(1, 2)", "(2, 1)"], false),
    ("hex { ## / ## }", &["cells[0]", "cells[1]", "cells[2]", "cells[3]"], false),
    ("triangle 2 x 3", &["cells[0]", "cells[1]", "cells[3]", "cells[5]"], false),
    ("2 x 1 x 3", &["cells[0]", "cells[2]", "cells[3]", "cells[5]"], false),
    ("3 x 3", &["(0, 0)", "(0, 1)", "(1, 1)", "(2, 0)", "(2, 2)"], false),
];

/// A wide unknown has too many values for a literal each. A rule keeps it between the two ends given here.
pub const WIDE: (&str, [i64; 2]) = ("w", [-2, 2]);

pub struct RandomPuzzle {
    /// The grid, the pieces and the unknowns.
    pub head: Vec<String>,
    /// Rules and any objective. Each may be left out.
    pub rules: Vec<String>,
}

impl RandomPuzzle {
    pub fn new(seed: u64) -> Self {
        let mut writer = Writer { random: Random::new(seed), ..Writer::default() };
        let head = writer.head();
        let rule_count = 1 + writer.random.below(3);
        let mut rules = (0..rule_count).map(|_| writer.rule()).collect_vec();
        if writer.one_in(6) {
            rules.push(format!("{} {}", writer.pick(&["maximize", "minimize"]), writer.number(2)));
        }
        Self { head, rules }
    }

    pub fn text(&self) -> String {
        self.head.iter().chain(&self.rules).join("\n")
    }
}

struct Writer {
    random: Random,
    cells: Vec<&'static str>,
    /// Whether a loop on the grid has an inside.
    is_flat: bool,
    /// Names and look-ups by sort. `@` stands for a cell.
    flags: Vec<&'static str>,
    numbers: Vec<&'static str>,
    shadings: Vec<&'static str>,
    number_maps: Vec<&'static str>,
    lines: Vec<&'static str>,
}

impl Default for Writer {
    fn default() -> Self {
        let none = Vec::new;
        let random = Random::new(0);
        Self {
            random,
            cells: none(),
            is_flat: false,
            flags: none(),
            numbers: none(),
            shadings: none(),
            number_maps: none(),
            lines: none(),
        }
    }
}

impl Writer {
    fn one_in(&mut self, odds: usize) -> bool {
        self.random.below(odds) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.below(choices.len())]
    }

    fn pick_own(&mut self, choices: fn(&Self) -> &[&'static str]) -> Option<&'static str> {
        let index = self.random.below(choices(self).len().max(1));
        choices(self).get(index).copied()
    }

    fn cell(&mut self) -> &'static str {
        self.pick_own(|own| &own.cells).unwrap_or_default()
    }

    fn keyword(&mut self) -> &'static str {
        if self.one_in(5) { "helper" } else { "find" }
    }

    fn head(&mut self) -> Vec<String> {
        let mut head = Vec::new();
        let has_grid = !self.one_in(4);
        if has_grid {
            let (grid, cells, has_edges) = self.pick(&GRIDS);
            self.cells = cells.to_vec();
            self.is_flat = !grid.starts_with("triangle") && grid != "2 x 1 x 3";
            head.push(format!("grid {grid}"));
            head.extend(self.maps(grid, has_edges));
        }
        let domains = ["0..3", "-2..2", "[1, 3, 7]", "1..2", "[-5, 0, 4, 1000000]", "1..6", "[2]"];
        for name in ["a", "b", "c", "d"].into_iter().take(if has_grid { self.random.below(2) } else { 4 }) {
            head.push(format!("{} {name}: {}", self.keyword(), self.pick(&domains[..if has_grid { 4 } else { 7 }])));
            self.numbers.push(name);
        }
        match self.random.below(if has_grid { 12 } else { 3 }) {
            0 => {
                head.push(format!("{} p", self.keyword()));
                self.flags.push("p");
            }
            1 => {
                let (name, [low, high]) = WIDE;
                head.push(format!("find {name}: -6000..6000\nrule {name} >= {low} and {name} <= {high}"));
                self.numbers.extend([name; 2]);
            }
            2 => {
                head.push("find t: [\"x\", \"y\", \"z\"]".to_owned());
                self.flags.extend(["(t == \"x\")", "(t != \"z\")", "(t in [\"y\", \"z\"])"]);
            }
            _ => {}
        }
        head
    }

    fn maps(&mut self, grid: &str, has_edges: bool) -> Vec<String> {
        let keyword = self.keyword();
        let is_small = self.cells.len() == 4 && !grid.starts_with("triangle") && grid != "2 x 1 x 3";
        match self.random.below(8) {
            0 | 1 if grid != "3 x 3" => {
                let values = if is_small { self.pick(&["1..4", "0..4", "1..3"]) } else { self.pick(&["1..2", "1..3"]) };
                self.numbers.push("n[@]");
                self.number_maps.push("n");
                self.shadings.extend(["(n == 1)", "(n > 1)"]);
                vec![format!("{keyword} n on cells: {values}")]
            }
            2 | 3 if grid != "3 x 3" => {
                let places = if has_edges && self.one_in(6) { "edges" } else { "links" };
                self.flags.extend(["any(l[@])", "all(l[@])"]);
                self.numbers.push("count(l[@])");
                self.lines.extend(["l", "l", "(not l)"]);
                vec![format!("{keyword} l on {places}")]
            }
            6 if grid == "2 x 2" || grid == "1 x 6" => {
                self.flags.extend(["any(incoming(r, @))", "loop(r)", "path(r)", "path(r, cells[1], @)"]);
                self.numbers.push("count(outgoing(r, @))");
                self.lines.push("undirected(r)");
                vec![format!("{keyword} r on arcs")]
            }
            7 if grid == "2 x 2" => {
                self.flags.extend([
                    "all(v[corners(@)])",
                    "acyclic([p, q, v[p] and v[q]] for p, q in pairs(corners(@)))",
                    "connected([p, q, v[p] != v[q]] for p, q in pairs(vertices[0..4]))",
                ]);
                self.numbers.push("count(v[corners(@)])");
                vec![format!("{keyword} v on vertices")]
            }
            4 | 5 if !grid.starts_with("hex") && !grid.starts_with("triangle") => {
                self.flags.extend(["covered[@]", "(piece[@] == A)", "(piece[@] != B)", "any(together[@])"]);
                self.numbers.extend(["copies(A)", "copies(B)", "count(covered)", "count(together)"]);
                self.shadings.extend(["covered", "(piece == A)"]);
                self.lines.push("together");
                let (a, b) = (self.pick(&["1", "any", "0..2"]), self.pick(&["1", "any", "0..1"]));
                let pieces =
                    format!("piece A (count = {a}) {{ ## }}\npiece B (count = {b}) {{ {} }}", self.pick(&["#", "###"]));
                [pieces].into_iter().chain(self.one_in(3).then(|| "constraint fill".to_owned())).collect()
            }
            _ => {
                self.flags.push("s[@]");
                self.shadings.extend(["s", "s", "(not s)"]);
                vec![format!("{keyword} s on cells")]
            }
        }
    }

    fn rule(&mut self) -> String {
        let depth = self.random.below(4);
        if self.cells.is_empty() || !self.one_in(3) {
            return format!("rule {}", self.condition(depth));
        }
        let cells = std::mem::replace(&mut self.cells, vec!["x"]);
        let rule = format!("rule for x in cells: {}", self.condition(depth));
        self.cells = cells;
        rule
    }

    fn several(&mut self, least: usize, mut one: impl FnMut(&mut Self) -> String) -> String {
        format!("[{}]", (0..least + self.random.below(3)).map(|_| one(self)).join(", "))
    }

    fn condition(&mut self, depth: usize) -> String {
        let less = depth.saturating_sub(1);
        let comparison = self.pick(&["==", "==", "!=", "<", "<=", ">", ">="]);
        match self.random.below(if depth == 0 { 8 } else { 20 }) {
            0 | 1 => match self.pick_own(|own| &own.flags) {
                Some(flag) => flag.replace('@', self.cell()),
                None => self.condition(depth),
            },
            2 | 3 => format!("({} {comparison} {})", self.number(depth), self.random.below(5)),
            4 => format!("({} {comparison} {})", self.number(less), self.number(depth)),
            5 if self.one_in(3) => self.about_areas().unwrap_or_else(|| self.condition(depth)),
            5..=7 => self.about_maps().unwrap_or_else(|| self.condition(depth)),
            8 | 9 => format!("(not {})", self.condition(less)),
            10..=13 => {
                let operator = self.pick(&["and", "or", "or", "implies", "==", "!="]);
                format!("({} {operator} {})", self.condition(less), self.condition(less))
            }
            14 => format!("(if {} then {} else {})", self.condition(less), self.condition(less), self.condition(less)),
            15 => format!("{}({})", self.pick(&["all", "any"]), self.several(1, |own| own.condition(less))),
            16 => format!("distinct({})", self.several(2, |own| own.number(less))),
            17 => {
                let (number, word) = (self.number(less), self.pick(&["in", "not in"]));
                format!("({number} {word} {})", self.several(1, |own| own.number(0)))
            }
            18 if self.one_in(2) => format!("runs({}, {})", self.several(2, |own| own.number(0)), self.coloured_runs()),
            18 => format!("runs({}, {})", self.several(2, |own| own.condition(0)), self.lengths()),
            _ => {
                let [a, b, c, d] = [(); 4].map(|()| self.number(0));
                format!("([{a}, {b}] {} [{c}, {d}])", self.pick(&["==", "!="]))
            }
        }
    }

    fn lengths(&mut self) -> String {
        let known = ["[]", "1", "[2]", "[1, 1]", "[2, 1]", "[1, 2]", "[3]", "[1, 1, 1]"];
        let lengths =
            if self.one_in(3) { self.pick(&["\"?\"", "[\"?\", 1]", "[2, \"?\"]"]) } else { self.pick(&known) };
        format!("{lengths}{}", self.arrangement())
    }

    fn coloured_runs(&mut self) -> String {
        let runs = self.pick(&[
            "[1, 1], colours = [1, 2]",
            "[\"?\", 1], colours = [3, 2], blank = 1",
            "[1, \"?\", 1], colours = [1, 2, 1]",
            "[2, 1], colours = 2, blank = 1",
            "[], colours = [], blank = 2",
        ]);
        format!("{runs}{}", self.arrangement())
    }

    fn arrangement(&mut self) -> &'static str {
        self.pick(&["", "", ", ring = true", ", any_order = true", ", ring = true, any_order = true"])
    }

    /// A map that has groups, and any steps to go with it.
    fn grouped(&mut self) -> Option<(&'static str, &'static str)> {
        let maps = [self.pick_own(|own| &own.shadings), self.pick_own(|own| &own.number_maps)];
        let on_cells = self.pick(&maps).map(|map| (map, self.pick(&["", "", "", ", steps = [directions[0]]"])));
        self.pick_own(|own| &own.lines)
            .filter(|_| on_cells.is_none() || self.one_in(2))
            .map(|map| (map, ""))
            .or(on_cells)
    }

    fn about_maps(&mut self) -> Option<String> {
        Some(match self.random.below(12) {
            11 | 9 => {
                let (map, steps) = self.grouped()?;
                format!("acyclic({map}{steps})")
            }
            10 => {
                let map = self.pick_own(|own| &own.lines).or(self.pick_own(|own| &own.shadings))?;
                let ends = if self.one_in(3) { String::new() } else { format!(", cells[0], {}", self.cell()) };
                format!("path({map}{ends})")
            }
            0 => format!("loop({})", self.pick_own(|own| &own.lines)?),
            7 if self.is_flat && !self.lines.is_empty() => {
                let (lines, word) = (self.pick_own(|own| &own.lines)?, self.pick(&["and", "and not", "or", "=="]));
                format!("(loop({lines}) {word} inside({lines})[{}])", self.cell())
            }
            1 => format!("connected({})", self.pick_own(|own| &own.lines).or(self.pick_own(|own| &own.shadings))?),
            2 => {
                let (map, steps) = self.grouped()?;
                format!("joined({map}, {}, cells[{}]{steps})", self.cell(), self.random.below(4))
            }
            3 if !self.number_maps.is_empty() => format!("runs(n[cells], {})", self.coloured_runs()),
            3 => format!("runs({}[cells], {})", self.pick_own(|own| &own.shadings)?, self.lengths()),
            4 => {
                let map = self.pick_own(|own| &own.number_maps)?;
                let total = 5 + self.random.below(4);
                format!("(distinct({map}[cells[0..2]]) and sum({map}[cells[0..2]]) == {total})")
            }
            5 => {
                let (map, cell) = (self.pick_own(|own| &own.number_maps)?, self.cell());
                format!("(size({map}, {cell}) == {map}[{cell}])")
            }
            6 if !self.number_maps.is_empty() => {
                format!("(count(n[one] == n[other] for one, other in links) <= {})", 1 + self.random.below(4))
            }
            _ => format!("({} {} {})", self.size()?, self.pick(&["==", "==", "<=", ">", "!="]), self.random.below(5)),
        })
    }

    fn about_areas(&mut self) -> Option<String> {
        let (map, steps) = self.grouped()?;
        let (cell, other) = (self.cell(), format!("cells[{}]", self.random.below(4)));
        Some(match self.random.below(7) {
            0 | 1 => format!("division({})", self.pick_own(|own| &own.lines)?),
            2 => format!("(count(area({map}, {cell}{steps})) == {})", self.random.below(4)),
            3 => format!("(count(borders({map})[{cell}]) >= 3)"),
            4 => format!("shaped({map}, {cell}, {})", self.pick(&["polyforms(2)", "[polyforms(1), polyforms(3)]"])),
            _ => format!("congruent({map}, {cell}, {other}{steps})"),
        })
    }

    fn size(&mut self) -> Option<String> {
        let (map, steps) = self.grouped()?;
        let picked = self.pick_own(|own| &own.shadings).map(|map| format!(", among = {map}")).unwrap_or_default();
        let among = self.pick(&["", "", ", among = cells[0..1]", ", among = [cells[1], cells[3]]", &picked]);
        Some(format!("size({map}, {}{among}{steps})", self.cell()))
    }

    fn number(&mut self, depth: usize) -> String {
        let less = depth.saturating_sub(1);
        match self.random.below(if depth == 0 { 6 } else { 20 }) {
            0..=3 => match self.pick_own(|own| &own.numbers) {
                Some(number) => number.replace('@', self.cell()),
                None => format!("count(s[neighbours({})])", self.cell()),
            },
            4 => format!("({})", self.random.below(7) as i64 - 2),
            5 => self.size().unwrap_or_else(|| self.number(0)),
            6..=8 => format!("({} {} {})", self.number(less), self.pick(&["+", "-", "*"]), self.number(less)),
            9 => format!("({} * {} + {})", self.pick(&[2, -3, 10, 5003]), self.number(less), self.number(less)),
            10 => format!("({} {} {})", self.number(less), self.pick(&["/", "%"]), self.pick(&["2", "3", "(-2)"])),
            11 => {
                let (dividend, divisor) = (self.number(less), self.number(0));
                format!("({dividend} {} (if {divisor} == 0 then 1 else {divisor}))", self.pick(&["/", "%"]))
            }
            12 => format!("{}({})", self.pick(&["abs", "-"]), self.number(less)),
            13 | 14 => {
                let word = self.pick(&["min", "max", "sum", "sum", "product"]);
                format!("{word}({})", self.several(2, |own| own.number(less.min(1))))
            }
            15 => format!("(if {} then {} else {})", self.condition(less), self.number(less), self.number(less)),
            18 | 19 => format!("sight({})", self.several(2, |own| own.condition(less))),
            16 => format!("count({})", self.several(2, |own| own.condition(less))),
            _ => match self.pick_own(|own| &own.number_maps) {
                Some(map) => format!("{}({map})", self.pick(&["sum", "max", "min"])),
                None => format!("({} + 1)", self.condition(less)),
            },
        }
    }
}
