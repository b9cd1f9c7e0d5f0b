"""Corpora whose sentences all differ, for the tests of what is counted once."""

from sentences import conllu, transitive


def told(*numbers):
    """A sentence with one use of *kupić* for each number."""
    return conllu(*(transitive("Jan", "kupił/kupić", f"dom{number}/dom") for number in numbers))


def story(start, end):
    return told(*range(start, end))


def document(name, *numbers):
    return f"# newdoc id = {name}\n{told(*numbers)}"
