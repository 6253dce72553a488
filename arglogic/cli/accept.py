"""`arglogic accept`"""

from typing import Annotated, Literal

import typer
from typer import Argument, Option

from arglogic.cli.batch import Exit
from arglogic.cli.inputs import reading_for
from arglogic.cli.options import FileOptions, Json, Timeout
from arglogic.cli.terminal import Styled, complain, show, show_json
from arglogic.errors import InputError, LimitError
from arglogic.formats.graphs.graph_files import read_graphs
from arglogic.graphs import STATEMENT, Acceptance, acceptance
from arglogic.logic.solving import WORK_LIMIT, Budget
from arglogic.nl.feedback import clip, counted

_MARKS = {"accepted": ("✓", "green"), "rejected": ("✗", "red"), "open": ("?", "yellow")}
_MOST_CLAIMS, _MOST_EXTENSIONS = 200, 10


def accept(
    options: FileOptions,
    sources: Annotated[list[str], Argument(metavar="FILE", help="Argument graphs, or folders of them.")],
    semantics: Annotated[
        Literal["grounded", "complete", "preferred", "stable"], Option(help="Which of Dung's semantics to use.")
    ] = "grounded",
    timeout: Timeout = None,
    work_limit: Annotated[int, Option(min=1, metavar="STEPS", help="The most work for one graph.")] = WORK_LIMIT,
    as_json: Json = False,
) -> None:
    """Say which claims of a debate survive its attacks, and why."""
    statuses = set()
    for graph in (found for path in sources for found in read_graphs(path, reading_for(options))):
        if isinstance(graph, InputError):
            complain(graph)
            statuses.add(Exit.BAD_INPUT)
            continue
        try:
            found = acceptance(graph, semantics, Budget(timeout=timeout, work_limit=work_limit))
        except LimitError as error:
            complain(LimitError(error.cause, "Raise --work-limit. The grounded semantics needs no search.", graph.id))
            statuses.add(Exit.LIMIT)
            continue
        if as_json:
            show_json({**found.as_dict(), "semantics": semantics})
        else:
            _show(found, semantics)
    raise typer.Exit(min(statuses, default=Exit.DONE))


def _show(found: Acceptance, semantics: str) -> None:
    graph = found.graph
    show(Styled(graph.id, "bold"), f"  {counted(len(found.extensions), f'{semantics} extension')}")
    statements = sorted(graph.of_kind(STATEMENT), key=lambda node: node != graph.claim)
    for node in statements[:_MOST_CLAIMS]:
        mark, colour = _MARKS[found.standings[node]]
        said = node if node == graph.texts[node] else f"{node}: {graph.texts[node]}"
        show(Styled(f"  {mark} {found.standings[node]:8}  ", colour), clip(said))
        show(Styled(f"{'':14}{clip(found.reason(node))}", "dim"))
    for number, extension in enumerate(found.extensions[:_MOST_EXTENSIONS] if found.extensions[1:] else (), 1):
        show(f"  Extension {number}: {clip(', '.join(extension)) or 'nothing'}")
    if statements[_MOST_CLAIMS:] or found.extensions[_MOST_EXTENSIONS:]:
        show("  --json has the rest.")
    if graph.left_out:
        show(Styled("  Left out: ", "yellow"), "; ".join(graph.left_out))
