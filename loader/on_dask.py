"""The same extraction, mapped over files on a Dask cluster."""

import logging
from collections.abc import Iterator
from dataclasses import replace

from valgraph.loader.corpus.small_files import Folders
from valgraph.loader.files.inputs import Batch
from valgraph.loader.input_file import InputFile
from valgraph.loader.reading import ReadOptions, in_runs, merged, read_observations
from valgraph.model.errors import InputError, ValgraphError
from valgraph.model.report import Reading
from valgraph.model.tables.source_tables import Contents, joined
from valgraph.support.progress import Advance

_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 60


def read_on_cluster(
    scheduler: str, batch: Batch, options: ReadOptions, reading: Reading, advance: Advance
) -> Iterator[Contents]:
    """Like read_observations. The workers must see the files under the same absolute paths."""
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs valgraph's `dask` extra") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)

    def tables(client: distributed.Client) -> Iterator[Contents]:
        futures = [
            client.submit(
                _read_one, digest, replace(file, path=file.path.absolute()), options, pure=False
            )
            for digest, file in batch.files.items()
        ]
        folders = Folders()
        for future in futures:
            table, part, judged = future.result()
            future.release()
            reading.add(part)
            folders.add(judged)
            advance(batch.size / len(futures))
            yield table
        folders.check()

    try:
        with distributed.Client(
            scheduler, timeout=_SECONDS_TO_CONNECT, set_as_default=False
        ) as client:
            client.wait_for_workers(1, _SECONDS_FOR_A_WORKER)
            yield from tables(client)
    except ValgraphError:
        raise
    except Exception as error:  # a worker may raise anything, such as the lack of valgraph
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise ValgraphError(f"the Dask cluster at {scheduler} failed: {cause}") from error


def _read_one(
    digest: str, file: InputFile, options: ReadOptions
) -> tuple[Contents, Reading, Folders]:
    if file.fingerprint()[0] != digest:
        raise InputError("a worker has other content under this path", file.name)
    reading, folders = Reading(), Folders()
    tables = read_observations({digest: file}, options, reading, folders=folders)
    found = joined(tables) if options.with_sentences else Contents(merged(in_runs(tables)))
    return found, reading, folders
