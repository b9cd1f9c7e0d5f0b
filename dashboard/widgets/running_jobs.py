"""Loads and withdrawals, which run beside the pages, so that no click or reload interrupts them.

They belong to the dashboard, not to a visitor: everybody sees the one that runs, and the reports.
"""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from threading import Lock, Thread

import streamlit as st

from valgraph.dashboard.widgets import common, control_names
from valgraph.lexicon import Lexicon
from valgraph.model.errors import ValgraphError
from valgraph.support.address import Address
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


@dataclass
class Job:
    """What a job has done so far. It is over when it has a report."""

    title: str
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    stages: list[Stage] = field(default_factory=list)
    failed: bool = False
    report: list[str] | None = None

    @contextmanager
    def progress(self, label: str, total: float | None = None) -> Iterator[Advance]:
        """Open the next stage."""
        self.stages.append(stage := Stage(label, total))
        yield stage.advance

    def run(self, work: Work, address: Address) -> None:
        """Do the work on a connection of its own, which holds the lock while others read."""
        try:
            with Lexicon(address, progress=self.progress) as lexicon:
                self.report = list(work(lexicon))
        except ValgraphError as error:
            self.failed, self.report = True, [str(error)]
        except BaseException:  # or the page would wait for ever; polars panics with no Exception
            logging.getLogger(__name__).exception("%s failed", self.title)
            self.failed, self.report = True, ["It failed. The dashboard's terminal tells why."]


_latest: deque[Job] = deque(maxlen=_REPORTS_KEPT)
_starting = Lock()


def running() -> Job | None:
    """The job that is not over, if there is one."""
    return next((job for job in list(_latest) if job.report is None), None)


def start(title: str, work: Work) -> Job:
    """Begin a job, unless one is running."""
    address = common.lexicon().address
    with _starting:
        if other := running():
            raise ValgraphError(f"{other.title!r} is still running; try again when it has ended")
        _latest.appendleft(job := Job(title))
    Thread(target=job.run, args=(work, address), daemon=True).start()
    return job


def show(watched: Job | None) -> None:
    """The stages of a job, which draw the page anew when it ends, and the earlier reports."""
    with st.container(key="jobs"):
        if watched:
            _watch(watched)
        for job in list(_latest):
            if job is not watched and job.report is not None:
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
    return markup.heading(3, job.title, f"{job.started:%Y-%m-%d %H:%M} UTC")
