"""The reader that needs no model."""

import re

from arglogic.errors import InputError
from arglogic.logic.syntax import Argument
from arglogic.nl.english import has_a_signal, looks_foreign
from arglogic.nl.readers.discourse import Discourse
from arglogic.nl.readers.preparing import prepare
from arglogic.nl.text import Passage


class RulesReader:
    """Reads English by a grammar, and keeps closed whatever the grammar has no licence to open."""

    def read(self, passage: Passage) -> list[Argument]:
        check_is_english(passage)
        return Discourse.of(passage).arguments()


def surely_concludes_nothing(passage: Passage, reader: object) -> bool:
    """Whether this reader would refuse the passage for drawing no conclusion. Finding that takes no parsing."""
    if not isinstance(reader, RulesReader) or passage.claim or passage.context:
        return False
    prepared = prepare(passage)
    if prepared.calculations or any(sentence.role in ("conclusion", "answer") for sentence in prepared.own):
        return False
    return not any(has_a_signal(prepared.text.text, sentence) for sentence in prepared.own)


def check_is_english(passage: Passage) -> None:
    """Raises `InputError` for formulas, and for another language."""
    prose = re.sub(r"(?m)^[ \t]*\|.*\|[ \t]*$", "", str(passage))  # a table's rows have bars too
    has_sentences = re.search(r"[a-z]{2} [a-z]+ [a-z]{2}", re.sub(r'"[^"]*"', "", prose))
    calculates = re.search(r"[0-9] *= *[0-9]", prose) and not re.search(r"[&|~∧∨¬∀∃]", prose)
    if re.search(r"\|-|\|=|⊢", prose) or (re.search("->|→", prose) and not (has_sentences or calculates)):
        raise InputError("this looks like formulas, and not English", "Give a sequent without --text.")
    if looks_foreign(str(passage)):
        raise InputError("the text does not look like English", "The rules reader knows no other; try --reader llm.")
