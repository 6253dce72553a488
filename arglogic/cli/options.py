"""Flags that several commands share."""

import inspect
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, fields, is_dataclass
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from arglogic.logic.solving import WORK_LIMIT
from arglogic.nl.models import DEFAULT_LLM
from arglogic.parallel import on_cluster, using

if TYPE_CHECKING:
    from arglogic.nl.models import LLM


def _option(panel: str, help: str, *names: str, **settings: Any) -> Any:
    return Option(*names, help=help, rich_help_panel=panel, **settings)


Sources = Annotated[
    list[str] | None,
    Argument(metavar="FILE | SEQUENT", help="Files, folders, sequents, or - for standard input.", show_default=False),
]
Database = Annotated[Path, Option("--db", help="The index, which is one SQLite file.", show_default=False)]
Json = Annotated[bool, Option("--json", help="Print JSON Lines.")]
Timeout = Annotated[float | None, Option(metavar="SECONDS", help="Give up on an argument after this long.")]
DryRun = Annotated[bool, Option("--dry-run", help="Only count the requests that models would get.")]
SkipBad = Annotated[bool, Option("--skip-bad", help="Leave out bad records, and those past the work limit.")]
SearchLimit = Annotated[
    int | None,
    Option(
        "--work-limit",
        min=1,
        metavar="STEPS",
        help="The most work for one argument.",
        show_default=f"{WORK_LIMIT} if first-order",
    ),
]
WorkLimit = Annotated[int, Option(min=1, metavar="STEPS", help="The most work for one formula.")]


@dataclass(frozen=True)
class FileOptions:
    format: Annotated[str | None, _option("Input", "The files' format, if not their extension.")] = None
    notation: Annotated[
        Literal["standard", "textbook"], _option("Input", "With 'textbook', PvQ, AxFx and ^ are as in logic books.")
    ] = "standard"
    encoding: Annotated[str | None, _option("Input", "The files' encoding, if not UTF-8, UTF-16 or Windows-1252.")] = (
        None
    )
    column: Annotated[list[str] | None, _option("Input", "The column that holds a field.", metavar="FIELD=COLUMN")] = (
        None
    )


@dataclass(frozen=True)
class InputOptions(FileOptions):
    text: Annotated[list[str] | None, _option("Input", "An argument in English, or - to read it.")] = None
    context: Annotated[str | None, _option("Input", "Trusted premises, from which --text reasons.")] = None
    topic: Annotated[str | None, _option("Input", "What is debated, for texts that name no topic.")] = None
    per: Annotated[Literal["graph", "inference"], _option("Input", "What is an argument in AIF and OVA.")] = "graph"


@dataclass(frozen=True)
class EnglishOptions:
    mode: Annotated[Literal["exact", "nli"], _option("English", "Compare formulas, or English clauses.")] = "exact"
    reader: Annotated[Literal["rules", "llm"], _option("English", "What takes English apart.")] = "rules"
    paraphrase: Annotated[
        bool,
        _option("English", "Merge statements that entail each other (needs the nli extra).", "--paraphrase"),
    ] = False
    nli_model: Annotated[str | None, _option("English", "The local NLI model's name or folder.")] = None
    model: Annotated[str | None, _option("English", "The LLM's name.", show_default=DEFAULT_LLM)] = None
    samples: Annotated[
        int,
        _option("English", "Have the LLM encode each text in this many ways, and compare the verdicts.", min=1, max=4),
    ] = 1
    base_url: Annotated[str | None, _option("English", "An OpenAI-compatible server.", metavar="URL")] = None
    reasoning_effort: Annotated[
        str | None, _option("English", "How long the LLM may think, such as none, low or high.", metavar="LEVEL")
    ] = None
    concurrency: Annotated[int, _option("English", "LLM requests at a time.", min=1, max=256)] = 4
    cache: Annotated[Path | None, _option("English", "The file that keeps models' replies.")] = None

    @cached_property
    def llm(self) -> "LLM":
        """The command's one model."""
        from arglogic.nl.models import LLM

        return LLM(
            self.model,
            base_url=self.base_url,
            cache=self.cache,
            concurrency=self.concurrency,
            reasoning_effort=self.reasoning_effort,
        )


@dataclass(frozen=True)
class MeasureOptions:
    sigma: Annotated[float, _option("Similarity", "The weight of the premises, from 0 to 1.")] = 0.5
    measure: Annotated[
        Literal["exact", "prime"], _option("Similarity", "Overlap by consequences, or by prime implicates.")
    ] = "exact"
    work_limit: WorkLimit = WORK_LIMIT
    tolerance: Annotated[
        float | None, _option("Similarity", "Past the work limit, accept overlaps whose bounds are this close.")
    ] = None
    estimator: Annotated[
        Literal["graded", "closure", "global", "pairwise"] | None,
        _option("NLI mode", "How texts overlap; graded agrees best with people.", show_default="graded"),
    ] = None
    judge: Annotated[
        Literal["local", "llm"] | None, _option("NLI mode", "Who judges entailment.", show_default="local")
    ] = None
    threshold: Annotated[float | None, _option("NLI mode", "The local judge's least probability.")] = None


@dataclass(frozen=True)
class ParallelOptions:
    jobs: Annotated[int, _option("Parallel", "Processes to use; -1 for every core.")] = 1
    scheduler: Annotated[
        str | None, _option("Parallel", "A Dask scheduler to send the work to.", metavar="ADDRESS")
    ] = None

    def in_force(self) -> AbstractContextManager[None]:
        return on_cluster(self.scheduler) if self.scheduler else using(self.jobs)


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer the fields of each dataclass parameter as flags, and hand the command the dataclass."""
    parameters = inspect.signature(command).parameters
    groups: dict[str, Any] = {name: p.annotation for name, p in parameters.items() if is_dataclass(p.annotation)}
    flags = [parameter for name, parameter in parameters.items() if name not in groups]
    flags += [flag for group in groups.values() for flag in inspect.signature(group).parameters.values()]

    @wraps(command)
    def run(**values: Any) -> None:
        grouped = {name: cls(**{f.name: values.pop(f.name) for f in fields(cls)}) for name, cls in groups.items()}
        command(**values, **grouped)

    keywords = [flag.replace(kind=inspect.Parameter.KEYWORD_ONLY) for flag in flags]
    run.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    run.__annotations__ = {flag.name: flag.annotation for flag in flags}
    return run
