"""The controls and helpers that several pages share."""
