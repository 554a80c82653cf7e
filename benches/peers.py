"""peers.py FILE SECONDS: gives a .cnf file to CaDiCaL, or a .dlx file without colours to CP-SAT on one thread.

Prints `solved`, `unsolvable` or `unknown`, and the processor time of the solver alone.

peers.py loops SIDE: prints how many loops Graphillion counts on the edges of a square board, and its processor time.
"""

import multiprocessing
import sys
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path

Solve = Callable[[], bool]


def cadical(lines: list[str]) -> Solve:
    from pysat.solvers import Cadical195

    clauses = [[int(word) for word in line.split()[:-1]] for line in lines if line[0] not in "cp"]
    solver = Cadical195(bootstrap_with=clauses)
    return lambda: bool(solver.solve())


def cp_sat(lines: list[str]) -> Solve:
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    solver.parameters.num_workers = 1
    header, *options = [line for line in lines if line[0] != "|"]
    users: dict[str, list[cp_model.IntVar]] = {}
    for option in options:
        chosen = model.new_bool_var("")
        for item in option.split():
            users.setdefault(item, []).append(chosen)
    primary, _, secondary = header.partition(" | ")
    for word in primary.split():
        bounds, name = word.split("|") if "|" in word else ("1:1", word)
        model.add_linear_constraint(sum(users.get(name, [])), *map(int, bounds.split(":")))
    for name in secondary.split():
        model.add_at_most_one(users.get(name, []))
    return lambda: bool(solver.solve(model) != cp_model.INFEASIBLE)


def run(path: str, pipe: Connection) -> None:
    solve = (cadical if path.endswith(".cnf") else cp_sat)(Path(path).read_text().splitlines())
    pipe.send("started")
    start = time.process_time()
    answer = "solved" if solve() else "unsolvable"
    pipe.send(f"{answer} {time.process_time() - start}")


def count_loops(side: int) -> None:
    from graphillion import GraphSet

    # The edges are in row order, as in our sweep.
    edges = [
        ((row, column), (row + down, column + right))
        for row in range(side + 1)
        for column in range(side + 1)
        for down, right in [(0, 1), (1, 0)]
        if row + down <= side and column + right <= side
    ]
    GraphSet.set_universe(edges, traversal="as-is")
    start = time.process_time()
    count = GraphSet.cycles().len()
    print(count, time.process_time() - start)


def decide(path: str, seconds: float) -> None:
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.Process(target=run, args=(path, theirs), daemon=True)
    child.start()
    theirs.close()
    ours.recv()
    print(ours.recv() if ours.poll(seconds) else f"unknown {seconds}")


if __name__ == "__main__":
    if sys.argv[1] == "loops":
        count_loops(int(sys.argv[2]))
    else:
        decide(sys.argv[1], float(sys.argv[2]))
