"""Statements: clauses, and the connectives between them.

From the tightest to the loosest, the kinds of phrase are Clause, Unit, Tight ("and", "or"), Conditional and Statement.
"""

from dataclasses import replace

from arglogic.nl.english import lexicon, words
from arglogic.nl.english.costs import (
    FIXED_PHRASE,
    LESS_USUAL,
    RARE,
    SET_PHRASE,
    STRAINED,
    TIE_BREAK,
    UNGRAMMATICAL,
    UNUSUAL,
    VERY_RARE,
    when,
)
from arglogic.nl.english.grammar.rules import (
    GUESS,
    UNSTATED,
    first_verb,
    joined,
    last_of,
    may_go_on,
    means,
    rule,
    same,
    series,
    wording,
)
from arglogic.nl.english.patterns import At, Unlikely
from arglogic.nl.english.phrases import (
    Adverb,
    Auxiliary,
    Clause,
    Closed,
    Elided,
    Except,
    If,
    Is,
    Joined,
    Not,
    Noun,
    Operator,
    Phrase,
    Plain,
    Purpose,
    Verb,
)
from arglogic.nl.english.tokens import Word

# Clauses


@rule("Clause", "Subject Finite")
def clause(at: At, subject: Phrase, predicate: Phrase) -> Unlikely | None:
    verb = first_verb(predicate)
    word = verb.words[0] if isinstance(verb, Auxiliary) else ""
    third = word in ("is", "was", "has", "does") or (isinstance(verb, Verb) and verb.form == "third")
    plural = word in ("are", "were", "have", "do") or (
        isinstance(verb, Verb) and verb.form == "base" and "past" not in lexicon.verb_forms(verb.word)
    )
    cost = 0.0
    if (
        isinstance(subject, Noun)
        and subject.at.end - subject.at.start == 1
        and subject.bounds
        and subject.bounds[0][1] != 1
    ):
        number = str(subject.bounds[0][1])  # "12 is even"
        subject = Noun(
            subject.at, "", (Word(number, number, (0, 0), frozenset({"NAME"})),), plural=not third and plural
        )
    if isinstance(subject, Noun):
        head = subject.words[-1] if subject.words else None
        if head and subject.determiner == "pronoun" and head.key in ("me", "him", "her", "us", "them"):
            return None
        if subject.plural is None:
            subject = replace(
                subject,
                plural=plural or (not third and bool(head and not head.is_name and lexicon.is_plural(head.key))),
            )
            cost = when(
                plural and head and not lexicon.is_plural(head.key) and subject.determiner in ("", "the"), LESS_USUAL
            )
        elif (third if subject.plural else plural) and not (head and head.key == "i" and word == "was"):
            subject, cost = replace(subject, plural=plural), VERY_RARE if word else RARE + UNGRAMMATICAL
    elif isinstance(subject, Joined):
        nouns = [part for part in subject.parts if isinstance(part, Noun)]
        if nouns[0].words[1:] and not nouns[0].determiner and "GERUND" in nouns[0].words[0].classes:
            return Unlikely(
                Clause(at, replace(subject, doubt="it is not clear how far its first word reaches"), predicate), 0
            )
        if _is(subject.parts[-1], "you") and not nouns[0].determiner and "BASE" in nouns[0].words[0].classes:
            return None  # "study hard and you will pass"
        cost = when(subject.operator == "and" and third and not subject.marked, UNGRAMMATICAL)
    return Unlikely(Clause(at, subject, predicate), cost)


@rule("Clause", "Gerund Finite", "to Base Finite", "what|that|whether|how Clause Finite", cost=VERY_RARE)
def activity(at: At, subject: Phrase, predicate: Phrase) -> Unlikely | None:
    """ "Banning cars is wrong" """
    return clause(at, Noun(At(at.start, subject.at.end), "the"), predicate)


@rule("Clause", "Subject [,] except|but|excluding|with_the_exception_of [for] Object [,] Finite")
def all_except(at: At, subject: Phrase, exception: Phrase, predicate: Phrase) -> Except | None:
    general = isinstance(subject, Noun) and (
        subject.determiner in ("every", "each", "no", "any") or (subject.plural and not subject.determiner)
    )
    return Except(at, Clause(at, subject, predicate), exception) if general else None


@rule("Clause", "Owned , Aside , Finite", "Owned ( Aside ) Finite", cost=LESS_USUAL)
def with_aside(at: At, subject: Noun, aside: Phrase, predicate: Phrase) -> Clause | None:
    """ "Rex, who is a dog, barks" """
    is_term = subject.determiner in ("", "the") and not subject.plural
    return Clause(at, subject, Joined(at, "and", (aside, predicate), marked=True)) if is_term else None


same("Aside", "who|which Finite")


@rule("Aside", "[being|as] Full")
def apposition(at: At, noun: Phrase) -> Auxiliary | None:
    return Auxiliary(at, ("is",), Is(at, noun)) if isinstance(noun, Noun) and noun.determiner == "a" else None


@rule("Clause", "There Finite")
def there(at: At, subject: Noun, predicate: Phrase) -> Clause | None:
    return Clause(at, subject, predicate) if isinstance(first_verb(predicate), Auxiliary) else None


@rule("Clause", "There exists|exist Full")
def exists(at: At, subject: Noun, noun: Phrase) -> Clause | None:
    return Clause(at, subject, Auxiliary(at, ("is",), Is(noun.at, noun))) if isinstance(noun, Noun) else None


@rule("Clause", "Kind exist|exists", "Kind do|does not exist", cost=FIXED_PHRASE)
def kind_exists(at: At, noun: Noun) -> Phrase | None:
    """ "Ghosts do not exist" """
    made = Clause(at, dummy(At(at.start, at.start)), Auxiliary(at, ("are",), Is(noun.at, noun)))
    return None if not (noun.words and noun.plural) else made if at.end == noun.at.end + 1 else Not(at, made)


@rule("There", "there")
def dummy(at: At) -> Noun:
    return Noun(at, "pronoun", (Word("there", "there", (0, 0), frozenset()),), plural=None)


@rule("Clause", "Owned Amount", cost=VERY_RARE)
def inequality(at: At, subject: Noun, amount: Noun) -> Clause | None:
    """ "x > 5" """
    is_bare = (
        amount.bounds[0][0] != "="
        and amount.at.end - amount.at.start == 2
        and len(subject.words) == 1
        and len(subject.words[0].key) < 3
    )
    return (
        Clause(at, subject, Auxiliary(amount.at, ("is",), Verb(amount.at, "", "base", (amount,)))) if is_bare else None
    )


@rule("Clause", "Opening [,] Clause", cost=UNUSUAL)
def fronted(at: At, opening: tuple[Phrase, ...], inner: Phrase) -> Phrase | None:
    """ "On Mondays, Ann works" is "Ann works on Mondays"."""
    if not isinstance(inner, Clause):
        return None
    predicate = _with_adjunct(inner.predicate, opening)
    return predicate and Clause(at, inner.subject, predicate)


def _with_adjunct(predicate: Phrase, adjunct: tuple[Phrase, ...]) -> Phrase | None:
    match predicate:
        case Verb(items=items):
            return replace(predicate, items=(*items, *adjunct))
        case Is(noun=noun):
            return Verb(predicate.at, "", "base", (noun, *adjunct))
        case Auxiliary(rest=rest) | Adverb(rest=rest):
            return (inner := _with_adjunct(rest, adjunct)) and replace(predicate, rest=inner)
        case Not(operand=operand) if all(
            not isinstance(part, Noun) or part.determiner in ("", "the", "number") for part in adjunct
        ):
            return (inner := _with_adjunct(operand, adjunct)) and replace(predicate, operand=inner)
    return None


@rule("Clause", "ADVERB [,] Clause", cost=UNUSUAL)
def perhaps(at: At, word: Word, inner: Phrase) -> Clause | None:
    if word.key in words.INFERENTIAL | words.EMPHASIS | {"only", "then", "never", "once"}:
        return None
    match inner:
        case Clause(subject=Noun(determiner="" | "the" | "pronoun") as subject, predicate=predicate):
            return Clause(at, subject, Adverb(predicate.at, word.key, predicate))
    return None


same("Opening", "Prepositional")
for _word in "today", "tomorrow", "tonight", "yesterday":
    rule("Opening", _word)(lambda at, word=_word: (Plain(at, word),))


@rule("Opening", "last|next|this Time")
def last_week(at: At, _: object) -> tuple[Phrase, ...]:
    return (Closed(at, "adjunct"),)


# A clause whose auxiliary comes first: "does Ann sing"


@rule(
    "Inverted", "MODAL|Do Subject Base?", "Have Subject Participle?", "BE Subject|There Complement?", "MODAL There Base"
)
def inverted(at: At, first: Word | str, subject: Phrase, rest: Phrase | None) -> Unlikely | None:
    word = first if isinstance(first, str) else first.key
    made = clause(at, subject, Auxiliary(rest.at if rest else at, (word,), rest or Elided(At(at.end, at.end))))
    return made and Unlikely(made.value, made.cost + when(rest is None, VERY_RARE))


@rule("Unit", "so Inverted")
def so_does(at: At, inner: Clause) -> Clause | None:
    return inner if isinstance(inner.predicate, Auxiliary) and isinstance(inner.predicate.rest, Elided) else None


@rule("Denial", "neither|nor Inverted")
def nor_does(at: At, inner: Clause) -> Not:
    return Not(at, inner)


same("Unit", "Clause", "Denial")


@rule("Unit", "not only Inverted [,] but Clause", cost=SET_PHRASE)
def not_only(at: At, first: Phrase, second: Phrase) -> Joined:
    return Joined(at, "and", (first, second), marked=True)


# Units


@rule("Unit", "LETTER")
def letter(at: At, word: Word) -> Closed:
    return Closed(at, "letter")


@rule("Unit", "( Statement )")
def bracketed(at: At, inner: Phrase) -> Phrase:
    return replace(inner, marked=True) if isinstance(inner, Joined) else inner


@rule("Unit", "not Unit")
def not_(at: At, inner: Phrase) -> Not | None:
    is_bracketed = inner.at.start > at.start + 1
    return (
        Not(at, inner)
        if is_bracketed or isinstance(inner, Not | Joined) or inner == Closed(inner.at, "letter")
        else None
    )


means("Falsity", "", "it is|was false|untrue|not_true|not_the_case|not_so [that]")
means(
    "Falsity",
    "'impossible' is read as 'false'",
    "it is impossible|not_possible that",
    "it can not be [true|the_case] that",
)


@rule("Unit", "Falsity Conditional", cost=SET_PHRASE)
def it_is_false(at: At, doubt: str, inner: Phrase) -> Unlikely:
    return Unlikely(Not(at, inner, doubt=doubt), when(isinstance(inner, Joined | If), -TIE_BREAK))


same("Unit", "it is|was true|the_case that Unit", cost=SET_PHRASE)


@rule("Unit", "both Unit [,] and Unit", cost=SET_PHRASE)
def both(at: At, first: Phrase, second: Phrase) -> Joined | None:
    return None if may_go_on(first) else Joined(at, "and", (first, second), marked=True)


@rule("Unit", "neither Unit [,] nor Unit|Inverted")
def neither(at: At, first: Phrase, second: Phrase) -> Joined:
    return Joined(at, "nor", (first, second), marked=True)


@rule("Unit", "either Side [,|;] or [else] Side Both?", cost=SET_PHRASE)
@rule("Tight", "Unit [,] or Unit Both")
def either(at: At, first: Phrase, second: Phrase, operator: Operator | None) -> Phrase | Unlikely:
    made = joined(at, "or", first, second, marked=True)
    if isinstance(second, Joined) and second.operator == "and" and not second.marked:
        made = replace(made, doubt="it is not clear how far 'and' reaches beside 'or'")
    return replace(made, operator="xor") if operator == "xor" else made


@rule("Unit", "either Unit , Unit [,] or Unit", cost=SET_PHRASE)
def either_of_three(at: At, *parts: Phrase) -> Joined:
    return Joined(at, "or", parts, marked=True)


same("Side", "Conditional")


@rule("Side", GUESS)
def unread_side(at: At, found: Closed) -> Closed | None:
    return found if at.end - at.start > 2 else None


@rule("Tight", "Clause Both")
def clause_but_not_both(at: At, found: Phrase, operator: Operator) -> Phrase | None:
    """ "Ann or Bob is guilty, but not both" """
    if isinstance(found, Clause) and isinstance(subject := found.subject, Joined) and subject.operator == "or":
        return replace(found, subject=replace(subject, operator=operator))
    return None


# "And" and "or"

same("Tight", "Unit")


@rule("Tight", "Unit Link Tight", cost=TIE_BREAK)
@rule("Tight", "Unit , Unit [,] Link Unit", "Unit , Unit , Unit [,] Link Unit", cost=TIE_BREAK)
@rule("Tight", "Unit , Link Tight", cost=UNUSUAL)
def statements(at: At, *found: Phrase | str) -> Joined | None:
    made = series(at, found)
    first, second = made.parts[-2:]
    if isinstance(opening := made.parts[0], Clause) and opening.subject.at.start > opening.at.start:
        made = replace(made, doubt="it is not clear how far its opening words reach")
    if may_go_on(first):
        # After a comma, the report has probably ended.
        after_comma = second.at.start - first.at.end > 1
        return replace(made, doubt="it is not clear where the report ends") if after_comma else None
    return None if _may_be_order(first) and isinstance(second, Clause) and _is(second.subject, "you") else made


def _may_be_order(phrase: Phrase) -> bool:
    """In "buy tickets and you will win", the first half is a condition."""
    subject = phrase.subject if isinstance(phrase, Clause) else None
    return isinstance(subject, Noun) and not subject.determiner and "BASE" in subject.words[0].classes


def _is(subject: Phrase, pronoun: str) -> bool:
    return isinstance(subject, Noun) and subject.determiner == "pronoun" and subject.words[0].key == pronoun


@rule("Tight", "Unit [,|;] [and] Denial")
def nor(at: At, first: Phrase, second: Phrase) -> Joined:
    return Joined(at, "and", (first, second))


# Conditionals

means("If", "if", "if|whenever|provided_that|providing_that|as_long_as|so_long_as|on_condition_that|in_the_event_that")
means("If", "if", "assuming [that]", "every|each|any time [that]", "provided|providing|once", cost=LESS_USUAL)
means("If", "when", "when")
means("If", "unless", "unless")
means("If", "only if", "only if|when|provided_that")
means("If", "iff", "iff|just_in_case", "if [,] and|but only if [,]", "exactly|precisely when|if", "when and only when")


def conditional(at: At, word: str, condition: Phrase, result: Phrase) -> If:
    if word == "only if":
        return If(at, result, condition)
    if word == "unless":
        return If(at, Not(condition.at, condition), result)
    once = word == "when" and any(isinstance(p, Verb) and p.form == "past" for p in condition.walk())
    return If(
        at,
        condition,
        result,
        word == "iff",
        doubt="'when' is read as 'if', though it may tell of one event" if once else "",
    )


same("Conditional", "Tight")
same("Condition", "Tight", GUESS)
same("Result", "Conditional", GUESS)


@rule("Conditional", "If Condition , [then] Result", "If Condition then [,] Result", "If Condition [then] : Result")
@rule("Conditional", "If Tight Conditional", cost=RARE)
@rule("Conditional", "If Tight [,] [then] List", "If Tight , Inverted", "If Tight Inverted", cost=LESS_USUAL)
def if_first(at: At, word: str, condition: Phrase, result: Phrase) -> If:
    return conditional(at, word, condition, result)


@rule("Conditional", "Tight [,] If Condition", cost=TIE_BREAK)
def if_last(at: At, result: Phrase, word: str, condition: Phrase) -> If | None:
    """ "A and B if C" is taken as "(A and B) if C", unless the condition is just A again."""
    if may_go_on(result) and condition.at.start - result.at.end < 3:
        return None
    repeats = isinstance(result, Joined) and wording(result.parts[0]) == wording(condition)
    return None if repeats else conditional(at, word, condition, result)


@rule("Conditional", "Unit Link Conditional", cost=UNUSUAL)
def and_conditional(at: At, first: Phrase, link: str, second: Phrase) -> Unlikely | None:
    if not isinstance(second, If) or may_go_on(first):
        return None
    made = Joined(at, "or" if link == "or" else "and", (first, second))
    return Unlikely(made, when(min(second.condition.at.start, second.result.at.start) > second.at.start, SET_PHRASE))


@rule("Conditional", "Inverted , [then] Conditional", cost=UNUSUAL)
def had_he(at: At, condition: Clause, result: Phrase) -> If | None:
    """ "Had Tom called, …" and "should it rain, …" """
    predicate = condition.predicate
    if not (isinstance(predicate, Auxiliary) and predicate.words[0] in ("had", "should", "were")):
        return None
    plain = replace(predicate, words=("do",)) if predicate.words == ("should",) else predicate
    return If(at, replace(condition, predicate=plain), result)


means("Otherwise", True, "otherwise|else|or_else [,]", "if not ,", "but otherwise")


@rule("Statement", "Conditional [,|;] Otherwise Conditional")
def otherwise(at: At, first: Phrase, _: object, other: Phrase) -> Phrase:
    if isinstance(first, If):
        return replace(first, at=at, otherwise=other)
    return If(
        at,
        Not(first.at, first),
        other,
        doubt="'otherwise' is read as 'if not', and what comes before it is not asserted",
    )


@rule("Conditional", "Tight [,] Implies Conditional", cost=SET_PHRASE)
def implies(at: At, condition: Phrase, _: object, result: Phrase) -> If | None:
    is_letter = all(not isinstance(part, Clause) for part in condition.walk())
    return If(at, condition, result) if is_letter or condition.at.start > at.start else None


means("Implies", True, "implies|entails [that]")

# What is necessary, and what is enough


@rule("Event", "Gerund")
def doing(at: At, predicate: Phrase) -> Clause:
    return Clause(at, Noun(At(at.start, at.start), "pronoun", (UNSTATED,)), Auxiliary(at, ("do",), predicate))


@rule("Event", "Subject ['s] Gerund", "Subject to Base", cost=LESS_USUAL)
def their_doing(at: At, subject: Phrase, predicate: Phrase) -> Clause:
    return Clause(at, subject, Auxiliary(predicate.at, ("do",), predicate))


@rule("Event", "There? Full", cost=UNUSUAL)
def being(at: At, _: object, noun: Phrase) -> Clause | Closed | None:
    if not (isinstance(noun, Noun) and noun.determiner in ("", "a") and noun.words):
        return None
    if len(noun.words) == 1 and "LETTER" in noun.words[0].classes:
        return Closed(at, "letter")
    return Clause(at, dummy(At(at.start, at.start)), Auxiliary(at, ("is",), Is(at, noun)))


means("Needed", "only if", "necessary|required|needed", "a necessary condition", "a requirement|prerequisite")
means("Needed", "if", "sufficient|enough", "a sufficient condition")
means("Needed", "iff", "[both] necessary and sufficient", "a necessary and sufficient condition")


@rule("Conditional", "Event is|are Needed for Event", cost=FIXED_PHRASE)
def is_needed(at: At, first: Phrase, word: str, second: Phrase) -> If:
    return replace(conditional(at, word, first, second), link="needed")


@rule("Conditional", "Event is|are Needed to Base", cost=FIXED_PHRASE)
def is_needed_to(at: At, first: Phrase, word: str, purpose: Phrase) -> If | None:
    subject = first.subject if isinstance(first, Clause) else None
    return conditional(at, word, first, doing(purpose.at, purpose)) if subject and _is(subject, "one") else None


@rule("Conditional", "[in_order] for Event , it is Needed that Tight", cost=FIXED_PHRASE)
def it_is_needed(at: At, second: Phrase, word: str, first: Phrase) -> If:
    return conditional(at, word, first, second)


means("Must", True, "must", "has|have|need|needs to", "is|are required to")


@rule("Conditional", "[in_order] to Base , Subject Must Base", cost=SET_PHRASE)
def to_do(at: At, purpose: Phrase, subject: Phrase, _: object, duty: Phrase) -> Clause:
    """ "To vote, you must be 18" says that whoever votes is 18."""
    present = [Auxiliary(part.at, ("do",), part) for part in (purpose, duty)]
    return Clause(at, subject, If(at, Purpose(purpose.at, present[0]), present[1]))


@rule("Conditional", "Subject Must Base [in_order] to Base", cost=FIXED_PHRASE)
def must_to(at: At, subject: Phrase, must: object, duty: Phrase, purpose: Phrase) -> Clause | None:
    """But "must agree to come" and "must be ready to go" have no purpose."""
    end = last_of(duty)
    has_object = isinstance(end, Noun) and not (
        end.words and end.words[-1].key in ("right", "chance", "permission", "time")
    )
    return to_do(at, purpose, subject, must, duty) if has_object or purpose.at.start - duty.at.end > 1 else None


@rule("Conditional", "Subject can|may not Base without Full", cost=FIXED_PHRASE)
def not_without(at: At, subject: Phrase, purpose: Phrase, thing: Phrase) -> Clause | None:
    """ "Guests cannot enter without a pass" says that those who enter have one."""
    is_thing = isinstance(thing, Noun) and thing.determiner == "a"
    return to_do(at, purpose, subject, None, Verb(thing.at, "have", "base", (thing,))) if is_thing else None


@rule("Conditional", "Subject can|may Base without Full", cost=FIXED_PHRASE)
def none_without(at: At, subject: Phrase, purpose: Phrase, thing: Phrase) -> Clause | None:
    """ "Nobody may enter without a pass" """
    if isinstance(subject, Noun) and subject.determiner == "no":
        return not_without(at, replace(subject, determiner="each"), purpose, thing)
    return None


@rule("Conditional", "[in_order] for Event , Subject Must Base", cost=SET_PHRASE)
def for_event(at: At, purpose: Phrase, subject: Phrase, _: object, duty: Phrase) -> If:
    return If(at, purpose, Clause(At(subject.at.start, at.end), subject, Auxiliary(duty.at, ("do",), duty)))


# Whole statements

same("Statement", "Conditional")


@rule(
    "Statement",
    "Conditional ; [and|but|however] [,] Statement",
    "Conditional [,] whereas|while|although Statement",
    cost=LESS_USUAL,
)
@rule("Statement", "although|though|while|even_though Tight , Statement")
def next_statement(at: At, first: Phrase, second: Phrase) -> Joined | None:
    is_alternative = isinstance(second, Joined) and second.link == ";"
    return None if is_alternative else joined(at, "and", first, second, marked=True)


@rule("Statement", "Conditional ; or Conditional", "Conditional ; Conditional ; or Conditional")
def alternatives(at: At, *parts: Phrase) -> Joined:
    return Joined(at, "or", parts, marked=True, link=";")


@rule("Statement", "Conditional [,] Link Statement", cost=LESS_USUAL)
def after_conditional(at: At, first: Phrase, link: str, second: Phrase) -> Unlikely | None:
    """In "if A, B, and C" it is open whether C stands under A. It does not if C is a conditional too."""
    if not isinstance(first, If) and not (isinstance(second, If) and second.at.start - first.at.end > 1):
        return None
    made = joined(at, "or" if link == "or" else "and", first, second, marked=True)
    has_comma = second.at.start - first.at.end > 1
    if isinstance(made.parts[1], If):
        return Unlikely(made, FIXED_PHRASE)
    return Unlikely(made, -RARE if link == "but" and has_comma else UNUSUAL if has_comma else STRAINED)


@rule("Statement", "Conditional [,] except|excluding|apart_from|with_the_exception_of [for] Object", cost=LESS_USUAL)
@rule("Statement", "Conditional [,] except|but_not if|when|where Tight", cost=LESS_USUAL)
def except_(at: At, first: Phrase, exception: Phrase) -> Except:
    return Except(at, first, exception)


# Lists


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
