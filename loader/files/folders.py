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

# The folder in which a Universal Dependencies repository keeps the sources of its released files.
_DRAFTS = "not-to-release"


class UnreadFile(NamedTuple):
    """A file that was passed over, and why. It can be opened as long as the chosen files can."""

    file: InputFile
    reason: Unread

    def reported(self) -> PassedOver:
        """Return the file's name and the reason, for the report of a load."""
        return PassedOver(self.file.name, self.reason)


# A function that chooses among files. It returns, for each, the reason to pass it over, or None to
# read it.
Choice = Callable[[Sequence[Member]], list[Unread | None]]


def evidence(members: Sequence[Member]) -> list[Unread | None]:
    """Choose the corpora and counts tables or, if there are none, the raw texts.

    Return the reason to pass over each member, or None to read it. Counts that `extract` wrote are
    passed over beside a corpus, which they may repeat.
    """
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
    """Choose the files to read as dictionaries: the tables or, if there are none, the text files.

    Return the reason to pass over each member, or None to read it. An export of valgraph's counts
    as a dictionary too.
    """
    suffixes = {member.file.suffix for member in members}
    wanted = TABLE_SUFFIXES if suffixes.intersection(TABLE_SUFFIXES) else (TEXT_SUFFIX,)
    return [None if member.file.suffix in wanted else Unread.OTHER_FORMAT for member in members]


def metadata(members: Sequence[Member]) -> list[Unread | None]:
    """Choose the files to read as metadata: ParlaMint's tables or, if there are none, all tables.

    Return the reason to pass over each member, or None to read it.
    """
    wanted = [is_parlamint(member.file) for member in members]
    if not any(wanted):
        wanted = [member.file.suffix in TABLE_SUFFIXES for member in members]
    return [None if each else Unread.OTHER_FORMAT for each in wanted]


def files_under(
    whole: InputFile, scratch: Path, choose: Choice
) -> tuple[list[InputFile], list[UnreadFile]]:
    """Return the files to read under `whole`, and those that are passed over.

    `whole` may be a folder or an archive, among whose files `choose` decides. Any other file is
    returned by itself. Archives are unpacked into `scratch`.
    """
    path, unpacker = whole.path, Unpacker(scratch)
    if path.is_dir():
        members: Iterable[Member] = (
            Member(PurePosixPath(file.relative_to(path).as_posix()), InputFile.at(file))
            for file in sorted(_descendants(path, set()))
            # A broken link is kept, to be reported. A pipe is left out: reading it would never end.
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
    """Yield the members, with each archive among them replaced by its own files.

    Hidden files are dropped. Drafts, unusable links and backups are yielded as UnreadFile.
    """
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
    """Decide whether a name is that of a hidden file, an editor's lock file or `lost+found`."""
    return (name.startswith((".", "~$")) and name != "..") or name == "lost+found"


def _descendants(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Yield every path under a folder that is not hidden. Links to folders are followed once."""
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
