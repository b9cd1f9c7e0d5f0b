"""Which files of a folder or an archive are read, and why the others are passed over."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from valgraph.loader.files.archives import Member, Unpacker, is_archive, is_backup
from valgraph.loader.files.contents import Content, content_of
from valgraph.loader.input_file import CORPUS_SUFFIXES, TABLE_SUFFIXES, TEXT_SUFFIX, InputFile
from valgraph.loader.tables.metadata import is_parlamint
from valgraph.model.errors import InputError
from valgraph.model.loading.report import PassedOver, Unread

# A Universal Dependencies repository keeps the sources of its released files there.
_DRAFTS = "not-to-release"


class UnreadFile(NamedTuple):
    """A file that was passed over. It can still be opened, for as long as those that are read."""

    file: InputFile
    reason: Unread

    def reported(self) -> PassedOver:
        """As a report has it."""
        return PassedOver(self.file.name, self.reason)


# For each file, the reason to pass it over, or None to read it.
Choice = Callable[[Sequence[Member]], list[Unread | None]]


def evidence(members: Sequence[Member]) -> list[Unread | None]:
    """Chooses corpora and counts, or failing those raw text."""
    contents = [content_of(member.file, member.place) for member in members]
    found = set(contents)
    reasons: dict[Content, Unread] = {}
    if Content.CORPUS in found:
        reasons[Content.EXTRACTED] = Unread.RESULT
        reasons[Content.MISNAMED_COUNTS] = Unread.OTHER_TABLE
    if found & {Content.CORPUS, Content.COUNTS}:
        reasons[Content.TEXT] = Unread.RAW_TEXT
    elif found >= {Content.EXTRACTED, Content.TEXT}:
        raise InputError(
            "these counts may have been extracted from the .txt files beside them; "
            "name either the counts or the texts",
            members[contents.index(Content.EXTRACTED)].file.name,
        )
    return [each if isinstance(each, Unread) else reasons.get(each) for each in contents]


def dictionaries(members: Sequence[Member]) -> list[Unread | None]:
    """Chooses tables, or failing those text files. An export of ours is a dictionary too."""
    suffixes = {member.file.suffix for member in members}
    wanted = TABLE_SUFFIXES if suffixes.intersection(TABLE_SUFFIXES) else (TEXT_SUFFIX,)
    return [None if member.file.suffix in wanted else Unread.OTHER_FORMAT for member in members]


def metadata(members: Sequence[Member]) -> list[Unread | None]:
    """Chooses ParlaMint's tables, or failing those all tables."""
    wanted = [is_parlamint(member.file) for member in members]
    if not any(wanted):
        wanted = [member.file.suffix in TABLE_SUFFIXES for member in members]
    return [None if each else Unread.OTHER_FORMAT for each in wanted]


def files_under(
    whole: InputFile, scratch: Path, choose: Choice
) -> tuple[list[InputFile], list[UnreadFile]]:
    """The file itself, or those of a folder or an archive: the ones to read, and the others."""
    path, unpacker = whole.path, Unpacker(scratch)
    if path.is_dir():
        members: Iterable[Member] = (
            Member(PurePosixPath(file.relative_to(path).as_posix()), InputFile.at(file))
            for file in sorted(_descendants(path, set()))
            # A link that leads nowhere stays, to be reported. A pipe would never end.
            if file.is_file() or not file.exists()
        )
    elif not is_archive(whole):
        return [whole], []
    elif is_backup(whole):
        raise InputError("this is a backup, which `valgraph db restore` reads", whole.name)
    else:
        members = unpacker.members(whole, 0)
    found = list(_unpacked(members, unpacker, depth=0 if path.is_dir() else 1))
    candidates = [each for each in found if isinstance(each, Member)]
    unread = [each for each in found if isinstance(each, UnreadFile)]
    files = []
    for member, reason in zip(candidates, choose(candidates), strict=True):
        if reason:
            unread.append(UnreadFile(member.file, reason))
        else:
            files.append(replace(member.file, folder=whole.name))
    if not files:
        endings = ", ".join((*CORPUS_SUFFIXES, *TABLE_SUFFIXES, TEXT_SUFFIX))
        cause = f"it has no file that ends in one of {endings} and can be used"
        lines = (f"{each.file.name} ({each.reason.replace('_', ' ')})" for each in unread[:5])
        others = f". Passed over: {', '.join(lines)}" if unread else ""
        raise InputError(cause + others, whole.name)
    return files, unread


def _unpacked(
    members: Iterable[Member], unpacker: Unpacker, depth: int
) -> Iterator[Member | UnreadFile]:
    """The members with those of their archives, and the ones that their place rules out."""
    for member in members:
        place, file = member.place, member.file
        if any(map(_is_hidden, place.parts)):
            continue
        if _DRAFTS in place.parent.parts:
            yield UnreadFile(file, Unread.DRAFT)
        elif member.is_link or not (file.path.exists() or _has_known_ending(file)):
            yield UnreadFile(file, Unread.LINK)
        elif not is_archive(file):
            yield member
        elif is_backup(file):
            yield UnreadFile(file, Unread.RESULT)
        else:
            yield from _unpacked(unpacker.members(file, depth), unpacker, depth + 1)


def _has_known_ending(file: InputFile) -> bool:
    return file.suffix in (*CORPUS_SUFFIXES, *TABLE_SUFFIXES, TEXT_SUFFIX) or is_archive(file)


def _is_hidden(name: str) -> bool:
    """Editors' lock files and the like."""
    return (name.startswith((".", "~$")) and name != "..") or name == "lost+found"


def _descendants(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """All that is not hidden. Links to folders are followed, once each."""
    seen.add(folder.resolve())
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", folder) from None
    for path in paths:
        if _is_hidden(path.name):
            continue
        yield path
        if path.is_dir() and path.resolve() not in seen:
            yield from _descendants(path, seen)
