"""The commands of `valgraph db`, which manage the local Neo4j and make and restore backups."""

from typing import Annotated

import typer
from typer import Argument, Option

from valgraph.cli.options import Force, Json, open_lexicon
from valgraph.cli.terminal import print_result, progress, say
from valgraph.support.address import Address
from valgraph.views import reports

app = typer.Typer(
    help="Manage the local Neo4j, and backups.\n\nSee docs/running.md.", no_args_is_help=True
)


@app.command()
def start() -> None:
    """Start the local server. Any command that needs it does so too."""
    from valgraph.server.local import LocalServer

    if not Address.from_environment():
        LocalServer().start(progress)
    status()


@app.command()
def stop() -> None:
    """Stop the local server. The lexicon stays on disk."""
    from valgraph.server.local import LocalServer

    if Address.from_environment():
        say("NEO4J_URI is set; the server that it names is left alone.")
    print(f"The local Neo4j {'has stopped' if LocalServer().stop() else 'was not running'}.")


@app.command()
def status() -> None:
    """Tell whether the server runs, and how to connect to it."""
    from valgraph.server.local import LocalServer

    if Address.from_environment():
        with open_lexicon() as lexicon:
            print(f"NEO4J_URI is set, and the server at {lexicon.address.uri} is running.")
        return
    server = LocalServer()
    if (process := server.process()) is None:
        print(f"The local Neo4j is not running.\nfolder:    {server.folder}")
        return
    print(f"The local Neo4j is running, as process {process.pid}.")
    print(f"folder:    {server.folder}\naddress:   {server.uri}\nuser:      neo4j")
    print(f"password:  in {server.password_file}")


@app.command()
def backup(file: Annotated[str, Argument(help="The file to write.")], force: Force = False) -> None:
    """Write the whole lexicon to one portable file.

    The file holds the sources with their sentences, the settings and the decisions.
    See docs/jobs.md#backup-and-restore.
    """
    with open_lexicon() as lexicon:
        lexicon.backup(file, force=force)
    say(f"The backup is in {file}.")


@app.command()
def restore(
    file: Annotated[str, Argument(help="A file that `db backup` wrote.")],
    replace: Annotated[
        bool, Option("--replace", help="Give up whatever the lexicon has and the backup lacks.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Make the lexicon equal to a backup.

    The backup may come from this server or from any other. See docs/jobs.md#backup-and-restore.
    """
    with open_lexicon() as lexicon:
        built = lexicon.restore(file, replace=replace)
    print_result(built, map(reports.build_line, built), as_json)
