"""The tables that sources keep and stages pass on, each with its columns."""
