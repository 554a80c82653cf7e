"""speed.py ENGINE FILE...: times the installed package on one thread, in processor time.

ENGINE is a release build of the command, and each FILE has a sudoku on each line. It needs xcover.
"""

import importlib
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import puzzle_engine as pe

# A file is repeated to this length, so that the command's start-up does not flatter the package.
LINES_IN_A_BATCH = 30_000


def clock() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def least(task: Callable[[], object], runs: int = 5) -> float:
    def seconds() -> float:
        started = clock()
        task()
        return clock() - started

    return min(seconds() for _ in range(runs))


def loop(lines: list[str]) -> None:
    for line in lines:
        assert pe.load("sudoku", clues=line).solve(threads=1).grid


def batch(verb: str, path: str) -> None:
    with open(path) as lines:
        (pe.solve_each if verb == "solve" else pe.count_each)("sudoku", "clues", lines, threads=1)


def sudokus(engine: str, path: Path) -> None:
    lines = [line for line in path.read_text().splitlines() if line and not line.startswith("#")]
    some = lines[:: max(1, len(lines) // 500)]
    print(f"{path.name}: a loop takes {least(partial(loop, some), 3) / len(some) * 1000:.3f} ms for each")
    with tempfile.NamedTemporaryFile("w") as file:
        print(*lines * -(-LINES_IN_A_BATCH // len(lines)), sep="\n", file=file, flush=True)
        for verb in ("solve", "count"):
            words = [engine, verb, "sudoku", "--each", f"clues={file.name}", "--threads", "1"]
            run = partial(subprocess.run, words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
            ours, command = least(partial(batch, verb, file.name)), least(run)
            print(f"  {verb}_each {ours:.3f} s, the command {command:.3f} s: {ours / command:.2f} times as long")


def pentominoes() -> None:
    """All 9,356 ways to fill 6 x 10, from the same lists. xcover's first run, which compiles it, is not the least."""
    xcover = importlib.import_module("xcover")
    _, *options = [
        line.split() for line in pe.load("pentominoes").export("dlx").decode().splitlines() if not line.startswith("|")
    ]

    def expect(count: Callable[[], int]) -> None:
        assert count() == 9356

    ours = least(partial(expect, lambda: pe.ExactCover(options).count(threads=1)))
    listing = least(partial(expect, lambda: sum(1 for _ in pe.ExactCover(options).solutions(threads=1))), 2)
    theirs = least(partial(expect, lambda: sum(1 for _ in xcover.covers(options))), 2)
    print(f"pentominoes: counted in {ours:.3f} s and listed in {listing:.3f} s; xcover takes {theirs:.2f} s")


def play(deal: pe.Puzzle, moves: list[pe.Move]) -> None:
    game = deal.game()
    for move in moves:
        game.play(*move.ends)


def verbs() -> None:
    """Each puzzle is loaded after another, so its file is parsed again. Only the sudokus' shared matrix is kept."""
    line = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
    puzzles: dict[str, Callable[[], pe.Puzzle]] = {
        "calendar": lambda: pe.load("calendar", date="12-3"),
        "sudoku": lambda: pe.load("sudoku", clues=line),
        "slitherlink": lambda: pe.load("slitherlink"),
    }
    tasks: dict[str, Callable[[pe.Puzzle, pe.Solution], object]] = {
        "load": lambda puzzle, _: None,
        "solve": lambda puzzle, _: puzzle.solve(threads=1).values,
        "solutions": lambda puzzle, _: list(puzzle.solutions(threads=1)),
        "count": lambda puzzle, _: puzzle.count(threads=1),
        "hint": lambda puzzle, _: puzzle.hint(),
        "steps": lambda puzzle, _: puzzle.steps(),
        "verify": lambda puzzle, solution: puzzle.verify(solution),
        "audit": lambda puzzle, _: puzzle.audit(),
        "generate": lambda puzzle, _: puzzle.generate(seed=1, threads=1),
        "params": lambda puzzle, _: puzzle.params,
        "svg": lambda puzzle, _: puzzle.svg(),
    }

    def cold(verb: str, name: str) -> float:
        solution = puzzles[name]().solve()
        pe.load("queens", n=1)
        return least(lambda: tasks[verb](puzzles[name](), solution), 1)

    print(f"{'ms, with load':14}", *(f"{name:>12}" for name in puzzles))
    for verb in tasks:
        print(f"{verb:14}", *(f"{min(cold(verb, name) for _ in range(5)) * 1000:12.2f}" for name in puzzles))
    deal = pe.load("shisen-sho").generate(size=(8, 18), seed=1)
    moves = list(deal.solution.moves)
    print(f"a move of a game with 144 tiles: {least(partial(play, deal, moves)) / len(moves) * 1000:.2f} ms")
    many = pe.parse("grid 3 x 3\nfind x on cells: 1..3")
    print(f"each of many solutions with unknowns: {least(lambda: list(many.solutions(1000))):.3f} ms")


if __name__ == "__main__":
    for name in sys.argv[2:]:
        sudokus(sys.argv[1], Path(name))
    verbs()
    pentominoes()
