//! The moves of a linking puzzle are written here. A player looks tiles up by row and column, so its board is drawn as
//! a numbered table without lines, which a path then runs through.

use std::fmt::Write;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::canvas::{DOWN, LEFT, RIGHT, UP, junction};
use crate::base::text::{centred, printable, width};
use crate::model::Badges;
use crate::solvers::linking::{Board, Move, Square, after_removal};
use crate::{Cell, Game, Message, Style, message};

const PATH_STYLE: &str = "\x1b[1;33m";
const END_STYLE: &str = "\x1b[1;7;33m";
const FAINT_STYLE: &str = "\x1b[2m";
const PLAIN_STYLE: &str = "\x1b[0m";

/// The compact list fills lines up to this many terminal columns.
const LINE_WIDTH: usize = 100;
const LIST_GAP: usize = 3;

/// The path on its board, and then a line with its length and turns. The two tiles are in brackets.
pub(crate) fn draw_move(game: &Game, step: &Move, style: &Style) -> String {
    let drawing = draw_path(game.board(), rings_shown(game, step), step, style);
    format!("{drawing}\n{}\n", style.say(&describe(game.board(), step)))
}

/// The moves as a numbered list, read across. If the style asks for steps, each is drawn on the board as it then stands.
pub(crate) fn draw_clearing(game: &Game, moves: &[Move], style: &Style) -> String {
    let mut text = String::new();
    if style.steps {
        let mut board = game.board().clone();
        for (number, step) in (1..).zip(moves) {
            let drawing = draw_path(&board, rings_shown(game, step), step, style);
            let _ = writeln!(text, "{number}. {}\n{drawing}", style.say(&describe(&board, step)));
            board = after_removal(&board, game.rules(), step.ends());
        }
    } else {
        text = list(game, moves, style.colour);
    }
    if game.board().tiles().count() == 2 * moves.len() {
        let _ = writeln!(text, "{}", style.say(&message!("board-cleared-in", moves = moves.len())));
    }
    text
}

/// One line for each legal move, with whether the game can be won after it.
pub(crate) fn draw_open_moves(board: &Board, moves: &[(&Move, Option<bool>)], style: &Style) -> String {
    let verdict = |is_winnable| match is_winnable {
        Some(true) => message!("move-wins"),
        Some(false) => message!("move-loses"),
        None => message!("move-undecided"),
    };
    let lines: Vec<_> = moves
        .iter()
        .map(|&(step, is_winnable)| (style.say(&verdict(is_winnable)), style.say(&describe(board, step))))
        .collect();
    let widest = lines.iter().map(|(verdict, _)| width(verdict)).max().unwrap_or(0);
    let winnable = moves.iter().filter(|(_, is_winnable)| *is_winnable == Some(true)).count();
    let mut text = style.say(&message!("legal-moves", moves = moves.len(), winnable)) + "\n";
    for (verdict, step) in lines {
        let _ = writeln!(text, "  {verdict}{}  {step}", " ".repeat(widest - width(&verdict)));
    }
    text
}

/// One line for each mark, with the cells of the tiles that bear it.
pub(crate) fn list_badges(badges: &Badges) -> String {
    let line = |mark: &String| {
        let cells = badges.iter().filter(|&(_, other)| other == mark).map(|(cell, _)| cell);
        format!("{} {}\n", printable(mark), cells.format(" "))
    };
    badges.values().unique().map(line).collect()
}

/// What the two tiles on these cells are called.
pub(crate) fn name_at(board: &Board, [from, to]: [Cell; 2]) -> String {
    pair_name(face(board.square(from)), face(board.square(to)))
}

fn list(game: &Game, moves: &[Move], colour: bool) -> String {
    let names = game.labels_removed(moves).into_iter().map(|[one, other]| pair_name(one, other));
    let entries: Vec<[String; 4]> = (1..)
        .zip(moves.iter().zip(names))
        .map(|(number, (step, name))| {
            [format!("{number}."), name, step.ends()[0].to_string(), step.ends()[1].to_string()]
        })
        .collect();
    let widths = [0, 1, 2, 3].map(|part| entries.iter().map(|entry| width(&entry[part])).max().unwrap_or(0));
    let per_line = ((LINE_WIDTH + LIST_GAP) / (widths.iter().sum::<usize>() + 3 + LIST_GAP)).max(1);
    let draw = |[number, name, from, to]: &[String; 4]| {
        let number = styled(&format!("{number:>0$}", widths[0]), FAINT_STYLE, colour);
        let name = styled(&centred(name, widths[1]), PATH_STYLE, colour);
        format!("{number} {name} {from:<0$} {to:<1$}", widths[2], widths[3])
    };
    let line = |entries: &[[String; 4]]| entries.iter().map(draw).collect::<Vec<_>>().join(&" ".repeat(LIST_GAP));
    entries.chunks(per_line).map(|entries| line(entries).trim_end().to_owned() + "\n").collect()
}

/// The first ring of the margin, and any others that the path enters.
fn rings_shown(game: &Game, step: &Move) -> usize {
    let margin = game.rules().margin;
    rings_entered(game.board(), step.path()).clamp(margin.min(1), margin)
}

/// How far a path goes beyond the edge of the board.
fn rings_entered(board: &Board, path: &[Cell]) -> usize {
    let beyond = |at: i32, length: usize| (-i64::from(at)).max(i64::from(at) + 1 - length as i64);
    let rings = path.iter().map(|cell| beyond(cell.row, board.rows()).max(beyond(cell.column, board.columns())));
    rings.fold(0, i64::max) as usize
}

/// One label, or both if they are only alike.
fn pair_name(one: &str, other: &str) -> String {
    if one == other { printable(one).into_owned() } else { format!("{}/{}", printable(one), printable(other)) }
}

pub(crate) fn describe(board: &Board, step: &Move) -> Message {
    let [from, to] = step.ends();
    message!(
        "move-described",
        name = name_at(board, [from, to]),
        from,
        to,
        length = step.path().len(),
        turns = step.turns()
    )
    .with_cells_as_typed()
}

fn face(square: Square<'_>) -> &str {
    match square {
        Square::Empty => ".",
        Square::Wall => "#",
        Square::Tile(label) => label,
    }
}

fn styled(text: &str, style: &str, colour: bool) -> String {
    if colour { format!("{style}{text}{PLAIN_STYLE}") } else { text.to_owned() }
}

/// One layer after another, the bottom one first.
fn draw_path(board: &Board, margin: usize, step: &Move, style: &Style) -> String {
    let titled = |layer: usize| {
        let title =
            if board.layers() > 1 { style.say(&message!("layer-of-board", layer)) + "\n" } else { String::new() };
        title + &draw_layer(board, layer as i32, margin, step, style.colour)
    };
    (0..board.layers()).map(titled).collect()
}

/// Each cell is a label's width with a column on either side, for a bracket or the path.
fn draw_layer(board: &Board, layer: i32, margin: usize, step: &Move, colour: bool) -> String {
    let (rows, columns, margin) = (board.rows() as i32, board.columns() as i32, margin as i32);
    let numbers_width = |count: i32| (count - 1).to_string().len();
    let (inner, gutter) = (board.label_width().max(numbers_width(columns)), numbers_width(rows));
    // Each row of hexagons lies half a cell to the right of the one above, so a cell must be an even number wide.
    let is_staggered = board.lattice().staggers_rows();
    let inner = inner + usize::from(is_staggered && inner % 2 == 1);
    let indent = |row: i32| " ".repeat(if is_staggered { (row + margin) as usize * (inner + 2) / 2 } else { 0 });
    let bends: FxHashMap<Cell, [Cell; 2]> =
        step.path().windows(3).map(|cells| (cells[1], [cells[0] - cells[1], cells[2] - cells[1]])).collect();
    let number = |index: i32, count: i32| if (0..count).contains(&index) { index.to_string() } else { String::new() };
    let draw = |cell: Cell| {
        let square = board.square(cell);
        let label = || centred(&printable(face(square)), inner);
        match bends.get(&cell) {
            Some(&arms) => styled(&line_piece(arms, inner, is_staggered), PATH_STYLE, colour),
            None if step.ends().contains(&cell) => styled(&format!("[{}]", label()), END_STYLE, colour),
            None if !(0..rows).contains(&cell.row) || !(0..columns).contains(&cell.column) => " ".repeat(inner + 2),
            None if square == Square::Empty => format!(" {} ", styled(&label(), FAINT_STYLE, colour)),
            None => format!(" {} ", label()),
        }
    };
    let heading: String = (-margin..columns).map(|column| centred(&number(column, columns), inner + 2)).collect();
    let mut text = styled(format!("{:gutter$} {}{heading}", "", indent(0)).trim_end(), FAINT_STYLE, colour) + "\n";
    let is_shown = |row: &i32| (0..rows).contains(row) || step.path().iter().any(|cell| cell.row == *row);
    for row in (-margin..rows + margin).filter(is_shown) {
        let name = styled(&format!("{:>gutter$}", number(row, rows)), FAINT_STYLE, colour);
        let cells: String =
            (-margin..columns + margin).map(|column| draw(Cell::in_layer(row, column, layer))).collect();
        text += format!("{name} {}{cells}", indent(row)).trim_end();
        text.push('\n');
    }
    text
}

/// The piece of a path that leaves a cell by these two steps. A corner that no line can draw is a dot.
fn line_piece(arms: [Cell; 2], inner: usize, is_staggered: bool) -> String {
    let is_square =
        |arm: &Cell| arm.layer == 0 && arm.row.abs() + arm.column.abs() == 1 && (arm.row == 0 || !is_staggered);
    if !arms.iter().all(is_square) {
        let Cell { row, column, layer } = arms[0];
        let across = if is_staggered { 2 * column + row } else { column };
        let is_slanted = arms[0] + arms[1] == Cell::default() && layer == 0 && row.abs() == 1 && across.abs() == 1;
        return centred(
            if !is_slanted {
                "•"
            } else if row == across {
                "╲"
            } else {
                "╱"
            },
            inner + 2,
        );
    }
    let steps = [(UP, -1, 0), (RIGHT, 0, 1), (DOWN, 1, 0), (LEFT, 0, -1)].into_iter();
    let bits: u8 = steps.filter(|&(_, row, column)| arms.contains(&Cell::new(row, column))).map(|step| step.0).sum();
    let arm = |bit: u8, length: usize| junction(if bits & bit == 0 { 0 } else { LEFT | RIGHT }).repeat(length);
    format!("{}{}{}", arm(LEFT, inner.div_ceil(2)), junction(bits), arm(RIGHT, inner / 2 + 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solvers::linking::tests::{board, falling};
    use crate::solvers::linking::{Direction, Rules};

    #[test]
    fn a_path_through_the_margin_lines_up_with_wide_labels() {
        let game = Game::new(board("春#春/B.B"), Rules { margin: 3, ..Rules::default() });
        let step = game.path(Cell::new(0, 0), Cell::new(0, 2)).unwrap();
        let expected = "       0   1   2
       ┌───────┐
0     [春] #  [春]
1      B   .   B

春 from (0, 0) to (0, 2): length 5, 2 turns
";
        assert_eq!(draw_move(&game, &step, &Style::default()), expected);
        let styles = [PATH_STYLE, END_STYLE, FAINT_STYLE, PLAIN_STYLE];
        let stripped = styles
            .iter()
            .fold(draw_move(&game, &step, &Style::default().colour(true)), |text, style| text.replace(style, ""));
        assert!(stripped.lines().map(str::trim_end).eq(expected.lines()));
    }

    #[test]
    fn a_clearing_names_the_tiles_where_they_have_fallen() {
        let board = board("a./BB/.b");
        let rules = Rules { alike: vec![vec!["a".into(), "b".into()]], ..falling(&board, Direction::Down) };
        let game = Game::new(board, rules);
        let moves = [1, 2].map(|row| Move::new(vec![Cell::new(row, 0), Cell::new(row, 1)]));
        let expected = "1.  B  (1, 0) (1, 1)   2. a/b (2, 0) (2, 1)\nCleared in 2 moves.\n";
        assert_eq!(draw_clearing(&game, &moves, &Style::default()), expected);
        assert!(draw_clearing(&game, &moves, &Style::default().steps(true)).contains("2 [a][b]\n"));
    }

    #[test]
    fn labels_cannot_command_the_terminal() {
        let game = Game::new(board("\x1b\x1b"), Rules::default());
        let moves = game.moves();
        assert!(
            !(draw_move(&game, &moves[0], &Style::default()) + &draw_clearing(&game, &moves, &Style::default()))
                .contains('\x1b')
        );
    }
}
