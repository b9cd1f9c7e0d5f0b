"""Entries in a notebook."""

from valgraph.model.entry import Entry
from valgraph.views import markup


def show_entries_as_html() -> None:
    """Give Entry the method that Jupyter looks for. The model itself knows nothing of display."""
    Entry._repr_html_ = lambda entry: f"<style>{markup.STYLE}</style>{markup.whole(entry)}"  # type: ignore[attr-defined]
