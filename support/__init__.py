"""Plumbing that knows no linguistics."""
