"""Loads and withdrawals, which run in threads, so that no click or reload interrupts them.

Every visitor sees the running jobs and the latest reports. A visitor can run one job at a time. The
jobs of several visitors take turns at the database's lock, as commands do.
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

# A function that does a job, and returns the lines of its report.
Work = Callable[[Lexicon], Iterable[str]]

# How many finished jobs stay on the page when a new one starts.
_REPORTS_KEPT = 3
# How often the progress of a running job is drawn again.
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
    """A job's progress so far. The job is over once it has a `report`.

    `empties_form` says whether the form that started it is cleared if it succeeds.
    """

    title: str
    empties_form: bool
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    stages: list[Stage] = field(default_factory=list)
    failed: bool = False
    report: list[str] | None = None

    @contextmanager
    def progress(self, label: str, total: float | None = None) -> Iterator[Advance]:
        """Begin the next stage, and yield the function that counts its steps as done."""
        self.stages.append(stage := Stage(label, total))
        yield stage.advance

    def run(self, work: Work, shared: Lexicon) -> None:
        """Do the work, and keep its report or its error.

        The job opens its own connection to the database of `shared`. That connection holds the lock
        while the pages go on reading through `shared`.
        """
        try:
            with Lexicon(shared.address, progress=self.progress) as lexicon:
                self.report = list(work(lexicon))
        except ValgraphError as error:
            self.failed, self.report = True, [str(error)]
        # Without a report the page would wait for ever, and a panic of polars is no `Exception`.
        except BaseException:
            logging.getLogger(__name__).exception("%s failed", self.title)
            self.failed, self.report = True, ["It failed. The dashboard's terminal tells why."]


_jobs: list[Job] = []  # the latest first
_starting = Lock()


def running() -> list[Job]:
    """Return the jobs that are still running, whoever started them."""
    return [job for job in list(_jobs) if job.report is None]


def own() -> Job | None:
    """Return the job that this visitor started last, if any."""
    return st.session_state.get("own job")


def start(title: str, work: Work, empties_form: bool = False) -> None:
    """Start a job in a thread, unless this visitor's last one is running, as after a double click.

    With `empties_form`, the form for loading is cleared if the job succeeds.
    """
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
    """Draw the progress or the report of each job, the visitor's own first.

    `watched` are the jobs that were running when the page began to be drawn. When one of them ends,
    the whole page is drawn again.
    """
    with st.container(key="jobs"):
        for job in dict.fromkeys(filter(None, [own(), *_jobs])):
            if job in watched or job.report is None:
                _watch(job)
            else:
                report = "\n".join(map(control_names.named, job.report))
                st.html(_heading(job) + markup.note(report, is_error=job.failed))


@st.fragment(run_every=_SECONDS_BETWEEN_LOOKS)
def _watch(job: Job) -> None:
    """Draw a job's progress again and again, and redraw the whole page when it ends."""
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
