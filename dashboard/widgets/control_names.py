"""Rewrites the library's messages to name the dashboard's controls, not options and commands."""

import re

LANGUAGE, SOURCE, APPEND, REPLACE = "Language", "Source name", "Append", "Replace"
PARSER, LEAST_USES, FORMAT, WITHDRAW = "spaCy model", "Least uses of a verb", "Format", "Withdraw"

_CONTROLS = {
    "--lang": f"“{LANGUAGE}”",
    "--source": f"“{SOURCE}”",
    "--append": f"“{APPEND}”",
    "--replace": f"“{REPLACE}”",
    "--parser": f"“{PARSER}”",
    "--min-uses": f"“{LEAST_USES}”",
    "--format": f"“{FORMAT}”",
    "--method": "“Method”",
    "`valgraph sources`": "the Sources page",
    "`valgraph concordance`": "the Concordance page",
    "`valgraph load`": "the Sources page",
    "`valgraph remove`": f"“{WITHDRAW}” on the Sources page",
    "`valgraph build`": "“Finish the build” at the top of the page",
    "`valgraph curate accept`": "“Accept” on the Verb page",
    "`valgraph query --list`": "“Named queries”",
}
# A message puts users' own words in quotes. Those are matched first, so that they stay as they are.
_MENTION = re.compile(
    r"""(?<!\w)('[^']*'|"[^"]*")|`valgraph [^`]*`|(?<= )--[a-z][a-z-]*(?: [A-Z]{3,}\b)?"""
)


def named(message: str) -> str:
    """Return a message with the dashboard's controls in place of options and commands.

    An option or a command that has no control is marked “(on the command line)”.

    >>> named("there is no source '--lang'; `valgraph sources` lists them")
    "there is no source '--lang'; the Sources page lists them"
    >>> named("give another name with --source; --rules FILE adds yours")
    'give another name with “Source name”; --rules FILE (on the command line) adds yours'
    """
    first, end, quoted = message.partition("\n")  # further lines quote a query
    return _MENTION.sub(_control, first) + end + quoted


def _control(mention: re.Match[str]) -> str:
    return mention[1] or _CONTROLS.get(mention[0], f"{mention[0]} (on the command line)")
