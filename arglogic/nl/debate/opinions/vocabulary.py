"""The reasons that people give on a topic, as atoms and their negations."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from arglogic.logic.language import Formula
from arglogic.logic.syntax import Argument, parse
from arglogic.nl.debate.sides import Stance
from arglogic.nl.debate.topic_claims import as_clause, positions
from arglogic.nl.english import lexicon, words

LABEL = "arglogic vocabulary"
"""Among an argument's labels, so that the vocabulary goes wherever the argument is stored."""


class Reason(NamedTuple):
    literal: Formula
    """An atom, or the negation of the atom of the reason that it denies."""
    text: str
    side: Stance = "unclear"
    broader: Formula | None = None
    """The literal of a reason that it entails."""
    theme: str = ""


@dataclass(frozen=True)
class Vocabulary:
    topic: str
    reasons: tuple[Reason, ...] = field(default=(), repr=False)

    @cached_property
    def by_literal(self) -> dict[Formula, Reason]:
        return {reason.literal: reason for reason in self.reasons}

    @cached_property
    def claim(self) -> Formula:
        """The topic as an atom."""
        return atom_for(positions(self.topic)[0])

    @cached_property
    def meanings(self) -> dict[str, str]:
        stated = {r.literal.atoms[0]: r.text for r in self.reasons if r.literal.operator == "atom"}
        stated[self.claim.atoms[0]] = positions(self.topic)[0]
        return {name: _as_clause(text) for name, text in stated.items()}

    def with_broader(self, reason: Reason) -> list[Reason]:
        """The reason, and then each that it entails. A person's edit may have made a circle, which ends the list."""
        chain = [reason]
        while (literal := chain[-1].broader) in self.by_literal and self.by_literal[literal] not in chain:
            chain.append(self.by_literal[literal])
        return chain

    def as_stored(self) -> dict[str, Any]:
        rows = [[str(r.literal), r.text, r.side, str(r.broader or ""), r.theme] for r in self.reasons]
        return {"topic": self.topic, "reasons": rows}


def _as_clause(sentence: str) -> str:
    """A capital stays where it may be that of a name."""
    first, second, *_ = *sentence.split(), ""
    is_common = lexicon.is_known(first.lower()) or first.lower() in words.FUNCTION_WORDS
    return as_clause(sentence) if is_common and not second.istitle() else sentence.removesuffix(".")


def stored_vocabulary(stored: Mapping[str, Any]) -> Vocabulary:
    reasons = (
        Reason(parse(literal), text, side, parse(broader) if broader else None, theme)
        for literal, text, side, broader, theme in stored["reasons"]
    )
    return Vocabulary(stored["topic"], tuple(reasons))


def atom_for(statement: str) -> Formula:
    """Named after its words, so that one statement is one atom on any topic and in any run."""
    words_and_signs = re.findall(r"\w+|[<>≤≥$€£%]|(?<!\w)-(?=\d)", statement.lower())
    return Formula.atom("_".join(words_and_signs) or statement)


def vocabulary_of(item: object) -> Vocabulary | None:
    """That of an argument, if it is a comment, or the item itself if it is one."""
    found = item.labels.get(LABEL) if isinstance(item, Argument) else item
    return found if isinstance(found, Vocabulary) else None


def vocabularies_in(items: Iterable[object]) -> dict[str, Vocabulary]:
    """By topic. Where a topic has several, as when one has grown, they are joined."""
    found: dict[str, Vocabulary] = {}
    for vocabulary in filter(None, map(vocabulary_of, items)):
        earlier = found.setdefault(vocabulary.topic, vocabulary)
        if earlier is not vocabulary:
            new = (reason for reason in vocabulary.reasons if reason.literal not in earlier.by_literal)
            found[vocabulary.topic] = replace(earlier, reasons=(*earlier.reasons, *new))
    return found


def vocabulary_on(topic: str, vocabularies: Iterable[Vocabulary]) -> Vocabulary | None:
    """Case and punctuation make no other topic."""
    return next((one for one in vocabularies if atom_for(one.topic) == atom_for(topic)), None)


def labels_for(atoms: Iterable[str], vocabularies: Iterable[Vocabulary]) -> Iterator[tuple[str, Vocabulary]]:
    """For an argument that is read from a file, the label of each vocabulary that has one of its atoms."""
    names = set(atoms)
    return ((LABEL, vocabulary) for vocabulary in vocabularies if not names.isdisjoint(vocabulary.meanings))
