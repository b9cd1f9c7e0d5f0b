"""Asking a language model for articles, at once or through Batch files, and storing its answers."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock

import msgspec
from msgspec.structs import replace

from valgraph.analytics.suggest import sampling
from valgraph.analytics.suggest.grounding import Grounding
from valgraph.cypher.store import Store
from valgraph.exports import selection
from valgraph.jobs import curate, edit
from valgraph.jobs.ask import cite, look_up
from valgraph.jobs.stored.pending import Word
from valgraph.language_model import batch_files, requests
from valgraph.language_model.batch_files import RequestRecords, Response
from valgraph.language_model.requests import Request
from valgraph.loader.input_file import InputFile
from valgraph.model.counts import figure
from valgraph.model.curation.article import Article
from valgraph.model.curation.decisions import Proposal
from valgraph.model.curation.suggestions import Asked, Asking, Suggestion
from valgraph.model.entries import headwords
from valgraph.model.errors import InputError, NotFoundError
from valgraph.support.paths import PathLike, home_folder
from valgraph.support.progress import Progress
from valgraph.views.plurals import counted

# A function that shows the user a message.
Tell = Callable[[str], None]
# A function that is given each verb's outcome as soon as it is known.
OnEach = Callable[[Suggestion], None]


class _Outcomes(list[Suggestion]):
    """A list of each verb's outcome, which also passes each to `on_each` as it is added."""

    def __init__(self, on_each: OnEach) -> None:
        self._on_each = on_each

    def add(self, *suggestions: Suggestion) -> "_Outcomes":
        for each in suggestions:
            self.append(each)
            self._on_each(each)
        return self


def chosen_verbs(
    store: Store, verbs: Sequence[str], top: int | None, lang: str | None
) -> list[Word]:
    """Return the (language, lemma) of each named verb, then of the `top` commonest, each once."""
    if not (verbs or top):
        raise InputError("name some verbs, or give --top or --verbs")
    entries = (look_up.headword(store, verb, lang)[0] for verb in verbs)
    named = [(each.lang, each.lemma) for each in entries]
    every = store.verbs(store.one_language(lang).lang) if top else []
    commonest = sorted(every, key=lambda each: (-each.count, each.lemma))[:top]
    return list(dict.fromkeys([*named, *((each.lang, each.lemma) for each in commonest)]))


def write_requests(
    store: Store,
    some: Sequence[Word],
    asking: Asking,
    path: PathLike | None,
    force: bool,
    tell: Tell,
    on_each: OnEach,
    progress: Progress,
) -> list[Suggestion]:
    """Write a Batch file with a request for each verb in `some`, as `asking` describes.

    Return an outcome for each verb that is skipped, as it has no line to ask about. Without a
    `path`, only `tell` what would be written. `force` allows replacing the file.
    """
    made, skipped = _requests(store, some, asking, progress)
    if made and path:
        for request in made:
            _register(store).add(request)
        batch_files.write_requests(made, Path(path).expanduser(), force)
    tell(_announced(made, f"the file {path}" if path else "the file"))
    return _Outcomes(on_each).add(*skipped)


def read_answers(
    store: Store, path: PathLike, on_each: OnEach, progress: Progress
) -> list[Suggestion]:
    """Store each answer in a Batch's output file, and return the outcome of each line.

    A line that cannot be used gives a failed outcome, and does not stop the others.
    """
    file, outcomes = InputFile.at(path), _Outcomes(on_each)
    lines = list(batch_files.read_responses(file))
    if not any(response for _, response in lines):
        cause = "this is not the output of a Batch: no line has a `custom_id` and a `response`"
        raise InputError(cause, file.name, lines[0][0] if lines else None)
    with progress("Storing the answers", len(lines)) as advance:
        for number, response in lines:
            if response and (asked := _register(store).asked(response.custom_id)):
                outcomes.add(_stored(store, asked, response, progress))
            else:
                cause = "its request was not made with this VALGRAPH_HOME"
                told = f"{file.name}, line {number}: {cause if response else 'it is no response'}"
                outcomes.add(Suggestion(lang="", verb="", told=told, failed=True))
            advance(1)
    return outcomes


def ask(
    store: Store,
    some: Sequence[Word],
    asking: Asking,
    dry_run: bool,
    tell: Tell,
    on_each: OnEach,
    progress: Progress,
) -> list[Suggestion]:
    """Ask the model about each verb in `some`, store each answer, and return the outcomes.

    A run that was interrupted goes on from the answers that it has. With `dry_run`, only `tell`
    what would be sent.
    """
    from valgraph.language_model.server import Server, safe_url

    place, journal = safe_url(asking.url or ""), _Journal(store, some, asking)
    outcomes, done = _Outcomes(on_each), set()
    for asked, response in list(journal.answered()):
        is_stored = edit.article(store, asked.verb, asked.lang)[0].fingerprint != asked.revision
        late = None if is_stored or dry_run else _stored(store, asked, response, progress)
        if not (late and late.failed):
            done.add((asked.lang, asked.verb))
            outcomes.add(*filter(None, [late]))
    if done:
        tell(f"This goes on with a run that has the answers for {counted(len(done), 'verb')}.")
    made, skipped = _requests(store, [each for each in some if each not in done], asking, progress)
    tell(_announced(made, f"{asking.model} at {place}"))
    outcomes.add(*skipped)
    if dry_run:
        return outcomes
    for request in made:
        _register(store).add(request)
    server, by_id = Server(asking), {each.id: each.asked for each in made}
    try:
        with progress("Asking the model", len(made)) as advance:
            for response in server.responses(made, journal.keep):
                outcomes.add(_stored(store, by_id[response.custom_id], response, progress))
                advance(1)
    except KeyboardInterrupt:
        waiting = "Waiting for the answers that are under way; Ctrl-C again gives them up. "
        tell(waiting * server.is_busy + "The same command goes on from here.")
        raise
    finally:
        server.stop()
    if not any(each.failed for each in outcomes):
        journal.path.unlink(missing_ok=True)
    elif journal.path.exists():
        tell("The same command asks again about only the verbs that got no usable answer.")
    return outcomes


class _Journal:
    """A file with the answers of an unfinished run, so that none is paid for twice."""

    def __init__(self, store: Store, some: Sequence[Word], asking: Asking) -> None:
        run = sorted(some), replace(asking, url=None, parallel=1, timeout=1)
        name = hashlib.sha256(msgspec.json.encode(run)).hexdigest()[:32]
        self.path, self._register = _folder(store) / f"run-{name}.jsonl", _register(store)
        self._writing = Lock()

    def keep(self, response: Response) -> None:
        with suppress(InputError), self._writing:
            requests.answer_in(response.completion)  # a bad one is worth asking for again
            with self.path.open("ab") as file:
                file.write(b"\n" + msgspec.json.encode(response))

    def answered(self) -> Iterator[tuple[Asked, Response]]:
        lines = batch_files.read_responses(InputFile.at(self.path)) if self.path.exists() else ()
        for _, response in lines:
            if response and (asked := self._register.asked(response.custom_id)):
                yield asked, response


def _folder(store: Store) -> Path:
    return home_folder(store.home) / "requests"


def _register(store: Store) -> RequestRecords:
    return RequestRecords(_folder(store))


def _requests(
    store: Store, some: Sequence[Word], asking: Asking, progress: Progress
) -> tuple[list[Request], list[Suggestion]]:
    """Return a request for each verb, and an outcome for each that has no line to ask about."""
    system = requests.instructions(asking.instructions)
    withheld = selection.named_sources(asking.without_sentences, store.sources())
    made, skipped = [], []
    with progress("Choosing lines", len(some)) as advance:
        for lang, verb in some:
            article, entry = edit.article(store, verb, lang)
            assert entry
            order = {"order": "random", "seed": asking.seed}
            found = cite.concordance(store, headwords.whole(entry).name, lang, order)
            every = [each for each in found if each.source not in withheld]
            if lines := sampling.sample(entry, article, every, asking.lines):
                phrases = sampling.phrases(every)
                made.append(requests.request(entry, article, lines, phrases, asking, system))
            else:
                which = "unsorted line" if article.is_by_person else "line"
                skipped.append(
                    Suggestion(lang=lang, verb=verb, told=f"no {which} is left to ask about")
                )
            advance(1)
    return made, skipped


def _announced(made: Sequence[Request], where: str) -> str:
    """Word the message that says how much is about to be sent, and where to."""
    lines, tokens = sum(len(each.asked.uses) for each in made), sum(each.tokens for each in made)
    what = f"{counted(lines, 'line')} of {counted(len(made), 'verb')}"
    begun = sum(each.asked.revision != Article(each.asked.verb).fingerprint for each in made)
    again = f" These are further lines for {counted(begun, 'verb')} with an article." * bool(begun)
    told = f"To {where}: {what}, in about {round(tokens, -2):,} tokens.{again}"
    return told if made else "There is nothing to ask, so nothing is sent or written."


def _stored(store: Store, asked: Asked, response: Response, progress: Progress) -> Suggestion:
    """Store one answer as one revision, and return the outcome, which says why if that failed."""
    about = Suggestion(lang=asked.lang, verb=asked.verb, told="")
    try:
        answer = requests.answer_in(response.completion)
        with curate.deciding(store, progress):
            article, entry = edit.article(store, asked.verb, asked.lang)
            assert entry
            if article.fingerprint != asked.revision:
                raise InputError("the answer was made for an older revision, or is stored already")
            found = cite.concordance(store, headwords.whole(entry).name, asked.lang, {})
            by_id = {each.id: each for each in found if each.placed_by != "misparse"}
            lines = {number: by_id[use] for number, use in enumerate(asked.uses, 1) if use in by_id}
            grounding = Grounding(answer, lines, entry, sampling.phrases(by_id.values()))
            proposal = Proposal(
                "edit",
                asked.verb,
                lang=asked.lang,
                who=asked.model,
                change=grounding.applied,
                is_suggestion=True,
            )
            (decision,) = curate.decide_now(store, [proposal], progress, dry_run=False)
    except (InputError, NotFoundError) as error:
        return replace(about, told=str(error), failed=True)
    left = look_up.headword(store, asked.verb, asked.lang)[0]
    unsorted = f"{figure(left.unsorted)} of {counted(left.count, 'use')} unsorted"
    tally = ", ".join(f"{count:,} {name}" for name, count in grounding.tally.items())
    return replace(
        about,
        told=f"decision {decision.number}; of {counted(len(lines), 'line')}, {tally}; {unsorted}",
        decision=decision,
        dropped=tuple(grounding.dropped),
        missing=tuple(grounding.missing),
    )
