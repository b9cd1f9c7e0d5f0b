"""The fields by which a sentence is cited, under the names that corpora give them.

>>> cited_as({"author-name": "Prus, Bolesław", "reference-year": "1890", "size": "long"})
{'author': 'Prus, Bolesław', 'date': '1890'}
"""

from collections.abc import Mapping

# For each part of a citation, the fields that can give it, in order of preference.
CITATION = {
    "author": ("author", "author_name", "doc_author", "creator", "speaker_name", "speaker"),
    "title": ("title", "doc_title", "document_title"),
    "date": (
        *("date", "year", "doc_date", "doc_year", "publication_date", "publication_year"),
        *("first_edition", "reference_year", "datecreated"),
    ),
}
# What a sentence's comments may say of that sentence alone. Other comments are not kept, since
# they are mostly a treebank's bookkeeping or the sentence in other words.
SENTENCE_FIELDS = (*(name for names in CITATION.values() for name in names), "source", "genre")


def usual_name(field: str) -> str:
    """Return a field's name with `_` for each hyphen, space and dot, as CITATION spells it."""
    return field.replace("-", "_").replace(" ", "_").replace(".", "_")


def cited_as(fields: Mapping[str, str]) -> dict[str, str]:
    """Pick the `author`, `title` and `date` for a citation out of a sentence's metadata."""
    values = {usual_name(name): value for name, value in fields.items()}
    return {
        part: value
        for part, names in CITATION.items()
        if (value := next(filter(None, map(values.get, names)), None))
    }


def sentence_fields(stored: str | None) -> dict[str, str]:
    """A sentence's own fields, which are stored as `name=value` with tabs between them.

    >>> sentence_fields("speaker=Ewa\\tgenre=talk"), sentence_fields(None)
    ({'speaker': 'Ewa', 'genre': 'talk'}, {})
    """
    return dict(each.partition("=")[::2] for each in stored.split("\t")) if stored else {}
