"""Get a formula for each sentence from the model, which sees only the sentences before it.

Models bend arguments toward validity. So the premises are fixed before the conclusion is shown, and only a fault of
syntax ever goes back to the model.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from arglogic.errors import InputError
from arglogic.logic.formula import Formula
from arglogic.logic.syntax import Part, parse_parts
from arglogic.nl.models import LLM, Messages, Schema, UnusableReplyError, consult, converse
from arglogic.nl.readers.llm.prompt import EXAMPLES, FINDING_THE_CONCLUSION, INSTRUCTIONS, NEW_TEXT
from arglogic.nl.readers.llm.vocabulary import content

_BATCH = 12  # sentences in one turn, at most
_AROUND_FORMULA = (
    (r"^\s*- +", ""),  # a bullet; before a lone formula it is a negation
    (r'^\s*\{\s*"\w+":\s*"(.*)"\s*}$', r"\1"),
    (r"\\(?:text|mathrm|mathit)\{([^}]*)}", r"\1"),
    (r"[`$*]|\\[][(),;]|\.\s*$", ""),
    (r"^\s*[0-9]+[.)]\s|^[\w\s,'’-]*:", ""),
)


class Way(NamedTuple):
    """One way of asking."""

    together: bool
    """The premises come in one turn, and not one a turn."""
    backwards: bool
    """The examples come in the other order."""


WAYS = Way(False, False), Way(True, False), Way(False, True), Way(True, True)


def formulas(llm: LLM, turns: Sequence[Sequence[str]], way: Way) -> Iterator[Formula | UnusableReplyError]:
    """For each sentence of the `turns`, in order. A turn is split up unless the way keeps it together."""
    messages = _opening(way)
    start, seen = len(messages), ""
    size = _BATCH if way.together else 1
    pending = [turn[first : first + size] for turn in turns for first in range(0, len(turn), size)]
    while pending:
        sentences = pending.pop(0)
        seen = " ".join((seen, *sentences))
        request = _request(sentences, starts_text=len(messages) == start)
        try:
            lines = converse(llm, [*messages, request], partial(_lines, len(sentences), seen))
        except UnusableReplyError as error:
            if sentences[1:]:
                pending[:0] = ([sentence] for sentence in sentences)
            else:
                yield error
            continue
        messages += request, _reply([line for line, _ in lines])
        yield from (formula for _, formula in lines)


def _opening(way: Way) -> Messages:
    messages = [{"role": "system", "content": INSTRUCTIONS}]
    for *premises, conclusion in EXAMPLES[:: -1 if way.backwards else 1]:
        for number, turn in enumerate([*([premises] if way.together else ([one] for one in premises)), [conclusion]]):
            sentences, lines = zip(*turn, strict=True)
            messages += _request(sentences, starts_text=not number), _reply(lines)
    return messages


def _request(sentences: Sequence[str], starts_text: bool) -> dict[str, str]:
    return {"role": "user", "content": f"{NEW_TEXT}\n" * starts_text + _numbered(sentences)}


def _reply(lines: Sequence[str]) -> dict[str, str]:
    return {"role": "assistant", "content": _numbered(lines)}


def _numbered(lines: Sequence[str]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1)) if lines[1:] else lines[0]


def _lines(count: int, seen: str, reply: str) -> list[tuple[str, Formula]]:
    """The reply's formulas, each as it was written and as it parses. Drafts and talk around them are passed over."""
    *_, last = reply, *re.findall(r"```\w*\n(.*?)```", reply, re.DOTALL)
    found, fault = [], None
    for line in last.splitlines():
        for pattern, plain in _AROUND_FORMULA[count == 1 :]:
            line = re.sub(pattern, plain, line).strip()
        # A bare word would parse as an atom, so it counts only if the text has it: "Rains", but not "Sure".
        is_atom = line.isidentifier() and bool(own := set(content(line))) and own <= set(content(seen))
        try:
            if is_atom or re.search(r"[(⊤⊥=¬~∧∨→↔⊕]|->", line):
                found.append((line, parse_parts([Part(line)])[0][0]))
        except InputError as error:
            fault = error
    if len(found) != count:
        expected = f"there must be {count} formula{'s' * (count > 1)}, one on a line, and there are {len(found)}"
        raise fault if fault and len(found) < count else InputError(expected)
    return found


class Conclusion(Schema):
    sentence: int | None


def conclusion_among(llm: LLM, sentences: Sequence[str]) -> int | None:
    """Its position. This is a conversation of its own, so the one that encodes the premises has still not seen it."""

    def position(reply: Conclusion) -> int | None:
        if reply.sentence is not None and not 1 <= reply.sentence <= len(sentences):
            raise InputError(f"there is no sentence {reply.sentence}: they run from 1 to {len(sentences)}")
        return reply.sentence and reply.sentence - 1

    with suppress(UnusableReplyError):
        if sentences[1:]:
            return consult(llm, FINDING_THE_CONCLUSION, _numbered(sentences), Conclusion, position)
    return None
