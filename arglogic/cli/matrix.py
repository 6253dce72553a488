"""`arglogic matrix`"""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import arglogic
from arglogic.cli.corpus import choose_measure, few_enough, on_usable, read_corpus
from arglogic.cli.inputs import gather, refuse_to_overwrite
from arglogic.cli.options import EnglishOptions, InputOptions, MeasureOptions, ParallelOptions, SkipBad, Sources
from arglogic.cli.terminal import note
from arglogic.errors import InputError
from arglogic.formats.embeddings.vectors import write_matrix
from arglogic.formats.files.output import replacing
from arglogic.logic.syntax import with_labels
from arglogic.nl.feedback import counted


def matrix(
    inputs: InputOptions,
    english: EnglishOptions,
    measuring: MeasureOptions,
    parallel: ParallelOptions,
    out: Annotated[Path, Option(help="A .csv, .npz or .graphml file.")],
    sources: Sources = None,
    min_similarity: Annotated[float, Option(min=0, max=1, help="In GraphML, the least that gets an edge.")] = 0,
    skip_bad: SkipBad = False,
) -> None:
    """Write the similarity of every pair, as a matrix or as a graph."""
    if out.suffix.lower() not in (".csv", ".npz", ".graphml"):
        raise InputError("similarities go to a .csv, an .npz or a .graphml file", place=str(out))
    refuse_to_overwrite(out, sources)
    measure = choose_measure(measuring, english)
    with replacing(out, "matrix") as draft:
        corpus = read_corpus(few_enough(gather(sources, inputs)), english, skip_bad)
        corpus, gram = on_usable(partial(arglogic.gram, sigma=measuring.sigma, measure=measure), corpus, skip_bad)
        items: list[Any] = [item for _, item in corpus]
        if out.suffix.lower() == ".graphml":
            from arglogic.formats.embeddings.graphml import write_graphml

            nodes = {item.id: with_labels({}, item.labels) | {"argument": item} for item in items}
            write_graphml(draft, nodes, gram, min_similarity)
        else:
            write_matrix(draft, [item.id for item in items], gram)
    note(f"{counted(len(items), 'argument')} → {out}")
