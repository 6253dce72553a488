"""The table of comments and their points. An analyst may edit it, and it is read back with no model."""

import hashlib
import json
import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.formats.files.opening import ReadingOptions
from arglogic.formats.files.spreadsheets import as_text, write_records
from arglogic.formats.files.text_records import Fields, fields_of
from arglogic.nl.debate import Comment, KeyPoint, Stance, arranged, comments_in, has_two_sides

logger = logging.getLogger("arglogic")

FORMAT_VERSION = 2
"""Version 2 added quotes, and how points relate."""

_MARK = "arglogic points"  # has the version, and a digest by which edits are noticed
_COLUMNS = "id", "topic", "text", "stance", "confidence", "point", "fit", "section", "set aside", "copy of"
_FURTHER = re.compile(r"(?i)(point|fit|section)( [0-9]{1,2})")
_OF_A_MODEL = re.compile(r"(?i)(?:quoted|lies under|denies)(?: [0-9]{1,2})?")  # a person's own columns in version 1
_OF_A_POINT = "point", "fit", "section", "quoted", "lies under", "denies"
_STANCES: dict[str, Stance] = {"pro": "pro", "for": "pro", "con": "con", "against": "con", "unclear": "unclear"}


class Table(NamedTuple):
    points: list[KeyPoint]
    ids: list[str]
    """In the order of its rows."""
    is_edited: bool


def write_table(draft: Path, points: Sequence[KeyPoint], ids: Sequence[str], is_edited: bool) -> None:
    """A row for each of the `ids`, with the comment's own columns last."""
    rows: dict[str, dict[str, object]] = {}
    for point in points:
        for comment in point.comments:
            row = rows.setdefault(comment.id, _row(comment, point))
            if point.text:
                position = comment.points.index(point.text)
                suffix = f" {position + 1}" if position else ""
                cells = point.text, comment.fit, point.stance or point.theme, comment.quote, point.broader, point.denies
                row |= {name + suffix: cell for name, cell in zip(_OF_A_POINT, cells, strict=True) if cell is not None}
    comments = {comment.id: comment for comment in comments_in(points)}
    most = max((len(comment.points) for comment in comments.values()), default=0)
    used = {name for row in rows.values() for name in row}
    numbered = (f"{name} {number}" for number in range(2, most + 1) for name in _OF_A_POINT)
    if "quoted" in used:  # a model's points, which a person may relate in any row
        used |= {"lies under", "denies"}
    further = [name for name in (*_OF_A_POINT, *numbered) if name.rstrip("0123456789 ") in used]
    records = [rows[name] | _own_columns(comments[name]) for name in ids]
    mark = f"v{FORMAT_VERSION}-{'edited' if is_edited else _digest(records)}"
    write_records(draft, [record | {_MARK: mark} for record in records], [*_COLUMNS, *further])


def _row(comment: Comment, point: KeyPoint) -> dict[str, object]:
    row = {"id": comment.id, "topic": point.topic, "text": comment.text, "stance": comment.stance}
    further = {"set aside": point.set_aside, "copy of": comment.copy_of}
    return {**row, "confidence": comment.confidence, "section": point.theme, **further}


def _own_columns(comment: Comment) -> dict[str, object]:
    return {f"{name} (original)" if _is_ours(name) else name: value for name, value in comment.labels.items()}


def _is_ours(column: str, version: int = FORMAT_VERSION) -> bool:
    if _OF_A_MODEL.fullmatch(column):
        return version > 1
    return column.lower() in (*_COLUMNS, _MARK) or bool(_FURTHER.fullmatch(column))


def _digest(rows: Iterable[Mapping[str, object]]) -> str:
    """Sorting the rows is no edit, and nor is saving our probabilities in another form."""
    texts = ({_tidy(name): _tidy(as_text(cell)) for name, cell in row.items()} for row in rows)
    decided = sorted(
        sorted(
            (name, text)
            for name, text in row.items()
            if text and not re.fullmatch(rf"confidence|fit( \d+)?|{_MARK}", name)
        )
        for row in texts
    )
    return hashlib.sha256(json.dumps(decided).encode()).hexdigest()[:12]


def _tidy(cell: object) -> str:
    return " ".join(str(cell or "").split())


def _is_header(cells: list[str]) -> bool:
    """Even with some columns deleted, lest the rest be overwritten."""
    names = {cell.strip().lower() for cell in cells}
    return _MARK in names or len(names & {"point", "section", "set aside", "copy of"}) >= 3


def read_table(path: str, reading: ReadingOptions) -> Table | None:
    """None if `write_table` did not write the file."""
    records = fields_of(path, reading, _is_header, "")
    rows: list[Fields] = []
    with suppress(InputError):
        rows += islice(records, 1)
    if not (rows and _is_header(list(rows[0].values))):
        return None
    rows += records
    for column in "id", "topic", "text", "point":
        if rows[0].get(column) is None:
            raise InputError(f"this table of points lacks its column '{column}'", "Put it back.", path)
    _check(rows)
    version = max(map(_version, rows)) or FORMAT_VERSION
    is_edited = {row.get(_MARK) for row in rows} != {f"v{version}-{_digest(row.values for row in rows)}"}
    sections = _sections(rows)
    points = arranged(point for row in rows for point in _entries(row, sections, version))
    if version > 1:
        broader, denied = _related(rows, "lies under"), _related(rows, "denies")
        points = arranged(
            replace(p, broader=broader.get((p.topic, p.text)), denies=denied.get((p.topic, p.text))) for p in points
        )
    return Table(points, [_tidy(row.get("id")) for row in rows], is_edited)


def _version(row: Fields) -> int:
    found = re.match(r"v([0-9]{1,6})-", row.get(_MARK) or "")
    return int(found[1]) if found else 0


def _check(rows: Sequence[Fields]) -> None:
    ids = set()
    for row in rows:
        if row.error:
            raise row.error
        if _version(row) > FORMAT_VERSION:
            raise InputError(f"format {_version(row)} needs a newer arglogic", place=row.place)
        for column in "id", "topic", "text":
            if not _tidy(row.get(column)):
                raise InputError(f"'{column}' is empty", place=row.place)
        if (name := _tidy(row.get("id"))) in ids:
            raise InputError("duplicate id", "A comment's second point goes in the column 'point 2'.", row.place)
        ids.add(name)


def _made(row: Fields) -> dict[str, str]:
    """Each point of a row, with what follows "point" in the name of its column."""
    suffixes = [
        "",
        *(found[2] for name in row.values if (found := _FURTHER.fullmatch(name)) and found[1].lower() == "point"),
    ]
    made: dict[str, str] = {}
    for suffix in suffixes:
        if text := _tidy(row.get(f"point{suffix}")):
            made.setdefault(text, suffix)
    return {} if _tidy(row.get("set aside")) else made


def _sections(rows: Sequence[Fields]) -> dict[tuple[str, str], str]:
    """By topic and point. Most rows decide, since a comment that was moved still has the section that it left."""
    named: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    themes = {"Other", *(_tidy(row.get("section")) for row in rows if not _made(row))} - set(_STANCES)
    for row in rows:
        topic = _tidy(row.get("topic"))
        for text, suffix in _made(row).items():
            section = _tidy(row.get(f"section{suffix}"))
            is_theme = section in themes or "," in section  # of a comment that had no point
            if section and not (is_theme and has_two_sides(topic)):
                named[topic, text][_stance(section, row) if has_two_sides(topic) else section] += 1
    return {point: counts.most_common(1)[0][0] for point, counts in named.items()}


def _related(rows: Sequence[Fields], column: str) -> dict[tuple[str, str | None], str]:
    """By topic and point, the other point that most of its rows name in the column, if there still is such a point."""
    named: defaultdict[tuple[str, str | None], Counter[str]] = defaultdict(Counter)
    for row in rows:
        for text, suffix in _made(row).items():
            named[_tidy(row.get("topic")), text][_tidy(row.get(column + suffix))] += 1
    points = {(topic, _folded(text or "")): text for topic, text in named}
    related: dict[tuple[str, str | None], str] = {}
    for (topic, point), counts in named.items():
        cell = counts.most_common(1)[0][0]
        other = cell if (topic, cell) in named else points.get((topic, _folded(cell)))
        if other and other != point:
            related[topic, point] = other
        elif cell and not other:
            logger.warning("""'%s' names "%.80s", which is no point of the table, and is left out""", column, cell)
    return related


def _folded(point: str) -> str:
    return point.casefold().rstrip(".")


def _quote(row: Fields, suffix: str) -> str | None:
    """None once the text no longer has it, as when a name was taken out."""
    words = row.get(f"quoted{suffix}")
    return words if words and words in (row.get("text") or "") else None


def _stance(cell: str, row: Fields) -> Stance:
    if (word := cell.lower() or "unclear") not in _STANCES:
        raise InputError(f"{cell!r:.40} is no side", "Write pro, con or unclear.", row.place)
    return _STANCES[word]


def _entries(row: Fields, sections: Mapping[tuple[str, str], str], version: int) -> Iterator[KeyPoint]:
    topic, made = _tidy(row.get("topic")), _made(row)
    stance = _stance(_tidy(row.get("stance")), row) if has_two_sides(topic) else None
    own = (name for name in row.values if not _is_ours(name, version))
    labels = {name.removesuffix(" (original)"): row.values[name] for name in own}
    comment = Comment(
        _tidy(row.get("id")),
        row.get("text") or "",
        _number(row.get("confidence")),
        stance=stance,
        copy_of=_tidy(row.get("copy of")) or None,
        points=tuple(made),
        labels=labels,
    )
    for text, suffix in made.items():
        section, quote = sections.get((topic, text), ""), _quote(row, suffix) if version > 1 else None
        comments = (comment._replace(fit=_number(row.get(f"fit{suffix}")), quote=quote),)
        if stance:
            yield KeyPoint(topic, _stance(section, row), text, comments)
        else:
            yield KeyPoint(topic, None, text, comments, theme=section or "Other")
    if not made:
        why = _tidy(row.get("set aside")) or None
        theme = _tidy(row.get("section"))
        if why:
            yield KeyPoint(topic, stance and "unclear", None, (comment,), set_aside=why)
        else:  # where a point was dropped, its side is still in the cell
            yield KeyPoint(topic, stance, None, (comment,), None if theme.lower() in ("", *_STANCES) else theme)


def _number(cell: str | None) -> float | None:
    """A spreadsheet may have saved it with a decimal comma."""
    found = re.fullmatch(r"[01](?:[.,][0-9]+)?", _tidy(cell))
    return float(found[0].replace(",", ".")) if found else None
