"""From English to arguments, through a reader."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Protocol, runtime_checkable

from arglogic.errors import InputError
from arglogic.frames import from_frame
from arglogic.logic.language import Formula, Kind, Legend
from arglogic.logic.syntax import Argument, as_options
from arglogic.nl.models import Judge
from arglogic.nl.text import Passage
from arglogic.parallel import in_threads


@runtime_checkable
class Reader(Protocol):
    """What `read` needs of a reader of your own. One with a `concurrency` attribute is called from that many threads.

    Example:
        >>> class Sequents:
        ...     def read(self, passage):
        ...         *premises, conclusion = passage.text.split(" so ")
        ...         return [Argument(premises, conclusion)]
        >>> print(read("p & q so q", Sequents())[0])
        p & q |- q
    """

    def read(self, passage: Passage) -> Sequence[Argument]:
        """An argument for each step of the passage.

        Args:
            passage: The text.

        Raises:
            InputError: If it cannot be read.
        """


def read(
    items: Iterable[Passage | Argument | str] | Passage | str,
    reader: Reader | str = "rules",
    *,
    steps: bool = True,
    paraphrase: Judge | bool = False,
    beside: Iterable[object] = (),
) -> list[Argument]:
    """Encode English as formulas. One statement is one atom across all the items.

    A language model takes the passages that have a topic and no claim as comments, in one vocabulary for the topic.

    Args:
        items: Passages or strings of English, or just one. An `Argument` is kept as it is.
        reader: `"rules"`, `"llm"`, or a `Reader`.
        steps: Whether a text with several steps gives an argument for each, or one for the whole.
        paraphrase: Whether to merge statements that entail each other. A `Judge` says who decides that.
        beside: Comments that were read before, such as an embedding's `arguments_`. New ones get their vocabulary.

    Returns:
        The arguments, each with its `sources`, `meanings` and `caveats`.

    Raises:
        InputError: If a text cannot be read, as when it draws no conclusion.
        BackendError: If a model fails.

    Example:
        >>> print(read("If it rains, we stay. It rains. So we stay.")[0])
        "it rains" -> "we stay", "it rains" |- "we stay"
    """
    chosen = as_reader(reader)

    def read_at(numbered: tuple[int, Passage | Argument | str]) -> list[Argument]:
        position, item = numbered
        try:
            comment = comments.get(position)
            if isinstance(comment, InputError):
                raise comment
            return [comment] if comment else read_one(item, chosen, steps)
        except InputError as error:
            name = getattr(item, "id", None)
            raise error.at(f"id {name}" if name else f"item {position}") from None

    items = from_frame(items)
    listed = [items] if isinstance(items, str) or not isinstance(items, Iterable) else list(items)
    comments: dict[int, Argument | InputError] = {}
    if reader != "rules":
        from arglogic.nl.readers.comments import read_comments

        comments = read_comments(listed, chosen, list(beside))
    arguments = list(chain.from_iterable(in_threads(read_at, enumerate(listed), concurrency(chosen))))
    if paraphrase is False:
        return arguments
    from arglogic.nl.readers.paraphrase import merge_paraphrases

    return merge_paraphrases(arguments, None if paraphrase is True else paraphrase)


def read_one(item: Passage | Argument | str, reader: Reader, steps: bool) -> list[Argument]:
    if isinstance(item, Argument):
        return [item]
    passage = item if isinstance(item, Passage) else Passage(item)
    labels = {"topic": passage.topic, **passage.labels} if passage.topic else passage.labels
    passage = as_read(passage, steps)
    if passage.options:
        return as_options(_read_options(passage, reader), passage.id, labels)
    found = reader.read(passage)
    if passage.graph and not (passage.text or passage.premises):
        found = list(map(_with_stand_in, found))
    if len(found) == 1 or not steps:
        return [replace(_whole(found), id=passage.id, labels=labels)]
    prefix = f"{passage.id}." if passage.id else ""
    return [replace(step, id=prefix + _step_name(step, n), labels=labels) for n, step in enumerate(found, 1)]


def _read_options(passage: Passage, reader: Reader) -> Sequence[Argument]:
    """A reader that cannot take them together gets each as a claim, with the question among the premises."""
    if getattr(reader, "reads_options", False):
        return reader.read(passage)
    premises = (*passage.premises, *filter(None, [passage.claim]))
    arguments = []
    for number, option in enumerate(passage.options, 1):
        try:
            arguments.append(_whole(reader.read(replace(passage, premises=premises, claim=option, options=()))))
        except InputError as error:
            raise error.at(f"option {number}") from None
    return arguments


def as_read(passage: Passage, steps: bool) -> Passage:
    """What a reader gets of it. Unless its steps are wanted, the reasoning has no say in the answer to a question."""
    if passage.context and (passage.options or (passage.claim and not steps)):
        return replace(passage, text=passage.context, premises=(), context="")
    return passage


def _step_name(step: Argument, position: int) -> str:
    """A reader may give a step the number that it has in the text."""
    return step.id if step.id and re.fullmatch("step[0-9]+[a-z]*", step.id) else f"step{position}"


def _with_stand_in(argument: Argument) -> Argument:
    """A graph's claim with no support gets a premise that says so. Two empty sets of premises would score 1."""
    if argument.premises:
        return argument
    premise = Formula.atom(f"no reason is given for the claim: {str(argument.conclusion).replace(chr(34), '')}")
    sources = ("The graph gives no reason for its claim.", *argument.sources) if argument.sources else ()
    return replace(argument, premises=(premise,), sources=sources)


def _whole(steps: Sequence[Argument]) -> Argument:
    """The argument from all that is given to the main conclusion, which no other step builds on."""
    if len(steps) == 1:
        return steps[0]
    concluded = {step.conclusion for step in steps if step.conclusion not in step.premises}
    sources = {f: source for step in steps for f, source in zip(step.premises, step.sources, strict=False)}
    premises = {premise: None for step in steps for premise in step.premises}
    main = next((step for step in reversed(steps) if step.conclusion not in premises), steps[-1])
    given = [premise for premise in premises if premise not in concluded]
    meanings = {name: text for step in steps for name, text in step.meanings.items()}
    of_steps = Kind.EARLIER_STEP, Kind.BAD_STEP, Kind.NEW_MISTAKE, Kind.CARRIED
    alternatives = dict.fromkeys(alternative for step in steps for alternative in step.alternatives)
    formulas = [*given, main.conclusion, *(formula for _, formula in alternatives)]
    return Argument(
        given,
        main.conclusion,
        alternatives=alternatives,
        meanings=Legend(meanings).about(formulas, with_symbols=True),
        sources=[*(sources.get(premise, "") for premise in given), main.sources[-1]] if main.sources else (),
        notes=[note for step in steps for note in step.notes if note.kind not in of_steps],
    )


def concurrency(reader: Reader) -> int:
    return int(getattr(reader, "concurrency", 1))


def as_reader(reader: Reader | str) -> Reader:
    if reader == "rules":
        from arglogic.nl.readers.rules_reader import RulesReader

        return RulesReader()
    if isinstance(reader, Reader):
        return reader
    if reader == "llm":
        from arglogic.nl.readers.llm_reader import LLMReader

        return LLMReader()
    raise InputError(f"the reader must be 'rules', 'llm' or a Reader, not {reader!r}")
