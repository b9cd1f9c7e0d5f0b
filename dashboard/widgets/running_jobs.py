"""Loads and withdrawals, which run beside the pages, so that no click or reload interrupts them.

Everybody sees the jobs that run, and the latest reports. A visitor starts one job at a time. Those
of several visitors take turns at the database's lock, as commands do.
"""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from threading import Lock, Thread

import streamlit as st

from valgraph.dashboard.widgets import common, control_names
from valgraph.lexicon import Lexicon
from valgraph.model.errors import ValgraphError
from valgraph.support.progress import Advance
from valgraph.views import markup

# Does a job, and gives the lines of its report.
Work = Callable[[Lexicon], Iterable[str]]

_REPORTS_KEPT = 3
_SECONDS_BETWEEN_LOOKS = 0.5


@dataclass
class Stage:
    """A part of a job, of `total` steps if that is known."""

    label: str
    total: float | None
    done: float = 0

    def advance(self, steps: float) -> None:
        """Count steps as done."""
        self.done += steps


@dataclass(eq=False)
class Job:
    """What a job has done so far. It is over when it has a report."""

    title: str
    empties_form: bool  # if it succeeds
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    stages: list[Stage] = field(default_factory=list)
    failed: bool = False
    report: list[str] | None = None

    @contextmanager
    def progress(self, label: str, total: float | None = None) -> Iterator[Advance]:
        """Open the next stage."""
        self.stages.append(stage := Stage(label, total))
        yield stage.advance

    def run(self, work: Work, shared: Lexicon) -> None:
        """Do the work on a connection of its own, which holds the lock while others read."""
        try:
            with Lexicon(shared.address, progress=self.progress) as lexicon:
                self.report = list(work(lexicon))
        except ValgraphError as error:
            self.failed, self.report = True, [str(error)]
        except BaseException:  # or the page would wait for ever; polars panics with no Exception
            logging.getLogger(__name__).exception("%s failed", self.title)
            self.failed, self.report = True, ["It failed. The dashboard's terminal tells why."]


_jobs: list[Job] = []  # the latest first
_starting = Lock()


def running() -> list[Job]:
    """The jobs that are not over."""
    return [job for job in list(_jobs) if job.report is None]


def own() -> Job | None:
    """The job that this visitor started last."""
    return st.session_state.get("own job")


def start(title: str, work: Work, empties_form: bool = False) -> None:
    """Begin a job, unless the visitor's last one is running, as it is after a double click."""
    if own() in running():
        return
    shared = common.lexicon()
    # Streamlit may stop the script at any `st` call, so none comes after this one.
    st.session_state["own job"] = job = Job(title, empties_form)
    with _starting:
        over = [each for each in _jobs if each.report is not None]
        _jobs[:] = [job, *(each for each in _jobs if each not in over[_REPORTS_KEPT:])]
    Thread(target=job.run, args=(work, shared), daemon=True).start()


def show(watched: Sequence[Job]) -> None:
    """The visitor's own job, then the others. The page is drawn anew when a watched one ends."""
    with st.container(key="jobs"):
        for job in dict.fromkeys(filter(None, [own(), *_jobs])):
            if job in watched or job.report is None:
                _watch(job)
            else:
                report = "\n".join(map(control_names.named, job.report))
                st.html(_heading(job) + markup.note(report, is_error=job.failed))


@st.fragment(run_every=_SECONDS_BETWEEN_LOOKS)
def _watch(job: Job) -> None:
    if job.report is not None:
        st.rerun()
    *past, stage = job.stages or [Stage("Starting", None)]
    done = " · ".join(f"✓ {label}" for label in dict.fromkeys(each.label for each in past))
    st.html(_heading(job) + markup.quiet(done))
    share = min(stage.done / stage.total, 1.0) if stage.total else 0.0
    seconds = (datetime.now(UTC) - job.started).total_seconds()
    st.progress(share, f"{stage.label}{f': {share:.0%}' if stage.total else '…'} ({seconds:.0f} s)")
    st.caption("It goes on if you leave this page.")


def _heading(job: Job) -> str:
    whose = "yours, " * (job is own())
    return markup.heading(3, job.title, f"{whose}{job.started:%Y-%m-%d %H:%M} UTC")
