"""The arguments and options that several commands share, and the lexicon that they open."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from inspect import Parameter, Signature, signature
from typing import TYPE_CHECKING, Annotated, Any, Literal, cast

from typer import Argument, Option

from valgraph.cli.terminal import progress, say
from valgraph.model.loading.settings import FilterName, MethodName
from valgraph.views import reports

if TYPE_CHECKING:
    from valgraph.lexicon import Lexicon

Command = Callable[..., None]

PATHS = Argument(metavar="PATH...", help="Files, folders, ud:Polish-PDB, or - for standard input.")
Paths = Annotated[list[str], PATHS]
Lang = Annotated[str, Option("--lang", metavar="CODE", help="The language, such as pl or en.")]
AnyLang = Annotated[str | None, Option("--lang", metavar="CODE", help="Only this language.")]
OnlyLang = Annotated[
    str | None, Option("--lang", metavar="CODE", help="By default, the lexicon's only language.")
]
Output = Annotated[
    str | None, Option("--output", "-o", metavar="PATH", help="Write here, not to standard output.")
]
Force = Annotated[
    bool, Option("--force", help="Replace a file even if it was edited, or is not such output.")
]

Parser = Annotated[
    str | None, Option(metavar="MODEL", help="The spaCy model that parses raw text.")
]
RowFormat = Annotated[
    Literal["table", "json", "csv"], Option("--format", help="How to print the rows.")
]
Json = Annotated[bool, Option("--json", help="Print the report as JSON.")]


# Groups of options for `shared`, by the names under which `Lexicon` takes them.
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
        str | None, Option(metavar="FILE", help="A profile of your own, on top of the language's.")
    ],
    **PARSING,
}
GROUPING = {
    "method": Annotated[
        MethodName | None, Option(help="How to group frames into compound frames.")
    ],
    "rho": Annotated[
        float | None, Option(help="For linkage: how far apart two frames may be and still join.")
    ],
    "percentile": Annotated[
        float | None, Option(help="For mst: the percentile q of edge lengths.")
    ],
}
SETTINGS = {
    "categories": Annotated[
        str | None,
        Option(metavar="FILE", help="A wordnet, a table of lemma and category, or `default`."),
    ],
    "category_graph": Annotated[
        str | None, Option(metavar="FILE", help="A table of from, to and distance, or `default`.")
    ],
    "dictionary": Annotated[
        str | None,
        Option(metavar="FILE", help="A valence dictionary of your own, or `default` for none."),
    ],
    "idioms": Annotated[
        str | None,
        Option(metavar="FILE", help="A table of your own idioms, or `default` for none."),
    ],
    "filter": Annotated[FilterName | None, Option(help="How to choose the schemata to keep.")],
    "alpha": Annotated[
        float | None, Option(help="The significance level of a statistical filter.")
    ],
    "min_count": Annotated[
        float | None, Option(help="For the cut-off: the fewest uses of a schema.")
    ],
    "min_share": Annotated[
        float | None, Option(help="For the cut-off: its least share of the verb's uses.")
    ],
    **GROUPING,
    "distances": Annotated[
        Literal["graph", "learned"] | None,
        Option(help="Where the distances between categories come from."),
    ],
    "encoder": Annotated[
        str | None,
        Option(metavar="MODEL", help="A sentence encoder for `curate spread`, or `none`."),
    ],
}
ASKING = {
    "model": Annotated[str | None, Option(metavar="NAME", help="The model's name on its server.")],
    "url": Annotated[
        str | None,
        Option(metavar="URL", help="The server's address, such as http://localhost:8080/v1."),
    ],
    "lines": Annotated[int | None, Option(help="The most lines of a verb to send; 200.")],
    "seed": Annotated[int | None, Option(help="Which random sample of the lines; 0.")],
    "without_sentences": Annotated[
        list[str] | None, Option(metavar="SOURCE", help="Send no sentence of this source.")
    ],
    "instructions": Annotated[
        str | None, Option(metavar="FILE", help="Your own instructions for the model.")
    ],
    "definitions_in": Annotated[
        str | None, Option(metavar="LANGUAGE", help="By default, the verb's own language.")
    ],
    "parallel": Annotated[int | None, Option(help="The most requests at a time; 4.")],
    "timeout": Annotated[float | None, Option(help="The seconds that an answer may take; 600.")],
}


def shared(options: Mapping[str, Any]) -> Callable[[Command], Command]:
    """Make typer see these options in place of a command's `**` parameter, which receives them."""

    def add(command: Command) -> Command:
        *own, _ = signature(command).parameters.values()
        for name, option in options.items():
            default = False if option.__origin__ is bool else None
            own.append(Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=option))
        vars(command)["__signature__"] = Signature(own)
        return command

    return add


def open_lexicon() -> "Lexicon":
    """The lexicon that the environment names, showing its progress."""
    _import_the_driver()
    from valgraph.lexicon import Lexicon

    return Lexicon(progress=progress)


@contextmanager
def read_lexicon() -> Iterator["Lexicon"]:
    """The same for a command that only reads it, with a notice if it is half built."""
    with open_lexicon() as lexicon:
        if stale := lexicon.stale():
            say(f"{reports.unfinished(stale)} If none is running, `valgraph build` finishes it.")
        yield lexicon


def _import_the_driver() -> None:
    """Without the slow libraries whose values it can convert, since no command sends it any."""
    unwanted = {"numpy", "pandas", "pyarrow"} - sys.modules.keys()
    sys.modules.update(dict.fromkeys(unwanted, cast(Any, None)))
    try:
        import neo4j  # noqa: F401
    finally:
        for name in unwanted:
            del sys.modules[name]
