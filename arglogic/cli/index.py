"""`arglogic index`"""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

import arglogic
from arglogic.cli.corpus import on_usable
from arglogic.cli.english import reader_for
from arglogic.cli.inputs import gather, unambiguous
from arglogic.cli.options import Database, EnglishOptions, InputOptions, SkipBad, Sources
from arglogic.cli.terminal import note, progress
from arglogic.errors import InputError
from arglogic.formats.arguments.loading import good_records
from arglogic.formats.graphs.argdown.records import maps
from arglogic.nl.feedback import counted


def index(
    inputs: InputOptions,
    english: EnglishOptions,
    db: Database,
    sources: Sources = None,
    remove: Annotated[list[str] | None, Option(metavar="ID", help="Take this argument out.")] = None,
    overwrite: Annotated[bool, Option("--replace", help="Overwrite arguments whose ids are in the index.")] = False,
    encoder: Annotated[
        str | None, Option(help="With --mode nli, an embedding model; `none` goes back to words.")
    ] = None,
    skip_bad: SkipBad = False,
) -> None:
    """Add arguments to a search index, or remove some. With --mode nli, it infers sides and uses embeddings."""
    from arglogic.nl.models import DEFAULT_ENCODER

    if encoder not in (None, "none") and english.mode != "nli":
        raise InputError("--encoder is for --mode nli")
    if english.paraphrase:
        raise InputError("an index merges no paraphrases", "Index what `verify --paraphrase --save` writes.")
    adding = bool(sources or inputs.text)
    if adding and remove:
        raise InputError("add and remove in two commands")
    reader = reader_for(english)
    corpus = []
    if adding:
        corpus = good_records(unambiguous(gather(sources, inputs, ids_from=db.resolve().parent)), skip_bad)
        corpus += maps(corpus)
    with arglogic.Index(db if adding else existing(db), cache=english.cache) as opened:
        if encoder or english.mode == "nli":
            with progress():
                opened.use_encoder(None if encoder == "none" else encoder or opened.encoder or DEFAULT_ENCODER)
        if remove:
            opened.remove(remove)
            note(f"Removed {counted(len(set(remove)), 'argument')}.")
        if adding:
            judge = arglogic.LocalJudge(english.nli_model, cache=english.cache) if english.nli_model else None
            add = partial(opened.add, reader=reader, replace=overwrite, judge=judge)
            corpus, added = on_usable(add, corpus, skip_bad)
            known = f"; {len(corpus) - len(added):,} were there already" if len(added) < len(corpus) else ""
            note(f"Added {counted(len(added), 'argument')}{known}.")
        counts = (counted(count, name.removesuffix("s")) for name, count in opened.counts().items())
        note(f"{db}: {', '.join(counts).replace('reading', 'logical reading')}")


def existing(db: Path) -> Path:
    if not db.is_file():
        raise InputError("there is no index here", "`arglogic index FILE --db PATH` makes one.", str(db))
    return db
