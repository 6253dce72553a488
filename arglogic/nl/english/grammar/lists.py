"""Lists, with bullets or without."""

from dataclasses import replace

from arglogic.nl.english.costs import FIXED_PHRASE, LESS_USUAL, RARE, SET_PHRASE, UNUSUAL
from arglogic.nl.english.grammar.conditionals import conditional
from arglogic.nl.english.grammar.rules import GUESS, Parts, first_verb, means, rule, same
from arglogic.nl.english.patterns import At
from arglogic.nl.english.phrases import (
    Auxiliary,
    Clause,
    Closed,
    Except,
    If,
    Is,
    Joined,
    Listing,
    Not,
    Noun,
    Operator,
    Part,
    Phrase,
    Verb,
)


@rule("Listed", "• Entry [,|;] Conjunction? Listed", "• Entry [,|;] Conjunction? • Entry")
def listed(at: At, first: Phrase, operator: Operator | None, last: Phrase) -> Joined:
    """A list has a doubt until it is known whether it means "and" or "or"."""
    more = last if isinstance(last, Joined) and last.link == "•" else None
    operator = operator or (more.operator if more and not more.doubt else None)
    doubt = "" if operator else "the list has no 'and' or 'or', and is read with 'and'"
    return Joined(at, operator or "and", (first, *(more.parts if more else [last])), True, doubt, "•")


@rule("Listed", "• Entry [,|;] • Conjunction Entry")
def listed_with_last(at: At, first: Phrase, operator: Operator, second: Phrase) -> Joined:
    return Joined(at, operator, (first, second), True, link="•")


same("Entry", "Statement")
same("Entry", "Finite", "Base", cost=UNUSUAL)
same("Entry", "Complement", cost=RARE)
same("Entry", GUESS)


def _all_statements(found: Joined) -> bool:
    return all(
        isinstance(part, Clause | If | Closed | Except)
        or any(
            isinstance(inner, Clause | Closed) for inner in getattr(part, "parts", (getattr(part, "operand", None),))
        )
        for part in found.parts
    )


@rule("List", "[:] Listed")
def list_(at: At, found: Joined) -> Joined | None:
    return found if _all_statements(found) else None


@rule("Unit", "List", cost=LESS_USUAL)
def bare_list(at: At, found: Joined) -> Joined:
    return found


means("Following", True, "the following [Things]", "these Things")
means("Things", True, "conditions|statements|criteria|requirements|things|options|cases|facts|two|three|claims|rules")
means(
    "Hold",
    True,
    "is|are true|met|satisfied|the_case",
    "hold|holds|apply|applies",
    "must [always] be true|met|satisfied",
    "must hold",
)


@rule("Which", "Count of Following", "Count Following")
def which(at: At, operator: Operator, _: object) -> str:
    return operator


means("Which", "and", "Following")
means("Which", "or", "at least one", "one or more")


@rule("WhichHold", "Which Hold [?]")
def which_hold(at: At, operator: Operator, _: object) -> Operator:
    return operator


@rule("Unit", "WhichHold|Which List", cost=SET_PHRASE)
def of_the_following(at: At, operator: Operator, found: Joined) -> Joined:
    return replace(found, at=at, operator=operator, doubt="")


@rule("Unit", "[all_of] Following are false List", cost=SET_PHRASE)
def all_false(at: At, _: object, found: Joined) -> Joined:
    return replace(found, at=at, operator="nor", doubt="")


@rule("Unit", "either List")
def either_list(at: At, found: Joined) -> Joined:
    return replace(found, at=at, operator="or", doubt="")


@rule("Conditional", "If Which Hold , [then] Tight List", cost=SET_PHRASE)
def if_the_following(at: At, word: str, operator: Operator, _: object, result: Phrase, found: Joined) -> If:
    return conditional(at, word, replace(found, operator=operator, doubt=""), result)


means(
    "Options",
    True,
    "there_are|there_could_be|we_have [only|just|exactly] NUMBER Alternatives",
)


means("Alternatives", True, "options|possibilities|alternatives|scenarios|choices|explanations")


@rule("Statement", "Options List", "Options : Tight", cost=FIXED_PHRASE)
def options(at: At, _: object, found: Phrase) -> Phrase | None:
    if isinstance(found, Joined) and found.doubt:
        return replace(found, at=at, operator="or", doubt="the list is read as alternatives, of which one is true")
    return found if isinstance(found, Joined) and found.operator == "or" else None


means("Meet", True, "meet|meets|satisfy|satisfies|fulfil|fulfill|fulfils|fulfills|do|does")


@rule("OneFinite", "Meet Which [:] Listed", cost=FIXED_PHRASE)
@rule("OneBase", "Meet Which [:] Listed", cost=FIXED_PHRASE)
def meets(at: At, _: object, operator: Operator, found: Joined) -> Joined:
    """The items may be predicates of the subject, or whole statements."""
    return replace(found, at=at, operator=operator, doubt="", parts=tuple(map(_as_predicate, found.parts)))


@rule("OneFinite", "[:] Listed", cost=UNUSUAL)
@rule("OneBase", "[:] Listed", cost=UNUSUAL)
def listed_predicates(at: At, found: Joined) -> Joined | None:
    return None if _all_statements(found) else replace(found, parts=tuple(map(_as_predicate, found.parts)))


def _as_predicate(item: Phrase) -> Phrase:
    verb = first_verb(item)
    is_complement = isinstance(verb, Is) or (isinstance(verb, Verb) and (not verb.word or verb.form == "gerund"))
    return Auxiliary(item.at, ("is",), item) if is_complement else item


@rule("OneComplement", "[:] Listed", cost=UNUSUAL)
def listed_complements(at: At, found: Joined) -> Joined | None:
    return None if _all_statements(found) else found


# Things that are listed


@rule("Members", "Short , Members", "Short [,] and Short")
def members(at: At, first: Phrase, rest: Phrase | tuple[Phrase, ...]) -> tuple[Phrase, ...]:
    return first, *(rest if isinstance(rest, tuple) else (rest,))


@rule("Sentence", "Clause : Members", cost=SET_PHRASE)
def listing(at: At, introduction: Phrase, found: tuple[Phrase, ...]) -> Parts | None:
    """ "There are three cars: a van, a taxi and a jeep." Later sentences call them "the van", and so on."""
    counted = [part for part in introduction.walk() if isinstance(part, Noun) and part.determiner == "number"]
    nouns = [part for part in found if isinstance(part, Noun) and part.words and part.determiner in ("", "a", "the")]
    if any(isinstance(part, Not | If) for part in introduction.walk()) or len(nouns) < len(found):
        return None
    kind = next((noun for noun in counted if noun.bounds[0][1] == len(nouns) and noun.words), None)
    listed = tuple(replace(noun, determiner="the") if noun.determiner == "a" else noun for noun in nouns)
    return (Part(at, "given", Listing(at, introduction.at, kind.words, listed)),) if kind else None
