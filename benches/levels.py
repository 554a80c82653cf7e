"""levels.py ENGINE [COUNT]: compares the engine's ratings with the grades of qqwing and of Simon Tatham's puzzles.

It needs Debian's `qqwing` and `sgt-puzzles`. For each grade it has COUNT puzzles made (10 by default), and prints
Spearman's rank correlation of the grades with `rating` and with `level` from `solve --steps`. Tatham's puzzles come
from fixed seeds. qqwing takes none, so its figures vary a little from run to run.
"""

import json
import re
import subprocess
import sys
from collections.abc import Callable
from statistics import correlation, median

LEVELS = ["easy", "medium", "hard"]
Flags = list[str]


def output(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def picture(labels: list[str], side: int) -> str:
    return "{ " + " / ".join(" ".join(labels[row * side : (row + 1) * side]) for row in range(side)) + " }"


def spelt_out(board: str, token: str = r"[^a-z_]") -> list[str]:
    """In most of Tatham's formats a lower-case letter is a run of blanks."""
    words = re.findall(f"[a-z]|{token}", board)
    return [label for word in words for label in (["."] * (ord(word) - 96) if word.islower() else [word])]


def labels_in(genre: str, param: str, names: dict[str, str], extra: int = 0) -> Callable[[int, str], Flags]:
    return lambda side, board: [genre, param, picture([names.get(it, it) for it in spelt_out(board)], side + extra)]


def unruly(side: int, board: str) -> Flags:
    labels = [it for mark in board for it in ["."] * (ord(mark.lower()) - 97) + ["2" if mark.isupper() else "1"]]
    return ["binairo", "--givens", picture(labels, side)]


def towers(side: int, board: str) -> Flags:
    outside, _, givens = board.partition(",")
    clues = [int(clue or 0) for clue in outside.split("/")]
    sides = enumerate(["--north", "--south", "--west", "--east"])
    flags = [word for index, flag in sides for word in [flag, str(clues[index * side : (index + 1) * side])]]
    return ["skyscrapers", *flags, "--givens", picture(spelt_out(givens) or ["."] * side * side, side)]


def unequal(side: int, board: str) -> Flags:
    cells, steps = board.rstrip(",").split(","), {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
    greater = [(divmod(index, side), steps[sign]) for index, cell in enumerate(cells) for sign in cell[1:]]
    less = [[(row + down, column + right), (row, column)] for (row, column), (down, right) in greater]
    return ["futoshiki", "--givens", picture([cell[0].replace("0", ".") for cell in cells], side), "--less", str(less)]


# The game, its side, its parameters for each grade from the easiest, and how to hand a board to the engine.
TATHAM: list[tuple[str, int, list[str], Callable[[int, str], Flags]]] = [
    ("solo", 9, [f"3x3d{grade}" for grade in "tbiaeu"], labels_in("sudoku", "--clues", {})),
    ("towers", 5, [f"5d{grade}" for grade in "ehxu"], towers),
    ("unequal", 5, [f"5d{grade}" for grade in "tekxr"], unequal),
    ("loopy", 7, [f"7x7t0d{grade}" for grade in "enth"], labels_in("slitherlink", "--clues", {})),
    ("lightup", 10, [f"10x10b20s2d{grade}" for grade in "012"], labels_in("akari", "--walls", {"B": "#"})),
    ("unruly", 10, [f"10x10d{grade}" for grade in "ten"], unruly),
    ("pearl", 8, [f"8x8d{grade}" for grade in "et"], labels_in("masyu", "--pearls", {"B": "b", "W": "w"})),
    ("slant", 8, [f"8x8d{grade}" for grade in "eh"], labels_in("slant", "--clues", {}, extra=1)),
    ("singles", 8, [f"8x8d{grade}" for grade in "ek"], labels_in("hitori", "--numbers", {})),
]


def ranks(values: list[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    return [sum(other < value for other in values) + (values.count(value) - 1) / 2 for value in values]


def spearman(first: list[float], second: list[float]) -> str:
    return f"{correlation(ranks(first), ranks(second)):.2f}" if len(set(second)) > 1 else "-"


def report(engine: str, name: str, by_grade: list[list[Flags]]) -> None:
    solve = [engine, "solve", "--steps", "--format", "json"]
    answers = [[json.loads(output(*solve[:2], *flags, *solve[2:])) for flags in puzzles] for puzzles in by_grade]
    grades = [float(grade) for grade, some in enumerate(answers) for _ in some]
    ratings = [answer["rating"] for some in answers for answer in some]
    levels = [float(LEVELS.index(answer["level"])) for some in answers for answer in some]
    medians = ", ".join(f"{median(answer['rating'] for answer in some):.1f}" for some in answers)
    figures = [spearman(grades, other) for other in [ratings, levels]]
    print(f"| {name} | {by_grade[0][0][0]} | {medians} | {' | '.join(figures)} |", flush=True)


def main(engine: str, count: int) -> None:
    print("| grades of | genre | median rating of each grade | rating | level |\n" + "| --- " * 5 + "|")
    make = ["qqwing", "--generate", str(count), "--one-line", "--difficulty"]
    boards = [output(*make, grade).split() for grade in ["simple", "easy", "intermediate", "expert"]]
    report(engine, "qqwing", [[["sudoku", "--clues", picture(list(board), 9)] for board in some] for some in boards])
    for game, side, grades, to_flags in TATHAM:
        ids = [output(f"/usr/games/sgt-{game}", "--generate", str(count), f"{grade}#1").split() for grade in grades]
        report(engine, game.title(), [[to_flags(side, it.split(":")[1]) for it in some] for some in ids])


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 10)
