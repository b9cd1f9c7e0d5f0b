"""Talking to a language model: its requests, its answers, and the server or the files between."""
