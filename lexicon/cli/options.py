"""The arguments and options that several commands share, and the lexicon that they open."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from inspect import Parameter, Signature, signature
from typing import TYPE_CHECKING, Annotated, Any, Literal, cast

from typer import Argument, Option

from valgraph.cli.terminal import progress, say
from valgraph.model.curation.suggestions import Asking
from valgraph.model.loading.settings import FilterName, MethodName, Settings
from valgraph.views import reports

if TYPE_CHECKING:
    from valgraph.lexicon import Lexicon

Command = Callable[..., None]

PATHS = Argument(
    metavar="PATH", help="Files, folders, treebanks such as ud:Polish-PDB, or - for standard input."
)
Paths = Annotated[list[str], PATHS]
Lang = Annotated[str, Option("--lang", metavar="CODE", help="The language, such as pl or en.")]
AnyLang = Annotated[
    str | None, Option("--lang", metavar="CODE", help="Only this language, such as pl or en.")
]
OnlyLang = Annotated[
    str | None, Option("--lang", metavar="CODE", help="The language, if the lexicon has several.")
]
Output = Annotated[
    str | None, Option("--output", "-o", metavar="PATH", help="Write here, not to standard output.")
]
Force = Annotated[
    bool, Option("--force", help="Replace the file even if it was edited, or is of another kind.")
]

Parser = Annotated[
    str | None, Option(metavar="MODEL", help="The spaCy model that parses raw text.")
]
RowFormat = Annotated[
    Literal["table", "json", "csv"], Option("--format", help="How to print the rows.")
]
Json = Annotated[bool, Option("--json", help="Print the report as JSON.")]


# An option that is left out is passed on as None, so its help has to say what applies then.
_NEW_LANGUAGE = Settings()
_USUAL_ASKING = Asking(model="any")

# Groups of options for `shared`. Each key is the keyword under which `Lexicon` takes the option.
PARSING = {
    "parser": Parser,
    "strict": Annotated[
        bool, Option("--strict", help="Stop at a broken sentence instead of skipping it.")
    ],
}
CLUSTER = {
    "scheduler": Annotated[
        str | None, Option(metavar="ADDRESS", help="Do the work on this Dask cluster.")
    ],
}
READING = {
    **CLUSTER,
    "rules": Annotated[
        str | None,
        Option(metavar="FILE", help="A profile of your own, to lay over the language's rules."),
    ],
    **PARSING,
}
GROUPING = {
    "method": Annotated[
        MethodName | None,
        Option(
            help="How to group frames into compound frames. "
            f"A language starts with `{_NEW_LANGUAGE.method}`."
        ),
    ],
    "rho": Annotated[
        float | None,
        Option(
            help="For every method but mst: how far apart frames may be and still be grouped. "
            f"A language starts with {_NEW_LANGUAGE.rho}."
        ),
    ],
    "percentile": Annotated[
        float | None,
        Option(
            help="For mst: the percentile of edge lengths that helps to decide which are cut. "
            f"A language starts with {_NEW_LANGUAGE.percentile}."
        ),
    ],
}
SETTINGS = {
    "categories": Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="The categories of nouns: a wordnet, a table of lemma and category, or `default`.",
        ),
    ],
    "category_graph": Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="The graph of categories: a table of from, to and distance, or `default`.",
        ),
    ],
    "dictionary": Annotated[
        str | None,
        Option(metavar="FILE", help="A valence dictionary of your own, or `default` for none."),
    ],
    "idioms": Annotated[
        str | None,
        Option(metavar="FILE", help="A table of your own idioms, or `default` for none."),
    ],
    "filter": Annotated[
        FilterName | None,
        Option(
            help="How to choose the schemata to keep. "
            f"A language starts with `{_NEW_LANGUAGE.filter}`."
        ),
    ],
    "alpha": Annotated[
        float | None,
        Option(
            help="The significance level of a statistical filter. "
            f"A language starts with {_NEW_LANGUAGE.alpha}."
        ),
    ],
    "min_count": Annotated[
        float | None,
        Option(
            help="For the filter cutoff: the fewest uses that a schema needs. "
            f"A language starts with {_NEW_LANGUAGE.min_count}."
        ),
    ],
    "min_share": Annotated[
        float | None,
        Option(
            help="For the filter cutoff: the least share of its verb's uses that a schema needs. "
            f"A language starts with {_NEW_LANGUAGE.min_share}."
        ),
    ],
    **GROUPING,
    "distances": Annotated[
        Literal["graph", "learned"] | None,
        Option(
            help="Whether the distances between categories come from their graph or are learned "
            f"from the corpus. A language starts with `{_NEW_LANGUAGE.distances}`."
        ),
    ],
    "encoder": Annotated[
        str | None,
        Option(metavar="MODEL", help="A sentence encoder for `curate spread`, or `none`."),
    ],
}
ASKING = {
    "model": Annotated[
        str | None, Option(metavar="NAME", help="The language model's name on its server.")
    ],
    "url": Annotated[
        str | None,
        Option(metavar="URL", help="The model's server, such as `http://localhost:8080/v1`."),
    ],
    "lines": Annotated[
        int | None,
        Option(
            help=f"The most concordance lines of a verb to send; by default {_USUAL_ASKING.lines}."
        ),
    ],
    "seed": Annotated[
        int | None,
        Option(help=f"Which random sample of the lines to send; by default {_USUAL_ASKING.seed}."),
    ],
    "without_sentences": Annotated[
        list[str] | None,
        Option(metavar="SOURCE", help="Send no sentence of this source. May be repeated."),
    ],
    "instructions": Annotated[
        str | None, Option(metavar="FILE", help="Your own instructions for the model.")
    ],
    "definitions_in": Annotated[
        str | None,
        Option(
            metavar="LANGUAGE",
            help="The language of names and definitions; by default the verb's own.",
        ),
    ],
    "parallel": Annotated[
        int | None,
        Option(help=f"The most requests at a time; by default {_USUAL_ASKING.parallel}."),
    ],
    "timeout": Annotated[
        float | None,
        Option(help=f"The seconds that an answer may take; by default {_USUAL_ASKING.timeout}."),
    ],
}


def shared(options: Mapping[str, Any]) -> Callable[[Command], Command]:
    """Return a decorator that adds a group of `options` to a command.

    Typer sees them in place of the command's `**` parameter, which receives their values. A flag
    that is left out is False, and any other option is None.
    """

    def add(command: Command) -> Command:
        *own, _ = signature(command).parameters.values()
        for name, option in options.items():
            default = False if option.__origin__ is bool else None
            own.append(Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=option))
        vars(command)["__signature__"] = Signature(own)
        return command

    return add


def open_lexicon() -> "Lexicon":
    """Return the lexicon that the environment names, set to show progress bars."""
    _import_the_driver()
    from valgraph.lexicon import Lexicon

    return Lexicon(progress=progress)


@contextmanager
def read_lexicon() -> Iterator["Lexicon"]:
    """Open the lexicon for a command that only reads, and warn if a build is unfinished."""
    with open_lexicon() as lexicon:
        if stale := lexicon.stale():
            say(f"{reports.unfinished(stale)} If none is running, `valgraph build` finishes it.")
        yield lexicon


def _import_the_driver() -> None:
    """Import the Neo4j driver, and keep it from importing numpy, pandas and pyarrow.

    They are slow to import. The driver wants them only to convert their values, and no command
    sends it any.
    """
    unwanted = {"numpy", "pandas", "pyarrow"} - sys.modules.keys()
    sys.modules.update(dict.fromkeys(unwanted, cast(Any, None)))
    try:
        import neo4j  # noqa: F401
    finally:
        for name in unwanted:
            del sys.modules[name]
