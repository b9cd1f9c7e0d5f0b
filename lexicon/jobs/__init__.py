"""What `Lexicon` does: a file for each job, named by its verb."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if not TYPE_CHECKING:

    def __getattr__(name):
        """Import a job on first use: reading an entry should not wait for polars and scipy."""
        if not find_spec(f"{__name__}.{name}"):
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
