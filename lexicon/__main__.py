"""`python -m valgraph`."""

from valgraph.cli import main

main()
