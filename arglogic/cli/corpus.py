"""What the commands that compare arguments share: the items of a mode, and the measure on them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from arglogic.cli.english import encode, noting_loose_prose
from arglogic.cli.inputs import unambiguous
from arglogic.cli.options import EnglishOptions, MeasureOptions
from arglogic.cli.terminal import note, progress
from arglogic.errors import CorpusError, InputError, LimitError
from arglogic.formats.arguments.loading import good_records
from arglogic.formats.files.source import Record
from arglogic.kernel.conclusions import ExactMeasure, PrimeMeasure
from arglogic.kernel.measure import Measure
from arglogic.kernel.similarity import MAX_DENSE, as_measure, as_sigma
from arglogic.logic.syntax import Argument

T = TypeVar("T")

BY_WEIGHT = "by weight"
LIMIT_ADVICE = (
    "--work-limit raises the limit, --tolerance accepts bounds, and --measure prime has other, cheaper values."
)


def choose_measure(options: MeasureOptions, english: EnglishOptions) -> Measure:
    as_sigma(options.sigma)  # before any long or costly reading
    if english.mode == "nli":
        from arglogic.cli.nli import nli_measure

        return nli_measure(options, english)
    if options.estimator or options.judge or options.threshold is not None:
        raise InputError("--estimator, --judge and --threshold are for --mode nli")
    measure = (PrimeMeasure if options.measure == "prime" else ExactMeasure)(options.work_limit)
    return as_measure(measure, options.tolerance)


def unit_of(options: MeasureOptions, english: EnglishOptions) -> str:
    """What the measure counts in conclusions."""
    if english.mode == "nli":
        return BY_WEIGHT if options.estimator in (None, "graded") else "classes"
    return "prime implicates" if options.measure == "prime" else "consequences"


def comparable(
    found: Iterable[Record], english: EnglishOptions, steps: bool = False, beside: Sequence[object] = ()
) -> Iterator[Record]:
    """Arguments in exact mode, and passages in NLI mode."""
    if english.mode == "exact":
        for place, item in noting_loose_prose(encode(found, english, steps, beside), fold=False):
            if isinstance(item, Argument) and item.asked:
                item = InputError("this asks for a value, and states nothing", "`arglogic ask` answers it.", place)
            yield Record(place, item)
        return
    for place, item in found:
        formal = isinstance(item, Argument)
        yield Record(place, InputError("NLI mode takes English, not formulas", place=place) if formal else item)


def few_enough(found: Iterable[Record]) -> list[Record]:
    """For one matrix. Reading stops at the first argument too many."""
    records, count = [], 0
    for record in found:
        records.append(record)
        if not isinstance(record.item, Exception) and (count := count + 1) > MAX_DENSE:
            raise LimitError(f"there are more arguments than the limit of {MAX_DENSE:,} for one matrix")
    return records


def read_corpus(
    found: Iterable[Record],
    english: EnglishOptions,
    skip_bad: bool,
    steps: bool = False,
    beside: Sequence[object] = (),
) -> list[Record]:
    # Bad records stop the command before a model is paid to read the good ones.
    corpus = good_records(comparable(good_records(unambiguous(found), skip_bad), english, steps, beside), skip_bad)
    if doubted := sum(bool(getattr(item, "caveats", ())) for _, item in corpus):
        note(f"{doubted:,} of {len(corpus):,} readings have caveats, which `arglogic verify` shows", "warning")
    return corpus


def on_usable(
    work: Callable[[list[Any]], T], corpus: list[Record], skip_bad: bool, advice: str = LIMIT_ADVICE
) -> tuple[list[Record], T]:
    """Do the work on the items; with `skip_bad`, on those that the measure can handle."""
    while True:
        try:
            with progress():
                return corpus, work([item for _, item in corpus])
        except CorpusError as error:
            marked = [
                Record(place, error.failures[position].at(place) if position in error.failures else item)
                for position, (place, item) in enumerate(corpus)
            ]
        try:
            corpus = good_records(marked, skip_bad)
        except LimitError as error:
            raise LimitError(error.cause, f"{error.detail}\n{advice}".strip(), error.place) from None
