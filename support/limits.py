"""Defaults that the command line, Python and the dashboard share."""

# A user's query is refused if it runs for longer than this, or gives over QUERY_ROWS rows.
QUERY_SECONDS = 60
QUERY_ROWS = 100_000
# The fewest uses that a verb must have to be scored or compared.
MIN_USES = 20
# The fewest documents on each side of a comparison for its unit to be the document, not the use.
MIN_DOCUMENTS = 5
