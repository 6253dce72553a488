"""A rulebook's variables by their wordings.

Each method takes the wordings that say one thing. The first that is known gives the variable. If none is, a
vocabulary that is being read gains a variable with the first wording, and any other does not understand them.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import count
from typing import TypeVar

from arglogic.logic.language import TRUTH, Formula, Sort, Term, atom, is_known, is_word, quote
from arglogic.nl.english import lexicon, words
from arglogic.nl.policies.thresholds import NOTHING, Amount, dimension_of
from arglogic.nl.policies.wording import A_KIND, PEOPLE, Key, NotUnderstoodError, key_of, kinds_named, stems_in
from arglogic.policies import Rulebook, Variable

T = TypeVar("T")

_LONGEST_NAME = 6  # words
_LONGEST_VALUE = 3  # words; a longer one is quoted
_UNNAMED = words.DETERMINERS | words.word_set("you they it we this is are be case of will")


class Vocabulary:
    def __init__(self, rulebook: Rulebook | None = None) -> None:
        """Given a rulebook, it has those variables and gains no others."""
        self.is_being_read = rulebook is None
        self.variables: dict[str, Variable] = {}
        self.times: dict[str, dict[str, None]] = {}
        """For each outcome, the variables on which its time limits are."""
        self.last_outcome = ""
        """That of the sentence or the cell before, if it was read."""
        self.stems = set(stems_in(" ".join(PEOPLE)))
        """Of all the words in the variables, and those for the asker."""
        self._statements: dict[Key, set[Formula]] = {}
        self._measures: dict[Key, set[str]] = {}
        self._with_amounts: set[str] = set()
        self._taken: set[str] = set()
        for variable in rulebook.variables.values() if rulebook else ():
            self._add(variable)
        for outcome, names in rulebook.inputs.items() if rulebook else ():
            self.times[outcome] = {name: None for name in names if self.meaning(name).startswith("the time")}

    def meaning(self, name: str) -> str:
        return self.variables[name].meaning or name.replace("_", " ")

    def knows(self, wordings: Sequence[str]) -> bool:
        return any(key in self._statements or key in self._measures for key in map(key_of, wordings))

    def statement(self, wordings: Sequence[str]) -> Formula:
        for key in map(key_of, wordings):
            if key in self._statements:
                return _only(self._statements[key])
        return atom(self._new(wordings[0], TRUTH))

    def measure(self, wordings: Sequence[str], sort: Sort) -> str:
        for key in map(key_of, wordings):
            if key in self._measures:
                return _only(self._measures[key])
        return self._new(wordings[0], sort)

    def comparison(self, name: str, amount: Amount) -> Formula:
        sort = self.variables[name].sort
        if amount == NOTHING and sort.is_number:
            return amount._replace(unit=sort.unit).formula(name)
        if dimension_of(sort) != dimension_of(amount.sort):
            raise NotUnderstoodError
        return amount.formula(name)

    def note_value(self, name: str, amount: Amount) -> None:
        """A fee that is waived before the document says what it is gets its unit then."""
        if self.is_being_read and amount != NOTHING and name not in self._with_amounts:
            self._with_amounts.add(name)
            if amount.is_money and self.variables[name].sort == Sort("number"):
                self.variables[name] = self.variables[name]._replace(sort=amount.sort)

    def choice(self, meaning: str, labels: Sequence[str]) -> list[Formula]:
        """A variable with these values. Tables share one only if they have the same labels."""
        values = list(map(self._value_for, labels))
        other = [] if any("other" in key_of(label) for label in labels) else ["other"]  # a case may be in no row
        sort = Sort("choice", values=tuple(dict.fromkeys([*values, *other])))
        known = self._measures.get(key_of(meaning), ())
        name = next((name for name in known if set(self.variables[name].sort.values) == set(sort.values)), None)
        self._taken.update(sort.values)
        name = name or self._new(meaning, sort)
        return [Formula.compare(name, "=", Term(value)) for value in values]

    def _value_for(self, label: str) -> str:
        value = "_".join(re.findall(r"[\w+]+", label.lower()))
        is_plain = re.fullmatch(r"[\w ^-]+", label) and value.count("_") < _LONGEST_VALUE and value[1:]
        return value if is_plain and is_word(value) and value not in self.variables else quote(f"‘{label}’")

    def _new(self, meaning: str, sort: Sort) -> str:
        if not self.is_being_read:
            raise NotUnderstoodError
        stem = _name_for(meaning, sort)
        candidates = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        name = next(name for name in candidates if name not in self._taken)
        self._add(Variable(name, sort, meaning))
        return name

    def _add(self, variable: Variable) -> None:
        name, sort, _ = self.variables[variable.name] = variable
        self._taken.add(name)
        meaning = self.meaning(name)
        self.stems |= stems_in(" ".join([meaning.removeprefix(A_KIND), *sort.values]))
        if sort == TRUTH:
            section = re.fullmatch(r"the section ‘(.*)’ applies", meaning)
            for wording in (meaning, *(kinds_named(section[1]) if section else ())):
                self._statements.setdefault(key_of(wording), set()).add(atom(name))
            return
        self._measures.setdefault(key_of(meaning), set()).add(name)
        for value in sort.values:
            for wording in _wordings_of_value(meaning, value):
                self._statements.setdefault(key_of(wording), set()).add(Formula.compare(name, "=", Term(value)))


def _only(candidates: Iterable[T]) -> T:
    first, *others = candidates
    if others:
        raise NotUnderstoodError
    return first


def _wordings_of_value(meaning: str, value: str) -> list[str]:
    """For "the plan" and "solo", such as "the plan is solo" and "you have a solo plan"."""
    noun = meaning.removeprefix("the ").removesuffix(" type")
    named = [value, f"{value} {noun}"]
    return [
        *(f"{owner} {noun} is {value}" for owner in ("the", "your")),
        *(wording for name in named for wording in kinds_named(name)),
        *(f"{subject} {value} {noun}" for subject in ("you have", "you are on")),
    ]


def _name_for(meaning: str, sort: Sort) -> str:
    said = [word for word in re.findall(r"[^\W_]+", meaning.lower()) if word not in _UNNAMED]
    said = [word for word in said if f"_{word}".isidentifier()]
    if len(said) > _LONGEST_NAME:
        said = [word for word in said if word not in words.FUNCTION_WORDS][:_LONGEST_NAME]
    name = "_".join(said)
    if len(said) == 1 and lexicon.is_plural(name):  # or "2 seats" could not be read back
        name = f"number_of_{name}" if sort.is_number else lexicon.singular(name)
    return name if is_word(name) and name[1:] and not is_known(name) else f"is_{name}"
