//! Linking kinds that are left to their checks, against brute force and against the same conditions compiled.

#[cfg(feature = "cli")]
#[expect(dead_code, reason = "the example has a `main`")]
#[path = "../../examples/frozen_tiles.rs"]
mod frozen_tiles;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use puzzle_engine::kinds::{Argument, Kind, LinkPlan, LinkingRule, Registry, Type};
use puzzle_engine::{
    Board, Cell, Error, Game, Move, Params, Puzzle, PuzzleFile, Refusal, SearchOptions, Square, Verdict, Violation,
};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

type MoveTest = Arc<dyn Fn(&Board, &Move) -> bool + Send + Sync>;
type EndTest = Arc<dyn Fn(&[Move]) -> bool + Send + Sync>;

/// The rule of the kind `test`.
#[derive(Clone)]
struct Tests {
    of_move: MoveTest,
    of_end: EndTest,
    /// Whether its `compile` passes for complete, though it forbids nothing.
    feigns_compiling: bool,
}

fn on_moves(test: impl Fn(&Board, &Move) -> bool + Send + Sync + 'static) -> Tests {
    Tests { of_move: Arc::new(test), of_end: Arc::new(|_| true), feigns_compiling: false }
}

fn on_games(test: impl Fn(&[Move]) -> bool + Send + Sync + 'static) -> Tests {
    Tests { of_end: Arc::new(test), ..on_moves(|_, _| true) }
}

fn require(holds: bool) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(Violation::new("the test fails", [])) }
}

impl LinkingRule for Tests {
    fn compile(&self, plan: &mut LinkPlan) -> Result<(), Error> {
        if self.feigns_compiling {
            plan.only_pairs(|_, _| true);
        }
        Ok(())
    }

    fn check_move(&self, board: &Board, step: &Move) -> Result<(), Violation> {
        require((self.of_move)(board, step))
    }

    fn check_end(&self, _: &Board, moves: &[Move]) -> Result<(), Violation> {
        require((self.of_end)(moves))
    }
}

/// Pairs are at most this far apart, which is compiled, and so long is a path, which is not.
struct Near(usize);

impl LinkingRule for Near {
    fn compile(&self, plan: &mut LinkPlan) -> Result<(), Error> {
        let most = self.0;
        plan.only_pairs(move |from, to| distance(from, to) <= most);
        plan.leave_rest_to_check();
        Ok(())
    }

    fn check_move(&self, _: &Board, step: &Move) -> Result<(), Violation> {
        require(step.path().len() <= self.0 + 1)
    }
}

fn distance(from: Cell, to: Cell) -> usize {
    (from.row.abs_diff(to.row) + from.column.abs_diff(to.column)) as usize
}

fn build(text: &str, tests: &Tests) -> Puzzle {
    let tests = tests.clone();
    let test = Kind::linking("test", "Whatever the test says.", move |_| Ok(tests.clone()));
    let near = Kind::linking("near", "Short paths.", |arguments| Ok(Near(arguments.value("steps")?.number()?)))
        .argument(Argument::new("steps", Type::Number, "the most steps"));
    let file = PuzzleFile::parse_with("test.puz", text, &Registry::new().with(test).with(near)).unwrap();
    file.build(&Params::new()).unwrap()
}

fn puzzle(picture: &str, constraints: &[&str], tests: &Tests) -> Puzzle {
    let lines = constraints.iter().filter(|line| !line.is_empty()).map(|line| format!("constraint {line}\n")).join("");
    build(&format!("grid {{ {picture} }}\n{lines}"), tests)
}

fn at(row: i32, column: i32) -> Cell {
    Cell::new(row, column)
}

fn below(random: &mut Pcg64Mcg, bound: usize) -> usize {
    random.next_u32() as usize % bound
}

fn random_picture(random: &mut Pcg64Mcg, rows: usize, columns: usize, pairs: usize) -> String {
    let mut squares: Vec<&str> = (0..pairs).flat_map(|_| [["A", "A", "B", "C"][below(random, 4)]; 2]).collect();
    squares.resize_with(rows * columns, || [".", ".", "#"][below(random, 3)]);
    for last in 1..squares.len() {
        squares.swap(last, below(random, last + 1));
    }
    squares.chunks(columns).map(|row| row.join(" ")).join(" / ")
}

fn solution(game: &Game) -> Option<Vec<Move>> {
    match game.solve(&SearchOptions::new()).unwrap() {
        Verdict::Cleared(moves) => Some(moves),
        _ => None,
    }
}

fn cost(step: &Move) -> (usize, usize) {
    (step.path().len(), step.turns())
}

/// A signal that lets a search ask it this many times.
fn stop_after(polls: usize) -> SearchOptions {
    let asked = AtomicUsize::new(0);
    SearchOptions::new().stop_when(move || asked.fetch_add(1, Ordering::Relaxed) >= polls)
}

/// Tries everything, on a game that does not know of the tests.
struct BruteForce<'a> {
    plain: Game,
    played: Vec<Move>,
    turns: usize,
    margin: i32,
    tests: &'a Tests,
}

impl BruteForce<'_> {
    /// Every move that passes the test of a move, by every path and from both ends.
    fn moves(&self) -> Vec<Move> {
        let mut found = Vec::new();
        for [one, other] in self.plain.moves().iter().map(Move::ends) {
            self.extend(&mut vec![one], other, &mut found);
            self.extend(&mut vec![other], one, &mut found);
        }
        found.retain(|step| (self.tests.of_move)(self.plain.board(), step));
        found
    }

    fn extend(&self, path: &mut Vec<Cell>, to: Cell, found: &mut Vec<Move>) {
        let (board, here) = (self.plain.board(), path[path.len() - 1]);
        let is_within = |at: i32, length: usize| (-self.margin..length as i32 + self.margin).contains(&at);
        for next in [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|(down, right)| at(here.row + down, here.column + right)) {
            if path.contains(&next) || !is_within(next.row, board.rows()) || !is_within(next.column, board.columns()) {
                continue;
            }
            path.push(next);
            let step = Move::from_path(path.clone()).unwrap();
            if step.turns() <= self.turns && next == to {
                found.push(step);
            } else if step.turns() <= self.turns && board.square(next) == Square::Empty {
                self.extend(path, to, found);
            }
            path.pop();
        }
    }

    fn after<T>(&mut self, step: &Move, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.play(step);
        let answer = ask(self);
        self.plain.undo();
        self.played.pop();
        answer
    }

    fn play(&mut self, step: &Move) {
        self.plain.play_move(step).unwrap();
        self.played.push(step.clone());
    }

    fn is_winnable(&mut self) -> bool {
        if self.plain.is_cleared() {
            return (self.tests.of_end)(&self.played);
        }
        self.moves().iter().any(|step| self.after(step, Self::is_winnable))
    }

    /// The moves that a player may make: the last must also pass the test of a game.
    fn playable(&mut self) -> Vec<Move> {
        let mut moves = self.moves();
        moves.retain(|step| self.after(step, |next| !next.plain.is_cleared() || next.is_winnable()));
        moves
    }
}

/// Tests that look at the board, the ends, the direction, the path, the margin and the order of the moves.
fn random_tests(random: &mut Pcg64Mcg) -> Tests {
    let (number, cell) = (below(random, 3), at(below(random, 2) as i32, below(random, 3) as i32));
    let length = |moves: &[Move]| moves.iter().map(|step| step.path().len()).sum::<usize>();
    let of_move = match below(random, 10) {
        0 => on_moves(move |board, step| !step.ends().contains(&cell) || board.tiles().count() <= 4),
        1 => on_moves(move |board, step| !step.ends().contains(&cell) || board.tiles().count() > 4),
        2 => on_moves(move |_, step| step.path().len() <= 2 + number),
        3 => on_moves(move |_, step| step.path().len() > 2 + number),
        4 => on_moves(move |_, step| step.turns() != number),
        5 => on_moves(move |_, step| step.path()[1] != cell && step.ends()[0].column >= step.ends()[1].column),
        6 => on_moves(|board, step| board.square(step.ends()[0]) != Square::Tile("B") || board.tiles().count() == 4),
        7 => on_moves(|_, step| step.path().iter().all(|cell| cell.row != -1) || step.path().len() > 6),
        _ => on_moves(|_, _| true),
    };
    let of_end = match below(random, 10) {
        0 => on_games(move |moves| moves[0].ends().contains(&cell)),
        1 => on_games(move |moves| moves[moves.len() - 1].ends()[0] == cell),
        2 => on_games(move |moves| length(moves) == 8 + 2 * number),
        3 => on_games(|moves| moves.windows(2).all(|two| two[0].path().len() < two[1].path().len())),
        4 => on_games(move |moves| moves[1].turns() == number && moves[0].ends()[1].row == 0),
        5 => on_games(|moves| moves.iter().rev().take(2).map(|step| step.ends()[0].row).all_equal()),
        _ => on_games(|_| true),
    };
    Tests { of_end: of_end.of_end, ..of_move }
}

fn assert_same_moves(game: &Game, playable: &[Move], case: &str) {
    let best = |ends| playable.iter().filter(|step| step.ends() == ends).map(cost).min();
    for [from, to] in game.board().tiles().map(|(cell, _)| cell).permutations(2).map(|ends| [ends[0], ends[1]]) {
        let step = game.path(from, to).ok();
        assert_eq!(step.as_ref().map(cost), best([from, to]), "{from} to {to} in {case}");
        assert!(step.is_none_or(|step| playable.contains(&step)), "{case}");
    }
    let pair = |step: &Move| step.ends().into_iter().sorted().collect_vec();
    let moves = game.moves();
    assert!(moves.iter().map(pair).eq(playable.iter().map(pair).sorted().dedup()), "{case}");
    assert!(moves.iter().all(|step| playable.contains(step) && Some(cost(step)) == best(step.ends())), "{case}");
}

#[test]
fn check_only_kinds_agree_with_brute_force() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let (mut won, mut lost_to_checks) = (0, 0);
    for round in 0..600 {
        let (rows, columns, turns, margin) =
            [(2, 4, 2, 0), (3, 3, 99, 0), (2, 3, 2, 1), (2, 3, 2, 2), (3, 3, 3, 0), (2, 4, 1, 1)][round % 6];
        let (picture, tests) = (random_picture(&mut random, rows, columns, 3), random_tests(&mut random));
        let connect = format!("connect(turns = {}, margin = {margin})", turns.to_string().replace("99", "any"));
        let extra = ["", "", "gravity(down)", "alike(A, B)"][below(&mut random, 4)];
        let checked = puzzle(&picture, &[&connect, extra, "test", "clear"], &tests);
        let plain = puzzle(&picture, &[&connect, extra, "clear"], &tests).game().unwrap();
        let mut brute = BruteForce { plain, played: Vec::new(), turns, margin, tests: &tests };
        let mut game = checked.game().unwrap();
        loop {
            let case = format!("round {round}: {connect} {extra} {game:?}");
            let (found, hint) = (solution(&game), game.hint(&SearchOptions::new()).unwrap());
            assert_eq!(found.is_some(), brute.is_winnable(), "{case}");
            assert_eq!(hint.is_some(), found.is_some() && !game.is_cleared(), "{case}");
            assert!(hint.is_none_or(|step| brute.after(&step, BruteForce::is_winnable)), "{case}");
            won += usize::from(found.is_some());
            lost_to_checks += usize::from(found.is_none() && solution(&brute.plain).is_some());
            if let Some(rest) = found {
                assert_eq!(checked.verify(&[brute.played.clone(), rest].concat().into()), Ok(()), "{case}");
            }
            let playable = brute.playable();
            assert_same_moves(&game, &playable, &case);
            let Some(step) = playable.get(below(&mut random, playable.len().max(1))) else { break };
            game.play_move(step).unwrap();
            brute.play(step);
        }
    }
    assert!(won > 300 && lost_to_checks > 300, "{won} won, {lost_to_checks} lost to the checks");
}

/// Plays both games by the first one's hints or moves, and compares them at every step.
fn assert_same_games(compiled: &Puzzle, checked: &Puzzle) {
    let (mut fast, mut slow) = (compiled.game().unwrap(), checked.game().unwrap());
    if let Some(moves) = solution(&slow) {
        assert_eq!(compiled.verify(&moves.into()), Ok(()), "{slow:?}");
    }
    loop {
        let summary = |game: &Game| game.moves().iter().map(|step| (step.ends(), cost(step))).collect_vec();
        assert_eq!(summary(&fast), summary(&slow), "{fast:?}");
        let hint = slow.hint(&SearchOptions::new()).unwrap();
        assert_eq!(hint.is_some(), fast.hint(&SearchOptions::new()).unwrap().is_some(), "{fast:?}");
        let Some(step) = hint.clone().or_else(|| fast.moves().pop()) else { break };
        assert_eq!((fast.play_move(&step), slow.play_move(&step)), (Ok(()), Ok(())));
        assert!(hint.is_none() || solution(&fast).is_some(), "{fast:?}");
    }
}

/// `gravity` and the goals say what a move does and what is sought, which no check can.
#[test]
fn built_in_conditions_give_the_same_games_as_checks() {
    let mut random = Pcg64Mcg::seed_from_u64(2);
    for round in 0..300 {
        let (picture, turns) = (random_picture(&mut random, 3, 4, 4 + round % 3), below(&mut random, 3));
        let gravity = ["", "gravity(left)"][below(&mut random, 2)];
        let is_on_board = |cell: &Cell| (0..3).contains(&cell.row) && (0..4).contains(&cell.column);
        let (compiled, loose, tests) = match below(&mut random, 3) {
            0 => {
                let tests = on_moves(move |_, step| step.turns() <= turns);
                ([format!("connect({turns}, 0)"), String::new()], ["connect(any, 0)".to_owned(), String::new()], tests)
            }
            1 => {
                let tests = on_moves(move |_, step| step.path().iter().all(is_on_board));
                (
                    [format!("connect({turns}, 0)"), String::new()],
                    [format!("connect({turns}, 2)"), String::new()],
                    tests,
                )
            }
            _ => {
                let tests = on_moves(|board, step| {
                    step.ends().map(|cell| board.square(cell) == Square::Tile("C")).iter().all_equal()
                });
                let connect = format!("connect({turns}, 1)");
                ([connect.clone(), "alike(A, B)".to_owned()], [connect, "alike(A, B, C)".to_owned()], tests)
            }
        };
        assert_same_games(
            &puzzle(&picture, &[&compiled[0], &compiled[1], gravity, "clear"], &tests),
            &puzzle(&picture, &[&loose[0], &loose[1], gravity, "test", "clear"], &tests),
        );
    }
}

#[test]
fn a_rule_compiled_in_part_gives_the_same_games_as_its_check() {
    let mut random = Pcg64Mcg::seed_from_u64(3);
    let tests = on_moves(|_, step| step.path().len() <= 4);
    for _ in 0..100 {
        let picture = random_picture(&mut random, 3, 4, 5);
        let with = |rule| puzzle(&picture, &["connect(2, 1)", rule, "clear"], &tests);
        assert_same_games(&with("test"), &with("near(3)"));
    }
}

#[test]
fn a_compiled_rule_shows_nothing_that_its_checks_reject() {
    let tests = Tests { feigns_compiling: true, ..on_moves(|_, step| step.turns() == 2) };
    let puzzle = puzzle("A A / B B", &["connect(2, 1)", "test", "clear"], &tests);
    let game = puzzle.game().unwrap();
    assert_eq!(puzzle.verify(&solution(&game).unwrap().into()), Ok(()));
    assert_eq!(game.hint(&SearchOptions::new()).unwrap().unwrap().turns(), 2);
    assert_eq!(game.moves().iter().map(Move::turns).collect_vec(), [2, 2]);
}

#[test]
fn a_link_goes_as_far_out_and_in_whichever_direction_a_check_wants() {
    let tests = on_games(|moves| moves[0].path().contains(&at(-3, 1)) && moves[0].ends()[0] == at(0, 2));
    let link = |connect| puzzle("A # A / B . B", &[connect, "test", "link((0, 0), (0, 2))"], &tests);
    let (wide, narrow) = (link("connect(2, 3)"), link("connect(2, 2)"));
    let found = wide.solutions(&SearchOptions::new()).unwrap().next().unwrap().unwrap();
    assert_eq!((cost(&found.moves()[0]), wide.verify(&found)), ((9, 2), Ok(())));
    assert!(wide.draw(&found).contains('┌'), "{}", wide.draw(&found));
    let mut none = narrow.solutions(&SearchOptions::new()).unwrap();
    assert!(none.next().is_none());
    assert_eq!(none.reason().unwrap(), "the rule `test` on line 3 forbids this pair");
}

const OPEN: &str = "A . . . . . . / . . . . . . . / . . . B B . . / . . . . . . . / . . . . . . . / . . . . . . A";

#[test]
fn a_check_that_ignores_the_path_is_asked_once() {
    let tests = on_moves(|_, step| !step.ends().contains(&at(0, 0)));
    let game = puzzle(OPEN, &["connect(any, 5)", "test", "clear"], &tests).game().unwrap();
    assert!(matches!(game.path(at(0, 0), at(5, 6)), Err(Refusal::Forbidden(_))));
    assert_eq!(game.moves().len(), 1);
    let reason = "some moves are left, but every way of clearing the board breaks `test` on line 3";
    assert_eq!(game.solve(&SearchOptions::new()).unwrap(), Verdict::Hopeless(reason.to_owned()));
}

#[test]
fn countless_rejected_paths_are_never_taken_for_a_no() {
    let tests = on_moves(|_, step| step.path().len() < 5);
    let game = puzzle(OPEN, &["connect(any, 1)", "test", "clear"], &tests).game().unwrap();
    assert_eq!(game.path(at(0, 0), at(5, 6)), Err(Refusal::Undecided));
    assert!(game.search_path(at(0, 0), at(5, 6), &stop_after(5)).unwrap_err().is_stopped());
    assert!(game.search_moves(&stop_after(5)).unwrap_err().is_stopped());
    assert!(game.solve(&stop_after(20)).unwrap_err().is_stopped());
}

#[test]
fn countless_rejected_paths_do_not_hide_a_game_that_needs_none_of_them() {
    let tests = on_moves(|_, step| step.path().len() < 5);
    let picture = OPEN.replace("A .", "A A").replace(". A", "A A").replace("B B .", "A A .");
    let puzzle = puzzle(&picture, &["connect(any, 1)", "test", "clear"], &tests);
    for seed in 0..10 {
        let found = puzzle.solutions(&SearchOptions::new().seed(seed)).unwrap().next().unwrap().unwrap();
        assert_eq!(puzzle.verify(&found), Ok(()));
    }
}

#[test]
fn a_reshuffle_can_be_won_under_the_checks() {
    // Hardly any uniform shuffle of the larger board can be won by neighbours alone.
    let large = (0..6).map(|row| (0..6).map(|column| format!("t{}", (6 * row + column) % 18)).join(" ")).join(" / ");
    for picture in ["A B C / C A B", &large] {
        let tests = on_moves(|_, step| step.path().len() == 2);
        let mut game = puzzle(picture, &["connect(2, 1)", "test", "clear"], &tests).game().unwrap();
        assert!(solution(&game).is_none());
        game.reshuffle(&SearchOptions::new()).unwrap();
        assert!(solution(&game).unwrap().iter().all(|step| step.path().len() == 2));
    }
    let mut lost = puzzle("A B / B A", &["connect", "test", "clear"], &on_games(|_| false)).game().unwrap();
    let before = lost.board().clone();
    assert!(lost.reshuffle(&SearchOptions::new()).unwrap_err().message().contains("found no deal"));
    assert_eq!(lost.board(), &before);
}

#[test]
fn moves_before_a_reshuffle_still_belong_to_the_game() {
    let tests = on_games(|moves| moves.len() == 3);
    let mut game = puzzle("A A B / C C B", &["connect", "test", "clear"], &tests).game().unwrap();
    game.play(at(0, 0), at(0, 1)).unwrap();
    game.reshuffle(&SearchOptions::new()).unwrap();
    assert_eq!((solution(&game).unwrap().len(), game.undo()), (2, None));
}

#[test]
fn a_move_is_built_from_a_path_and_played_only_if_that_is_legal() {
    assert!(Move::from_path([at(0, 0)]).is_err());
    assert!(Move::from_path([at(0, i32::MIN), at(0, i32::MAX)]).unwrap_err().message().contains("jumps"));
    let mut game = puzzle("A . A / . . . / . # .", &["connect(2, 0)", "clear"], &on_games(|_| true)).game().unwrap();
    let mut play = |path: &[(i32, i32)]| {
        game.play_move(&Move::from_path(path.iter().map(|&(row, column)| at(row, column))).unwrap())
    };
    let through_wall = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2)];
    assert_eq!(play(&through_wall), Err(Refusal::IllegalPath));
    assert_eq!(play(&[(0, 0), (-1, 0), (-1, 1), (-1, 2), (0, 2)]), Err(Refusal::IllegalPath));
    assert_eq!(play(&[(0, 0), (1, 0), (1, 1), (0, 1), (0, 2)]), Err(Refusal::IllegalPath));
    assert_eq!(play(&[(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]), Ok(()));
    assert!(game.is_cleared());
}

#[cfg(feature = "cli")]
#[test]
fn the_example_thaws_its_corner_before_it_takes_it() {
    let text = include_str!("../../examples/frozen-tiles.puz");
    let file = PuzzleFile::parse_with("frozen-tiles.puz", text, &frozen_tiles::registry()).unwrap();
    let puzzle = file.build(&Params::new()).unwrap();
    let game = puzzle.game().unwrap();
    assert!(matches!(game.path(at(0, 0), at(0, 1)), Err(Refusal::Forbidden(rule)) if rule.contains("frozen")));
    assert_eq!(puzzle.verify(&solution(&game).unwrap().into()), Ok(()));
}

#[test]
fn the_order_of_two_gathers_changes_the_verdict_in_the_manual() {
    let picture = "A D C C / E D . B / A B E .";
    assert!(include_str!("../../docs/linking.md").contains(picture));
    let to_row = ["gravity(down, in = top_half)", "gravity(up, in = bottom_half)"];
    let to_column = ["gravity(right, in = left_half)", "gravity(left, in = right_half)"];
    let is_winnable = |first: [&str; 2], second: [&str; 2]| {
        let constraints = [["connect(turns = 2, margin = 0)", "clear"], first, second].concat();
        solution(&puzzle(picture, &constraints, &on_games(|_| true)).game().unwrap()).is_some()
    };
    assert!(is_winnable(to_row, to_column) && !is_winnable(to_column, to_row));
}
