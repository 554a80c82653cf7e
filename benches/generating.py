"""generating.py ENGINE [genres [SEEDS] | tatham [COUNT]]: times `generate` on one thread, in CPU seconds.

`genres` makes every shipped genre at its usual size, with no level and at each level, from SEEDS seeds (3 by default).
It prints the median and the slowest of each, with the program's start-up.

`tatham` needs Debian's `sgt-puzzles`. Each program makes COUNT puzzles of each sort in one run (50 by default).
"""

import resource
import subprocess
import sys
from math import inf
from statistics import median

LEVELS = ["easy", "medium", "hard"]
MOST_SECONDS = 20

# The size that each genre is most often published in. The others are made at 10 x 10.
SAMPLE_SIZED = (
    "araf battleships coloured-nonogram futoshiki hitori kenken killer-sudoku nonogram sudoku sudoku-variants zebra"
)
SIDES = {"compass": 6, "double-choco": 8, "icebarn": 8, "kakuro": 13, "skyscrapers": 6, "suguru": 8, "ripple-effect": 8}
TEN_BY_TEN = """akari aqre aquarium binairo castle-wall cave country-road creek fillomino firefly five-cells galaxies geradeweg
    hashi heyawake kurodoko kurotto lits masyu minesweeper moon-or-sun norinori numberlink nurikabe nurimaze nurimisaki
    pentominous sashigane shakashaka shikaku shimaguni simple-loop slant slitherlink star-battle statue-park tapa tents
    yajilin yin-yang"""

# Our genre and its side, and the game with its parameters for each of our levels that it has a grade for.
TATHAM: list[tuple[str, int, str, dict[str, str]]] = [
    ("sudoku", 9, "solo", {"easy": "3x3db", "medium": "3x3di", "hard": "3x3de"}),
    ("killer-sudoku", 9, "solo", {"medium": "3x3ka"}),
    ("kenken", 6, "keen", {"easy": "6de", "medium": "6dn", "hard": "6dx"}),
    ("skyscrapers", 5, "towers", {"easy": "5de", "medium": "5dh", "hard": "5dx"}),
    ("futoshiki", 6, "unequal", {"easy": "6de", "medium": "6dk", "hard": "6dx"}),
    ("slitherlink", 10, "loopy", {"easy": "10x10t0de", "medium": "10x10t0dn", "hard": "10x10t0dh"}),
    ("akari", 10, "lightup", {"easy": "10x10b20s2d0", "medium": "10x10b20s2d1", "hard": "10x10b20s2d2"}),
    ("hitori", 8, "singles", {"easy": "8x8de", "medium": "8x8dk"}),
    ("tents", 10, "tents", {"easy": "10x10de", "medium": "10x10dt"}),
    ("nonogram", 15, "pattern", {"easy": "15x15"}),
    ("masyu", 10, "pearl", {"easy": "10x10de", "medium": "10x10dt"}),
    ("hashi", 10, "bridges", {"easy": "10x10i30e10m2d0", "medium": "10x10i30e10m2d1", "hard": "10x10i30e10m2d2"}),
    ("fillomino", 9, "filling", {"easy": "9x9"}),
    ("galaxies", 7, "galaxies", {"medium": "7x7dn", "hard": "7x7du"}),
    ("slant", 8, "slant", {"easy": "8x8de", "medium": "8x8dh"}),
    ("kurodoko", 9, "range", {"easy": "9x9"}),
    ("shikaku", 9, "rect", {"easy": "9x9"}),
    ("binairo", 10, "unruly", {"easy": "10x10de", "medium": "10x10dn"}),
]


def seconds(*command: str) -> float:
    """It is infinite if the command fails."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    done = subprocess.run(command, capture_output=True, check=False)
    return used() - before if done.returncode == 0 else inf


def generate(engine: str, genre: str, side: int | None, *flags: str) -> float:
    size = ["--size", str(side)] if side else []
    return seconds(engine, "generate", genre, *size, "--threads", "1", "--format", "jsonl", *flags)


def genres(engine: str, seeds: int) -> None:
    sides = dict.fromkeys(SAMPLE_SIZED.split()) | dict.fromkeys(TEN_BY_TEN.split(), 10) | SIDES
    print("| median, slowest | no level | " + " | ".join(LEVELS) + " |\n" + "| --- " * 5 + "|")
    rows = []
    for genre, side in sorted(sides.items()):
        row = []
        for level in [[], *(["--level", level] for level in LEVELS)]:
            flags = [*level, "--timeout", str(MOST_SECONDS), "--seed"]
            row.append([generate(engine, genre, side, *flags, str(seed)) for seed in range(seeds)])
        rows.append(row)
        print(f"| {genre} | " + " | ".join(f"{median(it):.2f}, {max(it):.2f}" for it in row) + " |", flush=True)
    middles = [median(median(times) for times in column) for column in zip(*rows, strict=True)]
    print("| the median genre | " + " | ".join(f"{middle:.2f}" for middle in middles) + " |")


def tatham(engine: str, count: int) -> None:
    print("| genre | level | ours, ms | Tatham's, ms | our speed over his |\n" + "| --- " * 5 + "|")
    by_genre = []
    for genre, side, game, grades in TATHAM:
        ratios = []
        for level, grade in grades.items():
            ours = generate(engine, genre, side, "--level", level, "--cards", str(count)) / count
            theirs = seconds(f"/usr/games/sgt-{game}", "--generate", str(count), f"{grade}#1") / count
            ratios.append(theirs / ours)
            print(f"| {genre} | {level} | {1000 * ours:.1f} | {1000 * theirs:.1f} | {ratios[-1]:.2f} |", flush=True)
        by_genre.append(median(ratios))
    print(f"| the median genre | | | | {median(by_genre):.2f} |")


def main(engine: str, section: str = "genres", number: str = "") -> None:
    if section == "tatham":
        tatham(engine, int(number or 50))
    else:
        genres(engine, int(number or 3))


if __name__ == "__main__":
    main(*sys.argv[1:])
