"""What `Lexicon` does: a file for each job, named by its verb."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from valgraph.jobs import annotate as annotate
    from valgraph.jobs import apply_edit as apply_edit
    from valgraph.jobs import back_up as back_up
    from valgraph.jobs import build as build
    from valgraph.jobs import check as check
    from valgraph.jobs import configure as configure
    from valgraph.jobs import curate as curate
    from valgraph.jobs import demo_articles as demo_articles
    from valgraph.jobs import edit as edit
    from valgraph.jobs import evaluate as evaluate
    from valgraph.jobs import export as export
    from valgraph.jobs import extract as extract
    from valgraph.jobs import load as load
    from valgraph.jobs import migrate as migrate
    from valgraph.jobs import serve as serve
    from valgraph.jobs import suggest as suggest
else:

    def __getattr__(name):
        """Import a job on first use: reading an entry should not wait for polars and scipy."""
        if not find_spec(f"{__name__}.{name}"):
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
