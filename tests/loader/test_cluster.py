"""Reading and building on a Dask cluster, and counts that were made elsewhere."""

import gzip
import logging
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import distributed
import pytest
from corpora import READING, SHOPPING, exported, random_counts
from processes import started, until

import valgraph
from valgraph import Lexicon
from valgraph.exports.counts_file import write_observations
from valgraph.model.errors import InputError, ValgraphError
from valgraph.support.cluster import connected


def new_scheduler():
    return distributed.LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.CRITICAL,
    )


def new_worker(cluster, *more):
    options = ("--host=127.0.0.1", "--nthreads=1", "--no-nanny", "--no-dashboard", *more)
    return started(
        cluster.scheduler_address, *options, env=os.environ, module="distributed.cli.dask_worker"
    )


@pytest.fixture(scope="module")
def cluster():
    """A scheduler on loopback, with three worker processes."""
    with new_scheduler() as cluster, ExitStack() as stack:
        workers = [stack.enter_context(new_worker(cluster)) for _ in range(3)]
        until(lambda: len(cluster.scheduler.workers) == 3)
        yield cluster, workers


@pytest.fixture
def corpus(write):
    write("corpus/a.conllu", SHOPPING + "1\tbroken\n\n")
    write("corpus/b.conllu", SHOPPING + READING)
    write("corpus/short.conllu", "1\tbroken\n")
    write("corpus/speakers.tsv", "id\tname\n")
    for seed in range(3):
        write(f"corpus/{seed}.tsv", random_counts(seed, 30))
    link = write("corpus/c.conllu", READING * 2).with_name("linked.conllu.gz")
    link.symlink_to(write("stored-by-hash", gzip.compress(READING.encode())))
    return link.parent


def test_a_cluster_gives_the_local_result(cluster, corpus, lexicon, wipe):
    local = lexicon.load(corpus, "pl")
    expected = exported(lexicon)
    wipe()
    assert repr(lexicon.load(corpus, "pl", scheduler=cluster[0].scheduler_address)) == repr(local)
    assert exported(lexicon) == expected


def test_bad_input_on_a_worker_is_told_as_it_is_locally(cluster, corpus):
    errors = []
    for scheduler in (None, cluster[0].scheduler_address):
        with pytest.raises(InputError, match=r"a\.conllu, line \d+") as caught:
            valgraph.extract(corpus, "pl", strict=True, scheduler=scheduler)
        errors.append((str(caught.value), vars(caught.value)))
    assert errors[0] == errors[1]


def test_a_folder_of_broken_small_files_is_refused(cluster, write):
    folder = write("short/a.conllu", "1\tbroken\n").parent
    with pytest.raises(InputError, match=r"a\.conllu, line 1: .*not usable"):
        valgraph.extract(folder, "pl", scheduler=cluster[0].scheduler_address)


def test_a_bad_address_is_one_message(corpus):
    with pytest.raises(ValgraphError, match=r"^the Dask cluster at nonsense://\S+ failed: .+$"):
        valgraph.extract(corpus, "pl", scheduler="nonsense://127.0.0.1:0")


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ("import valgraph.support.program as it; it.program = str", "has another version of"),
        ("import sys; sys.modules['valgraph'] = None", "lacks this valgraph"),
    ],
    ids=["other", "none"],
)
def test_a_worker_without_this_valgraph_is_refused(change, fault, corpus, write):
    with (
        new_scheduler() as cluster,
        new_worker(cluster, "--preload", write("change.py", change)),
        pytest.raises(ValgraphError, match=rf"the worker tcp://\S+ {fault}"),
    ):
        valgraph.extract(corpus, "pl", scheduler=cluster.scheduler_address)


def test_a_worker_that_joins_later_with_another_polars_is_refused(write):
    change = write("change.py", "import polars; polars.__version__ = '0.1'")
    with (
        new_scheduler() as cluster,
        new_worker(cluster) as first,
        connected(cluster.scheduler_address) as job,
    ):
        assert job.result(job.put("part")) == "part"
        first.kill()
        with (
            new_worker(cluster, "--preload", change),
            pytest.raises(ValgraphError, match=r"has polars 0\.1, not \d"),
        ):
            job.result(job.put("part"))


@pytest.mark.skipif(os.name != "posix", reason="it needs signals")
def test_a_killed_workers_share_is_done_by_the_others(cluster, corpus, lexicon, address, wipe):
    cluster, workers = cluster
    for worker in workers:
        worker.send_signal(signal.SIGSTOP)
    with ThreadPoolExecutor() as pool:
        try:
            job = pool.submit(valgraph.extract, corpus, "pl", scheduler=cluster.scheduler_address)
            until(lambda: all(each.processing for each in cluster.scheduler.workers.values()))
        finally:
            workers[0].kill()
            for worker in workers[1:]:
                worker.send_signal(signal.SIGCONT)
        assert job.result().observations.equals(valgraph.extract(corpus, "pl").observations)

    lexicon.load(corpus, "pl")
    expected = exported(lexicon)
    wipe()
    holding = []

    @contextmanager
    def killing(label, total=None):
        """By this stage every part has been through the fit, and lies on a worker."""
        if label == "Writing entries":
            holding.extend(len(each.has_what) for each in cluster.scheduler.workers.values())
            workers[1].kill()
        yield lambda steps: None

    with Lexicon(address, progress=killing) as on_cluster:
        on_cluster.load(corpus, "pl", scheduler=cluster.scheduler_address)
    assert [count > 0 for count in holding] == [True, True]
    assert exported(lexicon) == expected


def test_counts_extracted_elsewhere_load_with_nothing_lost(corpus, lexicon, wipe, tmp_path):
    lexicon.load(corpus, "pl")
    expected = exported(lexicon)
    assert lexicon.entry("kupić").schemata[0].examples
    wipe()
    write_observations(valgraph.extract(corpus, "pl").observations, tmp_path / "corpus.parquet")
    lexicon.load(tmp_path / "corpus.parquet", "pl")
    assert exported(lexicon) == expected
