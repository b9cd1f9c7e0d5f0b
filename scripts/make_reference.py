"""Write docs/commands.md from the commands' help, and docs/python-reference.md from docstrings.

Usage: uv run scripts/make_reference.py

A test fails if either page differs from what this would write. Help and docstrings are read as
Markdown, with these additions:

- A path such as docs/jobs.md#locks becomes a link.
- A paragraph that begins with click's `\\b`, is a doctest or has columns keeps its lines.
- `Args:`, or a like word, above indented `name: text` lines becomes a list.
- In a command's help, a short paragraph that ends in a colon, such as `Patterns:`, is a heading.

Signatures are read from the source, since Python versions print the same annotation differently.
"""

import ast
import inspect
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import typer.main

import valgraph
from valgraph.cli import app
from valgraph.model import errors
from valgraph.model.curation.suggestions import Asking
from valgraph.model.search.lines import Choice

DOCS = Path(__file__).parents[1] / "docs"
WIDTH = 100  # a longer signature gets a line for each parameter
STARS = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
NOTICE = "This page is generated from {} by `uv run scripts/make_reference.py`. Do not edit it."

COMMANDS_PREFACE = """\
## All commands

Results go to standard output, and progress and warnings to standard error. Bad input gives one
message and an [exit code](jobs.md#from-a-scheduler), and changes nothing. A name or a word that
matches nothing gets a suggestion. `-h` or `--help` explains any command.

A command that reads a corpus needs `--lang CODE`. The others need it only to choose between
languages. The environment variables `VALGRAPH_HOME` and `NEO4J_URI` say
[which database](running.md) a command uses.

### Headwords

A headword stands for the same uses, and has the same total, in `show`, `compare`, `find`, the
concordance and the named queries. The total includes the uses that count for no schema.

| Headword | Its uses |
| --- | --- |
| `uczyć` | those without the reflexive marker |
| `uczyć się` | those with the marker |
| `uczyć (się)` | both |
| `brać udział` | those of the idiom, which are among the uses of `brać` too |

A verb that is listed only with its marker, such as *bać się*, can be named without it. Given a bare
lemma, `show` and `export` give its whole entry, with both headwords."""

PYTHON_PREFACE = """\
[The guide](python.md) has worked examples. The names under "The package" are imported from
`valgraph` itself. The others are the values that these return or take, and the errors that they
raise; each is shown with its module."""

# Methods take the fields of these classes as `**` arguments, so no signature names them.
KEYWORD_CLASSES = (Asking, Choice)


def as_markdown(text: str) -> Iterator[str]:
    """Yield each paragraph of a help text or a docstring as Markdown."""
    for paragraph in filter(None, re.split(r"\n\n+", inspect.cleandoc(text))):
        first, _, rest = paragraph.partition("\n")
        if first == "\b":
            yield fenced(rest)
        elif re.fullmatch(r"\w+:", first) and re.match(r" +[*\w, ]+: ", rest):
            items = (each.partition(": ") for each in re.split(r"\n(?=\S)", textwrap.dedent(rest)))
            yield "\n".join(f"- `{name}`: {one_line(said)}" for name, _, said in items)
        elif not first.startswith("- ") and re.search(r"^>>>|^ |\S  ", paragraph, re.MULTILINE):
            yield fenced(textwrap.dedent(paragraph))
        else:
            yield linked(paragraph)


def linked(text: str) -> str:
    """Make a link of each path of a page of the manual."""
    return re.sub(r"`?docs/([\w/-]+\.md(?:#[\w-]+)?)`?", r"[\1](\1)", text)


def one_line(text: str) -> str:
    return linked(" ".join(text.split()))


def fenced(text: str) -> str:
    """Fence lines as `text`, since the tests run every block that is fenced as `python`."""
    return f"```text\n{text}\n```"


def table(header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = (header, ("---",) * len(header), *rows)
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines
    )


def link_to(heading: str) -> str:
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[`{heading}`](#{anchor})"


def index_row(heading: str, text: str) -> tuple[str, str]:
    """Return a link to a heading of the same page, and the first paragraph of its text."""
    return link_to(heading), one_line(text.partition("\n\n")[0])


def commands(command: Any = None, path: str = "valgraph") -> Iterator[tuple[str, Any]]:
    """Yield the program, each group and each command, with the words that call it."""
    command = command or typer.main.get_command(app)
    yield path, command
    for name, each in getattr(command, "commands", {}).items():
        yield from commands(each, f"{path} {name}")


def as_typed(parameter: Any) -> str:
    """Return an argument or option as it is typed, such as `PATH...` or `--lang CODE`."""
    value = parameter.metavar or parameter.opts[0].lstrip("-").upper()
    if parameter.param_type_name == "argument":
        return value + "..." * (parameter.nargs != 1)
    names = ", ".join([*parameter.opts, *parameter.secondary_opts])
    return names if parameter.is_flag else f"{names} {value}"


def parameter_row(parameter: Any) -> tuple[str, str, str]:
    text = one_line(parameter.help or "")
    if choices := parameter.type_descriptor.choices:
        text += f" One of {', '.join(f'`{each}`' for each in choices)}."
    has_default = parameter.default is not False and parameter.default not in (None, "")
    default = f"`{parameter.default}`" if has_default else ""
    return f"`{as_typed(parameter)}`", text, "required" if parameter.required else default


def command_section(path: str, command: Any) -> Iterator[str]:
    """Yield a command's usage line, its help and the table of its arguments and options."""
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    options = [each for each in command.params if each not in arguments]
    usage = [
        path,
        *(as_typed(each) if each.required else f"[{as_typed(each)}]" for each in arguments),
        *(as_typed(each) for each in options if each.required),
        "[OPTIONS]" * any(not each.required for each in options),
        "COMMAND" * hasattr(command, "commands"),
    ]
    level = "#" * max(2, len(path.split()))
    yield f"{level} {path}"
    yield fenced(" ".join(filter(None, usage)))
    opening, *topics = re.split(r"\n\n([\w ]{1,30}):\n\n", inspect.cleandoc(command.help or ""))
    yield from as_markdown(opening)
    if command.params:
        rows = map(parameter_row, arguments + options)
        yield table(("Argument or option", "Meaning", "Default"), rows)
    for heading, text in zip(topics[::2], topics[1::2], strict=True):
        yield f"{level}# {heading}"
        yield from as_markdown(f"\n{text}")


def commands_page() -> Iterator[str]:
    every = list(commands())
    yield "# Commands"
    yield NOTICE.format("the commands' help")
    yield table(("Command", "Does"), (index_row(path, each.help or "") for path, each in every[1:]))
    yield COMMANDS_PREFACE
    for path, command in every:
        yield from command_section(path, command)


class Definition(NamedTuple):
    """A class, function or type alias at the top level of one of valgraph's modules."""

    module: str
    name: str
    node: ast.stmt

    @property
    def value(self) -> Any:
        return getattr(import_module(self.module), self.name)


@cache
def source_tree(module: str) -> ast.Module:
    return ast.parse(inspect.getsource(import_module(module)))


def definition(module: str, name: str) -> Definition | None:
    """Find what a name means in a module, following imports. Return None if it is not ours."""
    for node in source_tree(module).body:
        names = [*getattr(node, "targets", ()), node]
        if name in (getattr(each, "id", getattr(each, "name", None)) for each in names):
            return Definition(module, name, node)
    for node in ast.walk(source_tree(module)):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("valgraph."):
            for each in node.names:
                if name == (each.asname or each.name):
                    return definition(node.module or "", each.name)
    return None


def written(annotation: ast.expr | None) -> str:
    """Return the text of an annotation, without any quotes around it."""
    if isinstance(annotation, ast.Constant) and isinstance(annotation.value, str):
        return annotation.value
    return ast.unparse(annotation) if annotation else ""


def signature(name: str, node: ast.FunctionDef, function: Any) -> str:
    """Write a signature without `self`. A default that is a named number is shown as the number."""
    types = {each.arg: each.annotation for each in ast.walk(node.args) if isinstance(each, ast.arg)}
    texts = []
    for each in inspect.signature(function).parameters.values():
        text = f"{STARS.get(each.kind, '')}{each.name}: {written(types[each.name])}"
        if each.default is not each.empty:
            text += f" = {'...' if callable(each.default) else repr(each.default)}"
        if each.kind == each.KEYWORD_ONLY and not any(other[0] == "*" for other in texts):
            texts.append("*")
        if each.name != "self":
            texts.append(text)
    result = "" if node.name == "__init__" else f" -> {written(node.returns)}"
    if len(line := f"{name}({', '.join(texts)}){result}") <= WIDTH:
        return line
    return "\n".join([f"{name}(", *(f"    {text}," for text in texts), f"){result}"])


def is_property(node: ast.FunctionDef) -> bool:
    return any(ast.unparse(each).endswith("property") for each in node.decorator_list)


def members(found: Definition) -> list[ast.AnnAssign | ast.FunctionDef]:
    """Return a class's public fields and properties, and its methods if `valgraph` exports it."""
    shown: dict[str, ast.AnnAssign | ast.FunctionDef] = {}  # of overloads, the last one stays
    for node in found.node.body if isinstance(found.node, ast.ClassDef) else ():
        if isinstance(node, ast.AnnAssign):
            shown[ast.unparse(node.target)] = node
        elif isinstance(node, ast.FunctionDef) and (
            is_property(node) or found.name in valgraph.__all__ or node.name == "__call__"
        ):
            shown[node.name] = node
    return [node for name, node in shown.items() if name == "__call__" or name[0] != "_"]


def types_given_by(found: Definition) -> Iterator[Definition]:
    """Yield our types that a function returns, a class holds or returns, or an alias stands for."""
    nodes = members(found) if isinstance(found.node, ast.ClassDef) else [found.node]
    annotations = [
        getattr(each, "returns", None) or getattr(each, "annotation", None) or each.value
        for each in nodes
    ]
    for annotation in (*annotations, *getattr(found.node, "bases", ())):
        for each in ast.walk(ast.parse(written(annotation))):
            if isinstance(each, ast.Name) and (named := definition(found.module, each.id)):
                yield named


def field_line(module: str, node: ast.AnnAssign) -> str:
    """Write a field with its type and default. A default that takes a call to make is `...`."""
    line, default = f"{ast.unparse(node.target)}: {written(node.annotation)}", node.value
    if isinstance(default, ast.Name) and (named := definition(module, default.id)):
        default = getattr(named.node, "value", default)
    if default is None:
        return line
    return f"{line} = {'...' if isinstance(default, ast.Call) else ast.unparse(default)}"


def docstring(node: Any) -> str:
    return ast.get_docstring(node) or ""


def python_section(found: Definition) -> Iterator[str]:
    """Yield a function's signature and docstring, or a class's docstring and members."""
    node, is_exported = found.node, found.name in valgraph.__all__
    if isinstance(node, ast.FunctionDef):
        yield fenced(signature(found.name, node, found.value))
        yield from as_markdown(docstring(node))
        return
    fields = [each for each in members(found) if isinstance(each, ast.AnnAssign)]
    functions = [each for each in members(found) if isinstance(each, ast.FunctionDef)]
    bases = ", ".join(map(ast.unparse, node.bases))
    lines = [f"class {'valgraph' if is_exported else found.module}.{found.name}({bases})"]
    lines = [
        lines[0].removesuffix("()"),
        *(f"    {field_line(found.module, each)}" for each in fields),
    ]
    for each in node.body if found.name == "Lexicon" else ():
        if isinstance(each, ast.FunctionDef) and each.name == "__init__":
            lines = [signature(found.name, each, found.value.__init__)]
    yield fenced("\n".join(lines))
    yield from as_markdown(docstring(node))
    if properties := list(filter(is_property, functions)):
        rows = (
            (f"`{each.name}`", f"`{written(each.returns)}`", docstring(each)) for each in properties
        )
        yield table(("Property", "Type", "Meaning"), (tuple(map(one_line, row)) for row in rows))
    methods = {f"{found.name}.{each.name}": each for each in functions if not is_property(each)}
    if found.name == "Lexicon":
        rows = (index_row(name, docstring(each)) for name, each in methods.items())
        yield table(("Method", "Does"), rows)
    for name, each in methods.items():
        yield f"#### `{name}`"
        yield fenced(signature(each.name, each, getattr(found.value, each.name)))
        yield from as_markdown(docstring(each))


def python_page() -> Iterator[str]:
    def defined(values: Iterable[Any]) -> list[Definition]:
        return list(filter(None, (definition(each.__module__, each.__name__) for each in values)))

    exported = defined(getattr(valgraph, name) for name in valgraph.__all__)
    exported.sort(key=lambda each: each.name != "Lexicon")
    classes = filter(inspect.isclass, vars(errors).values())
    raised = defined(each for each in classes if issubclass(each, Exception))
    reached = [*exported, *defined(KEYWORD_CLASSES)]
    for found in reached:  # the list grows until no type leads to a new one
        reached += (each for each in types_given_by(found) if each not in reached)
    others = [each for each in reached if each not in exported + raised]
    others.sort(key=lambda each: (each.name, each.module))
    namesakes = Counter(each.name for each in others)

    def title(found: Definition) -> str:
        return f"{found.module}.{found.name}" if namesakes[found.name] > 1 else found.name

    groups = {
        "The package": exported,
        "Values": [each for each in others if isinstance(each.node, ast.ClassDef)],
        "Errors": [each for each in raised if each not in exported],
    }
    yield "# Python reference"
    yield NOTICE.format("the docstrings")
    yield PYTHON_PREFACE
    for heading, group in groups.items():
        yield f"**{heading}:** " + ", ".join(link_to(title(each)) for each in group)
    for heading, group in groups.items():
        yield f"## {heading}"
        for found in group:
            yield f"### {title(found)}"
            yield from python_section(found)
    yield "## Type aliases"
    aliases = (ast.unparse(each.node) for each in others if isinstance(each.node, ast.Assign))
    yield fenced("\n".join(aliases))


def pages() -> dict[Path, str]:
    """Return the text that each generated page should have."""
    blocks = {"commands.md": commands_page(), "python-reference.md": python_page()}
    return {DOCS / name: "\n\n".join(page) + "\n" for name, page in blocks.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8", newline="\n")
