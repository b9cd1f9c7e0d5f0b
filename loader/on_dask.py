"""Reading observations on a Dask cluster, with one task for each file."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from valgraph.loader.corpus.small_files import Folders
from valgraph.loader.files.inputs import Batch
from valgraph.loader.input_file import InputFile
from valgraph.loader.reading import ReadOptions, in_runs, merged, read_observations
from valgraph.model.errors import InputError
from valgraph.model.loading.report import Reading
from valgraph.model.tables.source_tables import Contents, joined
from valgraph.support.cluster import Cluster
from valgraph.support.progress import Advance


def read_on_cluster(
    cluster: Cluster, batch: Batch, options: ReadOptions, reading: Reading, advance: Advance
) -> Iterator[Contents]:
    """Read the batch's files on the cluster's workers, and yield the contents of each in order.

    The numbers of sentences, words and faults are added to `reading`, and `advance` is told of
    progress in bytes. The workers must see the files under the same absolute paths.
    """
    futures = deque(
        cluster.submit(
            partial(_read_one, digest, replace(file, path=file.path.absolute()), options)
        )
        for digest, file in batch.files.items()
    )
    folders = Folders()
    while futures:
        table, part, judged = cluster.result(futures.popleft())
        reading.add(part)
        folders.add(judged)
        advance(batch.size / len(batch.files))
        yield table
    folders.check()


def _read_one(
    digest: str, file: InputFile, options: ReadOptions
) -> tuple[Contents, Reading, Folders]:
    if file.fingerprint()[0] != digest:
        raise InputError("a worker has other content under this path", file.name)
    reading, folders = Reading(), Folders()
    tables = read_observations({digest: file}, options, reading, folders=folders)
    found = joined(tables) if options.with_sentences else Contents(merged(in_runs(tables)))
    return found, reading, folders
