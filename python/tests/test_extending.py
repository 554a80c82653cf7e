"""Constraint kinds in Python, and bare exact cover."""

import itertools
import pickle
import random
import time

import numpy as np
import puzzle_engine as pe
import pytest

TWO_MARKS = "grid 3 x 3\npiece A (count = 2)\n"


def within(solution, region: list[pe.Cell], corner: pe.Cell = (0, 0), piece: str = "A"):
    outside = [cell for placed in solution.placements for cell in placed.cells if cell not in region]
    return pe.Verdict(not outside and solution[corner] == piece, "a mark is astray", outside)


def test_a_kind_takes_arguments_and_names_its_fault():
    puzzle = pe.parse(TWO_MARKS + "constraint within(row(0), corner = (0, 2))", constraints=[within])
    assert (puzzle.count(), pickle.loads(pickle.dumps(puzzle)).count(threads=2)) == (2, 2)
    assert all(solution[0, 2] == "A" for solution in puzzle.solutions())
    verdict = puzzle.verify("{ . . A / . A . / . . . }")
    assert not verdict and "astray" in verdict.message and verdict.cells == ((1, 1),)
    with pytest.raises(pe.InputError, match="needs the argument `region`"):
        pe.parse(TWO_MARKS + "constraint within", constraints=[within])


def test_a_kind_may_use_numpy_and_the_engine():
    def four_last(solution):
        assert pe.load("queens", n=1).count() == 1
        return np.array(solution.grid)[0].argmax() == 3

    assert (
        pe.parse(
            "use sudoku(side = 4, clues = { .... / .... / 2143 / 4321 })\nconstraint four_last", constraints=[four_last]
        ).count()
        == 2
    )


def test_a_kind_checks_the_moves_of_a_game():
    def short(move: pe.Move, tiles, cells: int):
        """The path is too long."""
        return len(move.path) <= cells and tiles[move.path[0]] == "A"

    text = "grid { A A . A . . A }\nconstraint connect(turns = 0)\nconstraint clear\nconstraint short(%d)"
    assert len(pe.parse(text % 4, constraints=[short]).solve().moves) == 2
    with pytest.raises(pe.IllegalMove, match="short"):
        pe.parse(text % 3, constraints=[short]).game().play((0, 3), (0, 6))


@pytest.mark.parametrize("verb", ["count", "solve", "hint", "steps", "solutions"])
def test_an_exception_in_a_kind_is_raised_and_spoils_nothing(verb):
    broken = True

    def flaky(solution):
        return 1 / 0 if broken else solution[1, 1] is not None

    puzzle = pe.parse(TWO_MARKS + "constraint flaky", constraints=[flaky])
    with pytest.raises(ZeroDivisionError) as caught:
        list(puzzle.solutions()) if verb == "solutions" else getattr(puzzle, verb)()
    assert caught.traceback[-1].name == "flaky"
    broken = False
    assert puzzle.count() == 8


def test_no_unchecked_solution_comes_out_of_a_timeout():
    def never(solution):
        time.sleep(0.05)
        return False

    puzzle = pe.parse(TWO_MARKS + "constraint never", constraints=[never])
    with pytest.raises(pe.Timeout):
        puzzle.solve(timeout=0.1)
    with pytest.raises(pe.Timeout):
        next(puzzle.solutions(timeout=0.1))


def test_a_kind_that_is_declared_wrongly_is_refused():
    def forgetful(solution):
        pass

    def vague(solution, cells):
        return True

    with pytest.raises(TypeError, match="must return"):
        pe.parse(TWO_MARKS + "constraint forgetful", constraints=[forgetful]).count()
    with pytest.raises(TypeError, match="annotate the parameter `cells`"):
        pe.parse(TWO_MARKS, constraints=[vague])
    with pytest.raises(TypeError, match="with a name"):
        pe.parse(TWO_MARKS, constraints=[lambda solution: True])


@pytest.mark.parametrize("seed", range(20))
def test_exact_cover_agrees_with_trying_every_subset(seed):
    draw, primary, secondary = random.Random(seed), [1, "1", (0, 1), "09:00"], ["09;00", ""]
    options = [draw.sample(primary, draw.randint(1, 2)) + draw.sample(secondary, draw.randint(0, 1)) for _ in range(9)]

    def covers(chosen):
        items = [item for index in chosen for item in options[index]]
        return all(items.count(item) == 1 for item in primary) and all(items.count(item) < 2 for item in secondary)

    expected = [list(some) for size in range(5) for some in itertools.combinations(range(9), size) if covers(some)]
    problem = pe.ExactCover(options, primary=primary)
    assert sorted(problem.solutions()) == sorted(expected)
    assert problem.count() == pe.merge(shard.count() for shard in problem.shards(2)) == len(expected)


def test_exact_cover_takes_bounds_and_matrices():
    assert pe.ExactCover([["a"]] * 4, primary={"a": (1, 2)}).count() == 10
    assert pe.ExactCover.from_matrix(np.array([[1, 0], [1, 1], [0, 1]], dtype=bool)).count() == 2
    with pytest.raises(pe.InputError) as caught:
        pe.ExactCover([["a"], ["b", "b"]])
    assert caught.value.file == "options[1]"
