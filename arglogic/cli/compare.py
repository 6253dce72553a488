"""`arglogic compare`"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Annotated, Any

import typer

import arglogic
from arglogic.cli.corpus import LIMIT_ADVICE, choose_measure, comparable, unit_of
from arglogic.cli.english import reader_for, with_comments_read
from arglogic.cli.inputs import gather, is_file, unambiguous
from arglogic.cli.options import EnglishOptions, InputOptions, Json, MeasureOptions
from arglogic.cli.terminal import progress, show, show_json
from arglogic.cli.trace import show_similarity
from arglogic.errors import ArglogicError, InputError, LimitError, summarise
from arglogic.formats.files.source import Record
from arglogic.logic.syntax import Argument, has_turnstile
from arglogic.nl.readers import Reader, comments_among
from arglogic.nl.text import Passage
from arglogic.service import describe_similarity


def compare(
    inputs: InputOptions,
    english: EnglishOptions,
    measuring: MeasureOptions,
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="SEQUENT SEQUENT | FILE ID ID", help="The two arguments.", show_default=False),
    ] = None,
    baseline: Annotated[bool, typer.Option("--baseline", help="Only ask an LLM to score the two texts.")] = False,
    as_json: Json = False,
) -> None:
    """Score how alike two arguments are, and show what they share."""
    if baseline:
        texts: list[Any] = [
            _usable(r).item for r in comparable(_pair(sources or [], inputs, "rules"), replace(english, mode="nli"))
        ]
        score, reason = arglogic.llm_similarity(texts[0], texts[1], english.llm)
        if as_json:
            show_json({"score": score, "reason": reason})
        else:
            show(f"The model's score is {score:g}: {reason}")
        return
    measure = choose_measure(measuring, english)
    given = _pair(sources or [], inputs, reader_for(english) if english.mode == "exact" else "rules")
    pair: list[Any] = [_usable(record).item for record in comparable(given, english)]
    try:
        with progress():
            result = arglogic.similarity(pair[0], pair[1], sigma=measuring.sigma, measure=measure)
    except LimitError as error:
        raise LimitError(error.cause, LIMIT_ADVICE, error.place) from None
    if as_json:
        show_json(describe_similarity(result, pair))
    else:
        show_similarity(result, pair, unit_of(measuring, english))


def _usable(record: Record) -> Record:
    if isinstance(record.item, ArglogicError):
        raise record.item
    return record


def _pair(sources: Sequence[str], inputs: InputOptions, reader: Reader | str) -> list[Record]:
    if len(sources) == 3 and is_file(sources[0]):
        return _in_their_corpus(list(gather(sources[:1], inputs)), sources[0], sources[1:], reader)
    if len(sources) == 2 and is_file(sources[0]) and not (is_file(sources[1]) or has_turnstile(sources[1])):
        raise InputError(f"'{sources[1]}' is neither a file nor a sequent", "After a file, give two of its ids.")
    pair = list(islice(gather(sources, inputs), 3))
    # Two files may well use one id, but not one atom in two senses.
    for record in unambiguous(Record(place, _anonymous(item)) for place, item in pair):
        _usable(record)
    if len(pair) != 2:
        raise InputError(
            f"compare takes two arguments, and got {'one' if len(pair) == 1 else 'more'}",
            "Give two sequents, --text twice, or a file and two of its ids.",
        )
    return pair


def _anonymous(item: Argument | Passage | ArglogicError) -> Argument | Passage | ArglogicError:
    return item if isinstance(item, ArglogicError) else replace(item, id=None)


def _in_their_corpus(found: list[Record], path: str, ids: Sequence[str], reader: Reader | str) -> list[Record]:
    """Two comments get the vocabulary of all on their topics, so that they score as they do in `matrix`."""
    pair = _by_id(found, path, ids)
    if reader == "rules":
        return pair
    topics = [each for each in comments_among([item for _, item in found]).values() if _has_any(each.values(), ids)]
    corpus = [found[position] for each in topics for position in each]
    read = dict(zip((getattr(item, "id", None) for _, item in corpus), with_comments_read(corpus, reader), strict=True))
    return [read.get(name, record) for name, record in zip(ids, pair, strict=True)]


def _has_any(comments: Iterable[Passage], ids: Sequence[str]) -> bool:
    return any(comment.id in ids for comment in comments)


def _by_id(found: list[Record], path: str, ids: Sequence[str]) -> list[Record]:
    errors = [item for _, item in found if isinstance(item, ArglogicError)]
    named = {record.item.id: record for record in found if not isinstance(record.item, ArglogicError)}
    for name in ids:
        for error in errors:
            if not named or error.detail.startswith(f"'{name}' is also the id"):
                raise error
        if name not in named:
            known = ", ".join(map(str, islice(named, 10))) + (", …" if len(named) > 10 else "")
            bad = f"\nIt may be one of the bad records:\n{summarise(errors)}" if errors else ""
            raise InputError(f"no argument has the id '{name}'", f"The ids are {known}{bad}", path)
    return [named[name] for name in ids]
