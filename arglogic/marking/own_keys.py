"""A student's own key, as in `R: it rains`, and the question put in its letters."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from arglogic.logic.language import Symbol, rename
from arglogic.logic.syntax import Argument
from arglogic.marking.questions import Question
from arglogic.nl.text import stem

_DEFINITION = re.compile(
    r"""(?imx)(?:^|(?<=[,;])|\ \((?=[^()]*\)\W*$))\ *(?:(?:key|let|where)\b:?\ *)?
    (?P<letter>[a-z]\w?)(?:\((?P<places>[a-z_,\ ]+)\))?\ *(?:[:=]|means\b|-(?=\ ))\ *
    (?=[^,;\n]*(?-i:(?![a-z]v[a-z]\b)\b[A-Za-z]?[a-z]{3}))
    (?![^,;\n]*\b(?:and|or|not)\b)"?(?P<words>[a-z_'\ ]+)"?    # words, and no formula in words
    (?:\.?(?:[,;]|\)?\.?$)|\.\s)"""
)
_IDLE_WORDS = {"is", "are", "a", "an", "the"}


class Definition(NamedTuple):
    letter: str
    arity: int
    words: tuple[str, ...]
    """Their stems, with each variable as the number of its place."""


def without_definitions(answer: str) -> str:
    return _DEFINITION.sub("", answer).strip()


def in_own_letters(answer: str, question: Question) -> Question | None:
    """None unless the answer defines letters, each in the words of one of the key's, and no two alike."""
    theirs = [_definition(found["letter"], found["places"], found["words"]) for found in _DEFINITION.finditer(answer)]
    ours = {}
    for defined, meaning in question.meanings.items():
        letter, _, places = defined.removesuffix(")").partition("(")
        definition = _definition(letter, places, meaning)
        ours[definition[1:]] = definition.letter
    letters = {ours.get(definition[1:]): definition.letter for definition in theirs}
    if not theirs or None in letters or len(set(letters.values())) < len(theirs):
        return None
    names = {symbol: letters.get(symbol.name, symbol.name) for symbol in question.symbols}
    if len({symbol._replace(name=name) for symbol, name in names.items()}) < len(names):
        return None
    meanings = {}
    for defined, meaning in question.meanings.items():
        letter, bracket, places = defined.partition("(")
        if letter in letters or letter not in letters.values():
            meanings[letters.get(letter, letter) + bracket + places] = meaning
    argument, *others = (_renamed(one, names) for one in (question.argument, *question.also))
    return replace(question, argument=argument, also=tuple(others), meanings=meanings)


def _definition(letter: str, places: str | None, words: str) -> Definition:
    if not places and re.fullmatch("[A-Z][w-z]", letter):  # as in Fx
        letter, places = letter[0], letter[1]
    variables = re.findall(r"[a-z]|_+", places or "")
    return Definition(letter, len(variables), tuple(_stems(re.findall(r"[a-z']+|_+", words.lower()), variables)))


def _stems(words: Sequence[str], variables: Sequence[str]) -> list[str]:
    stems = []
    for word in words:
        if word in variables or (word[0] == "_" and len(variables) == 1):
            stems.append(str(variables.index(word) if word in variables else 0))
        elif word not in _IDLE_WORDS and word[0] != "_":
            stems.append(stem(word))
    return stems


def _renamed(argument: Argument, names: dict[Symbol, str]) -> Argument:
    *premises, conclusion = (rename(formula, names) for formula in argument.formulas)
    return Argument(premises, conclusion, sources=argument.sources)
