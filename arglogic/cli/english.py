"""Turn the English among a stream of records into arguments."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from arglogic.cli.options import EnglishOptions
from arglogic.cli.terminal import note, progress, show, show_json
from arglogic.errors import ArglogicError, InputError
from arglogic.formats.arguments.loading import good_records
from arglogic.formats.files.source import Record
from arglogic.logic.language import Kind
from arglogic.logic.syntax import Argument
from arglogic.nl.feedback import counted
from arglogic.nl.readers import Reader, as_reader, read_one
from arglogic.nl.text import NoConclusionError, Passage
from arglogic.parallel import in_threads
from arglogic.progress import report

if TYPE_CHECKING:
    from arglogic.nl.models import LLM

_A_CORPUS = 5  # texts, before their being loose prose is said of the whole


def encode(
    found: Iterable[Record], options: EnglishOptions, steps: bool = False, beside: Sequence[object] = ()
) -> Iterator[Record]:
    """With `steps`, a text of several steps gives a record for each. `beside` is as in `read`."""
    if options.mode == "nli":
        raise InputError("NLI mode compares texts and gives no verdicts", "To merge paraphrases, use --paraphrase.")
    reader = reader_for(options)
    if options.reader == "llm":
        encoded = _by_llm(with_comments_read(list(found), reader, beside), reader, options.llm, steps)
    else:
        encoded = chain.from_iterable(_read(record, reader, steps) for record in found)
    return _merged(list(encoded), options) if options.paraphrase else encoded


def reader_for(options: EnglishOptions) -> Reader | str:
    if options.reader == "llm":
        from arglogic.nl.readers import LLMReader

        return LLMReader(options.llm, options.samples)
    if options.model or options.base_url or options.reasoning_effort or options.samples > 1:
        raise InputError(
            "--model, --base-url, --reasoning-effort and --samples are for --reader llm",
            "A local NLI model goes after --nli-model.",
        )
    return options.reader


def _read(record: Record, reader: Reader | str, steps: bool) -> list[Record]:
    place, item = record
    if not isinstance(item, Passage):
        return [record]
    try:
        arguments = read_one(item, as_reader(reader), steps)
    except InputError as error:
        return [Record(place, error.at(place))]
    return [Record(place or ("text" if len(arguments) > 1 else ""), argument) for argument in arguments]


def with_comments_read(found: list[Record], reader: Reader | str, beside: Sequence[object] = ()) -> list[Record]:
    """Comments are read together, before any other text."""
    from arglogic.nl.readers import read_comments

    with progress():
        comments = read_comments([item for _, item in found], reader, beside)
    records = list(found)
    for position, item in comments.items():
        place = found[position].place
        records[position] = Record(place, item.at(place) if isinstance(item, InputError) else item)
    return records


def show_cost(
    found: Iterable[Record], options: EnglishOptions, as_json: bool, steps: bool = False, beside: Sequence[object] = ()
) -> None:
    """For --dry-run: what the LLM reader would take, with nothing sent."""
    from arglogic.nl.debate import cost_of_opinions, vocabularies_in, vocabulary_on
    from arglogic.nl.readers import as_read, comments_among, outline_of
    from arglogic.nl.translation import cost_of

    if options.reader != "llm":
        raise InputError("--dry-run is for --reader llm")
    items = [item for _, item in good_records(found, skip_bad=True)]
    passages = [as_read(item, steps) for item in items if isinstance(item, Passage)]
    topics = comments_among(passages)
    others = (p for position, p in enumerate(passages) if not any(position in each for each in topics.values()))
    known = vocabularies_in([*beside, *items]).values()
    costs = [
        cost_of_opinions(options.llm, topic, list(map(str, comments.values())), vocabulary_on(topic, known))
        for topic, comments in topics.items()
    ]
    costs.append(cost_of(options.llm, map(outline_of, others), options.samples))
    requests, tokens = map(sum, zip(*costs, strict=True))
    if as_json:
        show_json({"texts": len(passages), "requests": requests, "tokens": tokens})
        return
    show(f"{counted(len(passages), 'text')} would take {counted(requests, 'request')} and about {tokens:,} tokens.")
    show("That leaves out what is cached, any repairs, and a reasoning model's thinking.")


def report_llm_usage(options: EnglishOptions | None) -> None:
    """Printed when a command ends, however it ends, if it has used a model."""
    if options and "llm" in vars(options):
        note(f"{options.llm.model}: {counted(options.llm.calls, 'call')}, {counted(options.llm.tokens, 'token')}")


def _by_llm(found: list[Record], reader: Reader | str, llm: "LLM", steps: bool) -> Iterator[Record]:
    done: list[Record] = []
    try:
        with progress():
            for records in in_threads(lambda r: _read(r, reader, steps), found, llm.concurrency):
                done += records
                report(f"Reading ({llm.tokens:,} tokens)", len(done), len(found))
    except ArglogicError:
        yield from done
        raise
    yield from done


def _merged(found: list[Record], options: EnglishOptions) -> Iterator[Record]:
    from arglogic.nl.models import Encoder, LocalJudge
    from arglogic.nl.readers import THRESHOLD, merge_paraphrases

    judge = LocalJudge(options.nli_model, threshold=THRESHOLD, cache=options.cache)
    with progress():
        arguments = [item for _, item in found if isinstance(item, Argument)]
        merged = iter(merge_paraphrases(arguments, judge, Encoder(cache=options.cache)))
    return (Record(place, next(merged) if isinstance(item, Argument) else item) for place, item in found)


def noting_loose_prose(found: Iterable[Record], fold: bool) -> Iterator[Record]:
    """Say once that most texts are not deductive. With `fold`, that stands for each missing conclusion."""
    texts = loose = 0
    held = []
    for record in found:
        item = record.item
        unconcluded = isinstance(item, NoConclusionError)
        texts += unconcluded or bool(isinstance(item, Argument) and item.sources)
        loose += unconcluded or any(note.kind is Kind.NOT_DEDUCTIVE for note in getattr(item, "notes", ()))
        if unconcluded and fold:
            held.append(record)
        else:
            yield record
    if texts < _A_CORPUS or 2 * loose <= texts:
        yield from held
        return
    cause = f"most of this is loose prose: {loose:,} of {texts:,} texts are not deductive as written"
    advice = "To compare or embed debate text, give a --topic with --reader llm, or use NLI mode: --mode nli."
    if held:
        unread = f"{len(held):,} draw no conclusion and get no verdict; the first is {held[0].place}."
        yield Record("", InputError(cause, f"{unread}\n{advice}"))
    else:
        note(f"{cause}\n{advice}", "warning")
