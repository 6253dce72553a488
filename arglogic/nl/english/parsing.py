"""Parse a passage's sentences, and choose among the readings of each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from arglogic.errors import LimitError
from arglogic.logic.solving import Budget
from arglogic.nl.english import lexicon
from arglogic.nl.english.chart import Chart, Parse
from arglogic.nl.english.costs import (
    LAST_RESORT,
    RARE,
    STRAINED,
    UNUSUAL,
    when,
)
from arglogic.nl.english.grammar import GRAMMAR, first_verb
from arglogic.nl.english.patterns import At
from arglogic.nl.english.phrases import (
    Adverb,
    Auxiliary,
    Clause,
    Closed,
    Compared,
    Except,
    If,
    Is,
    Joined,
    Not,
    Noun,
    Part,
    Phrase,
    Plain,
    Purpose,
    Ranked,
    Verb,
)
from arglogic.nl.english.tokens import Word, tokenise
from arglogic.nl.english.words import AUXILIARIES, MODALS, word_set
from arglogic.nl.text import Sentence

MAX_WORDS = 150
WORK_LIMIT = 150_000
"""Steps for one sentence. Past either limit it stays one statement."""

_PLACES = word_set("in at on near inside outside under behind here there missing")
_CLOSE = UNUSUAL - 0.01  # a reading that costs less than this above the best is a rival to it


class Parsed(NamedTuple):
    at: At
    parts: tuple[Part, ...]
    doubt: str = ""


class Leaf(NamedTuple):
    """One of the simple predicates within a predicate."""

    modal: str
    key: tuple[str, str]
    """Its verb's lemma and the next word that matters, which is enough to tell it from the others in a text."""


def parse_all(text: str, sentences: Sequence[Sentence]) -> tuple[list[Word], list[Parsed]]:
    said: list[Word] = []
    found = []
    for sentence in sentences:
        start = len(said)
        said += tokenise(text, sentence)
        asks = sentence.role == "question" or "?" in text[slice(*sentence.span)]
        found.append((At(start, len(said)), readings(said, At(start, len(said)), asks)))
    if all(len(parses) < 2 for _, parses in found):
        return said, [_chosen(at, parses) for at, parses in found]
    # "The shop gains trade" has two readings, and the one whose predicate comes up elsewhere is meant.
    traits = [[set(_traits(parse.value)) for parse in parses] for _, parses in found]
    times = Counter(trait for each in traits for trait in set().union(*each))
    chosen = []
    for (at, parses), each in zip(found, traits, strict=True):
        lone = [sum(times[trait] < 2 for trait in own) - 0.5 * sum(times[trait] > 1 for trait in own) for own in each]
        costs = [parse.cost + when(count > min(lone), UNUSUAL) for parse, count in zip(parses, lone, strict=True)]
        chosen.append(_chosen(at, parses, costs))
    return said, chosen


def has_a_signal(text: str, sentence: Sentence) -> bool:
    """Whether it has any words, such as "so", by which it could conclude or give a reason. It is not parsed whole."""
    words = tokenise(text, sentence)
    if not 0 < len(words) <= MAX_WORDS:
        return False
    chart = Chart(GRAMMAR, words, At(0, len(words)), Budget(), inf)
    return chart.has("Signal") or chart.longest("Reply", len(words) - 1) is not None


def readings(words: Sequence[Word], at: At, asks: bool = False) -> list[Parse]:
    """The likeliest readings of a sentence, each a tuple of `Part`. There are none if it is past a limit."""
    if not 0 < at.end - at.start <= MAX_WORDS:
        return []
    asks = asks or (
        words[at.start].key in AUXILIARIES - {"had", "should", "were", "will", "may"} and at.end - at.start > 2
    )
    budget = Budget(work_limit=WORK_LIMIT)
    try:
        # Most sentences need no rare rule, and most of the work goes into trying those.
        for too_costly in RARE, LAST_RESORT, inf:
            chart = Chart(GRAMMAR, words, at, budget, too_costly)
            found = chart.whole("Question") if asks else []
            found = found or ([] if asks and too_costly == RARE else chart.whole("Whole"))
            if found and (too_costly > RARE or found[0].strain < RARE):
                return [parse for parse in found if parse.cost < found[0].cost + 2 * UNUSUAL]
    except (LimitError, RecursionError):
        pass
    return []


def _chosen(at: At, parses: list[Parse], costs: Sequence[float] = ()) -> Parsed:
    if not parses:
        return Parsed(at, (Part(at, "given", Closed(at, "unread")),) if at.start < at.end else ())
    best = parses[costs.index(min(costs))] if costs else parses[0]
    shape = _shape(best.value) if parses[1:] else []
    for rival, cost in zip(parses, costs, strict=False):
        if rival is not best and cost < min(costs) + _CLOSE and _shape(rival.value) != shape:
            return Parsed(at, best.value, "it is not clear how its parts group, and brackets or commas would help")
    is_closed = (
        any(
            isinstance(phrase, Closed) and phrase.kind in ("clause", "unread")
            for part in best.value
            for phrase in part.walk()
        )
        if best.strain >= STRAINED
        else True
    )
    return Parsed(at, best.value, "" if is_closed else "the grammar is unusual, so the reading may be wrong")


def _shape(parts: tuple[Part, ...]) -> list[object]:
    """All of a reading that bears on how its connectives group."""
    shape: list[object] = [part.role for part in parts]
    for phrase in (phrase for part in parts for phrase in part.walk()):
        match phrase:
            case Joined(operator=operator, parts=inner):
                shape.append((operator, len(inner), any(isinstance(one, Clause) for one in inner)))
            case If(link="needed"):
                pass  # "A is needed for B" says the same as a rule and as one statement
            case If() | Not() | Except():
                shape.append(type(phrase))
    return shape


def _traits(parts: tuple[Part, ...]) -> Iterator[object]:
    for phrase in (phrase for part in parts for phrase in part.walk()):
        if isinstance(phrase, Clause):
            yield from (leaf.key for leaf in leaves(phrase.predicate))
            yield from (lexicon.singular(noun.words[-1].key) for noun in subjects(phrase.subject) if noun.words)


def leaves(predicate: Phrase, modal: str = "") -> Iterator[Leaf]:
    match predicate:
        case Auxiliary(words=(first, *_), rest=rest):
            yield from leaves(rest, first if first in MODALS - {"will", "would", "shall"} else modal)
        case Adverb(rest=rest) | Not(operand=rest) | Purpose(predicate=rest):
            yield from leaves(rest, modal)
        case Joined(parts=parts):
            yield from (leaf for part in parts for leaf in leaves(part, modal))
        case If(condition=condition, result=result):
            yield from (*leaves(condition, modal), *leaves(result, modal))
        case Is(noun=noun):
            yield Leaf(modal, ("be", _head(noun)))
        case Verb(word=word, form=form, items=items):
            lemma = lexicon.verb_forms(word).get(form, word) if word else "be"
            heads = (
                _head(item) if isinstance(item, Noun) else item.word
                for item in items
                if isinstance(item, Plain | Noun | Compared | Ranked)
            )
            yield Leaf(modal, (lemma, next(heads, "") if lemma in ("be", "have") else ""))


def _head(noun: Phrase) -> str:
    return lexicon.singular(noun.words[-1].key) if isinstance(noun, Noun) and noun.words else ""


def subjects(subject: Phrase) -> Iterator[Noun]:
    """The nouns of a subject that may have several."""
    match subject:
        case Joined(parts=parts):
            yield from (noun for part in parts for noun in subjects(part))
        case Not(operand=inner) | Noun(determiner="only", owner=Phrase() as inner):
            yield from subjects(inner)
        case Noun():
            yield subject


def is_general(predicate: Phrase) -> bool:
    """Whether a predicate tells how things are as a rule, and not of one event or place."""
    verb = first_verb(predicate)
    if not isinstance(verb, Auxiliary):
        return not (isinstance(verb, Verb) and verb.form == "past")
    rest = first_verb(verb.rest)
    if verb.words[0] in ("is", "are"):
        is_placed = isinstance(rest, Verb) and any(
            isinstance(item, Plain) and item.word in _PLACES for item in rest.items[:1]
        )
        return not (is_placed or (isinstance(rest, Verb) and rest.form == "gerund"))
    return verb.words[0] in MODALS | {"do", "does"}
