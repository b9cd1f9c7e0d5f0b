"""A fingerprint that distinguishes installations of valgraph, even of one version number."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def program() -> str:
    """Return a hash of the installed files. Methods and shipped tables change between releases."""
    root, found = Path(__file__).parents[1], hashlib.sha256()
    for path in sorted(root.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            found.update(path.read_bytes())
    return found.hexdigest()[:24]
