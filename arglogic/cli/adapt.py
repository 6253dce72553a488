"""`arglogic adapt`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Option

import arglogic
from arglogic.cli.inputs import only
from arglogic.cli.options import InputOptions, Json
from arglogic.cli.terminal import Styled, show, show_json
from arglogic.formats.graphs.aif import as_aif
from arglogic.graphs import STATEMENT, Graph

if TYPE_CHECKING:
    from arglogic.retrieval.adaptation import Adaptation


def adapt(
    inputs: InputOptions,
    to: Annotated[str, Option(metavar="QUERY", help="The new concept, or a claim about it.")],
    knowledge: Annotated[Path, Option(help="WordNet's folder, or ConceptNet's file of assertions.")],
    source: Annotated[str | None, typer.Argument(metavar="FILE", help="A graph, or an argument in English.")] = None,
    concept: Annotated[str | None, Option("--from", help="The concept to replace.", show_default="the nearest")] = None,
    method: Annotated[
        Literal["paths", "taxonomy"], Option(help="Follow any relation, or only generalise and specialise.")
    ] = "paths",
    as_json: Json = False,
) -> None:
    """Carry an argument over to another concept, by analogy. The result is a draft, and may be false.

    The exit status is 1 if it is a deduction, and the draft does not keep its form.
    """
    from arglogic.retrieval.adaptation import as_statements

    item = only(source, inputs)
    result = arglogic.adapt(item, to, arglogic.load_knowledge(knowledge), concept=concept, method=method)
    if as_json:
        substitutions = [found._asdict() for found in result.substitutions]
        notes = {"left_alone": result.left_alone, "form": result.form and result.form._asdict()}
        show_json({"AIF": as_aif(result.graph), "substitutions": substitutions, **notes})
    else:
        _show(as_statements(item), result)
    if result.form and not result.form.is_kept:
        raise typer.Exit(1)


def _show(before: Graph, result: "Adaptation") -> None:
    show(Styled("Substitutions", "bold"))
    for old, new, path, analogue in result.substitutions:
        show(f"  {old} → {new}", Styled(f"   {path}, as {analogue}" if analogue else f"   {path}", "dim"))
    for doubt in result.left_alone:
        show(Styled("  Left alone: ", "yellow"), doubt)
    show()
    show(Styled("Statements", "bold"))
    for node in before.of_kind(STATEMENT, dict.fromkeys((before.claim, *before.kinds))):
        changed = result.graph.texts[node] != before.texts[node]
        show(Styled("  * " if changed else "    ", "green"), result.graph.texts[node])
    if form := result.form:
        show()
        if form.is_kept:
            show(f"It keeps the argument's form, and its verdict: {form.before}.")
        else:
            after = f"is {form.after}" if form.after else "has no verdict"
            show(Styled("It does not keep the argument's form. ", "red"), f"That is {form.before}, and this {after}.")
