"""`arglogic report`"""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from arglogic.cli.corpus import choose_measure, few_enough, on_usable, read_corpus, unit_of
from arglogic.cli.inputs import gather, is_file, refuse_to_overwrite
from arglogic.cli.options import (
    EnglishOptions,
    InputOptions,
    MeasureOptions,
    ParallelOptions,
    SkipBad,
    Sources,
    Timeout,
)
from arglogic.cli.terminal import note
from arglogic.errors import InputError
from arglogic.formats.files.output import replacing
from arglogic.formats.graphs.argdown.records import map_of, maps
from arglogic.kernel.similarity import as_sigma
from arglogic.nl.feedback import counted
from arglogic.nl.readers import read
from arglogic.nl.text import Passage


def report(
    inputs: InputOptions,
    english: EnglishOptions,
    parallel: ParallelOptions,
    measuring: MeasureOptions,
    sources: Sources = None,
    out: Annotated[Path, Option(help="The page.")] = Path("report.html"),
    title: Annotated[str | None, Option(help="Its heading.", show_default="the files' names")] = None,
    timeout: Timeout = None,
    skip_bad: SkipBad = False,
) -> None:
    """Write one HTML page to explore: verdicts, maps, neighbours and traces. It needs no network."""
    refuse_to_overwrite(out, sources)
    names = [Path(source).resolve().name for source in sources or () if source != "-" and is_file(source)]
    title = title or ", ".join(names[:3]) + (f" and {len(names) - 3} more" if names[3:] else "") or "Arguments"
    measure, unit = choose_measure(measuring, english), unit_of(measuring, english)
    with replacing(out, "report") as draft:
        given = few_enough(gather(sources, inputs))
        from arglogic.report.page import page  # only now, since it takes seconds to load

        build = partial(page, measure=measure, sigma=as_sigma(measuring.sigma), title=title, unit=unit, timeout=timeout)
        if english.mode == "exact" and (described := [record for record in given if _is_only_in_map(record.item)]):
            places = {place for place, _ in described}
            given = [*maps(described), *(record for record in given if record.place not in places)]
        corpus, html = on_usable(build, read_corpus(given, english, skip_bad, steps=True), skip_bad)
        draft.write_text(html, "utf-8", errors="backslashreplace")
    note(f"{counted(len(corpus), 'argument')} → {out}")


def _is_only_in_map(item: object) -> bool:
    """An Argdown argument that is only described has no verdict. It is shown as a node of its graph."""
    if isinstance(item, Passage) and not item.claim and map_of(item):
        try:
            read(item)
        except InputError:
            return True
    return False
