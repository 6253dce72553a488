"""Give each measure its function, and write comparisons of measures as formulas."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import count

from arglogic.logic.language import (
    AND,
    GAP,
    Atom,
    Formula,
    Kind,
    Note,
    Term,
    base_unit,
    connect,
    date_text,
    number_text,
    spell_function,
    unit_named,
)
from arglogic.nl.english import words
from arglogic.nl.english.measures import Constant, Measure, Measured, Operation, Value, head_of, measures_in
from arglogic.nl.english.mentions import Amount, Entity, Mention, note_at
from arglogic.nl.text import has_year

_VARIABLES = "xyzuvw"
_HALF_A_YEAR, _FEBRUARY = 6, 2


class Values:
    """One function serves a measure, unless the passage gives it at two times or in units that do not convert."""

    def __init__(
        self,
        mentions: Sequence[Mention],
        found: Mapping[int, Measured],
        term: Callable[[Entity], Term],
        concluded: Container[int],
    ) -> None:
        self._mentions, self._found, self._term = mentions, found, term
        self.meanings: dict[str, str] = {}
        self.notes: list[tuple[int, Note]] = []
        self._endings: defaultdict[int, str] = defaultdict(str)
        groups: defaultdict[str, list[int]] = defaultdict(list)
        for number, each in found.items():
            groups[each.measure.name].append(number)
        for numbers in groups.values():
            self._separate_units(numbers)
            self._separate_times(numbers, concluded)
            self._note_like_things(numbers)
            self._note_same_days(numbers)
        self._note_missing_years()
        self._note_like_measures()
        self._named = {m.name for each in found.values() for m in _measures(each) if m.meaning != GAP}

    def formula(self, number: int) -> Formula:
        measure, bounds, _ = self._found[number]
        return self.compared(measure, bounds, self._endings[number])

    def compared(self, measure: Measure, bounds: Iterable[tuple[str, Value]], ending: str = "") -> Formula:
        left = self._value(measure, ending)
        return connect(AND, (Formula.compare(left, relation, self._value(v, ending)) for relation, v in bounds))

    def _value(self, value: Value, ending: str) -> Term:
        if isinstance(value, Operation):
            return Term(value.operator, tuple(self._value(operand, ending) for operand in value.operands))
        if isinstance(value, Constant):
            if value.unit == "date":
                return Term(date_text(value.value))
            digits = number_text(value.value)
            return Term(f"{digits}%" if value.unit == "percent" else f"{digits} {value.unit}".strip())
        name = spell_function(value.name + ending, len(value.things))
        meaning = value.name if value.meaning == GAP and value.name in self._named else value.meaning or value.name
        variables = iter(f"{_VARIABLES[n % 6]}{n // 6 or ''}" for n in count())
        key = Atom(name, tuple(Term(next(variables)) for _ in value.things))
        names = iter(key.arguments)
        self.meanings.setdefault(key.name, re.sub(rf"(?<!\w){GAP}(?!\w)", lambda _: next(names).name, meaning) + ending)
        return Term(name, tuple(map(self._term, value.things)))

    def _separate_units(self, numbers: Sequence[int]) -> None:
        first: tuple[object, Mention] | None = None
        for number in numbers:
            mention = self._mentions[number]
            bounds = (value for _, value in self._found[number].bounds if isinstance(value, Constant))
            if not (unit := next((constant.unit for constant in bounds if constant.unit), "")):
                continue
            dimension = unit_named(unit).dimension
            first = first or (dimension, mention)
            if dimension != first[0]:
                self._endings[number] = f" in {base_unit(unit_named(unit)).name}"
                text = f'"{mention.text()}" and "{first[1].text()}" are not compared, since their units differ'
                self.notes.append(note_at(mention.statement, Kind.NEAR_MISS, text, mention.at))

    def _separate_times(self, numbers: Sequence[int], concluded: Container[int]) -> None:
        """Ann may have been 30, and be 40. But "Ann was older than Bob. Bob is older than Carl" may be of one time."""
        asserted = [number for number in numbers if self._mentions[number].outright]
        times = {self._mentions[number].time for number in asserted}
        given: defaultdict[str, set[str]] = defaultdict(set)
        for number in asserted if len(times) > 1 else ():
            mention, (measure, bounds, _) = self._mentions[number], self._found[number]
            if mention.statement not in concluded and measure.things and isinstance(bounds[0][1], Constant):
                given[measure.things[0].key].add(mention.time)
        is_apart = any(len(each) > 1 for each in given.values())
        for number in numbers if len(times) > 1 else ():
            mention = self._mentions[number]
            if is_apart and mention.time != "present":
                self._endings[number] += f" ({mention.time})"
                text = f'"{mention.text()}" is kept apart from what is said of the present'
                self.notes.append(note_at(mention.statement, Kind.NEAR_MISS, text, mention.at))
            elif not is_apart and mention.outright and not self._found[number].measure.name.startswith("the time"):
                text = f'"{mention.text()}" is compared with statements that may be about another time'
                self.notes.append(note_at(mention.statement, Kind.TENSE, text, mention.at))

    def _note_like_things(self, numbers: Sequence[int]) -> None:
        """ "The limit" and "the weight limit" are two things."""
        things = {t.key: (t, n) for n in numbers for m in _measures(self._found[n]) for t in m.things if not t.varies}
        by_noun: defaultdict[str, list[set[str]]] = defaultdict(list)
        for key, (thing, number) in things.items():
            said = set(key.split()) - words.DETERMINERS
            if any(said <= other or other <= said for other in by_noun[head_of(thing)]):
                text = f'"{thing.text}" is not taken for another "{head_of(thing)}" that the text words differently'
                self.notes.append(
                    note_at(self._mentions[number].statement, Kind.NEAR_MISS, text, self._mentions[number].at)
                )
            by_noun[head_of(thing)].append(said)

    def _note_same_days(self, numbers: Sequence[int]) -> None:
        """Of two who were born in 1990, one was born first."""
        timed = {n: self._found[n] for n in numbers if self._found[n].measure.name.startswith("the time")}
        days = [value for each in timed.values() for relation, value in each.bounds if relation == "="]
        for number, each in timed.items() if len(set(days)) < len(days) else ():
            if isinstance(each.bounds[0][1], Measure):
                text = "what happens on one day, or in one year, is taken to happen at one time"
                mention = self._mentions[number]
                self.notes.append(note_at(mention.statement, Kind.UNSAFE, text, mention.at))

    def _note_like_measures(self) -> None:
        """A thing's price and its worth are two measures, though the writer may have meant one."""
        first: dict[object, tuple[str, Mention]] = {}
        for number, (measure, bounds, _) in self._found.items():
            value, mention = bounds[0][1], self._mentions[number]
            if isinstance(value, Constant) and value.unit not in ("", "date"):
                name, other = first.setdefault(unit_named(value.unit).dimension, (measure.name, mention))
                things = [each.subject for each in (mention, other) if each.subject]
                if name != measure.name and (
                    any(thing.varies for thing in things) or len({t.key for t in things}) == 1
                ):
                    text = f'"{mention.text()}" and "{other.text()}" are read as being about different amounts'
                    self.notes.append(note_at(mention.statement, Kind.NEAR_MISS, text, mention.at))

    def _note_missing_years(self) -> None:
        days = [
            (self._mentions[number], date.fromordinal(int(piece.bounds[0][1])).month, has_year(piece.words[0]))
            for number in self._found
            for piece in self._mentions[number].rest
            if isinstance(piece, Amount) and piece.unit == "date"
        ]
        months = [month for _, month, _ in days]
        for mention in (mention for mention, _, is_given in days if not is_given):
            if max(months) - min(months) > _HALF_A_YEAR or min(months) <= _FEBRUARY < max(months):
                text = "a date with no year is taken to be in the same year as the others, and in no leap year"
                self.notes.append(note_at(mention.statement, Kind.AMBIGUOUS, text, mention.at))
            else:
                self.notes.append(note_at(mention.statement, Kind.ASSUMED, "The dates are in one year.", mention.at))


def _measures(each: Measured) -> Iterator[Measure]:
    yield each.measure
    for _, value in each.bounds:
        yield from measures_in(value)
