"""Where a Neo4j database is, and how to get in."""

import os
from dataclasses import dataclass, field
from typing import Self


@dataclass(frozen=True)
class Address:
    """A Bolt URI with its credentials. No database name means the user's home database."""

    uri: str
    username: str = "neo4j"
    password: str | None = field(default=None, repr=False)
    database: str | None = None

    @classmethod
    def from_environment(cls) -> Self | None:
        """Return the address that the NEO4J_* variables give, or None if NEO4J_URI is not set."""
        if not (uri := os.environ.get("NEO4J_URI")):
            return None
        return cls(
            uri,
            os.environ.get("NEO4J_USERNAME") or "neo4j",
            os.environ.get("NEO4J_PASSWORD") or None,
            os.environ.get("NEO4J_DATABASE") or None,
        )
