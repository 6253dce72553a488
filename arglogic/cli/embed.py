"""`arglogic embed`"""

import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import arglogic
from arglogic.cli.corpus import choose_measure, on_usable, read_corpus
from arglogic.cli.english import show_cost
from arglogic.cli.inputs import gather, refuse_to_overwrite
from arglogic.cli.options import (
    DryRun,
    EnglishOptions,
    InputOptions,
    Json,
    MeasureOptions,
    ParallelOptions,
    SkipBad,
    Sources,
)
from arglogic.cli.terminal import escape, note, progress, show_json
from arglogic.errors import InputError
from arglogic.formats.embeddings.vectors import vector_writer, write_csv
from arglogic.formats.files.output import replacing
from arglogic.nl.feedback import counted

_SAVED_LIMIT = "The limit was saved with the embedding. Fit it again with --work-limit or --tolerance."


def embed(
    inputs: InputOptions,
    english: EnglishOptions,
    parallel: ParallelOptions,
    measuring: MeasureOptions,
    sources: Sources = None,
    out: Annotated[Path | None, Option(help="A .csv or .npz file.", show_default="standard output")] = None,
    components: Annotated[int, Option(min=1, help="The most components to keep.")] = 100,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save the fitted embedding.")] = None,
    load: Annotated[Path | None, Option(metavar="FILE", help="Place the arguments in a saved embedding.")] = None,
    with_sides: Annotated[bool, Option("--sides", help="In NLI mode, add each text's inferred side.")] = False,
    skip_bad: SkipBad = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Turn arguments into vectors whose geometry is their similarity."""
    _check_outputs(out, save, [*(sources or ()), *map(str, filter(None, [load]))])
    if load and (save or components != 100 or (measuring != MeasureOptions() and english.mode == "exact")):
        raise InputError("a saved embedding brings its own settings, so --load takes no others")
    measure = choose_measure(measuring, english)
    if dry_run:
        _show_cost(sources, inputs, english, measure, load, skip_bad, as_json)
        return
    with ExitStack() as stack:
        if out:
            write, draft = vector_writer(out), stack.enter_context(replacing(out, "vectors"))
        model_draft = stack.enter_context(replacing(save, "embedding")) if save else None
        embedding = arglogic.LogicalEmbedding(components, measuring.sigma, measure)
        if load:
            embedding = arglogic.load_embedding(load, measure if english.mode == "nli" else None)
            english = replace(english, mode="nli" if hasattr(embedding.measure, "estimator") else "exact")
        if with_sides and english.mode != "nli":
            raise InputError("--sides is for --mode nli")
        fitted = embedding.arguments_ if load else []
        if english.reader == "llm":
            inputs = _with_topic(inputs, fitted)
        corpus = read_corpus(gather(sources, inputs), english, skip_bad, beside=fitted)
        if load:
            corpus, vectors = on_usable(embedding.transform, corpus, skip_bad, _SAVED_LIMIT)
        else:
            from arglogic.formats.embeddings.saved import write_embedding
            from arglogic.kernel.embedding import take_coordinates

            corpus, _ = on_usable(embedding.fit, corpus, skip_bad)
            if model_draft:
                write_embedding(model_draft, embedding)
            vectors = take_coordinates(embedding)
        ids = [str(getattr(item, "id", None)) for _, item in corpus]
        sides = _sides(embedding.measure, [item for _, item in corpus]) if with_sides else None
        if out:
            write(draft, ids, vectors, sides)
        else:
            _show_vectors(ids, vectors, sides, as_json)
    if embedding.negative_share_:
        note(f"The similarities are not PSD: {embedding.negative_share_:.2%} of the spectrum is negative, and dropped.")
    kept = vectors.shape[1]
    reason = "" if kept == components or load else " (all there are)" if kept else ", as no two of them differ"
    note(f"{counted(len(ids), 'argument')}, {counted(kept, 'component')}{reason}{f' → {out}' if out else ''}")


def _check_outputs(out: Path | None, save: Path | None, inputs: list[str]) -> None:
    for written in out, save:
        refuse_to_overwrite(written, inputs)
    if out and save and out.resolve() == save.resolve():
        raise InputError("--out and --save name one file")


def _show_cost(
    sources: Sources,
    inputs: InputOptions,
    english: EnglishOptions,
    measure: object,
    load: Path | None,
    skip_bad: bool,
    as_json: bool,
) -> None:
    if english.mode == "exact" and english.reader == "llm":
        fitted = arglogic.load_embedding(load).arguments_ if load else []
        show_cost(gather(sources, _with_topic(inputs, fitted)), english, as_json, beside=fitted)
        return
    from arglogic.cli import nli

    if not isinstance(measure, arglogic.NLIMeasure):
        raise InputError("--dry-run is for --mode nli and --reader llm")
    nli.dry_run(measure, [item for _, item in read_corpus(gather(sources, inputs), english, skip_bad)], as_json)


def _show_vectors(ids: list[str], vectors: Any, sides: list[str] | None, as_json: bool) -> None:
    if not as_json:
        write_csv(sys.stdout, list(map(escape, ids)), vectors, sides)
        return
    for row, (name, vector) in enumerate(zip(ids, vectors, strict=True)):
        show_json({"id": name, **({"side": sides[row] or None} if sides else {}), "vector": vector.tolist()})


def _with_topic(inputs: InputOptions, fitted: list[Any]) -> InputOptions:
    """New texts that name no topic are on that of the embedding's comments."""
    from arglogic.nl.debate import vocabularies_in

    if inputs.topic:
        return inputs
    topics = list(vocabularies_in(fitted))
    return replace(inputs, topic=topics[0] if len(topics) == 1 else None)


def _sides(measure: Any, passages: list[Any]) -> list[str]:
    with progress():
        sides = measure.sides(passages)
    if lacking := sides.count(None):
        note(f"{lacking:,} of {len(sides):,} texts get no side: they lack a topic, or state a claim", "warning")
    return [side or "" for side in sides]
