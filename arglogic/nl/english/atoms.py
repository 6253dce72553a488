"""Give each mention its atom.

A predicate is a sentence with gaps, such as "_ loves _". A slot is a gap only if some mention has a variable there.
With no gap left, the atom is the plain statement, and has the name that it has in any other passage.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from arglogic.logic.language import (
    AND,
    GAP,
    Atom,
    Formula,
    Kind,
    SortError,
    Term,
    as_term,
    connect,
    instantiate,
    spell_function,
    spell_predicate,
    substitute,
    typed,
)
from arglogic.nl.english import tenses
from arglogic.nl.english.entailments import Entailment, entailments
from arglogic.nl.english.measures import measures_in
from arglogic.nl.english.mentions import Entity, Mention, Postulate, note_at, placeholder_atom, shown
from arglogic.nl.english.quantities import quantities
from arglogic.nl.english.ranks import Ranks
from arglogic.nl.english.synonyms import Contrary, Unified
from arglogic.nl.english.tokens import written
from arglogic.nl.english.values import Values
from arglogic.nl.text import as_sentence

_VARIABLES = ("x", "y", "z", "u", "v", "w", *(f"x{number}" for number in range(1, 200)))


class Atoms:
    def __init__(
        self, unified: Unified, concluded: Container[int], listed: Sequence[tuple[Formula, list[Entity]]]
    ) -> None:
        """`concluded` has the numbers of the statements that are conclusions."""
        self.mentions, self._concluded = unified.mentions, concluded
        self.meanings: dict[str, str] = {}
        opened, implied, context, self.notes = quantities(self.mentions)
        entailed = list(entailments([each for number, each in enumerate(self.mentions) if number not in opened]))
        every = [*self.mentions, *(each.mention for each in unified.contraries), *(each.follows for each in entailed)]
        self._functions = {
            _function(entity)
            for mention in every
            for slot in mention.slots
            for entity in _within(slot)
            if entity.varies and entity.parts
        }
        values = Values(self.mentions, opened | implied, self.term, concluded)
        if not self._have_sorts([values.formula(number) for number in (*opened, *implied)], [*opened, *implied]):
            opened, implied, values = {}, {}, Values(self.mentions, {}, self.term, concluded)
        ranks = Ranks(self.mentions, context)
        self.measures = {number: each.measure.name for number, each in (opened | implied).items()} | ranks.names()
        """By the number of each mention that bears on a measure, its name."""
        plain = [mention for number, mention in enumerate(every) if number not in opened]
        self._templates: dict[int, str] = {}
        self._gaps = self._find_gaps(plain)
        self._names = {id(mention): mention.name(self._gaps_of(mention)) for mention in plain if mention.verb != "="}
        self._settle_tenses([mention for mention in plain if mention.verb != "="])
        # An affirmative wording makes the best meaning, as it need not be rebuilt.
        order = sorted(range(len(self.mentions)), key=lambda n: every[n].group.negated or every[n].denies)
        self.formulas = {
            placeholder_atom(n): values.formula(n) if n in opened else self._formula(every[n]) for n in order
        }
        self.postulates = [
            *(self._implication(self.mentions[number], values.formula(number)) for number in implied),
            *map(self._exclusion, unified.contraries),
            *map(self._entailment, entailed),
        ]
        compared = [m for each in opened.values() for m in (each.measure, *measures_in(each.bounds[0][1]))]
        lists = [(substitute(said, self.formulas), members) for said, members in listed]
        for found in ranks.postulates(lists, compared, values, self._said_of):
            if isinstance(found, Postulate):
                self.postulates.append(found)
            else:
                self.notes.append(found)
        self.notes += values.notes
        self.meanings |= values.meanings

    def _have_sorts(self, comparisons: Sequence[Formula], numbers: Sequence[int]) -> bool:
        try:
            if comparisons:
                typed(comparisons)
        except SortError as error:
            mention = self.mentions[numbers[error.position]]
            text = f"the amounts of the text are not compared, because of {error.cause}"
            self.notes.append(note_at(mention.statement, Kind.CLOSED, text, mention.at))
            return False
        return True

    def _implication(self, mention: Mention, comparison: Formula) -> Postulate:
        said = ~comparison if "not" in mention.group.adverbs else comparison
        formula = _for_all(mention, self._formula(mention).implies(said))
        if mention.group.modality:
            return Postulate(formula, f'The rule "{mention.text()}" is kept to.', mention.statement, is_default=True)
        return Postulate(formula, f'"{mention.text()}" compares values.', mention.statement)

    def _entailment(self, entailment: Entailment) -> Postulate:
        given, follows, doubt = entailment
        formula = _for_all(given[0], connect(AND, map(self._formula, given)).implies(self._formula(follows)))
        source = as_sentence(f"if {' and '.join(each.text() for each in given)}, then {follows.text()}")
        return Postulate(formula, source, given[0].statement, is_default=True, doubt=doubt)

    def _exclusion(self, contrary: Contrary) -> Postulate:
        mention = self.mentions[contrary.number]
        own, denial = self._formula(mention), ~self._formula(contrary.mention)
        formula = _for_all(mention, own.iff(denial) if contrary.is_opposite else own.implies(denial))
        return Postulate(formula, f"What is {mention.rest[0]} is not {contrary.mention.rest[0]}.", mention.statement)

    def _said_of(self, number: int, thing: Entity) -> Formula:
        mention = self.mentions[number]
        own = self._formula(mention)
        if not (mention.subject and mention.subject.variable):
            return own
        return instantiate(Formula.forall(mention.subject.variable, own), self.term(thing))

    def name(self, mention: Mention) -> str:
        return self._names.get(id(mention), "")

    def _find_gaps(self, mentions: Sequence[Mention]) -> dict[str, list[int]]:
        equated = {slot.key for mention in mentions if mention.verb == "=" for slot in mention.slots}
        if not (equated or any(slot.varies for mention in mentions for slot in mention.slots)):
            return {}
        gaps: defaultdict[str, set[int]] = defaultdict(set)
        anyone: dict[tuple[str, int], Mention] = {}
        things: dict[tuple[str, int], Entity] = {}
        for mention in mentions:
            template = self._template(mention)
            for place, slot in enumerate(mention.slots):
                if slot.varies or slot.key in equated:
                    gaps[template].add(place)
                if slot.anyone:
                    anyone.setdefault((template, place), mention)
                elif slot.personal is False:
                    things.setdefault((template, place), slot)
        for key in [key for key in anyone if key in things and anyone[key].verb != "="]:
            text = (
                f"what is said of people is applied to "
                f"{'other things' if things[key].variable else things[key].text} too"
            )
            self.notes.append(note_at(anyone[key].statement, Kind.UNSAFE, text, anyone[key].at))
        return {template: sorted(places) for template, places in gaps.items()}

    def _gaps_of(self, mention: Mention) -> list[int]:
        return self._gaps.get(self._template(mention), []) if self._gaps else []

    def _template(self, mention: Mention) -> str:
        """Its name with a gap in every slot."""
        if id(mention) not in self._templates:
            self._templates[id(mention)] = mention.name(range(len(mention.slots)))
        return self._templates[id(mention)]

    def _settle_tenses(self, mentions: Sequence[Mention]) -> None:
        """Tenses are one statement, unless the passage turns on their difference."""
        groups: defaultdict[str, list[Mention]] = defaultdict(list)
        for mention in mentions:
            if not mention.group.any_time:
                groups[self._names[id(mention)]].append(mention)
        times = {mention.time for mention in mentions if mention.statement in self._concluded}
        for group in groups.values():
            if len(group) > 1 and tenses.turns_on_tense(group, self._concluded):
                for mention in group:
                    self._names[id(mention)] += f" ({mention.time})" if mention.time != "present" else ""
            elif len(group) > 1:
                self.notes += tenses.differences(group, self._concluded, times)
        if any(m.outright and m.time == "future" and m.statement not in self._concluded for m in mentions):
            text = "a conclusion about the past may rest on a premise about the future"
            self.notes += [
                note_at(m.statement, Kind.TENSE, text, m.at)
                for m in mentions
                if m.statement in self._concluded and m.time == "past"
            ]

    def _formula(self, mention: Mention) -> Formula:
        if mention.verb == "=":
            first, second = (
                self.term(piece) for piece in (mention.subject, *mention.rest) if isinstance(piece, Entity)
            )
            return Formula.compare(first, "=", second)
        formula = Formula((self._applied(mention),))
        return ~formula if mention.denies else formula

    def _applied(self, mention: Mention) -> Atom:
        gaps, slots = self._gaps_of(mention), mention.slots
        name = spell_predicate(self._names[id(mention)] or "it", len(gaps))
        variables = dict(zip(gaps, _VARIABLES, strict=False))
        self.meanings.setdefault(Atom(name, tuple(map(Term, variables.values()))).name, mention.text(variables))
        return Atom(name, tuple(self.term(slots[place]) for place in gaps)) if gaps else Atom.named(Atom(name).name)

    def term(self, entity: Entity) -> Term:
        if entity.variable:
            return Term(entity.variable)
        if entity.parts and (function := _function(entity)) in self._functions:
            return Term(spell_function(function, len(entity.parts)), tuple(map(self.term, entity.parts)))
        term = as_term(entity.key or "it")
        if entity.text != entity.key:
            self.meanings.setdefault(term.text, "I" if entity.key == "i" else entity.text)
        return term


def _for_all(mention: Mention, formula: Formula) -> Formula:
    variables = {part.variable for slot in mention.slots for part in _within(slot) if part.variable}
    for variable in sorted(variables, reverse=True):
        formula = Formula.forall(variable, formula)
    return formula


def _function(entity: Entity) -> str:
    """ "_'s mother" """
    return written(shown(GAP if isinstance(piece, Entity) else piece for piece in entity.pieces)).casefold()


def _within(entity: Entity) -> Iterator[Entity]:
    yield entity
    for part in entity.parts:
        yield from _within(part)
