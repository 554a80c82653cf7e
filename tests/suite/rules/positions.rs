//! An expression means the same wherever it stands, and whether it is written out or computed.

use std::sync::{Arc, Mutex};

use puzzle_engine::kinds::{Argument, Arrangement, Kind, PackingRule, Registry, Type, Value};
use puzzle_engine::{Cell, Error, Params, PuzzleFile, Violation};

use super::{count_of, counts, facts, refusals};
use crate::support::pipe;

const SIDE: i32 = 3;
const START: &str = "param n: int = 2\nparam date: date = 12-23\nlet m = 5\nlet twice(k) = 2 * k\ngrid 3 x 3";

/// Makes random expressions, each with the value that it should have.
struct Maker(u64);

type Cells = Vec<Cell>;

fn written(cells: &[Cell]) -> String {
    format!("[{}]", cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(", "))
}

fn written_regions(regions: &[Cells]) -> String {
    format!("[{}]", regions.iter().map(|cells| written(cells)).collect::<Vec<_>>().join(", "))
}

fn row(row: i32) -> Cells {
    (0..SIDE).map(|column| Cell::new(row, column)).collect()
}

impl Maker {
    fn below(&mut self, bound: u64) -> i32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((self.0 >> 33) % bound) as i32
    }

    fn atom(&mut self) -> (String, i32) {
        let atoms = [("n", 2), ("m", 5), ("width", 3), ("7", 7), ("1", 1), ("date.day", 23), ("date.month", 12)];
        let (text, value) = atoms[self.below(atoms.len() as u64) as usize];
        (text.to_owned(), value)
    }

    /// It is never negative.
    fn number(&mut self, depth: u32) -> (String, i32) {
        if depth == 0 {
            return self.atom();
        }
        let ((a, x), (b, y)) = (self.atom(), self.atom());
        let (inner, z) = self.number(depth - 1);
        let space = [" ", ""][self.below(2) as usize];
        match self.below(8) {
            0 => (format!("{a}{space}+{space}{b}"), x + y),
            1 if x >= y => (format!("{a}{space}-{space}{b}"), x - y),
            2 => (format!("{a}{space}/{space}{b}"), x / y),
            3 => (format!("({inner}){space}%{space}{b}"), z % y),
            4 => (format!("twice({inner})"), 2 * z),
            5 => (format!("if {a}{space}<{space}{b} then {a} else {inner}"), if x < y { x } else { z }),
            6 => (format!("sum([{inner}, {a}])"), z + x),
            _ => (inner, z),
        }
    }

    fn coordinate(&mut self) -> (String, i32) {
        let (text, value) = self.number(1);
        if value < SIDE { (text, value) } else { (format!("({text}) % 3"), value % SIDE) }
    }

    fn cells(&mut self, depth: u32) -> (String, Cells) {
        let ((a, x), (b, y)) = (self.coordinate(), self.coordinate());
        match self.below(if depth == 0 { 4 } else { 6 }) {
            0 => (format!("[({a}, {b})]"), vec![Cell::new(x, y)]),
            1 => (format!("row({a})"), row(x)),
            2 => ("top_half".to_owned(), row(0)),
            3 => (format!("[c for c in cells if c.row == ({a})]"), row(x)),
            4 => {
                let ((first, some), (second, more)) = (self.cells(0), self.cells(0));
                (format!("{first} + {second}"), [some, more].concat())
            }
            _ => {
                let ((first, some), (second, more)) = (self.cells(0), self.cells(depth - 1));
                (format!("if ({a}) == ({b}) then {first} else {second}"), if x == y { some } else { more })
            }
        }
    }

    fn regions(&mut self) -> (String, Vec<Cells>) {
        let ((first, some), (second, more)) = (self.cells(1), self.cells(1));
        let rows: Vec<Cells> = (0..SIDE).map(row).collect();
        match self.below(5) {
            0 => (written_regions(&[some.clone(), more.clone()]), vec![some, more]),
            1 => (format!("[{first}] + [{second}]"), vec![some, more]),
            2 => (format!("[{first}]"), vec![some]),
            3 => (["rows", "blocks(1, width)", "blocks(n-1, 3)"][self.below(3) as usize].to_owned(), rows),
            _ => (format!("rows + [{first}]"), [rows, vec![some]].concat()),
        }
    }
}

struct Anything;

impl PackingRule for Anything {
    fn check(&self, _: &Arrangement<'_>) -> Result<(), Violation> {
        Ok(())
    }
}

type Read = fn(&Value<'_>) -> Result<String, Error>;

/// `exact` is the value written out, and `as_read` is what a kind should make of it.
fn same_everywhere(expression: &str, param_type: &str, exact: &str, as_read: &str, read: Read) {
    let ways = [
        (String::new(), expression),
        (format!("let v = {expression}"), "v"),
        (format!("param v: {param_type} = {expression}"), "v"),
        (format!("let f() = {expression}"), "f()"),
    ];
    for (definition, value) in ways {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let log = seen.clone();
        let probe = Kind::packing("probe", "", move |arguments| {
            let option = arguments.piece_option(&arguments.pieces()[0], "option").unwrap();
            *log.lock().unwrap() = vec![read(arguments.value("argument")?)?, read(&option)?];
            Ok(Anything)
        });
        let any = |name| Argument::new(name, Type::Other("ANY"), "");
        let registry = Registry::new().with(probe.argument(any("argument")).piece_option(any("option")));
        let text = format!(
            "{START}\n{definition}\npiece A (option = {value})\nconstraint probe({value})\nrule ({value}) == {exact}"
        );
        let puzzle = PuzzleFile::parse_with("test.puz", &text, &registry).and_then(|file| file.build(&Params::new()));
        assert_eq!(count_of(puzzle.map_err(|error| error.with_hint(text.clone()))), 9, "{text}");
        assert_eq!(*seen.lock().unwrap(), [as_read, as_read], "{text}");
    }
}

#[test]
fn an_expression_has_one_value_in_every_position() {
    let as_set = |mut cells: Cells| {
        cells.sort();
        cells.dedup();
        cells
    };
    let mut maker = Maker(21);
    for _ in 0..60 {
        let (text, number) = maker.number(2);
        let exact = number.to_string();
        same_everywhere(&text, "int", &exact, &exact, |value| Ok(value.number()?.to_string()));

        let (text, cells) = maker.cells(2);
        same_everywhere(&text, "list", &written(&cells), &written(&as_set(cells)), |value| {
            Ok(written(&value.cells()?))
        });

        let (text, regions) = maker.regions();
        let as_read = written_regions(&regions.iter().cloned().map(as_set).collect::<Vec<_>>());
        same_everywhere(&text, "list", &written_regions(&regions), &as_read, |value| {
            Ok(written_regions(&value.regions()?))
        });
    }
}

#[test]
fn a_word_with_signs_is_arithmetic_only_on_names() {
    counts(
        "param n: int = 3",
        &[
            ("let m = n-1\ngrid 2 x m\npiece D (count = any) { ## }\nconstraint fill", 2),
            ("grid n-2 x 1+n\npiece A (count = n-2..n-1)", 10),
            ("grid 1 x n\npiece A (count = 1+1)", 3),
            ("grid 1 x n\npieces [n-2, n-1]\nconstraint within(1, (0, n-1))", 2),
            ("grid { k-1 A+ 1-2 c }\npiece A\nconstraint uncovered(k-1, A+, 1-2)", 1),
            ("grid { n-1 2 2 }\npiece A\nconstraint uncovered(n-1)", 2),
            ("grid 1 x n\npiece n-1\nconstraint within(n-1, (0, 0))\nrule copies(n-1) == 1", 1),
            ("let n-max = 2\ngrid 1 x n\npiece A (count = 1..n-max)", 6),
            ("param the-day: date = 1-2\ngrid { 1 2 3 }\npiece A\nconstraint uncovered(the-day.day)", 2),
        ],
    );
    refusals(
        "grid 1 x 3",
        &[("piece A (count = k-1)", "only if each name"), ("let a = 2 // 1\npiece A (count = a)", "2 / 1")],
    );
    counts("", &[("param w: int = 3 // width\nlet h = 1 // height\ngrid h x w // 3\npiece A\nrule h < w", 3)]);
}

#[test]
fn labels_and_open_ranges_can_be_computed_with() {
    counts(
        "grid { a b c }",
        &[
            ("piece A\nconstraint uncovered([a] + [b])", 1),
            ("pieces [A] + reverse([B, C])", 6),
            ("let one = a\npiece A\nconstraint uncovered(if width > 1 then one else b)", 2),
            ("let most = any\npiece A (count = 2..most)", 4),
            ("piece A (count = any)\nrule copies(A) in 2..any", 4),
        ],
    );
}

#[test]
fn a_list_of_lists_of_cells_is_several_regions() {
    let start = "grid 2 x 2\npiece A (count = any)\nlet top = [(0, 0), (0, 1)]";
    let in_each = |regions: &str| format!("constraint count(A, in = {regions}, is = 2)");
    for (regions, solutions) in [
        ("[[(0, 0), (0, 1)], [(1, 0), (1, 1)]]", 1),
        ("[row(0)] + [row(1)]", 1),
        ("[[top], [row(1)]]", 1),
        ("top + row(1)", 6),
        ("[top, (1, 0), (1, 1)]", 6),
    ] {
        counts(start, &[(&in_each(regions), solutions)]);
    }
    for regions in ["[row(0), row(1)]", "[top, bottom_half]"] {
        refusals(start, &[(&in_each(regions), "one region, or one for each entry")]);
    }
    let fingerprint = |regions: &str| {
        pipe("count - --shard 1/2 --format json", format!("{start}\n{}", in_each(regions))).json()["puzzle"].clone()
    };
    assert_eq!(fingerprint("[[(0, 0)], [(1, 0)]]"), fingerprint("[[(0, 0)]] + [[(1, 0)]]"));
    counts(start, &[("constraint uncovered([row(0), column(0)])", 2)]);
    refusals(start, &[("constraint uncovered((\"a\", 0))", "found the pair")]);
}

#[test]
fn a_field_of_a_date_is_a_number_and_a_cell() {
    facts(
        "param date: date = \"Tue 2-3\"\ngrid { Jan Feb / 3 Tue }\nfind s on cells",
        "date.day * 10 + date.month == 32 and date.weekday == 2 and date.day > date.month and date.day in 1..3
        date.day == (1, 0) and date.month + down == date.weekday and date.day.row == 1 and date.day in cells
        s[date.day] == s[1, 0] and s[[date.month, date.day]] == [s[0, 1], s[1, 0]]
        [c for c in cells if c not in [date.month, date.day]] == [(0, 0), (1, 1)]",
    );
    refusals("param date: date = 2-4\ngrid { Feb 3 }\nfind s on cells", &[("rule s[date.day]", "day 4")]);
}

/// Checkpoints and shard results hold these, so they must stay what the released program gives.
#[test]
fn fingerprints_do_not_change() {
    let start = "param n: int = 2\nparam date: date = 1-2\nparam some: cells = [a]\nlet lines = rows\n\
        grid { Jan 2 / a b }\npiece A (count = any)";
    let arguments = "7422a3c4d1a3684ffa07586567750ba2 all, in = [lines, COLUMNS, blocks(n, 1)], is = 0..any
        42f5b5ace0b402d65b81c7a02023c9dc \"A\", in = [a, \"2\", (0, 0), { . # }], is = 01
        221f650b2b2eb635a30cb6b30f7b0f76 A, in = [date.month, date.day, some], is = width
        d4370d0f848418c410a329ce5fd47421 A, in = rows + columns, is = [1, n - 1, 0..n, any]
        59dd0c50910baaf9d80c52635dbbd429 A, in = [date.day, (n - 1, 0), b], is = 1
        22937e8b3a3ccb20f50e2fc6d87a6678 A, in = if n > 1 then lines else columns, is = 1
        cbdd77f412c6805f49c69b383d6a1706 A, in = row(n - 1), is = 1
        5f614b889f3085e14f38a4df2f5a2a83 A, in = cells, is = 1
        b0f2a8063e0a0a3edb715f5ed4bb13b9 [A] + [], in = regions({ x y / x y }), is = 1";
    for line in arguments.lines() {
        let (fingerprint, arguments) = line.trim().split_once(' ').unwrap();
        let shard = pipe("count - --shard 1/2 --format json", format!("{start}\nconstraint count({arguments})")).json();
        assert_eq!(shard["puzzle"], fingerprint, "{arguments}");
    }
}
