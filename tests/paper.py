"""Hajnicz's example (5): the compound frames of `proponować np:acc np:dat np:nom`."""

from itertools import product

_HAPPENINGS = "act event location state time"
_PEOPLE_AND_IDEAS = "cognition communication feeling group person possession attribute relation"
_ROWS = [
    (_HAPPENINGS, _PEOPLE_AND_IDEAS, "group person relation", 264),
    ("act location state", _HAPPENINGS, "group person", 105),
    (_PEOPLE_AND_IDEAS, "group person", "group person relation", 49),
    ("act", "artifact", "group person", 22),
    ("act", "group person", "artifact", 8),
    ("act event", "group", "act event", 7),
    ("act", "quantity", "group", 5),
    ("act", "act", "artifact", 4),
    ("act", "cognition", "artifact", 2),
    ("act", "attribute", "artifact", 2),
    ("act", "quantity", "artifact", 2),
    ("act", "person", "quantity", 1),
]
COMPOUND_FRAMES = {
    tuple(frozenset(slot.split()) for slot in slots): count for *slots, count in _ROWS
}


def as_counts():
    """A counts table in which each compound frame's count is spread over its simple frames."""
    lines = ["verb\tschema\tcategories\tcount"]
    for slots, count in COMPOUND_FRAMES.items():
        frames = sorted(product(*slots))
        lines += [
            f"proponować\tnp:acc np:dat np:nom\t{'|'.join(frame)}\t{count / len(frames)}"
            for frame in frames
        ]
    return "\n".join(lines) + "\n"
