"""Rules for "if" and its kin."""

import re
from collections.abc import Callable

from arglogic.logic.formula import Formula, implies, negate
from arglogic.nl.rules import lexicon
from arglogic.nl.rules.clause import readings, supposed
from arglogic.nl.rules.inversion import as_clause, uninvert
from arglogic.nl.rules.markers import AUXILIARY, COMMA, HEDGE, IF, IFF, ONLY_IF, are_clauses, holds_clause, reports
from arglogic.nl.rules.skeleton import Skeleton, rule
from arglogic.nl.rules.tokens import words_of
from arglogic.nl.rules.verbs import verb_positions

_KIND = r"(necessary and sufficient|sufficient and necessary|necessary|sufficient)"
_OPENS_CONDITION = re.compile(rf"(?:{IF}|unless) (.+)", re.IGNORECASE)
_IT_FOLLOWS = re.compile(r"^(?:it follows|(?:it|this|that) (?:means|meant|implies))(?: that)? ")
_AND_SO = re.compile(r"(?: ,)? and (?:so|thus|therefore|hence|as a result)(?: ,)? ")
_JOINERS = lexicon.word_set("and or nor but which who so yet however unless because for")
_MAY_END_A_CLAUSE = lexicon.word_set("it out up down not him me us them")


def _if_then(skeleton: Skeleton, antecedent: str, consequent: str, denied: bool = False) -> Formula:
    condition = skeleton.parse(supposed(antecedent))
    condition = negate(condition) if denied else condition
    result = skeleton.parse(_AND_SO.sub(" and ", _IT_FOLLOWS.sub("", consequent)))
    skeleton.condition = condition
    return implies(condition, result)


def _iff(skeleton: Skeleton, first: str, second: str) -> Formula:
    return skeleton.parse(first).iff(skeleton.parse(second))


def awaits_consequent(phrase: str) -> bool:
    opening = _OPENS_CONDITION.match(phrase)
    return opening is not None and not _splits(opening[1])


def _splits(rest: str) -> list[tuple[str, str]]:
    """The ways to split what follows "if" into a condition and a consequent, the likeliest first."""
    words = words_of(rest)

    def at(is_mark: Callable[[int], bool], width: int) -> list[tuple[str, str]]:
        marks = filter(is_mark, range(1, len(words) - width))
        pairs = ((" ".join(words[:i]).removesuffix(" ,"), " ".join(words[i + width :])) for i in marks)
        return [(a, b) for a, b in pairs if holds_clause(a) and (holds_clause(b) or (width and _is_order(b)))]

    def is_so_does(index: int) -> bool:
        return words[index] == "so" and not lexicon.AUXILIARIES.isdisjoint(words[index + 1 : index + 2])

    def starts_subject(index: int) -> bool:
        word = words[index]
        nominal = word.lower() in lexicon.DETERMINERS | lexicon.SUBJECT_PRONOUNS
        return (
            (nominal or lexicon.is_name(word) or lexicon.is_plural(word))
            and words[index - 1] not in lexicon.FUNCTION_WORDS - _MAY_END_A_CLAUSE
            and next(verb_positions(words[index:]), 9) < 5
        )

    thens = at(lambda i: words[i] == "then" and words[i - 1] != "and", 1)
    if thens and " , if " not in thens[0][0]:
        return thens[:1]
    if commas := at(lambda i: words[i] == "," and (words[i + 1] not in _JOINERS or is_so_does(i + 1)), 1):
        # In "if A, B, and C, D" the list belongs to the condition; in "if A, B, C, and D" it does not.
        after_list = [(a, b) for a, b in commas if re.search(" , (?:and|or) ", a) and " if " not in a]
        goes_on = re.search(rf"^(?:{IF}|unless|either) | , (?:and|or) ", commas[0][1])
        return after_list[:1] or (commas[:1] if goes_on else commas)
    unmarked = at(starts_subject, 0)
    return [pair for pair in unmarked if _has_plain_subject(pair[1])] or unmarked


def _is_order(phrase: str) -> bool:
    """As in "if it rains, take a cab"."""
    first = words_of(phrase)[0]
    return lexicon.is_known(first) and "base" in lexicon.verb_forms(first)


def _has_plain_subject(phrase: str) -> bool:
    first, *others = subject = readings(phrase)[0].subject
    if first.lower() in lexicon.PRONOUNS or lexicon.is_name(first):
        return not others or "and" in others or all(map(lexicon.is_name, subject))
    return first in lexicon.DETERMINERS and (lexicon.DETERMINERS | lexicon.PRONOUNS).isdisjoint(map(str.lower, others))


def _comma_and(phrase: str) -> re.Match[str] | None:
    """Two parts joined by a comma and a conjunction, where they are no list."""
    return re.fullmatch(r"((?:(?! , |either ).)+) , (and|or) (.+)", phrase)


@rule(r"(?:otherwise|or else|else|if not(?= ,| then))(?: ,)?(?: then)? (.+)")
def otherwise(skeleton: Skeleton, consequent: str) -> Formula:
    if skeleton.condition is None:
        return skeleton.closed(f"otherwise {consequent}", "'otherwise' has nothing before it to deny")
    return implies(negate(skeleton.condition), skeleton.parse(consequent))


@rule(r"(?:if so|in (?:that|this|which) case)(?: ,)?(?: then)? (.+)")
def if_so(skeleton: Skeleton, consequent: str) -> Formula | None:
    return skeleton.condition and implies(skeleton.condition, skeleton.parse(consequent))


@rule(r"(.+?)(?: [,;])?(?: and| but)? (?:otherwise|(?<=[,;] )else|(?<=[,;] )if not ,)(?: ,)? (.+)")
def if_else(skeleton: Skeleton, first: str, alternative: str) -> Formula | None:
    if not holds_clause(first, alternative):
        return None
    before, main = skeleton.condition, skeleton.parse(first)
    if skeleton.condition is before or skeleton.condition is None:
        return implies(negate(main), skeleton.parse(alternative))
    return main & implies(negate(skeleton.condition), skeleton.parse(alternative))


@rule(rf"(.+?){COMMA} (?:and|but|while|whereas|, however ,) (?:that )?({IF}|unless|only if) (.+)")
def another_conditional(skeleton: Skeleton, first: str, word: str, rest: str) -> Formula | None:
    if first.endswith((" if", " when")) or not holds_clause(first) or reports(first):
        return None
    if awaits_consequent(first) or (" if " in first and not _splits(rest)):  # "if A and if B, C", "C if A and if B"
        return skeleton.parse(f"{first} and {rest}")
    return skeleton.parse(first) & skeleton.parse(f"{word} {rest}") if _splits(rest) else None


@rule(r"(.+?) , (?:but|yet|however(?: ,)?|although|though|whereas) (?!not both|only (?:if|when))(.+)")
def but(skeleton: Skeleton, first: str, second: str) -> Formula | None:
    shares_subject = words_of(second)[0] in lexicon.AUXILIARIES
    if shares_subject or not (holds_clause(first) and are_clauses(second)) or awaits_consequent(first):
        return None
    if _OPENS_CONDITION.match(first) and not HEDGE.match(second):
        skeleton.ambiguous("if", "but")
    return skeleton.parse(first) & skeleton.parse(second)


@rule(rf"{ONLY_IF} (.+?){COMMA} ({AUXILIARY} (?:I|you|he|she|it|we|they|there|the|(?-i:[A-Z]\S*)) .+)")
def only_if_inverted(skeleton: Skeleton, condition: str, inverted: str) -> Formula | None:
    """As in "only if the key fits does the door open"."""
    if not holds_clause(condition):
        later = re.fullmatch(rf"(.+){COMMA} ({AUXILIARY} .+)", f"{condition} {inverted}")
        condition, inverted = later.groups() if later else (condition, inverted)
    return implies(skeleton.parse(uninvert(inverted)), skeleton.parse(condition)) if holds_clause(condition) else None


@rule(rf"({IFF}|{ONLY_IF}|{IF}|unless) (.+)")
def condition_first(skeleton: Skeleton, word: str, rest: str) -> Formula | None:
    word = word.lower()
    if not (splits := _splits(rest)):  # nothing inside it is asserted, so it must not be opened further
        return skeleton.closed(f"{word} {rest}", f"the condition after '{word}' has no clear end")
    condition, consequent = splits[0]
    if len(splits) > 1:
        skeleton.doubts.append(f"it is not clear where the condition after '{word}' ends")
    if re.fullmatch(IFF, word):
        return _iff(skeleton, condition, consequent)
    if word.startswith("only"):
        return implies(skeleton.parse(consequent), skeleton.parse(condition))
    if both_ways := re.fullmatch(rf"(.+?){COMMA} and (?:vice versa|conversely)", consequent):
        return _iff(skeleton, condition, both_ways[1])
    if word == "when" and readings(condition)[0].time == "past":
        skeleton.doubts.append("'when' is read as 'if', though it may report what happened")
    if (trailing := _comma_and(consequent)) and are_clauses(trailing[3]):
        skeleton.ambiguous(word, trailing[2])
    return _if_then(skeleton, condition, consequent, denied=word == "unless")


@rule(r"((?:should|had|were) .+?) ,(?: then)? (.+ (?:will|would|shall) .+)", r"(should .+?) ,(?: then)? (.+)")
def inverted_condition(skeleton: Skeleton, condition: str, consequent: str) -> Formula:
    """As in "had Tom called, Sue would know"."""
    return _if_then(skeleton, uninvert(condition).replace(" should ", " will ", 1), consequent)


@rule(rf"(.+?){COMMA} (and|or|or else) (you (?:will|can|shall|get|are) .+)")
def order_as_condition(skeleton: Skeleton, order: str, word: str, consequent: str) -> Formula | None:
    """ "Study and you will pass" is no conjunction, and asserts neither part."""
    order = order[0].lower() + order[1:]
    if not (_is_order(order) or order.startswith(("do ", "be "))) or lexicon.is_plural(words_of(order)[0]):
        return None
    return _if_then(skeleton, f"you {order}", consequent, denied=word != "and")


@rule(rf"(.+?){COMMA}(?: but)? (?<!as )(?<!except )({IFF}|{ONLY_IF}|{IF}|unless|except (?:if|when)) (.+)")
def condition_last(skeleton: Skeleton, main: str, word: str, condition: str) -> Formula | None:
    word = word.lower()
    if main.endswith(" that") or reports(f"{main} that it is"):  # "he says that if A, B", "she asks if B"
        return skeleton.closed(f"{main} {word} {condition}", "what is reported or asked is kept as one statement")
    if not holds_clause(main, condition) or (word == "when" and readings(condition)[0].time == "past"):
        return None
    if narrow := _beside_and(skeleton, main, word, condition):
        return narrow
    if again := re.search(rf" ({IF}|unless) ", condition):
        skeleton.ambiguous(word, again[1])
    if re.fullmatch(IFF, word):
        return _iff(skeleton, main, condition)
    if word in ("if", "when") and (only := re.fullmatch(r"(\S+(?: \S+){0,5}?) only (.+)", main)):
        main, word = f"{only[1]} {only[2]}", "only if"  # "we only go if it is dry"
        skeleton.doubts.append("'only … if' is read as 'only if'")
    if word.startswith("only"):
        return implies(skeleton.parse(main), skeleton.parse(condition))
    return _if_then(skeleton, condition, main, denied=word.startswith(("unless", "except")))


def _beside_and(skeleton: Skeleton, main: str, word: str, condition: str) -> Formula | None:
    """The reading in which "B if C" is one of two things asserted, where the words favour it."""
    after, before = _comma_and(condition), _comma_and(main)
    if after and after[2] == "and" and holds_clause(after[3]):
        if not re.search(rf" (?:{IF}|unless) ", after[3]):
            skeleton.ambiguous(word, "and")
        return skeleton.parse(f"{main} {word} {after[1]}") & skeleton.parse(after[3])
    joined = before or re.fullmatch(r"(?!either |both |neither )(.+?) (and|or) (.+)", main)
    if not joined or not are_clauses(joined[1], joined[3]):
        return None
    # In "A and B if A", the wide reading would be idle.
    settled = joined[2] == "and" and readings(joined[1])[0].name == readings(condition)[0].name
    if not settled:
        skeleton.ambiguous(word, joined[2])
    if settled or (before and joined[2] == "and"):
        return skeleton.parse(joined[1]) & skeleton.parse(f"{joined[3]} {word} {condition}")
    return None


@rule(rf"(.+?)(?<!\bit) (?:is|are) (?:both )?(not )?(?:a )?{_KIND}(?: condition)? (?:for|of|to|that) (.+)")
def is_a_condition(skeleton: Skeleton, condition: str, denied: str | None, kind: str, goal: str) -> Formula:
    if denied:  # this denies a general rule, and the denial of a material conditional would say far more
        return skeleton.closed(f"{condition} is not {kind} for {goal}", f"'not {kind}' is kept as one statement")
    if " and " in kind:
        return _iff(skeleton, as_clause(condition), as_clause(goal))
    sides = skeleton.parse(as_clause(condition)), skeleton.parse(as_clause(goal))
    return implies(*sides) if kind.lower() == "sufficient" else implies(*reversed(sides))


@rule(rf"(?:for|in order for|in order that) (.+?){COMMA} it is (not )?{_KIND} (?:that|for) (.+)")
def for_a_goal(skeleton: Skeleton, goal: str, denied: str | None, kind: str, condition: str) -> Formula | None:
    return is_a_condition.build(skeleton, condition, denied, kind, goal)


@rule(rf"a {_KIND} condition (?:for|of) (.+?) is (.+)")
def a_condition_is(skeleton: Skeleton, kind: str, goal: str, condition: str) -> Formula | None:
    return is_a_condition.build(skeleton, condition, None, kind, goal)


@rule(r"(?:(?:the fact )?that )?(.+?) (?:implies|entails)(?: that)? (.+)")
def entails(skeleton: Skeleton, first: str, second: str) -> Formula | None:
    return _if_then(skeleton, first, second) if holds_clause(first, second) else None


@rule(rf"(.+?){COMMA} (?:even if|whether or not|regardless of whether) .+", r"(?:even if|whether or not) .+? , (.+)")
def regardless(skeleton: Skeleton, phrase: str) -> Formula | None:
    if not holds_clause(phrase) or reports(f"{phrase} that it is"):
        return None
    skeleton.doubts.append("what holds 'even if' or 'whether or not' is read as holding outright")
    return skeleton.parse(phrase)
