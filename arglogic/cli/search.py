"""`arglogic search`"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

import typer
from typer import Option

import arglogic
from arglogic.cli.english import reader_for
from arglogic.cli.index import existing
from arglogic.cli.inputs import is_file, only
from arglogic.cli.options import Database, EnglishOptions, InputOptions, Json, Timeout
from arglogic.cli.terminal import note, progress
from arglogic.errors import InputError
from arglogic.formats.arguments.loading import FORMATS
from arglogic.graphs import Graph
from arglogic.logic.language import CAVEATS
from arglogic.logic.language import Kind as NoteKind
from arglogic.logic.solving import WORK_LIMIT
from arglogic.logic.syntax import Argument, has_turnstile
from arglogic.nl.models import Judge
from arglogic.nl.text import Passage

if TYPE_CHECKING:
    from arglogic.retrieval.index import Index

Kind = Literal[
    "premises", "claims", "graphs", "clusters", "similar", "duplicates", "entailing", "rebutting", "undermining"
]


class _Search(NamedTuple):
    among: str
    """What it looks at, as `Index.counts` calls it."""
    flags: tuple[str, ...]
    nothing: str
    queries: int = 1


_SEARCHES = {
    "premises": _Search("claims", ("ranking", "judge"), "No claim or premise has the query's words."),
    "claims": _Search("claims", ("ranking",), "No claim has the query's words."),
    "graphs": _Search("graphs", ("judge", "schemes", "prefilter", "work_limit"), "No graph is like the query."),
    "clusters": _Search("graphs", ("schemes", "count", "work_limit"), "There is nothing to cluster.", queries=0),
    "similar": _Search("readings", ("sigma",), "No argument shares a premise or a consequence with the query."),
    "duplicates": _Search("readings", (), "No two arguments are equivalent.", queries=0),
    "entailing": _Search("readings", ("timeout",), "No conclusion entails the claim."),
    "rebutting": _Search("readings", ("timeout",), "No conclusion contradicts the claim."),
    "undermining": _Search("readings", ("timeout",), "No conclusion contradicts a premise of the query."),
}


@dataclass(frozen=True)
class SearchOptions:
    ranking: Annotated[Literal["bm25", "dfr", "fused"], Option(help="How claims are ranked.")] = "dfr"
    judge: Annotated[
        Literal["none", "local", "llm"] | None,
        Option(help="Who tells a claim from its denial.", show_default="local if the index has an encoder"),
    ] = None
    schemes: Annotated[Path | None, Option(metavar="FILE", help="A taxonomy of schemes, for graphs.")] = None
    prefilter: Annotated[int | None, Option(min=1, help="Map only so many graphs, the nearest in topic.")] = None
    count: Annotated[int | None, Option(min=1, help="How many clusters of graphs to make.")] = None
    work_limit: Annotated[int, Option(min=1, help="The steps that mapping onto one graph may take.")] = WORK_LIMIT
    sigma: Annotated[float, Option(help="The weight of the premises in the similarity.")] = 0.5
    timeout: Timeout = None


def search(
    db: Database,
    options: SearchOptions,
    inputs: InputOptions,
    english: EnglishOptions,
    query: Annotated[str | None, typer.Argument(help="A claim. For graphs and logic, a file will do too.")] = None,
    find: Annotated[Kind, Option(help="What to find.")] = "premises",
    top: Annotated[int, Option(min=1, max=10**6, help="How many; of premises, on each side.")] = 5,
    chosen: Annotated[str | None, Option("--id", help="Take an argument of the index as the query.")] = None,
    as_json: Json = False,
) -> None:
    """Find premises for and against a claim, similar argument graphs, or arguments by their logic."""
    wanted = _SEARCHES[find]
    for flag, value in vars(options).items():
        if flag not in wanted.flags and value != getattr(SearchOptions, flag):
            kinds = (kind for kind, other in _SEARCHES.items() if flag in other.flags)
            raise InputError(f"--{flag.replace('_', '-')} is for --find {' or '.join(kinds)}")
    if sum(part is not None for part in (query, chosen, *(inputs.text or ()))) != wanted.queries:
        raise InputError(f"--find {find} takes {'one' if wanted.queries else 'no'} query")
    if english.paraphrase:
        raise InputError("an index merges no paraphrases")
    if wanted.among != "claims" and query and Path(query).suffix[1:].lower() in FORMATS and not is_file(query):
        raise InputError("there is no such file", place=query)
    with arglogic.Index(existing(db), cache=english.cache) as index:
        if english.mode == "nli" and not index.encoder:
            raise InputError("the index has no encoder", f"`arglogic index --mode nli --db {db}` gives it one.")
        with progress():
            found, show = _run(find, _Query(index, query, chosen, inputs, english), options, top)
        show(found, as_json)
        _note_scope(index, wanted, found)


@dataclass(frozen=True)
class _Query:
    index: "Index"
    written: str | None
    id: str | None
    inputs: InputOptions
    english: EnglishOptions

    def text(self) -> str:
        if self.id is not None:
            raise InputError("--id is for graphs and logic", "Give a claim in its place.")
        return str(only(None, self.inputs)) if self.written is None else self.written

    def graph(self) -> Graph | Passage | str:
        if self.id is not None:
            return self.index.graph(self.id)
        if not (self.written and is_file(self.written)):
            return self.text()
        if isinstance(item := only(self.written, self.inputs), Argument):
            raise InputError("graphs are found by English, not by formulas")
        return item

    def argument(self, is_claim: bool = False) -> Argument:
        """A mere claim is an argument with no premises."""
        if self.id is not None:
            return self.index.reading(self.id)
        if is_claim and self.written is not None and not (is_file(self.written) or has_turnstile(self.written)):
            try:
                return Argument((), arglogic.parse(self.written, notation=self.inputs.notation))
            except InputError as error:
                raise InputError(error.cause, f"{error.detail}\nEnglish goes after --text.", error.place) from None
        item = only(self.written, self.inputs)
        if is_claim and self.written is None:
            item = Passage(claim=str(item))
        argument = self.index.read(replace(item, id=None), reader_for(self.english))
        for caveat in argument.notes:
            if caveat.kind in CAVEATS and not (is_claim and caveat.kind is NoteKind.NOT_DEDUCTIVE):
                note(caveat.text, "warning")
        return argument

    def judge(self, choice: str | None) -> Judge | None:
        if choice == "llm":
            return arglogic.LLMJudge(self.english.llm)
        local = choice == "local" or (choice is None and (self.index.encoder or self.english.nli_model))
        return arglogic.LocalJudge(self.english.nli_model, cache=self.english.cache) if local else None


def _run(find: Kind, query: _Query, options: SearchOptions, top: int) -> tuple[Sequence[Any], Callable[..., None]]:
    """What was found, and how to show it."""
    from arglogic.cli import hits

    index, timeout = query.index, options.timeout
    mapping: dict[str, Any] = {"work_limit": options.work_limit}
    mapping["taxonomy"] = options.schemes and arglogic.load_taxonomy(options.schemes)
    match find:
        case "premises":
            judge = query.judge(options.judge)
            clusters = index.search(text := query.text(), sys.maxsize, ranking=options.ranking, judge=judge)
            return clusters, partial(hits.show_premises, text, top)
        case "claims":
            return index.claims(query.text(), top, ranking=options.ranking), hits.show_claims
        case "graphs":
            judge = query.judge(options.judge)
            matches = index.graphs(query.graph(), top, judge=judge, prefilter=options.prefilter, **mapping)
            return matches, hits.show_graphs
        case "clusters":
            return index.graph_clusters(options.count, **mapping), partial(hits.show_clusters, index)
        case "similar":
            argument = query.argument()
            return index.similar(argument, top, options.sigma), partial(hits.show_similar, argument)
        case "duplicates":
            return index.duplicates(), hits.show_duplicates
        case "undermining":
            argument = query.argument()
            objections = index.undermining(argument, top + 1, timeout=timeout)
            return objections, partial(hits.show_objections, argument, top, timeout)
    claim = query.argument(is_claim=True).conclusion
    found = (index.entailing if find == "entailing" else index.rebutting)(claim, top + 1, timeout=timeout)
    return found, partial(hits.show_arguments, top, timeout)


def _note_scope(index: "Index", wanted: _Search, found: Sequence[object]) -> None:
    """An empty answer must not be taken for more than it is."""
    if found and wanted.among == "claims":
        return
    counts = index.counts()
    searched, every = counts[wanted.among], counts["arguments"]
    if not found:
        note(wanted.nothing if every else "The index is empty.")
        if wanted.among == "readings" and wanted.queries and searched:
            note("Statements match by their atoms' names, or in English by their wording.")
    if wanted.among != "claims" and searched < every:
        what = "are graphs" if wanted.among == "graphs" else "have formulas"
        note(f"{searched:,} of the index's {every:,} arguments {what}, and only those were searched.")
