"""Helpers that several jobs share for reading from the store and writing to it."""
