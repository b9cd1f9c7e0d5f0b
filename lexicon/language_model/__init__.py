"""Requests to a language model and its answers, which go through a server or through files."""
