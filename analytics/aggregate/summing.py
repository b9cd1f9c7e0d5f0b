"""Add up the counts of a group of simple frames, to make one compound frame."""

from collections import defaultdict
from collections.abc import Sequence

from valgraph.model.counts import commonest_first, tidy
from valgraph.model.entries.schemata import CompoundFrame, Frame
from valgraph.model.grammar.categories import UNKNOWN


def compound_frames(frames: Sequence[Frame], labels: Sequence[int]) -> tuple[CompoundFrame, ...]:
    """Return a compound frame for each group of `frames`, the commonest first.

    `labels` has the number of each frame's group.
    """
    if len(frames) == 1:
        return (_compound_frame(frames, [0]),)
    members: defaultdict[int, list[int]] = defaultdict(list)
    for position, label in enumerate(labels):
        members[label].append(position)
    compounds = (_compound_frame(frames, positions) for positions in members.values())
    return tuple(sorted(compounds, key=lambda compound: -compound.count))


def _compound_frame(frames: Sequence[Frame], positions: list[int]) -> CompoundFrame:
    """Add up the frames at these `positions`. A slot lists `unknown` only if that is all."""
    members = [frames[position] for position in positions]
    if len(members) == 1:
        # Most compound frames have one member, which needs no adding up or sorting.
        (only,) = members
        alone = {slot: {name: only.count} for slot, name in only.categories.items()}
        return CompoundFrame(alone, only.count, tuple(positions))
    categories = {}
    for slot in members[0].categories:
        counts: defaultdict[str, float] = defaultdict(int)
        for frame in members:
            counts[frame.categories[slot]] += frame.count
        if len(counts) > 1:
            counts.pop(UNKNOWN, None)
        categories[slot] = commonest_first({name: tidy(count) for name, count in counts.items()})
    return CompoundFrame(categories, tidy(sum(frame.count for frame in members)), tuple(positions))
