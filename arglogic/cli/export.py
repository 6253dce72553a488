"""`arglogic export`"""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

import arglogic
from arglogic.cli.english import encode
from arglogic.cli.inputs import gather, refuse_to_overwrite
from arglogic.cli.options import EnglishOptions, InputOptions, SkipBad, Sources
from arglogic.cli.terminal import escape, show
from arglogic.errors import InputError
from arglogic.formats.arguments.loading import good_records
from arglogic.formats.files.output import check_outputs, write_text
from arglogic.formats.graphs.aif import as_aif


def export(
    inputs: InputOptions,
    english: EnglishOptions,
    to: Annotated[
        Literal["tptp", "smtlib", "dimacs", "latex", "carnap", "fitch", "aif", "argdown"],
        Option(help="The notation. 'carnap' and 'fitch' give a proof, 'aif' and 'argdown' a whole graph."),
    ],
    sources: Sources = None,
    chosen: Annotated[str | None, Option("--id", help="Only the argument with this id.")] = None,
    out: Annotated[Path | None, Option(help="A file.", show_default="standard output")] = None,
    skip_bad: SkipBad = False,
) -> None:
    """Write arguments for another solver or a paper, or a graph as AIF or Argdown."""
    refuse_to_overwrite(out, sources)
    if out:
        check_outputs({out: "export"})
    if to in ("aif", "argdown"):
        _write(_graphs(sources or [], inputs, to, chosen), out)
        return
    found = good_records(gather(sources, inputs), skip_bad)
    if chosen:  # before a model is paid to read the others
        found = [
            record for record in found if getattr(record.item, "id", None) in (chosen, chosen.rpartition(".step")[0])
        ]
    arguments: list[Any] = [item for _, item in good_records(encode(found, english, steps=True), skip_bad)]
    arguments = [argument for argument in arguments if argument.id == chosen] or arguments
    if not arguments:
        raise InputError(f"no argument has the id '{chosen}'")
    if to in ("dimacs", "tptp", "carnap") and len(arguments) > 1:
        raise InputError(f"{to.upper()} holds one argument, and there are {len(arguments):,}", "Choose one with --id.")
    texts = [arglogic.export(argument, to) for argument in arguments]
    if len(texts) > 1:
        comment = ";" if to == "smtlib" else "%"
        texts = [f"{comment} {escape(argument.id)}\n{text}" for argument, text in zip(arguments, texts, strict=True)]
    _write(("(reset)\n" if to == "smtlib" else "\n").join(texts), out)


def _graphs(sources: list[str], inputs: InputOptions, to: str, chosen: str | None) -> str:
    """Several graphs in AIF are JSON Lines."""
    found = [g for path in sources for g in arglogic.load_graphs(path, format=inputs.format, encoding=inputs.encoding)]
    if not (found := [graph for graph in found if chosen in (None, graph.id)]):
        raise InputError(f"no graph has the id '{chosen}'" if chosen else "give a file with an argument graph")
    if not found[1:]:
        return arglogic.export(found[0], to)
    if to == "argdown":
        raise InputError(f"Argdown holds one graph, and there are {len(found):,}", "Choose one with --id.")
    return "".join(json.dumps({"id": graph.id, **as_aif(graph)}) + "\n" for graph in found)


def _write(text: str, out: Path | None) -> None:
    if out:
        write_text(out, "export", text)
    else:
        for line in text.removesuffix("\n").split("\n"):
            show(line)
