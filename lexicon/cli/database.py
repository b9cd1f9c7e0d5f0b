"""`valgraph db`: the local Neo4j."""

import typer

from valgraph.cli.options import open_lexicon
from valgraph.cli.terminal import progress, say
from valgraph.model.address import Address

app = typer.Typer(help="Manage the local Neo4j.", no_args_is_help=True)


@app.command()
def start() -> None:
    """Start the local server, which any command does when it needs it."""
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
    print(
        "The local Neo4j has stopped."
        if LocalServer().stop()
        else "The local Neo4j was not running."
    )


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
