"""`arglogic points`"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

import arglogic
from arglogic.cli.corpus import on_usable, read_corpus
from arglogic.cli.inputs import gather, is_file, reading_for, refuse_to_overwrite
from arglogic.cli.options import EnglishOptions, InputOptions, Json, MeasureOptions, ParallelOptions, SkipBad
from arglogic.cli.terminal import Styled, note, show, show_json
from arglogic.errors import InputError
from arglogic.formats.arguments.fields import EmptyTextError
from arglogic.formats.comments.point_lists import load_points
from arglogic.formats.files.opening import ReadingOptions
from arglogic.formats.files.output import Kind, digest_of, replacing
from arglogic.formats.files.source import Record
from arglogic.nl.feedback import clip, counted
from arglogic.nl.text import Passage

if TYPE_CHECKING:
    from arglogic import KeyPoint
    from arglogic.formats.comments.point_tables import Table

_KINDS: dict[str, Kind] = {".html": "points page", ".htm": "points page", ".csv": "points table"}
_MOST_GROUPS = 30  # values in the column of --by
_START_AGAIN = "To start again, give the comments, and a .csv file of a new name after --out."


def points(
    inputs: InputOptions,
    english: EnglishOptions,
    parallel: ParallelOptions,
    sources: Annotated[
        list[str] | None, Argument(metavar="FILE", help="Files of comments, folders, or - for standard input.")
    ] = None,
    out: Annotated[
        list[Path] | None, Option(help="An .html page, or a .csv file that you can edit. Repeat it for both.")
    ] = None,
    top: Annotated[int | None, Option(min=1, help="The most points to give for a side, or an open question.")] = None,
    own: Annotated[
        str | None, Option("--points", metavar="FILE", help="Your own points: one a line, or a table.")
    ] = None,
    by: Annotated[str | None, Option(metavar="COLUMN", help="Split the counts by a column, such as a region.")] = None,
    use_stance: Annotated[bool, Option("--use-stance", help="Take a comment's side from its stance column.")] = False,
    judge: Annotated[Literal["local", "llm"], Option(help="`llm` is the same as --reader llm.")] = "local",
    skip_bad: SkipBad = False,
    as_json: Json = False,
) -> None:
    """Find the points that comments make, by side or by theme. It needs --reader llm, or the nli extra."""
    from arglogic.formats.comments.point_tables import Table, write_table
    from arglogic.report.points import points_page

    sources, out = sources or [], out or []
    for path in out:
        refuse_to_overwrite(path, [*sources, *filter(None, [own])])
        if path.suffix.lower() not in _KINDS:
            raise InputError("the points go to an .html or a .csv file", place=str(path))
    models = _models(english, judge)
    out = list({path.resolve(): path for path in out}.values())
    as_read, kept = _earlier_tables(out)
    with ExitStack() as stack:
        drafts = [stack.enter_context(replacing(path, _KINDS[path.suffix.lower()], as_read.get(path))) for path in out]
        table = _as_table(sources, inputs)
        if (table or kept) and (top or own):
            raise InputError("the table fixes the points, so --top and --points cannot be used", _START_AGAIN)
        if table and kept:
            raise InputError("the table that this would replace has edits", _START_AGAIN)
        left_out = 0
        if not table:
            given = _with_blanks(gather(sources, inputs), inputs.topic)
            corpus = read_corpus(given, replace(english, mode="nli"), skip_bad)
            _check_column(by, [item.labels for _, item in corpus if isinstance(item, Passage)])
            find = partial(arglogic.key_points, topic=inputs.topic, use_stance=use_stance, **models)
            if kept:
                table = _continued(kept, corpus, find, skip_bad)
            else:
                listed = None if own is None else load_points(own, inputs.encoding)
                corpus, found = on_usable(partial(find, top=top, points=listed), corpus, skip_bad)
                table = Table(found, _ids(corpus), is_edited=False)
            left_out = max(len(given) - len(table.ids), 0)
        _check_column(by, [comment.labels for point in table.points for comment in point.comments])
        for draft in drafts:
            if draft.suffix.lower() == ".csv":
                write_table(draft, table.points, table.ids, table.is_edited)
            else:
                draft.write_text(points_page(table.points, by, left_out, table.is_edited), "utf-8")
    if as_json:
        for point in table.points:
            show_json(point.as_dict() | ({"by": point.count_by(by)} if by else {}))
    else:
        _show(table.points, by)
    if out:
        note(f"{counted(len(table.ids), 'comment')} → {', '.join(map(str, out))}")


def _models(english: EnglishOptions, judge: str) -> dict[str, Any]:
    """As `key_points` takes them."""
    from arglogic.cli.nli import nli_measure

    if "llm" not in (english.reader, judge):
        return {"measure": nli_measure(MeasureOptions(), english)}
    if english.nli_model or english.paraphrase or english.samples > 1:
        raise InputError("--nli-model, --paraphrase and --samples have no part in an LLM's points")
    return {"reader": arglogic.LLMReader(english.llm)}


def _with_blanks(found: Iterable[Record], topic: str | None) -> list[Record]:
    """A record with no words becomes a comment that is set aside."""
    from arglogic.nl.debate import NO_TEXT

    records = []
    for number, (place, item) in enumerate(found, 1):
        if isinstance(item, EmptyTextError):
            labels = {name: cell for name, cell in item.fields.items() if name not in ("text", "topic")}
            own_topic = item.fields.get("topic") or topic
            if own_topic:
                item = Passage(NO_TEXT, own_topic, id=item.id or str(number), labels=labels)
        records.append(Record(place, item))
    return records


def _ids(corpus: Sequence[Record]) -> list[str]:
    return [str(item.id) for _, item in corpus if isinstance(item, Passage)]


def _as_table(sources: Sequence[str], inputs: InputOptions) -> "Table | None":
    """The source, if it is a table that this command wrote."""
    from arglogic.formats.comments.point_tables import read_table

    tables = (name for name in sources if is_file(name) and Path(name).suffix.lower() in (".csv", ".tsv", ".xlsx"))
    table = next(filter(None, (read_table(name, reading_for(inputs)) for name in tables)), None)
    if table and len(sources) > 1:
        raise InputError("a table of points is read alone", "To add comments, give their file, and the table as --out.")
    return table


def _earlier_tables(out: Sequence[Path]) -> tuple[dict[Path, str], "Table | None"]:
    """The digest of each output that is a table of points already, and the table that has edits."""
    from arglogic.formats.comments.point_tables import read_table

    as_read, edited = {}, []
    for path in out:
        digest = digest_of(path) if path.suffix.lower() == ".csv" else None
        table = read_table(str(path), ReadingOptions()) if digest else None
        if digest and table:
            as_read[path] = digest
            if table.is_edited:
                edited.append(table)
    if len(edited) > 1:
        raise InputError("two of the tables have edits", "Give one .csv file after --out.")
    return as_read, edited[0] if edited else None


def _continued(kept: "Table", corpus: list[Record], find: Callable[..., list["KeyPoint"]], skip_bad: bool) -> "Table":
    """The analyst's rows as they are. Only new comments are judged, against the analyst's points."""
    from arglogic.nl.debate import arranged, updated

    passages = [item for _, item in corpus if isinstance(item, Passage)]
    try:
        points, ids = updated(kept.points, passages)
    except InputError as error:
        raise InputError(error.cause, f"To make its page, give that table as the only file.\n{_START_AGAIN}") from None
    note(f"the edits in the table are kept, and {counted(len(ids), 'comment')} added to it")
    if not ids:
        return kept._replace(points=points)
    own = {(point.topic, point.text): point for point in points if point.text}
    new = [Record(corpus[position].place, replace(passages[position], id=name)) for position, name in ids.items()]
    new, found = on_usable(partial(find, points=list(own.values()) or None), new, skip_bad)
    if own:
        found = [_as_in_table(point, own) for point in found]
    return kept._replace(points=arranged([*points, *found]), ids=[*kept.ids, *_ids(new)])


def _as_in_table(point: "KeyPoint", own: Mapping[tuple[str, str], "KeyPoint"]) -> "KeyPoint":
    """The side and the theme that are found for a few comments give way to the table's."""
    if not point.text:
        return replace(point, theme=None)
    return replace(own.get((point.topic, point.text), point), comments=point.comments)


def _check_column(column: str | None, labels: Sequence[Mapping[str, object]]) -> None:
    if column is None:
        return
    values = {str(value) for each in labels for name, value in each.items() if name.lower() == column.lower()}
    if not values:
        names = ", ".join(dict.fromkeys(name for each in labels[:100] for name in each)) or "none"
        raise InputError(f"there is no column '{column}' to split by", f"Beside the comments there are: {names:.300}.")
    if len(values) > _MOST_GROUPS:
        raise InputError(f"'{column}' has {len(values):,} values, and --by takes at most {_MOST_GROUPS}")


def _show(found: Sequence["KeyPoint"], by: str | None) -> None:
    from arglogic.report.points import overviews, remarks

    for number, topic in enumerate(overviews(found)):
        if number:
            show()
        show(Styled(clip(topic.name), "bold"))
        if topic.claims:
            show("  ", topic.tally)
        for section in topic.sections:
            show(Styled(f"  {section.heading}", "bold"), f": {section.extent}")
            for point in (point for point in section.points if point.text):
                more, indent = "; ".join(remarks(point, by)), "  " * topic.depth(point)
                show(f"  {point.count:>6,}  {indent}", clip(point.text or ""), Styled(more and f"  {more}", "dim"))
            if others := sum(point.count for point in section.others):
                show(f"  {others:>6,}  ", Styled("(under no point)", "dim"))
        if topic.set_aside:
            show(Styled("  Set aside", "bold"), f": {counted(sum(p.count for p in topic.set_aside), 'comment')}")
            for point in topic.set_aside:
                show(f"  {point.count:>6,}  ", clip(point.set_aside or ""))
