"""Point out statements that stay apart, though their author may have meant them as one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from snowballstemmer import stemmer

from arglogic.logic.language import Kind, Note
from arglogic.nl.english import lexicon, words
from arglogic.nl.english.atoms import Atoms
from arglogic.nl.english.mentions import Entity, Mention, Piece, note_at, shown

_COMPARED = 12  # statements with one word in common; it keeps the time linear


class _Gist(NamedTuple):
    mention: Mention
    subject: frozenset[str]
    predicate: frozenset[str]
    statements: set[int]


def near_misses(atoms: Atoms) -> Iterator[tuple[int, Note]]:
    gists: dict[tuple[str, str], _Gist] = {}
    for mention in (mention for mention in atoms.mentions if mention.verb != "="):
        subject = mention.subject
        key = atoms.name(mention), "" if not subject or subject.varies else subject.key
        if key not in gists:
            said = [mention.lemma, *mention.group.adverbs, *mention.rest]
            gists[key] = _Gist(mention, _stems([subject] if subject else []), _stems(said), set())
        gists[key].statements.add(mention.statement)
    with_word: defaultdict[str, list[_Gist]] = defaultdict(list)
    for gist in gists.values():
        earlier = {id(other): other for stem in sorted(gist.predicate) for other in with_word[stem][-_COMPARED:]}
        if other := next((other for other in earlier.values() if _are_near(gist, other, atoms)), None):
            text = (
                f'"{gist.mention.text()}" and "{other.mention.text()}" are read as unrelated, since they are '
                f"worded differently"
            )
            yield note_at(gist.mention.statement, Kind.NEAR_MISS, text, gist.mention.at)
        for stem in gist.predicate:
            with_word[stem].append(gist)


def _are_near(first: _Gist, second: _Gist, atoms: Atoms) -> bool:
    if not first.statements.isdisjoint(second.statements) or first.mention.excludes or second.mention.excludes:
        return False  # statements that one sentence relates are distinct to its author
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
    said = " ".join(shown(ground)).casefold().replace("'s", "").replace("-", " ").split()
    return frozenset(
        _stem(word) for word in said if word not in words.FUNCTION_WORDS or word in ("i", "you", "we", "have")
    )


@lru_cache(maxsize=1 << 14)
def _stem(word: str) -> str:
    word = words.OPPOSITES.get(word, word)
    word = next(iter(lexicon.verb_forms(word).values()), word) if lexicon.is_known(word) else word
    word = lexicon.singular(word)
    return str(
        _stemmer().stemWord(word[2:] if word.startswith(("un", "in", "im")) and lexicon.is_known(word[2:]) else word)
    )


@lru_cache(maxsize=1)
def _stemmer() -> Any:
    return stemmer("english")
