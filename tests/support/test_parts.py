"""Parts in memory and on disk."""

import weakref
from pathlib import Path

import polars as pl
import pytest

from valgraph.support.parts import Parts

FULL = Path("/dev/full")
EITHER = pytest.mark.parametrize("on_disk", [False, True])


def numbers(on_disk):
    return Parts((pl.DataFrame({"n": [n, n + 1]}) for n in range(0, 10, 2)), on_disk)


@EITHER
def test_a_step_runs_once_for_each_part_however_often_they_are_tallied(on_disk):
    calls = []

    def doubled(part):
        calls.append(part["n"][0])
        return part * 2

    parts = numbers(on_disk).apply(doubled).apply(pl.DataFrame.sum)
    sums, sizes = parts.tally(lambda part: (part, part.count()))
    assert (sums["n"].to_list(), sizes["n"].sum()) == ([2, 10, 18, 26, 34], 5)
    assert pl.concat(parts).equals(sums)
    assert sorted(calls) == [0, 2, 4, 6, 8]


@EITHER
def test_what_was_derived_meets_its_own_part_again(on_disk):
    parts = numbers(on_disk).joined([[4, 0], [1], [2, 3]], pl.concat)
    greatest = parts.derived(lambda part: part.select(most=pl.max("n")))
    both = parts.apply(pl.DataFrame.min).apply_pairwise(greatest, pl.DataFrame.hstack)
    assert list(both.streamed(pl.DataFrame.row, 0)) == [[0, 9], [2, 3], [4, 7]]


def test_parts_on_disk_leave_memory_and_come_back_whole():
    made = []

    def doubled(part):
        made.append(weakref.ref(twice := part * 2))
        return twice

    parts = numbers(on_disk=True).apply(doubled)
    assert parts.tally(pl.DataFrame.sum)["n"].sum() == 90
    assert [each() is None for each in made] == [True] * 5
    assert pl.concat(parts)["n"].to_list() == list(range(0, 20, 2))


def test_a_steps_error_reaches_the_caller():
    with pytest.raises(pl.exceptions.ColumnNotFoundError):
        numbers(False).apply(pl.DataFrame.select, "absent").tally(pl.DataFrame.sum)


@pytest.mark.skipif(not FULL.exists(), reason="it needs a device that is always full")
def test_a_full_temporary_folder_is_named(monkeypatch):
    monkeypatch.setattr("valgraph.support.shelf.TemporaryFile", lambda: FULL.open("wb", 0))
    with pytest.raises(OSError, match=r"^cannot write to \S+: .+; TMPDIR chooses"):
        numbers(on_disk=True)
