//! Each mark of an f-puzzles constraint becomes an entry in a list of `sudoku-variants`.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use crate::Cell;
use crate::formats::imported::list;

/// Constraints that are nothing but lines.
pub(super) const LINES: [(&str, &str); 11] = [
    ("thermometer", "thermometers"),
    ("slowthermometer", "slow_thermometers"),
    ("palindrome", "palindromes"),
    ("betweenline", "between_lines"),
    ("doublearrow", "double_arrows"),
    ("renban", "renbans"),
    ("nabner", "nabners"),
    ("regionsumline", "region_sum_lines"),
    ("entropicline", "entropic_lines"),
    ("modularline", "modular_lines"),
    ("zipperline", "zippers"),
];

/// One use of a constraint. Each sort has only some of these.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Mark {
    pub cell: String,
    cells: Vec<String>,
    clone_cells: Vec<String>,
    lines: Vec<Vec<String>>,
    direction: String,
    pub value: Value,
    values: Vec<usize>,
}

pub(super) fn is_unset(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        _ => false,
    }
}

/// `Some(None)` if it is left empty, and `None` if it is no number.
pub(super) fn number(value: &Value) -> Option<Option<usize>> {
    match value {
        _ if is_unset(value) || value == "?" => Some(None),
        Value::String(text) => text.trim().parse::<u32>().ok().map(|number| Some(number as usize)),
        _ => u32::try_from(value.as_u64()?).ok().map(|number| Some(number as usize)),
    }
}

/// `R1C1` is the first cell, so `R0C1` is above it.
pub(super) fn position(name: &str) -> Option<Cell> {
    let (row, column) = name.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    let index = |text: &str| text.parse::<u8>().ok().map(|number| i32::from(number) - 1);
    Some(Cell::new(index(row)?, index(column)?))
}

/// A grid with this side.
pub(super) struct Board(pub usize);

impl Board {
    fn contains(&self, cell: &Cell) -> bool {
        [cell.row, cell.column].iter().all(|at| (0..self.0 as i32).contains(at))
    }

    fn cells(&self, names: &[String]) -> Option<Vec<Cell>> {
        let cells = names.iter().map(|name| position(name).filter(|cell| self.contains(cell)));
        cells.collect::<Option<Vec<Cell>>>().filter(|cells| !cells.is_empty())
    }

    fn lines(&self, mark: &Mark) -> Option<Vec<Vec<Cell>>> {
        mark.lines.iter().filter(|line| line.len() > 1).map(|line| self.cells(line)).collect()
    }

    fn pair(&self, mark: &Mark) -> Option<String> {
        self.cells(&mark.cells).filter(|cells| cells.len() == 2).map(|cells| list(&cells))
    }

    fn ray(&self, from: Cell, [down, right]: [i32; 2]) -> Option<Vec<Cell>> {
        let steps = (1..).map(|steps| Cell::new(from.row + steps * down, from.column + steps * right));
        Some(steps.take_while(|cell| self.contains(cell)).collect_vec()).filter(|cells| !cells.is_empty())
    }

    /// The row or the column that starts beside a place outside the grid.
    pub(super) fn seen_from(&self, outside: Cell) -> Option<Vec<Cell>> {
        let mut rays = [[0, 1], [1, 0], [0, -1], [-1, 0]].into_iter().filter_map(|step| self.ray(outside, step));
        rays.find(|cells| cells.len() == self.0)
    }
}

/// From a key and one of its marks to entries for the lists of `sudoku-variants`. `None` if the mark is malformed.
pub(super) type Reading = fn(&Board, &str, &Mark) -> Option<Vec<(&'static str, String)>>;

pub(super) fn reading_of(key: &str) -> Option<Reading> {
    Some(match key {
        _ if LINES.iter().any(|&(name, _)| name == key) => |board, key, mark| {
            let &(_, param) = LINES.iter().find(|&&(name, _)| name == key)?;
            Some(board.lines(mark)?.iter().map(|line| (param, list(line))).collect())
        },
        "whispers" | "germanwhispers" | "dutchwhispers" => |board, key, mark| {
            let least = number(&mark.value)?.unwrap_or(board.0.div_ceil(2) - usize::from(key == "dutchwhispers"));
            Some(board.lines(mark)?.iter().map(|line| ("whispers", format!("[{least}, {}]", list(line)))).collect())
        },
        "arrow" => arrow,
        "odd" | "even" | "minimum" | "maximum" => |board, key, mark| {
            let param = ["odd", "even", "minimum", "maximum"].into_iter().find(|&param| param == key)?;
            let cell = position(&mark.cell).filter(|cell| board.contains(cell))?;
            Some(vec![(param, cell.to_string())])
        },
        "rowindexer" | "columnindexer" => |board, key, mark| {
            let param = if key == "rowindexer" { "row_indexers" } else { "column_indexers" };
            Some(board.cells(&mark.cells)?.iter().map(|cell| (param, cell.to_string())).collect())
        },
        "extraregion" => |board, _, mark| Some(vec![("extra_regions", list(&board.cells(&mark.cells)?))]),
        "killercage" => |board, _, mark| {
            let total = number(&mark.value)?.filter(|&total| total > 0).map_or("\"?\"".to_owned(), |it| it.to_string());
            Some(vec![("cages", format!("[{total}, {}]", list(&board.cells(&mark.cells)?)))])
        },
        "littlekillersum" | "xsum" | "skyscraper" => outside_clue,
        "difference" | "ratio" => |board, key, mark| {
            let (usual, dots, others) =
                if key == "ratio" { (2, "black_dots", "ratios") } else { (1, "white_dots", "differences") };
            Some(vec![match number(&mark.value)?.filter(|&value| value != usual) {
                Some(value) => (others, format!("[{value}, {}]", board.pair(mark)?)),
                None => (dots, board.pair(mark)?),
            }])
        },
        "xv" => |board, _, mark| match mark.value.as_str() {
            Some("X" | "x") => Some(vec![("tens", board.pair(mark)?)]),
            Some("V" | "v") => Some(vec![("fives", board.pair(mark)?)]),
            _ => is_unset(&mark.value).then(Vec::new),
        },
        "clone" => |board, _, mark| {
            let (cells, copies) = (board.cells(&mark.cells)?, board.cells(&mark.clone_cells)?);
            (cells.len() == copies.len()).then(|| vec![("clones", list([list(&cells), list(&copies)]))])
        },
        "quadruple" => |board, _, mark| {
            let entry = list([list(&mark.values), list(&board.cells(&mark.cells)?)]);
            Some(Vec::from_iter((!mark.values.is_empty()).then_some(("quadruples", entry))))
        },
        _ => return None,
    })
}

/// Each line starts in the circle. A circle over several cells is a pill, whose digits are read as one number.
fn arrow(board: &Board, _key: &str, mark: &Mark) -> Option<Vec<(&'static str, String)>> {
    let circle = board.cells(&mark.cells)?.into_iter().sorted().collect_vec();
    let entry = |line: &Vec<Cell>| match circle[..] {
        [only] => ("arrows", list([&[only], &line[1..]].concat())),
        _ => ("pill_arrows", list([list(&circle), list(line)])),
    };
    Some(board.lines(mark)?.iter().map(entry).collect())
}

fn outside_clue(board: &Board, key: &str, mark: &Mark) -> Option<Vec<(&'static str, String)>> {
    let (outside, Some(value)) = (position(&mark.cell)?, number(&mark.value)?) else { return Some(Vec::new()) };
    let (param, cells) = match (key, mark.direction.as_str()) {
        ("xsum", _) => ("x_sums", board.seen_from(outside)?),
        ("skyscraper", _) => ("skyscrapers", board.seen_from(outside)?),
        (_, "UL") => ("little_killers", board.ray(outside, [-1, -1])?),
        (_, "UR") => ("little_killers", board.ray(outside, [-1, 1])?),
        (_, "DL") => ("little_killers", board.ray(outside, [1, -1])?),
        (_, "DR") => ("little_killers", board.ray(outside, [1, 1])?),
        _ => return None,
    };
    Some(vec![(param, format!("[{value}, {}]", list(&cells)))])
}
