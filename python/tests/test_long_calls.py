"""Stopping, progress, threads and other processes."""

import io
import multiprocessing
import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import distributed
import puzzle_engine as pe
import pytest
from tqdm import tqdm

ENDLESS = pe.load("queens", n=24)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_count(threads):
    # Another thread sends the signal, which it could not do if the count held the GIL.
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS.count(threads=threads)
    assert pe.load("queens").count() == 92


def test_a_timeout_is_never_taken_for_an_answer():
    with pytest.raises(TimeoutError):
        ENDLESS.count(timeout=0.05)
    with pytest.raises(pe.Timeout):
        for _ in ENDLESS.solutions(timeout=0.05):
            pass
    with pytest.raises(pe.Timeout):
        pe.count_each("queens", "n", [4, 24], timeout=0.05)
    with pytest.raises(pe.Timeout):
        pe.load("sudoku").generate_many(500, timeout=0.05)
    assert pe.load("queens").count(timeout=float("inf")) == 92


def test_progress_drives_a_function_or_a_bar():
    class Enough(Exception):
        pass

    def listen(progress):
        assert 0 <= progress.fraction < 1
        raise Enough

    with pytest.raises(Enough):
        ENDLESS.count(progress=listen)
    with tqdm(total=3, file=io.StringIO()) as bar:
        pe.count_each("queens", "n", iter([4, 5, 6]), progress=bar)
        assert bar.n == 3
    with pytest.raises(TypeError, match=r"tqdm\(\)"):
        ENDLESS.count(progress=tqdm)


def test_threads_share_puzzles():
    puzzles = [pe.load("queens", n=n) for n in (4, 5, 6)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pe.Puzzle.count, puzzles * 8)) == [2, 10, 4] * 8


def test_a_pickled_puzzle_needs_no_files(tmp_path):
    (tmp_path / "main.puz").write_text('use "board.puz"')
    (tmp_path / "board.puz").write_text("use queens(n = 6)")
    pickled = pickle.dumps(pe.load(tmp_path / "main.puz"))
    (tmp_path / "board.puz").unlink()
    assert pickle.loads(pickled).count() == 4


def test_answers_and_exceptions_pickle():
    new = pe.load("sudoku", side=4).generate(seed=1)
    for answer in (new, new.solution, new.hint(), new.steps(), new.verify(None), new.board, new.shards(1)[0].count()):
        assert pickle.loads(pickle.dumps(answer)) == answer
    assert pickle.loads(pickle.dumps(new)).level == new.level
    for fail in (lambda: pe.parse("grid 2 x"), lambda: ENDLESS.count(timeout=0), pe.load("queens", n=2).solve):
        with pytest.raises(pe.Error) as caught:
            fail()
        again = pickle.loads(pickle.dumps(caught.value))
        assert (type(again), str(again), vars(again)) == (caught.type, str(caught.value), vars(caught.value))


def test_a_pool_of_processes_counts_shards():
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        results = pool.map(pe.Shard.count, pe.load("queens").shards(5, distinct=True))
    assert pe.merge(results) == 12
    for wrong in (results[1:], [*results, results[0]], [*results[1:], pe.load("queens", n=7).shards(5)[0].count()]):
        with pytest.raises(pe.InputError):
            pe.merge(wrong)


class Crash(distributed.WorkerPlugin):
    """Kills the first worker to start a third shard, which loses that one and the two results that it holds."""

    def __init__(self, marker):
        self.marker, self.started = marker, 0

    def transition(self, key, start, finish, **details):
        self.started += finish == "executing"
        if self.started == 3 and not self.marker.exists():
            self.marker.touch(exist_ok=False)
            os.kill(os.getpid(), signal.SIGKILL)


def test_the_recipe_for_dask_survives_a_killed_worker(tmp_path):
    page = (Path(__file__).parents[2] / "docs/long-counts.md").read_text()
    recipe = {}
    exec(page.split("```python")[1].split("```")[0], recipe)  # noqa: S102
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, local_directory=tmp_path
    )
    with cluster, distributed.Client(cluster) as client:
        client.register_plugin(Crash(tmp_path / "killed"))
        assert recipe["count_on"](client, pe.load("queens", n=9), shards=12) == 352
        assert (tmp_path / "killed").exists()
        puzzle = pe.load("sudoku", side=4)
        made = client.gather(client.map(lambda seed: puzzle.generate(seed=seed, threads=1), range(2)))
        assert made == [puzzle.generate(seed=seed) for seed in range(2)]
