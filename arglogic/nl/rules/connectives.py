"""Rules for "and", "or", "not", and for counting alternatives."""

import re
from itertools import combinations, pairwise

from arglogic.logic.formula import Formula, connect, negate
from arglogic.logic.steps import AND, OR
from arglogic.nl.rules import lexicon
from arglogic.nl.rules.clause import readings
from arglogic.nl.rules.coordination import expand
from arglogic.nl.rules.inversion import uninvert
from arglogic.nl.rules.markers import AUXILIARY, COMMA, HEDGE, IF, are_clauses, holds_clause, reports
from arglogic.nl.rules.skeleton import Skeleton, rule
from arglogic.nl.rules.tokens import GLUE, words_of
from arglogic.nl.rules.verbs import agreeing, is_clause

_COUNT = r"(at least|exactly|at most|only|just|precisely|) ?(one|none|neither) of"
_LABEL = r"\((?:[0-9]|[a-e]|i+)\) "
_LETTER = r"((?-i:[A-Z])[0-9]?)"
_CORRELATIVE = {"and": "both", "or": "either", "nor": "neither"}


def _options(skeleton: Skeleton, phrase: str, word: str) -> list[Formula]:
    """What a conjunction joins at the top of the phrase. Empty if it does not join statements."""
    segments = _segments(words_of(phrase), word)
    if len(segments) < 2 or not all(segments) or (word == "nor" and "neither" not in segments[0]):
        return []
    reported = any(reports(" ".join(segment)) or _has_that_clause(segment) for segment in segments[:-1])
    if reported and f", {word} " not in phrase and segments[0][0] != "either":
        return []
    if re.match(r"(?:(?!either |neither |both ).)* (?:that|whether|:) (?:either|neither|both) ", phrase):
        return []  # the alternatives lie inside another statement
    options = []
    for clauses, negated in expand(segments, "or" if word == "nor" else word, skeleton.usage) or ():
        parts = list(map(skeleton.parse, clauses))
        if negated and word == "and" and "both" not in segments[0]:
            skeleton.ambiguous("not", "and")
        options += [~connect(AND if word == "and" else OR, parts)] if negated else parts
    return options


def _has_that_clause(words: list[str]) -> bool:
    """Whatever verb or noun leads it, such a clause may take in what follows, and need not be asserted."""
    return any(word == "that" and is_clause(words[index + 1 :]) for index, word in enumerate(words) if index)


def _segments(words: list[str], conjunction: str) -> list[list[str]]:
    """Split at a conjunction, and at the commas of a list that it closes."""
    has_comma = (",", conjunction) in pairwise(words)
    last = max((index for index, word in enumerate(words) if word == conjunction), default=0)
    segments: list[list[str]] = [[]]
    for index, word in enumerate(words):
        current = segments[-1]
        if word == conjunction and index:
            inner = len(segments) > 1 and _CORRELATIVE.get(word) in current and word not in current
            in_subject = has_comma and words[index - 1] != "," and index < last and not is_clause(current)
            if inner or in_subject:
                current.append(word)
            else:
                segments.append([])
        elif word == "," and words[index + 1 : index + 2] == [conjunction]:
            continue
        elif word == "," and index < last and conjunction != "but" and _is_list_item(current, words[index + 1]):
            segments.append([])
        else:
            current.append(word)
    return segments


def _is_list_item(before: list[str], following: str) -> bool:
    """A comma that ends an opening phrase or starts an aside separates no items."""
    if not before or following in lexicon.RELATIVES | lexicon.CONJUNCTIONS or following.endswith("ing"):
        return False
    return not lexicon.opens_adjunct(before[0]) or is_clause(before)


def _by_scope(words: list[str]) -> tuple[list[str], bool]:
    """The conjunctions from the widest to the narrowest, and whether the words settle that."""
    present: list[str] = [word for word in ("or", "but", "and", "nor") if word in words[1:]]
    if "or" not in present or len(present) == 1:
        return present, True
    after_comma = {word for before, word in pairwise(words) if before == "," and word in present}
    other = min(words.index(word, 1) for word in present[1:])
    either = words.index("either") if "either" in words else None
    certain = True
    if len(after_comma) == 1:
        widest = after_comma.pop()
    elif "but" in present if either is None else other < either:
        widest = words[other]  # "A and either B or C"
    else:
        widest = "or"
        certain = (either is not None and other < words.index("or")) or not {"both", "neither"}.isdisjoint(words)
    return sorted(present, key=lambda word: word != widest), certain


def _how_many(skeleton: Skeleton, bound: str, number: str, options: list[Formula]) -> Formula:
    some = connect(OR, options)
    if number.lower() != "one":
        return ~some
    if not bound:
        skeleton.doubts.append("'one of' is read as 'at least one of'")
    if bound.lower() in ("", "at least"):
        return some
    no_two = connect(AND, (~(a & b) for a, b in combinations(options, 2)))
    return no_two if bound.lower() == "at most" else some & no_two


@rule(
    rf"{_COUNT} (?:the following|these|two)(?: [a-z]+){{0,2}}? (?:is|are|holds?|must be|must hold|will be|was)"
    r"(?: true| the case)?(?: (?:about|of) \S+)?(?: [:,])? (.+)",
    rf"{_COUNT} (?:the following|these) : (.+)",
)
def one_of_the_following(skeleton: Skeleton, bound: str, number: str, listed: str) -> Formula:
    if re.search(rf"{_LABEL}| ; ", listed):
        items = re.split(rf"{COMMA}(?: and| or)? (?:; (?:and |or )?|{_LABEL})", re.sub(f"^{_LABEL}", "", listed))
    elif " or " in listed and (options := _options(skeleton, listed, "or")):
        return _how_many(skeleton, bound, number, options)
    else:
        items = re.split(r" , (?:and )?| and ", listed)
    if len(items) < 2 or not holds_clause(*items):
        return skeleton.closed(f"{bound} {number} of these : {listed}".strip(), "no list of alternatives is found")
    return _how_many(skeleton, bound, number, list(map(skeleton.parse, items)))


@rule(rf"{_COUNT} (.+ (?:and|or) .+)")
def one_of(skeleton: Skeleton, bound: str, number: str, rest: str) -> Formula | None:
    """As in "exactly one of Ann and Bob lied"."""
    first, *others = (words_of(part) for part in re.split(r" , (?:and |or )?| (?:and|or) ", rest))
    if is_clause(first) or re.search(rf" (?:{IF}|unless) ", rest):
        return None
    runs = expand([["either", *first], *others], "or", skeleton.usage)
    if not runs or len(runs) != 1 + len(others):
        return None
    return _how_many(skeleton, bound, number, [skeleton.parse(run.clauses[0]) for run in runs])


@rule(
    r"it (?:(?:is|was) (?:false|untrue|impossible|not possible|(?:not|never) (?:true|the case|so))"
    r"|can not be(?: true| the case)?)(?: both)? that (.+)"
)
def denial(skeleton: Skeleton, phrase: str) -> Formula:
    if narrow := re.fullmatch(r"((?:(?!either |both |if | , ).)+) , (and|or) (.+)", phrase):
        skeleton.ambiguous("it is false that", narrow[2])
        parts = negate(skeleton.parse(narrow[1])), skeleton.parse(narrow[3])
        return connect(AND if narrow[2] == "and" else OR, parts)
    phrase = phrase.replace(" and that ", " and ")
    loose = re.fullmatch(r"(?!both |either |neither |if )(.+?) (and|or|if|unless|only if) (.+)", phrase)
    if loose and are_clauses(loose[1], loose[3]):
        skeleton.ambiguous("it is false that", loose[2])
    return negate(skeleton.parse(phrase))


@rule(rf"(.+ or .+?){COMMA} (?:but |and |though )?not both", rf"(.+ or .+?) \((?:but{GLUE})?not{GLUE}both\)")
def or_not_both(skeleton: Skeleton, phrase: str) -> Formula | None:
    options = _options(skeleton, phrase, "or")
    return _how_many(skeleton, "exactly", "one", options) if options else None


@rule(
    rf"(.+ (?:or|,) .+?){COMMA} (?:or |(?:or )?(?:maybe|perhaps|possibly) )(?:even )?both"
    r"(?: (?:\S+ ){0,2}(?:are|is|were|could|will|happen\S*|occur\S*)(?: \S+){0,2})?",
    rf"(.+ or .+) \(or{GLUE}both\)",
)
def or_both(skeleton: Skeleton, phrase: str) -> Formula:
    return skeleton.parse(phrase if " or " in phrase else " or ".join(phrase.rsplit(" , ", 1)))


@rule(r"not both (.+ and .+)()", rf"(.+ and .+ {AUXILIARY}) not both( .+)")
def not_both(skeleton: Skeleton, start: str, end: str) -> Formula | None:
    options = _options(skeleton, f"both {start}{end}", "and")
    return ~connect(AND, options) if options else None


@rule(r"(.+) can not (be|have) (both .+ and .+)")
def cannot_both(skeleton: Skeleton, subject: str, verb: str, rest: str) -> Formula | None:
    options = _options(skeleton, f"{subject} {agreeing(verb, words_of(subject))} {rest}", "and")
    return ~connect(AND, options) if options else None


@rule(rf"(|.+ )not only (.+?){COMMA} but (?:also )?(.+)")
def not_only(skeleton: Skeleton, start: str, first: str, second: str) -> Formula | None:
    if re.search(rf"\b(?:{IF}|unless|that|or)\b", f"{start} {second}"):
        return None
    if start:
        return skeleton.parse(f"{start}both {first} and {second}")
    return skeleton.parse(uninvert(first)) & skeleton.parse(second)


@rule(rf"(?:(.+?){COMMA}(?: and)? )?(nor|neither|so) ({AUXILIARY} (?:(?! nor ).)+)")
def inverted(skeleton: Skeleton, first: str | None, word: str, phrase: str) -> Formula | None:
    """As in "…, nor does she dance" and "… and so does Bob"."""
    if first and ("neither " in first or not are_clauses(first)):
        return None
    given = [skeleton.parse(first)] if first else []
    added = skeleton.parse(uninvert(phrase))
    return connect(AND, [*given, added if word.lower() == "so" else negate(added)])


def _frame(phrase: str, word: str, options: list[Formula]) -> str:
    """An opening that only the first option keeps, as in "according to Ann, A and B" or "Ann says A, and B"."""
    opening, comma, _ = phrase.partition(" , ")
    if reports(opening) and not HEDGE.match(opening) and comma and word == "and":
        clause = readings(opening)[0]
        return " ".join((*clause.subject, clause.verb))
    words = words_of(opening)
    adjunct = comma and lexicon.opens_adjunct(words[0]) and not is_clause(words)
    return opening if adjunct and not all(name.startswith(opening) for name in options[-1].atoms) else ""


@rule(r"(.+ (?:and|or|nor|but) .+)")
def coordination(skeleton: Skeleton, phrase: str) -> Formula | None:
    phrase = re.sub(" or (?:else|maybe|perhaps|possibly) | and / or ", " or ", phrase)
    order, certain = _by_scope(words_of(phrase))
    for word in order:
        if options := _options(skeleton, phrase, word):
            if word != order[0] and order[0] in ("or", "nor"):
                return None  # to open the narrower "and" alone would assert what is only an alternative
            if not certain and any(len(option.atoms) > 1 for option in options):
                skeleton.ambiguous("and", "or")
            if frame := _frame(phrase, word, options):
                skeleton.ambiguous(frame, word)
            return ~connect(OR, options) if word == "nor" else connect(OR if word == "or" else AND, options)
    return None


@rule(r"not (.+)", rf"{_LETTER} is (?:false|not true)")
def negation(skeleton: Skeleton, phrase: str) -> Formula | None:
    return negate(skeleton.parse(phrase)) if holds_clause(phrase) else None


@rule(rf"{_LETTER} (?:is true|holds)")
def letter(skeleton: Skeleton, name: str) -> Formula:
    return skeleton.parse(name)
