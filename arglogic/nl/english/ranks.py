"""Say what "the second oldest" means among the things that a passage lists."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from arglogic.logic.language import AND, OR, TOP, Formula, Kind, Note, connect
from arglogic.nl.english import lexicon
from arglogic.nl.english.measures import Context, Measure, as_kind, ordering
from arglogic.nl.english.mentions import Amount, Entity, Mention, Postulate, Rank, is_name, note_at, shown
from arglogic.nl.english.scales import SIDE
from arglogic.nl.english.tokens import written
from arglogic.nl.english.values import Values

MOST_RANKED = 10
"""Things. The meaning of a place in the middle grows with the ways of picking those before it."""

_PLACES = ("first", "last")


class _Ranking(NamedTuple):
    number: int
    rank: Rank
    measure: Measure
    sign: int


class Ranks:
    def __init__(self, mentions: Sequence[Mention], context: Context) -> None:
        self._mentions = mentions
        self._rankings = [found for n, mention in enumerate(mentions) if (found := _ranking(n, mention, context))]
        self._has_unnamed = any(
            (isinstance(piece, Entity) and (piece.varies or piece.closed))
            or (isinstance(piece, Amount) and piece.counted)
            for mention in mentions
            if not any(isinstance(piece, Rank) for piece in mention.rest)
            for piece in (mention.subject, *mention.rest)
        )

    def names(self) -> dict[int, str]:
        """For each mention of a rank, the name of its measure."""
        return {ranking.number: ranking.measure.name for ranking in self._rankings}

    def postulates(
        self,
        listed: Sequence[tuple[Formula, list[Entity]]],
        compared: Sequence[Measure],
        values: Values,
        atom_for: Callable[[int, Entity], Formula],
    ) -> Iterator[Postulate | tuple[int, Note]]:
        """`atom_for` says of a thing what a mention says of its subject. A note stands for a rank that stays closed."""
        measures = [*compared, *(ranking.measure for ranking in self._rankings)]
        for number, rank, measure, sign in self._rankings:
            mention, subject = self._mentions[number], measure.things[0]
            condition, things = self._among(measure, listed, measures)
            keys = {thing.key for thing in things}
            has_others = self._has_unnamed or any(name.key not in keys for name, _ in self._named())
            middle = (len(things) + 1) / 2
            place = int(middle) if rank.word == "middle" else rank.place
            is_possible = 1 < len(things) <= MOST_RANKED and rank.among in (0, len(things)) and place <= len(things)
            if not is_possible or (rank.word == "middle" and place != middle):
                reason = f"it is not clear among which things, or they are more than {MOST_RANKED}"
                text = f'"{written(rank.words)}" is not opened, as {reason}'
                yield note_at(mention.statement, Kind.CLOSED, text, mention.at)
                continue
            names = _series([thing.text for thing in things])

            def exceeds(first: Entity, second: Entity, measure: Measure = measure, sign: int = sign) -> Formula:
                one, other = (measure._replace(things=(thing, *measure.things[1:])) for thing in (first, second))
                return values.compared(one, [(">" if sign > 0 else "<", other)])

            # A race may have runners whom the text does not name.
            is_among_named = len(things) > 2 and place == 1 and rank.word not in _PLACES and not has_others
            is_sure = condition is not None or rank.among or is_among_named
            for thing in (thing for thing in things if subject.varies or thing.key == subject.key):
                said, meaning = atom_for(number, thing), _in_place(thing, things, place, exceeds)
                source = f'For {thing.text}, "{written(rank.words)}" is among {names}.'
                if is_sure:
                    formula = (
                        condition.implies(said.iff(meaning)) if condition and condition != TOP else said.iff(meaning)
                    )
                    yield Postulate(formula, source, mention.statement)
                    continue
                doubt = f"The answer rests on there being no others than {names}, which the text does not say."
                yield Postulate(said.iff(meaning), source, mention.statement, is_default=True, doubt=doubt)
                if place == 1:
                    yield Postulate(said.implies(meaning), source, mention.statement)
            no_ties = connect(AND, (exceeds(a, b, sign=1) | exceeds(b, a, sign=1) for a, b in combinations(things, 2)))
            doubt = (
                "" if SIDE in measure.name else "The answer rests on there being no ties, which the text does not say."
            )
            yield Postulate(no_ties, f"No two of {names} tie.", mention.statement, is_default=True, doubt=doubt)

    def _among(
        self, measure: Measure, listed: Sequence[tuple[Formula, list[Entity]]], measures: Sequence[Measure]
    ) -> tuple[Formula | None, list[Entity]]:
        """A list of the things, with the statement that gives it. Or else all that are compared, or are people."""
        things = [each.things[0] for each in measures if each.name == measure.name]
        keys = {thing.key for thing in things if not thing.varies}
        for said, members in listed:
            if keys <= {as_kind(member).key for member in members}:
                return said, list(map(as_kind, members))
        if any(is_name(thing) for thing in things):
            things += [name for name, mention in self._named() if _gives_the_kind(mention)]
        return None, list({thing.key: thing for thing in things if not thing.varies}.values())

    def _named(self) -> list[tuple[Entity, Mention]]:
        return [(slot, mention) for mention in self._mentions for slot in mention.slots[:1] if is_name(slot)]


def _gives_the_kind(mention: Mention) -> bool:
    """Whether its subject is said to be a person. A name alone may be a town's."""
    if mention.lemma != "be" or mention.group.negated:
        return False
    return any(map(lexicon.is_person, shown(mention.rest)))


def _ranking(number: int, mention: Mention, context: Context) -> _Ranking | None:
    if not (mention.rest and isinstance(rank := mention.rest[-1], Rank) and mention.subject):
        return None
    if mention.group.modality or mention.group.adverbs or (mention.subject.closed and not mention.subject.plural):
        return None
    before = mention.rest[:-1]
    if not (found := ordering(mention, before, "left" if rank.word == "middle" else rank.word, context)):
        return None
    return _Ranking(number, rank, found[0], -found[1] if rank.is_least else found[1])


def _in_place(
    thing: Entity, things: Sequence[Entity], place: int, exceeds: Callable[[Entity, Entity], Formula]
) -> Formula:
    """Just so many others come before it, and it comes before the rest."""
    others = [other for other in things if other.key != thing.key]
    ways = (
        connect(AND, (exceeds(other, thing) if other in earlier else exceeds(thing, other) for other in others))
        for earlier in combinations(others, place - 1)
    )
    return connect(OR, ways)


def _series(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}"
