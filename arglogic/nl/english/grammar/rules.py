"""The one grammar, to which the other modules here add their rules, and what those rules share."""

from collections.abc import Sequence
from dataclasses import replace

from arglogic.nl.english.patterns import At, Grammar
from arglogic.nl.english.phrases import (
    Adverb,
    Auxiliary,
    Clause,
    Closed,
    If,
    Is,
    Items,
    Joined,
    Not,
    Noun,
    Operator,
    Part,
    Phrase,
    Relative,
    Verb,
)
from arglogic.nl.english.tokens import Word

GRAMMAR = Grammar()
rule, same, means = GRAMMAR.rule, GRAMMAR.same, GRAMMAR.means

Parts = tuple[Part, ...]
"""What a sentence stands for."""
Rest = tuple[Phrase, ...]
"""What follows a verb."""

GUESS = "Guess"
"""The kind of phrase that takes any words."""
UNSTATED = Word("one", "one", (0, 0), frozenset())
"""Anyone at all, as the subject of "passing is necessary for graduating"."""


def joined(at: At, operator: Operator, first: Phrase, rest: Phrase, marked: bool = False) -> Joined:
    """`first`, and then the parts of `rest` if that has the same conjunction."""
    parts: tuple[Phrase, ...] = (rest,)
    doubt = ""
    if isinstance(rest, Joined) and not rest.marked:
        if rest.operator == operator:
            parts, doubt = rest.parts, rest.doubt
        elif not marked:
            doubt = "it is not clear how far 'and' reaches beside 'or'"
    return Joined(at, operator, (first, *parts), marked, doubt)


def series(at: At, found: Sequence[Phrase | str]) -> Joined:
    """ "A, B and C", given as its phrases, with the conjunction before the last."""
    *before, second_last, last = (part for part in found if isinstance(part, Phrase))
    made = joined(at, "or" if found[-2] == "or" else "and", second_last, last)
    return replace(made, parts=(*before, *made.parts))


def last_of(phrase: Phrase) -> Phrase:
    """The innermost phrase with which a phrase ends."""
    while True:
        match phrase:
            case Clause(predicate=inner) | Not(operand=inner) | Auxiliary(rest=inner) | Adverb(rest=inner):
                phrase = inner
            case Joined(parts=(*_, inner)) | Verb(items=(*_, inner)) | Items(items=(*_, inner)):
                phrase = inner
            case Noun(modifiers=(*_, inner)) | Relative(body=inner):
                phrase = inner
            case Is(noun=noun):
                phrase = noun
            case If(condition=first, result=second):
                phrase = max(first, second, key=lambda part: part.at.end)
            case _:
                return phrase


def may_go_on(phrase: Phrase) -> bool:
    """Whether it ends inside a report, or in words that were not understood. What follows may then belong there."""
    return isinstance(last := last_of(phrase), Closed) and last.kind in ("clause", "unread")


def first_verb(predicate: Phrase) -> Phrase:
    """A predicate without the adverbs and the conjunction that it starts with."""
    while True:
        match predicate:
            case Adverb(rest=inner) | Not(operand=inner) | Joined(parts=(inner, *_)):
                predicate = inner
            case _:
                return predicate


def wording(phrase: Phrase) -> list[object]:
    """What two phrases share if they are the same words in different places."""
    return [
        [word.key for word in part.words] if isinstance(part, Noun) else getattr(part, "word", type(part))
        for part in phrase.walk()
    ]


def is_pronoun(subject: Phrase, pronoun: str) -> bool:
    return isinstance(subject, Noun) and subject.determiner == "pronoun" and subject.words[0].key == pronoun
