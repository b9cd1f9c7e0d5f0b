"""The type of a path that a user gives."""

import os

PathLike = str | os.PathLike[str]
