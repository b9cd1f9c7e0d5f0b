"""The command `valgraph edit`, which lets a verb's article be edited as a YAML file."""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import mkstemp
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from valgraph.cli.meaning_commands import DryRun, Who, print_decisions
from valgraph.cli.options import AnyLang, open_lexicon
from valgraph.cli.terminal import say
from valgraph.model.errors import InputError, ValgraphError
from valgraph.support.paths import home_folder

if TYPE_CHECKING:
    from valgraph.lexicon import Lexicon

app = typer.Typer()


@app.command()
def edit(
    verb: Annotated[
        str | None, Argument(help="A lemma. Its article covers the verb with się and without.")
    ] = None,
    printing: Annotated[
        bool, Option("--print", help="Print the article as a file, and save nothing.")
    ] = False,
    path: Annotated[
        str | None,
        Option(
            "--from", metavar="PATH", help="Save the article in this file, or all in this folder."
        ),
    ] = None,
    like: Annotated[
        str | None, Option(metavar="VERB", help="Begin with a copy of this verb's article.")
    ] = None,
    walenty: Annotated[
        str | None,
        Option(metavar="FILE", help="Begin with the verb's patterns in this Walenty file."),
    ] = None,
    dry_run: DryRun = False,
    lang: AnyLang = None,
    who: Who = None,
) -> None:
    """Edit a verb's article as a file.

    The article opens in the editor that VISUAL or EDITOR names, and is saved when that closes.
    You can also print it, and save the file when you are ready. See docs/articles.md#editing.

    \b
    valgraph edit pić
    valgraph edit pić --print > pić.yaml
    valgraph edit --from pić.yaml
    """
    if bool(verb) == bool(path) or (path and (printing or like or walenty)):
        raise InputError("name a verb to edit or print, or give only --from with a file to save")
    with open_lexicon() as lexicon:
        if path:
            _save(lexicon, path, lang, who, dry_run)
            return
        text = lexicon.article_text(verb or "", lang, like=like, walenty=walenty)
        if printing:
            sys.stdout.write(text)
        else:
            _in_editor(lexicon, text, who, dry_run)


def _save(
    lexicon: "Lexicon", path: str | Path, lang: str | None, who: str | None, dry_run: bool
) -> None:
    if not (made := lexicon.save_from(path, lang, who=who, dry_run=dry_run)):
        print("Nothing has changed, so nothing was saved.")
    print_decisions(made, dry_run)


def _in_editor(lexicon: "Lexicon", text: str, who: str | None, dry_run: bool) -> None:
    """Open `text` in the user's editor and save the result, offering another try after a mistake.

    The file is deleted only once it is saved, or if nothing was typed into it.
    """
    (folder := home_folder(None) / "edits").mkdir(parents=True, exist_ok=True)
    handle, name = mkstemp(".yaml", "article-", folder)
    os.close(handle)
    (file := Path(name)).write_bytes(text.encode())
    editor, is_saved = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi", False
    try:
        while not is_saved:
            _run(editor, file)
            try:
                _save(lexicon, file, None, who, dry_run)
            except ValgraphError as error:
                if not (
                    sys.stdin.isatty() and typer.confirm(f"{error}\nEdit it again?", True, err=True)
                ):
                    raise
            else:
                is_saved = True
    finally:
        if file.exists() and ((is_saved and not dry_run) or file.read_bytes() == text.encode()):
            file.unlink()
        elif file.exists():
            say(f"Your text is kept. To save it, run: valgraph edit --from {shlex.quote(name)}")


def _run(editor: str, file: Path) -> None:
    try:
        subprocess.run([*shlex.split(editor), file], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError):
        raise InputError(
            f"the editor {editor!r} failed, so nothing was saved; EDITOR names another"
        ) from None
