"""Point out statements that stay apart, though their author may have meant them as one."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from arglogic.logic.language import Kind, Note
from arglogic.nl.english import lexicon, words
from arglogic.nl.english.atoms import Atoms
from arglogic.nl.english.mentions import Entity, Mention, Piece, note_at, shown

_COMPARED = 12  # of the other premises with a word in common, to keep the time linear. A conclusion meets them all.
_NEGATING = ("non-", "non", "un", "in", "im", "il", "ir", "dis")


class _Gist(NamedTuple):
    mention: Mention
    subject: frozenset[str]
    predicate: frozenset[str]
    statements: set[int]
    measure: str | None


def near_misses(written: Sequence[Mention], atoms: Atoms, concluded: Container[int]) -> Iterator[tuple[int, Note]]:
    """`written` has the mentions before any was reworded."""
    gists: dict[tuple[str, str], _Gist] = {}
    for number, (own, mention) in enumerate(zip(written, atoms.mentions, strict=True)):
        subject = mention.subject
        key = atoms.measures.get(number) or atoms.name(mention), "" if not subject or subject.varies else subject.key
        if mention.subject and mention.verb != "=" and key not in gists:
            said = [mention.lemma, *mention.group.adverbs, *mention.rest, *own.rest[:1]]
            predicate = _stems(piece for piece in said if number not in atoms.measures or not isinstance(piece, Entity))
            gists[key] = _Gist(
                mention, _stems([subject] if subject else []), predicate, set(), atoms.measures.get(number)
            )
        if key in gists:
            gists[key].statements.add(mention.statement)
    with_word: defaultdict[str, list[_Gist]] = defaultdict(list)
    for gist in gists.values():
        start = 0 if any(statement in concluded for statement in gist.statements) else -_COMPARED
        earlier = {id(other): other for stem in sorted(gist.predicate) for other in with_word[stem][start:]}
        if other := next((other for other in earlier.values() if _are_near(gist, other, atoms)), None):
            text = (
                f'"{gist.mention.text()}" and "{other.mention.text()}" are read as unrelated, since they are '
                f"worded differently"
            )
            yield note_at(gist.mention.statement, Kind.NEAR_MISS, text, gist.mention.at)
        for stem in gist.predicate:
            with_word[stem].append(gist)


def _are_near(first: _Gist, second: _Gist, atoms: Atoms) -> bool:
    if not first.statements.isdisjoint(second.statements):
        return False  # statements that one sentence relates are distinct to its author
    if first.measure and first.measure == second.measure:
        return False
    ours, theirs = first.subject | first.predicate, second.subject | second.predicate
    one, other = first.mention, second.mention
    if one.name(range(len(one.slots))) == other.name(range(len(other.slots))) and atoms.name(one).endswith(
        ")"
    ) == atoms.name(other).endswith(")"):
        # One predicate: only its things can be near, as "the match" and "the football match" are.
        pairs = [
            (_stems([a]), _stems([b]))
            for a, b in zip(one.slots, other.slots, strict=True)
            if a.key != b.key and not (a.varies or b.varies)
        ]
        return bool(pairs) and all(not a or not b or a <= b or b <= a for a, b in pairs)
    if not (first.subject and second.subject):
        ours, theirs = first.predicate, second.predicate
    elif first.subject.isdisjoint(theirs) and second.subject.isdisjoint(ours):
        return False
    shared = len(ours & theirs)
    return (
        ours <= theirs
        or theirs <= ours
        or (shared >= 2 + bool(first.subject and second.subject) and 2 * shared >= len(ours | theirs))
    )


def _stems(pieces: Iterable[Piece]) -> frozenset[str]:
    ground = (piece for piece in pieces if not (isinstance(piece, Entity) and piece.variable))
    said = " ".join(shown(ground)).casefold().replace("'s", "").replace("non-", "").replace("-", " ").split()
    return frozenset(
        _stem(word) for word in said if word not in words.FUNCTION_WORDS or word in ("i", "you", "we", "have")
    )


@lru_cache(maxsize=1 << 14)
def _stem(word: str) -> str:
    """The same for a word and its negation."""
    bases = (word.removeprefix(prefix) for prefix in _NEGATING if word.startswith(prefix))
    return lexicon.word_stem(next((base for base in bases if len(base) > 2 and lexicon.is_known(base)), word))
