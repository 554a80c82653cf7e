"""Times the engine beside another solver on puzz.link addresses, on one thread.

ADDRESSES has one address on each line. After it, the word `solvable` says that the puzzle is not known to be unique, and
the engine is then asked for one solution instead of two. PEER is run with the address as its only argument, as
cspuz_core's `run_solver` is. Boards that it cannot read are left out.

A time is the processor time of the whole process, the least of several runs that take turns. A ratio is of one genre's
totals. This needs Linux.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

CUT_OFF_SECONDS = 10
# A run that takes longer is not repeated, since the noise is then a small part of it.
LONG_SECONDS = 0.5


def seconds(command: list[str]) -> float | None:
    """`None` if the program fails. One that is cut off counts as taking the whole limit."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as child:
        with suppress(ProcessLookupError):
            resource.prlimit(child.pid, resource.RLIMIT_CPU, (CUT_OFF_SECONDS, CUT_OFF_SECONDS))
        assert child.stdout is not None
        said = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    spent = usage.ru_utime + usage.ru_stime
    if os.WIFSIGNALED(status) and spent > 0.9 * CUT_OFF_SECONDS:
        return CUT_OFF_SECONDS
    return spent if status == 0 and not said.startswith(b"Error") else None


def least_seconds(commands: list[list[str]], runs: int) -> list[float | None]:
    least = [seconds(command) for command in commands]
    for _ in range(runs - 1):
        for index, (command, known) in enumerate(zip(commands, least)):
            if known is not None and known < LONG_SECONDS:
                least[index] = min(known, seconds(command) or known)
    return least


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("engine", metavar="ENGINE")
    parser.add_argument("peer", metavar="PEER")
    parser.add_argument("addresses", metavar="ADDRESSES", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()

    boards = defaultdict(list)
    for address, *marks in filter(None, map(str.split, args.addresses.read_text().splitlines())):
        genre = address.partition("?")[2].partition("/")[0]
        boards[genre].append((address, "1" if "solvable" in marks else "2"))

    ratios = {}
    print(f"{'genre':12} {'boards':>6} {'ours, s':>9} {'peer, s':>9} {'ratio':>6}")
    for genre in sorted(boards):
        times = []
        for address, limit in boards[genre]:
            solve = [args.engine, "solve", address, "--limit", limit, "--format", "json", "--threads", "1"]
            ours, theirs = least_seconds([solve, [args.peer, address]], args.runs)
            if ours is None:
                sys.exit(f"the engine does not solve {address}")
            if theirs is not None:
                times.append((ours, theirs))
        if times:
            our_total, their_total = map(sum, zip(*times))
            ratios[genre] = their_total / our_total
            print(f"{genre:12} {len(times):6} {our_total:9.4f} {their_total:9.4f} {ratios[genre]:6.2f}", flush=True)
    if not ratios:
        sys.exit("the peer reads none of these addresses")
    slower = ", ".join(genre for genre, ratio in ratios.items() if ratio < 1) or "none"
    print(f"median ratio {statistics.median(ratios.values()):.2f} over {len(ratios)} genres; slower: {slower}")


if __name__ == "__main__":
    main()
