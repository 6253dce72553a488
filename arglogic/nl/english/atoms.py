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
    Term,
    as_term,
    connect,
    spell_function,
    spell_predicate,
)
from arglogic.nl.english import tenses
from arglogic.nl.english.mentions import Entity, Mention, note_at, placeholder_atom, shown
from arglogic.nl.english.quantities import quantities
from arglogic.nl.english.tokens import written

_VARIABLES = ("x", "y", "z", "u", "v", "w", *(f"x{number}" for number in range(1, 200)))


class Atoms:
    def __init__(self, mentions: Sequence[Mention], concluded: Container[int]) -> None:
        """`concluded` has the numbers of the statements that are conclusions."""
        self._quantities, self.notes = quantities(mentions)
        self.mentions = [self._quantities[n].mention if n in self._quantities else m for n, m in enumerate(mentions)]
        self.meanings: dict[str, str] = {}
        self._concluded = concluded
        every = [*self.mentions, *(mention.excludes for mention in self.mentions if mention.excludes)]
        self._functions = {
            _function(entity)
            for mention in every
            for slot in mention.slots
            for entity in _within(slot)
            if entity.varies and entity.parts
        }
        self._templates: dict[int, str] = {}
        self._gaps = self._find_gaps(every)
        self._names = {id(mention): mention.name(self._gaps_of(mention)) for mention in every if mention.verb != "="}
        self._settle_tenses([mention for mention in every if mention.verb != "="])
        # An affirmative wording makes the best meaning, as it need not be rebuilt.
        order = sorted(range(len(mentions)), key=lambda n: self.mentions[n].group.negated or self.mentions[n].denies)
        self.formulas = {placeholder_atom(number): self._formula(number) for number in order}

    def name(self, mention: Mention) -> str:
        return self._names.get(id(mention), "=")

    def _find_gaps(self, mentions: Sequence[Mention]) -> dict[str, list[int]]:
        equated = {slot.key for mention in mentions if mention.verb == "=" for slot in mention.slots}
        if not (equated or self._quantities or any(slot.varies for mention in mentions for slot in mention.slots)):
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

    def _formula(self, number: int) -> Formula:
        mention = self.mentions[number]
        if mention.verb == "=":
            first, second = (
                self.term(piece) for piece in (mention.subject, *mention.rest) if isinstance(piece, Entity)
            )
            return Formula.compare(first, "=", second)
        applied = self._applied(mention)
        if number in self._quantities:
            bounds = self._quantities[number].bounds
            return connect(
                AND, (Formula.compare(Term(*applied), relation.replace("==", "="), value) for relation, value in bounds)
            )
        formula = Formula((applied,))
        if mention.excludes:
            return formula & ~Formula((self._applied(mention.excludes),))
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


def _function(entity: Entity) -> str:
    """ "_'s mother" """
    return written(shown(GAP if isinstance(piece, Entity) else piece for piece in entity.pieces)).casefold()


def _within(entity: Entity) -> Iterator[Entity]:
    yield entity
    for part in entity.parts:
        yield from _within(part)
