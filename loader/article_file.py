"""Reading an article from a YAML file.

Every scalar is read as text, since YAML would take the Polish words *no* and *on* for booleans.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

import yaml

from valgraph.loader.input_file import InputFile
from valgraph.model.curation.article import (
    Article,
    ArticleExample,
    ArticleMeaning,
    ArticlePattern,
    Place,
)
from valgraph.model.curation.decisions import Proposal
from valgraph.model.errors import InputError
from valgraph.model.search.suggestions import did_you_mean
from valgraph.support.output.destinations import output
from valgraph.support.paths import PathLike

MAX_CHARACTERS = 5_000_000  # in one file
_MAX_DEPTH = 12  # of lists and mappings inside one another
_SUFFIXES = (".yaml", ".yml")
# The fields that a file may give for each kind of record, with their types.
_FIELDS = {
    kind: {name: hint for name, hint in get_type_hints(kind).items() if name != "notes"}
    for kind in (Article, ArticleMeaning, ArticlePattern, ArticleExample)
}
# The fields that hold prose, in which an unquoted ` #` would silently start a comment.
_FREE_TEXT = ("name", "definition", "wording", "text")
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_QUOTING_ADVICE = (
    'put a text in double quotes if it has ": " or " #", or starts with a sign such as * or {'
)


def read_articles(path: PathLike) -> Iterator[Proposal]:
    """Yield a proposal to save the article in a YAML file, or one for each such file in a folder.

    Subfolders are searched too, and hidden files and folders are skipped.
    """
    given, files = InputFile.at(path), [InputFile.at(path)]
    if given.path.is_dir():
        found = (each.relative_to(given.path) for each in sorted(given.path.rglob("*")))
        own = (each for each in found if each.suffix.lower() in _SUFFIXES)
        files = [
            InputFile.at(Path(path, each))
            for each in own
            if not re.search(r"(^|/)\.", each.as_posix())
        ]
        if not files:
            raise InputError("the folder has no .yaml file", given.name)
    for file in files:
        reader = _Reader(file)
        article, line = reader.article(), reader.lines.get(("verb",), 1)
        yield Proposal(
            "edit",
            article.verb,
            lang=article.lang,
            file=file.name,
            line=line,
            article=article,
            lines=reader.lines,
        )


class _Reader:
    """A reader of one article file.

    `lines` records the line of each field and item that has been read, for error messages.
    """

    def __init__(self, file: InputFile) -> None:
        self._file, self._text = file, list[str]()
        self.lines: dict[Place, int] = {}

    def article(self) -> Article:
        size = 0
        for line in self._file.lines():
            if (size := size + len(line)) > MAX_CHARACTERS:
                raise InputError(
                    f"an article has at most {MAX_CHARACTERS:,} characters", self._file.name
                )
            self._text.append(line)
        if not (root := self._root("".join(self._text))):
            raise InputError(
                "the file is empty; `valgraph edit VERB --print` writes one", self._file.name, 1
            )
        article: Article = self._value(root, Article, ())
        return article

    def _root(self, text: str) -> yaml.Node | None:
        """Parse the YAML into nodes, refusing anchors, tags and very deep nesting."""
        try:
            depth = 0
            for event in yaml.parse(text, yaml.CBaseLoader):
                depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(
                    event, yaml.CollectionEndEvent
                )
                if (
                    getattr(event, "anchor", None)
                    or getattr(event, "tag", None)
                    or depth > _MAX_DEPTH
                ):
                    raise self._error(event, f"this cannot be read; {_QUOTING_ADVICE}")
            root: yaml.Node | None = yaml.compose(text, yaml.CBaseLoader)
        except yaml.MarkedYAMLError as error:
            is_open = error.context_mark and re.search(
                "quoted|flow|simple key", error.context or ""
            )
            mark = error.context_mark if is_open else error.problem_mark
            line = min(mark.line + 1 if mark else 1, len(self._text))
            indent = re.match(r"\s*", self._text[line - 1].rstrip())
            advice = (
                "indent with spaces only"
                if indent and indent[0].strip(" ")
                else f"check the indentation, and {_QUOTING_ADVICE}"
            )
            raise InputError(
                f"this is not YAML ({error.problem}); {advice}", self._file.name, line
            ) from None
        except yaml.reader.ReaderError as error:
            line = text.encode()[: error.position].count(b"\n") + 1
            raise InputError("the line has a control character", self._file.name, line) from None
        return root

    def _error(self, where: Any, cause: str) -> InputError:
        return InputError(cause, self._file.name, where.start_mark.line + 1)

    def _value(self, node: yaml.Node, kind: Any, place: Place) -> Any:
        """Convert a node, which stands at `place` in the article, to a value of the type `kind`."""
        self.lines.setdefault(place, node.start_mark.line + 1)
        kind = get_args(kind)[0] if isinstance(kind, UnionType) else kind
        name = next((each for each in reversed(place) if isinstance(each, str)), "the file")
        if kind in _FIELDS:
            return self._record(node, kind, place, name)
        if get_origin(kind) is dict:
            return {
                key: self._value(value, get_args(kind)[1], (*place, key))
                for key, value in self._pairs(node, place, name)
            }
        if get_origin(kind) is tuple:
            items = self._items(
                node, split_at_commas=name not in ("rules", "patterns", "examples", "meanings")
            )
            if name == "keep" and len(items) != 2:
                raise self._error(
                    node, "`keep` is the numbers of the first and the last word, as in [3, 11]"
                )
            return tuple(
                self._value(each, get_args(kind)[0], (*place, n)) for n, each in enumerate(items)
            )
        return self._scalar(node, kind, name)

    def _scalar(self, node: yaml.Node, kind: type, name: str) -> object:
        if not isinstance(node, yaml.ScalarNode):
            raise self._error(node, f"`{name}` must be a text; {_QUOTING_ADVICE}")
        end = node.end_mark
        rest = "".join(self._text[end.line : end.line + 1])[end.column :]
        if name in _FREE_TEXT and not node.style and re.match(r"\s+#\S", rest):
            raise self._error(
                node, f"the rest of the `{name}` would be a comment; {_QUOTING_ADVICE}"
            )
        text = node.value.strip()
        if kind is bool and text.lower() not in _BOOLEANS:
            raise self._error(node, f"`{name}` is true or false")
        if kind is int and not re.fullmatch("[0-9]{1,6}", text):
            raise self._error(node, f"`{name}` has numbers of words, as in [3, 11]")
        return _BOOLEANS[text.lower()] if kind is bool else kind(text)

    def _items(self, node: yaml.Node, split_at_commas: bool) -> list[yaml.Node]:
        """Return the non-empty items of a list, which may be written without brackets.

        A lone value is a list of one item. With `split_at_commas`, `a, b` is a list of two.
        """
        items: list[yaml.Node]
        if isinstance(node, yaml.ScalarNode) and split_at_commas:
            items = [
                yaml.ScalarNode("", text, node.start_mark, node.end_mark)
                for text in node.value.split(",")
            ]
        else:
            items = node.value if isinstance(node, yaml.SequenceNode) else [node]
        return [each for each in items if not _is_empty(each)]

    def _pairs(self, node: yaml.Node, place: Place, name: str) -> Iterator[tuple[str, yaml.Node]]:
        if not isinstance(node, yaml.MappingNode):
            raise self._error(
                node, f"{name} must have lines like `field: value`, with a space after the colon"
            )
        for key, value in node.value:
            if (*place, text := str(self._scalar(key, str, name)).lower()) in self.lines:
                raise self._error(key, f"`{text}` is given twice; does a `-` lack before it?")
            self.lines[*place, text] = key.start_mark.line + 1
            yield text, value

    def _record(self, node: yaml.Node, kind: Any, place: Place, name: str) -> object:
        """Convert a node to an article, meaning, pattern or example, according to `kind`.

        A pattern may be written as just its slots, and an example as just its text or a use's id.
        """
        if isinstance(node, yaml.ScalarNode) and kind in (ArticlePattern, ArticleExample):
            text = str(self._scalar(node, str, "text"))
            field = (
                "slots"
                if kind is ArticlePattern
                else "use"
                if re.fullmatch("[0-9]+-[0-9]+", text)
                else "text"
            )
            return kind(**{field: text})
        fields, found = _FIELDS[kind], {}
        for key, value in self._pairs(node, place, name):
            if key not in fields:
                hint = did_you_mean(key, fields) or f"; there are {', '.join(fields)}"
                raise InputError(
                    f"there is no field {key[:60]!r} here{hint}",
                    self._file.name,
                    self.lines[*place, key],
                )
            if not _is_empty(value):
                found[key] = self._value(value, fields[key], (*place, key))
        for needed in {"verb", "slots"} & fields.keys() - found.keys():
            raise self._error(node, f"`{needed}` is missing")
        if kind is Article and ("meanings",) not in self.lines:
            raise self._error(node, "`meanings` is missing; for none, write `meanings: []`")
        return kind(**found)


def _is_empty(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.value.strip()


def renew_revision(path: PathLike, line: int, revision: str) -> None:
    """Write `revision` in place of the one on that `line` of an article's file.

    After an article has been saved, this lets the same file be changed and saved again.
    """
    file = Path(path).expanduser()
    lines = file.read_bytes().splitlines(keepends=True)
    new = re.sub(
        rb"""(?i)(revision["']?\s*:\s*)["']?\w+["']?""",
        rb"\g<1>'%b'" % revision.encode(),
        lines[line - 1],
        count=1,
    )
    with output(file) as stream:
        stream.writelines([*lines[: line - 1], new, *lines[line:]])
