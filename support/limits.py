"""Defaults that the command line, Python and the dashboard share."""

QUERY_SECONDS = 60
QUERY_ROWS = 100_000
MIN_USES = 20  # of a verb that is scored or compared
MIN_DOCUMENTS = 5  # on each side of a comparison, for documents to be its unit
