"""Params, answers and errors."""

import copy
import datetime
import gzip
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import puzzle_engine as pe
import pytest

ROWS = [[1, 0, 0, 4], [0, 4, 0, 0], [2, 0, 0, 3], [0, 3, 0, 1]]
SOLVED = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]


def sudoku(clues=ROWS, **more):
    return pe.load("sudoku", side=4, clues=clues, **more)


def engine(*words):
    return subprocess.run([sys.executable, "-m", "puzzle_engine", *words], capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    "date", ["12月3日", datetime.date(2026, 12, 3), np.datetime64("2026-12-03T10:00:00.000000000")]
)
def test_a_date_has_many_forms(date):
    assert pe.load("calendar", date=date).count() == 67


@pytest.mark.parametrize(
    "clues",
    [
        "1..4.4..2..3.3.1\r\n",
        "1..4\n.4..\n2..3\n.3.1\n",
        ["1..4", ".4..", "2..3", ".3.1"],
        [tuple(digit or None for digit in row) for row in ROWS],
        np.array(ROWS, dtype=np.uint8),
        np.array(ROWS).ravel(),
        np.array(ROWS).astype(str),
        np.where(np.array(ROWS) > 0, ROWS, np.nan),
        list(np.array(ROWS)),
    ],
)
def test_a_picture_has_many_forms(clues):
    assert sudoku(clues).solve().grid == SOLVED


def test_a_picture_may_be_a_file_in_any_encoding(tmp_path):
    (tmp_path / "clues.csv").write_text("1,,,4\r\n,4,,\r\n2,,,3\r\n,3,,1\r\n", encoding="utf-16")
    assert sudoku(tmp_path / "clues.csv").solve().grid == SOLVED
    with pytest.raises(TypeError, match="pathlib.Path"):
        pe.load("shisen-sho", board="deal.csv")


def test_a_puzzle_keeps_its_own_copy_of_an_array():
    clues = np.array(ROWS)
    puzzle = sudoku(clues)
    clues[:] = 0
    assert puzzle.count() == 1


@pytest.mark.parametrize("name", ["genius-square", "akari", "futoshiki", "lianliankan", "nonogram", "soma", "turtles"])
def test_params_and_solutions_can_be_given_back(name):
    sample = pe.load(name)
    solution = pe.load(name, **sample.params).solve()
    assert solution == sample.solve()
    assert sample.verify(solution)
    assert sample.verify(pe.Position(solution.placements, solution.values, solution.moves))
    assert sample.verify(solution.to_json())
    assert not sample.verify(pe.Position())


def test_cells_have_a_layer_only_on_a_board_with_layers():
    cube, flat = pe.load("soma").solve(), sudoku().solve()
    for placed in cube.placements:
        assert {cube[cell] for cell in placed.cells} == {placed.piece}
        assert {cube.grid[layer][row][column] for row, column, layer in placed.cells} == {placed.piece}
    assert (flat.placements[1], flat[0, 1], flat[-1, 0]) == (pe.Placement("2", ((0, 1),)), 2, None)


def test_a_board_and_its_pieces_are_data():
    puzzle = pe.load("calendar", date="12-3")
    assert (puzzle.title, puzzle.family) == ("Calendar: 3 December", "packing")
    assert (puzzle.board.cells[0, 1], len(puzzle.board.cells)) == ("Feb", 43)
    assert sum(len(piece.shapes[0]) for piece in puzzle.pieces) == 41
    assert pe.shipped("zh")["sudoku"] == "数独"


def test_counts_are_exact_integers():
    assert pe.load("queens").counts("n=4..6") == {"4": 2, "5": 10, "6": 4}
    assert pe.load("queens").count(distinct=True) == 12
    assert pe.load("queens").count(limit=5) == 5
    assert pe.parse("grid 50 x 50\nfind x on cells: 1..100").count() == 100**2500


def test_iterators_are_lazy_and_independent():
    endless = pe.parse("grid 30 x 30\nfind x on cells").solutions()
    assert next(endless) != next(endless)
    queens = pe.load("queens")
    pairs = list(zip(queens.solutions(), queens.solutions(), strict=True))
    assert len({one for one, other in pairs if one == other}) == 92
    assert len(list(queens.solutions(3, seed=1))) == 3
    assert list(pe.load("queens", n=3).solutions()) == []


def test_hints_lead_to_the_solution_by_their_steps_or_their_positions():
    puzzle, position, text = sudoku(), pe.Position(), None
    for _ in range(9):
        position, text = position + puzzle.hint(position).step, puzzle.hint(text).position
    assert puzzle.verify(position) and puzzle.verify(text)
    assert puzzle.hint(position).advice == "finished"
    assert puzzle.verify(sum((step.step for step in puzzle.steps()), pe.Position()))
    wrong = puzzle.hint([[1, 3, 0, 4], *ROWS[1:]])
    assert (wrong.advice, wrong.step.values) == ("take_back", {"piece": {(0, 1): 3}})


def test_a_puzzle_goes_on_from_one_position_after_another():
    queens = pe.load("queens")
    first = queens.at(pe.Position(values={"piece": {(0, 0): True}}))
    both = first.at(pe.Position([pe.Placement("Q", ((1, 4),))]))
    assert (first.count(), both.count(), both.solve()[0, 0]) == (4, 1, "Q")


def test_a_loop_and_a_batch_agree(tmp_path):
    lines = ["1..4.4..2..3.3.1\n", "1..4.4..2..3.3..\n", "11..............\n", "................\n"]
    assert [sudoku(line).count() for line in lines] == [1, 2, 0, 288]
    (tmp_path / "list.txt").write_text("".join(lines))
    with open(tmp_path / "list.txt") as file:
        assert pe.count_each("sudoku", "clues", file, side=4, limit=5) == [1, 2, 0, 5]
    solutions = pe.solve_each("sudoku", "clues", np.array([ROWS, SOLVED]), side=4)
    assert [solution.grid for solution in solutions] == [SOLVED, SOLVED]
    assert solutions[0].puzzle == sudoku()
    assert pe.solve_each("sudoku", "clues", []) == []
    with pytest.raises(pe.InputError) as caught:
        pe.count_each("sudoku", "clues", [lines[0], "12"], side=4)
    assert caught.value.file == "clues[1]"


def test_new_puzzles_follow_their_seed():
    made = sudoku().generate_many(3, seed=5, level="easy")
    assert len(set(made)) == 3 and made == sudoku().generate_many(3, seed=5, level="easy")
    for new in made:
        assert new.level == "easy" and new.count() == 1 and new.solution == pe.load("sudoku", **new.params).solve()
    deal = pe.load("shisen-sho").generate(size=(2, 4), seed=1)
    assert len(deal.solution.moves) == 4 and deal.verify(deal.solution)


def test_a_new_puzzle_follows_its_wishes():
    new = sudoku().generate(seed=2, symmetry="rotate", clue_count=(6, 8))
    given = np.array([[digit is not None for digit in row] for row in new.params["clues"]])
    assert 6 <= given.sum() <= 8 and (given == np.rot90(given, 2)).all() and new.seed == 2
    keep = np.zeros((4, 4), int)
    keep[0] = [4, 3, 2, 1]
    assert sudoku().generate(seed=2, keep=keep).params["clues"][0] == [4, 3, 2, 1]


def test_an_audit_finds_spare_and_missing_clues():
    sound, loose = sudoku(SOLVED).audit(), sudoku("1..4.4..2..3.3..").audit()
    assert sound.unique and len(sound.spare) == 16
    assert (loose.unique, loose.count, loose.suggest[0].param) == (False, 2, "clues")
    assert loose.suggest[0].cells[0] in loose.differences


def test_a_game_is_played_undone_and_reshuffled():
    game = pe.load("shisen-sho", board=np.array([[1, 2, 3], [2, 1, 3]])).game()
    with pytest.raises(pe.IllegalMove):
        game.play((0, 0), (0, 1))
    before = copy.copy(game)
    assert game.play((0, 2), (1, 2)).path == ((0, 2), (1, 2))
    assert (len(before.tiles), len(game.tiles), game.moves(), game.hint().advice) == (6, 4, [], "hopeless")
    game.reshuffle(seed=1)
    assert game.undo() is None
    game.play(game.moves()[0])
    assert "2 tiles" in str(game)
    game.play(game.hint().step.moves[0])
    assert game.is_won and len(game.history) == 2


def test_everything_draws_itself(tmp_path):
    game = pe.load("lianliankan-game").game()
    for drawn in (sudoku(), sudoku().solve(), sudoku().hint(), game, game.hint()):
        assert ElementTree.fromstring(drawn._repr_svg_()).tag.endswith("svg")
    assert "┃ 1 │ 2 ┃ 3 │ 4 ┃" in str(sudoku().solve())
    (tmp_path / "queens.dlx").write_bytes(pe.load("queens", n=4).export("dlx"))
    matrix = pe.load(tmp_path / "queens.dlx")
    assert (matrix._repr_svg_(), matrix.solve()._repr_svg_(), len(matrix.solve().options)) == (None, None, 4)


def test_an_error_has_its_place_in_a_used_file(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "main.puz").write_text('use "parts/board.puz"')
    (tmp_path / "parts/board.puz").write_text("grid 2 x 2\nconstraint fil")
    with pytest.raises(pe.InputError, match="did you mean `fill`") as caught:
        pe.load(tmp_path / "main.puz")
    assert (Path(caught.value.file), caught.value.line, caught.value.column) == (tmp_path / "parts/board.puz", 2, 12)


@pytest.mark.parametrize(
    ("mistake", "exception", "words"),
    [
        (lambda: pe.load("calender"), pe.InputError, "`calendar`"),
        (lambda: pe.load("missing.puz"), FileNotFoundError, "missing.puz"),
        (lambda: pe.load("grid 1 x 1\npiece A"), pe.InputError, "`parse`"),
        (lambda: pe.load("calendar", "12-3"), TypeError, "by name"),
        (lambda: pe.load("calendar", dat="12-3"), pe.InputError, "`date`"),
        (lambda: pe.load("queens", n=8.5), pe.InputError, "whole number"),
        (lambda: pe.load("queens", n={}), TypeError, "`n`"),
        (lambda: sudoku(np.zeros((3, 3), int)), pe.InputError, "3 x 3"),
        (lambda: sudoku("11" + "." * 14).solve(), pe.NoSolution, "r1c2"),
        (lambda: sudoku("11" + "." * 14, language="zh").steps(), pe.NoSolution, "线索"),
        (lambda: sudoku().count(timeout="1"), TypeError, "seconds"),
        (lambda: sudoku().count(threads=0), ValueError, "`threads`"),
        (lambda: sudoku().generate(level="fiendish"), ValueError, "easy"),
        (lambda: sudoku().generate(size="4x4"), TypeError, "pair"),
        (lambda: pe.load("calendar").generate(clue_count=(1, 2)), pe.InputError, "`clue_count`"),
        (lambda: sudoku().generate(side=9), TypeError, "`load`"),
        (lambda: sudoku().export("png"), pe.InputError, "dlx"),
        (lambda: sudoku().game(), pe.InputError, "tiles"),
        (lambda: pe.solve_each("sudoku", "clues", "list.txt"), TypeError, "iterable"),
    ],
)
def test_a_mistake_is_named(mistake, exception, words):
    with pytest.raises(exception, match=words):
        mistake()


def test_a_compressed_burrtools_file_opens_with_a_warning_at_the_caller(tmp_path):
    (tmp_path / "pair.xmpuzzle").write_bytes(
        gzip.compress(
            b'<?xml version="1.0"?><puzzle version="2"><gridType type="0"/><shapes>'
            b'<voxel x="2" y="1" z="1" type="0">##</voxel><voxel x="2" y="2" z="1" type="0">####</voxel></shapes>'
            b'<problems><problem><shapes><shape id="0" count="2"/></shapes><result id="1"/></problem></problems></puzzle>'
        )
    )
    with pytest.warns(pe.PuzzleWarning) as caught:
        assert pe.load(tmp_path / "pair.xmpuzzle").count() == 2
    assert caught[0].filename == __file__


def test_the_command_is_in_the_package():
    assert engine("--version").stdout.split() == ["engine", pe.__version__]
    assert json.loads(engine("count", "queens", "--format", "json").stdout)["count"] == "92"
    assert engine("solve", "queens", "--n", "3").returncode == 1


def test_pieces_that_move_are_solved_counted_and_played():
    hanoi = pe.load("hanoi", discs=2)
    solution = hanoi.solve()
    assert (solution.objective, hanoi.count_positions()) == (3, 9)
    game = hanoi.move_game()
    with pytest.raises(pe.IllegalMove, match="no move lets disc go that way"):
        game.play((1, 0), (1, 1))
    game.play((0, 0), (0, 2))
    assert (game.moves, game.hint().moves_left) == (1, 3)
    game.undo()
    for step in solution.steps:
        game.play(step)
    assert game.is_solved and game.history == list(solution.steps)
