"""`arglogic points`"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

import arglogic
from arglogic.cli.corpus import on_usable, read_corpus
from arglogic.cli.inputs import gather, refuse_to_overwrite
from arglogic.cli.options import EnglishOptions, InputOptions, Json, MeasureOptions, ParallelOptions, SkipBad
from arglogic.cli.terminal import Styled, note, show, show_json
from arglogic.errors import InputError
from arglogic.formats.output import replacing
from arglogic.formats.point_lists import load_points
from arglogic.formats.spreadsheets import write_records
from arglogic.nl.feedback import clip, counted
from arglogic.report.points import HEADINGS, points_page

if TYPE_CHECKING:
    from arglogic import KeyPoint

_KINDS = {".html": "html", ".htm": "html", ".csv": "csv"}
_COLUMNS = "id", "topic", "text", "stance", "confidence", "point", "fit"


def points(
    inputs: InputOptions,
    english: EnglishOptions,
    parallel: ParallelOptions,
    sources: Annotated[
        list[str] | None, Argument(metavar="FILE", help="Files of comments, folders, or - for standard input.")
    ] = None,
    out: Annotated[
        list[Path] | None, Option(help="An .html page, or a .csv file with a row a comment. Repeat it for both.")
    ] = None,
    top: Annotated[int | None, Option(min=1, help="How many points to look for on each side.")] = None,
    own: Annotated[
        str | None, Option("--points", metavar="FILE", help="Your own points: one a line, or a table.")
    ] = None,
    use_stance: Annotated[bool, Option("--use-stance", help="Take a comment's side from its stance column.")] = False,
    judge: Annotated[Literal["local", "llm"], Option(help="An LLM finds the sides, and words the points.")] = "local",
    skip_bad: SkipBad = False,
    as_json: Json = False,
) -> None:
    """Sort comments into sides, and find the points that each side makes (needs the nli extra)."""
    from arglogic.cli.nli import nli_measure

    for path in out or ():
        refuse_to_overwrite(path, [*(sources or ()), *filter(None, [own])])
        if path.suffix.lower() not in _KINDS:
            raise InputError("the points go to an .html or a .csv file", place=str(path))
    measure = nli_measure(MeasureOptions(judge=judge), english)
    with ExitStack() as stack:
        drafts = [stack.enter_context(replacing(path, _KINDS[path.suffix.lower()])) for path in out or ()]
        listed = None if own is None else load_points(own, inputs.encoding)
        given = list(gather(sources, inputs))
        find = partial(
            arglogic.key_points, topic=inputs.topic, top=top, points=listed, use_stance=use_stance, measure=measure
        )
        corpus, found = on_usable(find, read_corpus(given, replace(english, mode="nli"), skip_bad), skip_bad)
        for draft in drafts:
            if draft.suffix.lower() == ".csv":
                write_records(draft, list(_rows([item for _, item in corpus], found)))
            else:
                wording = "given" if listed else "llm" if judge == "llm" else "quoted"
                draft.write_text(points_page(found, wording, len(given) - len(corpus)), "utf-8")
    if as_json:
        for point in found:
            show_json(point.as_dict())
    else:
        _show(found)
    if out:
        note(f"{counted(len(corpus), 'comment')} → {', '.join(map(str, out))}")


def _rows(passages: Sequence[Any], found: Sequence["KeyPoint"]) -> Iterator[dict[str, object]]:
    """In the order of the input, and with its other columns."""
    placed = {
        c.id: dict(zip(_COLUMNS, (c.id, p.topic, c.text, p.stance, c.confidence, p.text, c.fit), strict=True))
        for p in found
        for c in p.comments
    }
    for passage in passages:
        own = {name: value for name, value in passage.labels.items() if name != "graph" or not passage.graph}
        yield placed[passage.id] | {f"{name} (original)" if name in _COLUMNS else name: v for name, v in own.items()}


def _show(found: Sequence["KeyPoint"]) -> None:
    for number, (topic, of_topic) in enumerate(groupby(found, lambda point: point.topic)):
        if number:
            show()
        show(Styled(clip(topic), "bold"))
        for stance, group in groupby(of_topic, lambda point: point.stance):
            side = list(group)
            show(Styled(f"  {HEADINGS[stance]}", "bold"), f": {counted(sum(p.count for p in side), 'comment')}")
            for point in side if stance != "unclear" else ():
                show(f"  {point.count:>6,}  ", clip(point.text) if point.text else Styled("(fit no point)", "dim"))
