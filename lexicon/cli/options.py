"""The arguments and options that several commands share, and the lexicon that they open."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from valgraph.cli.terminal import progress
from valgraph.model.settings import FilterName, MethodName

if TYPE_CHECKING:
    from valgraph.lexicon import Lexicon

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
    bool, Option("--force", help="Replace a file even if it is not earlier output of this kind.")
]

Rules = Annotated[
    str | None, Option(metavar="FILE", help="A profile of your own, on top of the language's.")
]
Parser = Annotated[
    str | None, Option(metavar="MODEL", help="The spaCy model that parses raw text.")
]
Strict = Annotated[
    bool, Option("--strict", help="Stop at a broken sentence instead of skipping it.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Read the files on this Dask cluster.")
]
RowFormat = Annotated[
    Literal["table", "json", "csv"], Option("--format", help="How to print the rows.")
]
Json = Annotated[bool, Option("--json", help="Print the report as JSON.")]

Method = Annotated[MethodName | None, Option(help="How to group frames into compound frames.")]
Rho = Annotated[
    float | None, Option(help="For linkage: how far apart two frames may be and still join.")
]
Percentile = Annotated[float | None, Option(help="For mst: the percentile q of edge lengths.")]

# The options of both `load` and `build`, by the name under which `Lexicon` takes them.
_SETTINGS = {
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
    "method": Method,
    "rho": Rho,
    "percentile": Percentile,
    "distances": Annotated[
        Literal["graph", "learned"] | None,
        Option(help="Where the distances between categories come from."),
    ],
}


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Make typer see an option for each setting in place of the command's `**settings`."""
    *own, _ = signature(command).parameters.values()
    shared = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=option)
        for name, option in _SETTINGS.items()
    ]
    vars(command)["__signature__"] = Signature([*own, *shared])
    return command


def open_lexicon() -> "Lexicon":
    """The lexicon that the environment names, showing its progress."""
    from valgraph.lexicon import Lexicon

    return Lexicon(progress=progress)
