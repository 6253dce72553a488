"""From what is on the command line to records, and from English records to arguments."""

import os.path
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from arglogic.cli.options import FileOptions, InputOptions
from arglogic.errors import ArglogicError, InputError
from arglogic.formats.arguments.loading import FORMATS, files, records, unique
from arglogic.formats.files.opening import ReadingOptions
from arglogic.formats.files.source import Record
from arglogic.logic.syntax import Argument, as_argument, has_turnstile
from arglogic.nl.text import MAX_PASSAGE, Passage


def gather(
    sources: Sequence[str] | None,
    options: InputOptions,
    claim: str | None = None,
    *,
    go_on: bool = False,
    ids_from: Path | None = None,
) -> Iterator[Record]:
    """The records of all sources in turn. A source that fails as a whole is a bad record if `go_on`.

    Ids that last must not clash with another command's. So given the folder `ids_from`, a file's numbers follow its
    path from there, and what is piped or on the command line gets none.
    """
    sources, texts = sources or [], options.text or []
    _check_sources(sources, options)
    reading = reading_for(options)
    several = len(sources) + len(texts) > 1
    for number, source in enumerate(chain(sources, texts), 1):
        is_a_text = number > len(sources)
        if not is_a_text and is_file(source):
            for path, prefix in files(source, f"{os.path.normpath(source)}:" if several else ""):
                found = records(path, reading, _path_from(ids_from, path) if ids_from else prefix)
                yield from _guarded(found, "", options.topic, go_on)
            continue
        place = f"{'text' if is_a_text else 'argument'} {number}" if several else ""
        name = None if ids_from else str(number)
        found = _text(source, claim, options, name, place) if is_a_text else _sequent(source, options, name, place)
        yield from _guarded(found, place, options.topic, go_on)


def _check_sources(sources: Sequence[str], options: InputOptions) -> None:
    if not sources and not options.text:
        raise InputError("nothing to read", 'Give a file, a sequent such as "p, p -> q |- q", or --text.')
    if options.context and not options.text:
        raise InputError("--context goes with --text", "A record has a 'context' field of its own.")
    for source in sources:
        if re.fullmatch(r"--.*|-\w", source) and not is_file(source) and not has_turnstile(source):
            raise InputError(f"no such option: {source}", "--help lists them.")


def _text(source: str, claim: str | None, options: InputOptions, name: str | None, place: str) -> Iterator[Record]:
    try:
        text = sys.stdin.read(MAX_PASSAGE + 1) if source == "-" else source
    except UnicodeError:
        raise InputError(f"not {sys.stdin.encoding} text", place="standard input") from None
    yield Record(place, Passage(text, claim=claim, context=options.context or "", id=name))


def _sequent(source: str, options: InputOptions, name: str | None, place: str) -> Iterator[Record]:
    if not has_turnstile(source):
        raise InputError(
            f"'{source[:80]}' is neither an existing file nor a sequent",
            'A sequent has a turnstile, as in "p, p -> q |- q". English goes after --text.',
        )
    yield Record(place, replace(as_argument(source, options.notation), id=name))


def _guarded(found: Iterator[Record], place: str, topic: str | None, go_on: bool) -> Iterator[Record]:
    """A text with no topic gets this one. An error that ends the records becomes the last of them if `go_on`."""
    try:
        for where, item in found:
            if topic and isinstance(item, Passage) and not item.topic:
                item = replace(item, topic=topic)
            yield Record(where, item)
    except InputError as error:
        if not go_on:
            raise error.at(place) from None
        yield Record(place, error.at(place))


def reading_for(options: FileOptions) -> ReadingOptions:
    if not all("=" in choice for choice in options.column or ()):
        raise InputError("--column takes FIELD=COLUMN, as in --column text=Body")
    columns = dict(choice.split("=", 1) for choice in options.column or ())
    return ReadingOptions(options.format, options.encoding, columns, getattr(options, "per", "graph"), options.notation)


def _path_from(folder: Path, path: str) -> str | None:
    """A pipe has none."""
    file = Path(path)
    return f"{os.path.relpath(file.parent.resolve() / file.name, folder)}:" if path != "-" and file.is_file() else None


def only(source: str | None, options: InputOptions) -> Argument | Passage:
    """The one item of a source, or of --text."""
    first, *others = islice(gather([] if source is None else [source], options), 2)
    if isinstance(first.item, ArglogicError):
        raise first.item
    if others:
        raise InputError("expected one argument, and there are more", place=others[0].place)
    return first.item


def is_file(source: str) -> bool:
    return source == "-" or os.path.exists(source)  # noqa: PTH110 (Path.exists raises on a long sequent)


def refuse_to_overwrite(out: Path | None, sources: Sequence[str] | None) -> None:
    for source in sources or ():
        if out and out.exists() and source != "-" and is_file(source):
            read_from_folder = out.suffix[1:].lower() in FORMATS and out.resolve().is_relative_to(
                Path(source).resolve()
            )
            if read_from_folder or out.samefile(source):
                raise InputError("this is an input, and writing it would lose the arguments", place=str(out))


def unambiguous(found: Iterable[Record]) -> Iterator[Record]:
    """The records, with an id or an atom that another record uses otherwise as a fault."""
    meanings: dict[str, tuple[str, str]] = {}
    for record in unique(found):
        place, item = record
        for name, text in getattr(item, "meanings", {}).items():
            first, other = meanings.setdefault(name, (place, text))
            if other != text:
                advice = f'{name} means "{text}" here, and "{other}" in {first}. One name is one atom in a corpus.'
                record = Record(place, InputError("an atom has two meanings", advice, place))
        yield record
