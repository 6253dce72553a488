"""Predicates: auxiliaries, verbs, and what follows them.

There is a kind of phrase for each form that a predicate can have: Finite ("sings"), Base ("sing"), Participle
("sung"), Gerund ("singing"), and Complement, which is what follows "be".
"""

from dataclasses import replace
from itertools import pairwise

from arglogic.nl.english import lexicon, words
from arglogic.nl.english.costs import (
    FIXED_PHRASE,
    LAST_RESORT,
    LESS_USUAL,
    MORE_USUAL,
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
    Rest,
    first_verb,
    joined,
    last_of,
    may_go_on,
    means,
    rule,
    same,
    series,
)
from arglogic.nl.english.lexicon import Form
from arglogic.nl.english.patterns import At, Unlikely
from arglogic.nl.english.phrases import (
    Adverb,
    Auxiliary,
    Closed,
    Elided,
    Is,
    Items,
    Joined,
    Not,
    Noun,
    Operator,
    Phrase,
    Plain,
    Relative,
    Verb,
)
from arglogic.nl.english.tokens import Word

# What follows a verb


@rule("Rest", "Object Adjuncts?", "Adjunct Adjuncts?")
@rule("Adjuncts", "Adjunct Adjuncts?")
def sequence(at: At, first: Phrase | Rest, more: Rest | None) -> Rest | None:
    items = first if isinstance(first, tuple) else (first,)
    ends_closed = isinstance(items[-1], Closed) and items[-1].kind != "adjunct"
    return None if more and ends_closed else (*items, *(more or ()))


@rule("Rest", "Object Short Adjuncts?", cost=VERY_RARE)
def two_objects(at: At, first: Phrase, second: Phrase, more: Rest | None) -> Rest:
    return first, second, *(more or ())


@rule("Rest", "PARTICLE Object Adjuncts?", cost=TIE_BREAK)
def phrasal(at: At, particle: Word, inner: Phrase, more: Rest | None) -> Rest | None:
    return None if "PREPOSITION" in particle.classes else (Plain(at, particle.key), inner, *(more or ()))


@rule("Prepositional", "PREPOSITION Object", "PREPOSITION|PARTICLE PREPOSITION Object")
def prepositional(at: At, *found: Word | Phrase) -> Rest | Unlikely:
    items = tuple(part if isinstance(part, Phrase) else Plain(at, part.key) for part in found)
    # "Of" belongs to the noun before it, if there is one.
    is_half = items[0] == Plain(at, "between") and isinstance(items[-1], Noun) and not items[-1].plural
    cost = when(items[2:], LESS_USUAL) + when(items[0] == Plain(at, "of"), UNUSUAL)
    return Unlikely(items, cost + when(is_half, VERY_RARE))


same("Adjunct", "Prepositional")


@rule("Adjunct", "[either|both] Prepositional Conjunction Prepositional", cost=TIE_BREAK)
def prepositions(at: At, first: Rest, operator: Operator, second: Rest) -> Rest:
    return (joined(at, operator, Items(At(at.start, first[-1].at.end), first), Items(second[0].at, second), True),)


@rule("Adjunct", "Amount", cost=LESS_USUAL)
def how_much(at: At, noun: Noun) -> Rest | Unlikely | None:
    """ "within 30 days", "10 days ago" """
    return Unlikely((noun,), when(noun.bounds[0][0] == "=", LESS_USUAL)) if noun.unit else None


@rule("Adjunct", "MANNER|ADVERB|PARTICLE", cost=LESS_USUAL)
def manner(at: At, word: Word) -> Rest | Unlikely | None:
    if word.key in ("only", "never", "then") or word.key in words.INFERENTIAL:
        return None
    found = () if word.key in words.EMPHASIS else (Plain(at, word.key),)
    return Unlikely(found or (Items(at, ()),), when(lexicon.can_be(word.key, "NOUN"), UNUSUAL))


@rule("Rest", "MANNER Conjunction MANNER", cost=UNUSUAL)
def two_manners(at: At, first: Word, operator: Operator, second: Word) -> Rest | None:
    """ "feels tired or ill", "works quickly and quietly" """
    if not any(all(lexicon.can_be(word.key, kind) for word in (first, second)) for kind in ("ADJ", "ADV")):
        return None
    return (Joined(at, operator, tuple(Items(at, (Plain(at, word.key),)) for word in (first, second)), marked=True),)


@rule("Adjunct", "too|so|as|more|most|less MANNER", "too|so many|much|few Kind?", cost=LESS_USUAL)
@rule("Adjunct", "every|each|all|last|next|this|that|some|one Time", cost=MORE_USUAL)
@rule(
    "Adjunct",
    "each_other|one_another|at_all|at_least|at_most|a_lot|no_longer|no_more|any_more|or_not|by_now",
    cost=MORE_USUAL,
)
@rule("Adjunct", "[for|in|after] a while", cost=MORE_USUAL)
@rule("Adjunct", "PREPOSITION", cost=VERY_RARE)
def fixed(at: At, *_: object) -> Rest:
    return (Closed(at, "adjunct"),)


means("Time", True, "|".join(sorted(words.TIMES)))


@rule("Adjunct", "[,] too|either|as_well|after_all|indeed", cost=TIE_BREAK)
def emphasis(at: At) -> Rest:
    return (Items(at, ()),)


@rule("Adjunct", "[not] to Base", "in order to Base", "PREPOSITION Gerund", cost=LESS_USUAL)
@rule("Adjunct", "Gerund", "PARTICIPLE Rest?", cost=RARE)
@rule("Adjunct", "Base", cost=UNGRAMMATICAL)
def infinitive(at: At, *_: object) -> Rest:
    return (Closed(at, "infinitive"),)


@rule("Adjunct", "before|after|until|while|than|as|where|ever_since Clause", cost=RARE)
@rule("Adjunct", "since Clause", cost=STRAINED)
def subordinate(at: At, clause: Phrase) -> Rest:
    return (Closed(at, "infinitive"),)


@rule("Report", "ANY+")
def report(at: At, run: tuple[Word, ...]) -> Closed | Unlikely | None:
    """A report reaches as far as it can: to the end, or else to a comma."""
    stops = sum(word.key in (",", ";", "if", "then", "unless", "because", "so", "therefore") for word in run)
    stops += sum(first.key == "," and second.key in ("or", "and", "but") for first, second in pairwise(run))
    clause_like = any(word.classes & {"FINITE", "BE", "MODAL"} for word in run[1:]) or "LETTER" in run[0].classes
    return Unlikely(Closed(at, "clause"), RARE * stops) if clause_like and run[-1].key != "," else None


@rule("Adjunct", "that|whether|what|why|how|who|which Report", cost=VERY_RARE)
def that_clause(at: At, inner: Closed) -> Rest:
    return (replace(inner, at=at),)


@rule(GUESS, "PLAIN+", cost=LAST_RESORT)
@rule(GUESS, f"PLAIN+ , {GUESS}", cost=LAST_RESORT)
def guess(at: At, run: tuple[Word, ...], more: object = None) -> Unlikely | None:
    if run[0].key in ("and", "or", "but", "nor", "of") or run[-1].key in ("and", "or", "but", "only", "so", "either"):
        return None
    return Unlikely(Closed(at, "unread"), LESS_USUAL * len(run) - when(more, STRAINED))


@rule("Adjunct", GUESS)
def unread(at: At, inner: Closed) -> Rest:
    return (inner,)


# Verbs

_FORMS: dict[str, Form | None] = {"Finite": None, "Base": "base", "Participle": "participle", "Gerund": "gerund"}


def _form_of(word: Word) -> Form:
    forms = lexicon.verb_forms(word.key)
    if word.key in ("found", "saw", "fell", "felt", "wound", "bore"):  # each is also a rare verb of its own
        return "past"
    return "third" if "third" in forms else "base" if "base" in forms else "past"


for _kind, _form in _FORMS.items():

    @rule(f"One{_kind}", f"{_kind.upper()} Rest?")
    def verb(at: At, word: Word, rest: Rest | None, form: Form | None = _form) -> Unlikely:
        unusual = word.is_name or not lexicon.is_known(word.key)
        # "Has eaten" and "does sing" are tenses, and "has" or "does" alone leaves its verb out.
        helps = word.key in words.HAVE | words.DO and (not rest or isinstance(rest[0], Closed))
        helps = helps or (word.key in words.HAVE and bool(rest) and getattr((rest or ())[0], "word", "") == "to")
        return Unlikely(
            Verb(at, word.key, form or _form_of(word), rest or ()), when(unusual, RARE) + when(helps, VERY_RARE)
        )

    @rule(f"One{_kind}", f"{_kind.upper()} Report", cost=VERY_RARE)
    @rule(f"One{_kind}", f"{_kind.upper()} Short Report", cost=STRAINED)
    def reporting(at: At, word: Word, *rest: Phrase, form: Form | None = _form) -> Verb | None:
        """ "thinks Ann is guilty" """
        reports = not words.ATTITUDES.isdisjoint(lexicon.verb_forms(word.key).values())
        return Verb(at, word.key, form or _form_of(word), rest) if reports else None


# Auxiliaries


def _helped(at: At, first: Word | str, rest: Phrase) -> Auxiliary:
    return Auxiliary(at, tuple((first if isinstance(first, str) else first.key).split()), rest)


def _auxiliary(at: At, first: Word | str, rest: Phrase | None) -> Auxiliary | Unlikely:
    return _helped(at, first, rest) if rest else Unlikely(_helped(at, first, Elided(At(at.end, at.end))), UNUSUAL)


for _word in "do", "does", "did":
    means("Do", _word, _word)
for _word in "has", "have", "had":
    means("Have", _word, _word)
means("Be", "is", "'s", cost=STRAINED)
means("Ought", "ought to", "ought to")
for _kind, _word in ("Base", "be"), ("Participle", "been"), ("Gerund", "being"):
    means(f"{_kind}Be", _word, _word)
    rule(f"One{_kind}", f"{_kind}Be Complement?")(_auxiliary)
rule("OneFinite", "MODAL|Do|Ought Base?", "Have Participle?", "BE|Be Complement?")(_auxiliary)
rule("OneBase", "Have Participle")(_auxiliary)
means("BeTo", "going to", "going to")
means("BeTo", "able to", "able to")
rule("OneComplement", "BeTo Base", cost=SET_PHRASE)(_auxiliary)


@rule("OneComplement", "unable to Base", cost=SET_PHRASE)
def unable(at: At, rest: Phrase) -> Not:
    return Not(at, Auxiliary(at, ("able", "to"), rest))


@rule("Finite", "BE either Complement [,] or Finite", "MODAL|Do either Base [,] or Finite", cost=UNUSUAL)
def uneven(at: At, first: Word | str, inner: Phrase, second: Phrase) -> Joined | None:
    """ "is either in Paris or has left" """
    return (
        None
        if may_go_on(inner)
        else Joined(at, "or", (_helped(At(at.start, inner.at.end), first, inner), second), marked=True)
    )


@rule("Finite", "BE neither Complement [,] nor Finite", "Do neither Base [,] nor Finite", cost=UNUSUAL)
def uneven_neither(at: At, first: Word | str, inner: Phrase, second: Phrase) -> Joined | None:
    """ "is neither a student nor plays chess" """
    either = uneven(at, first, inner, second)
    return replace(either, operator="nor") if either else None


@rule("Finite", "BE not both Complement and Finite", "Do not both Base and Finite", cost=LESS_USUAL)
def uneven_not_both(at: At, first: Word | str, inner: Phrase, second: Phrase) -> Not | None:
    either = uneven(at, first, inner, second)
    return Not(at, replace(either, operator="and")) if either else None


@rule("Finite", "either BE Complement [,] or Complement", cost=RARE)
def uneven_too(at: At, first: Word, *parts: Phrase) -> Auxiliary:
    return _helped(at, first, Joined(at, "or", parts, marked=True))


# What follows "be"


@rule("OneComplement", "Full")
def nominal(at: At, noun: Phrase) -> Phrase | Unlikely | None:
    if not isinstance(noun, Noun):
        return None
    if noun.determiner == "number" or noun.determiner == "pronoun":
        return Verb(at, "", "base", (noun,))
    if (
        not (noun.determiner or noun.plural)
        and noun.words[1:]
        and "FINITE" in noun.words[0].classes
        and noun.words[0].key.endswith("s")
        and not noun.words[0].is_name
    ):
        return None  # "is enjoys water"
    if noun.determiner in ("every", "each"):  # "they are all dogs" is about each of them
        return Unlikely(Is(at, noun), RARE)
    if noun.determiner or noun.plural or noun.words[-1].is_name:
        return Is(at, noun)
    head = noun.words[-1]
    adjectival = lexicon.can_be(head.key, "ADJ") or head.classes & {"PARTICIPLE", "GERUND", "ADVERB", "PARTICLE"}
    return (
        None
        if adjectival and (noun.modifiers or not noun.words[1:] or not lexicon.can_be(head.key, "NOUN"))
        else Unlikely(Is(at, noun), when(adjectival, LESS_USUAL))
    )


@rule("OneComplement", "Short Adjuncts", cost=RARE)
def nominal_with_adjuncts(at: At, noun: Phrase, more: Rest) -> Verb | Unlikely | None:
    if not isinstance(noun, Noun) or not (noun.determiner or noun.plural):
        return None
    return Unlikely(Verb(at, "", "base", (noun, *more)), when(noun.determiner == "number", -RARE))


@rule("OneComplement", "Quality Adjuncts?")
@rule("Reduced", "Quality Adjuncts")
def quality(at: At, first: Rest, more: Rest | None) -> Verb:
    return Verb(at, "", "base", (*first, *(more or ())))


@rule("Quality", "MANNER|PARTICIPLE|PARTICLE")
@rule("Quality", "WORD", cost=LESS_USUAL)
def adjective(at: At, word: Word) -> Unlikely | None:
    plain = word.classes & {"MANNER", "PARTICIPLE", "PARTICLE"} or word.key in words.ADJECTIVES_IN_ING
    unknown = (
        not lexicon.is_known(word.key)
        and not word.is_name
        and not lexicon.is_plural(word.key)
        and "NUMBER" not in word.classes
    )
    if not (plain or unknown) or word.key in ("true", "false", "untrue"):
        return None
    is_progressive = "GERUND" in word.classes and word.key not in words.ADJECTIVES_IN_ING  # "is going to the park"
    return Unlikely((Plain(at, word.key),), when(is_progressive, VERY_RARE))


@rule("Quality", "ADVERB|Degree Quality", cost=LESS_USUAL)
def degree(at: At, word: Word | str, rest: Rest) -> Rest | None:
    key = word if isinstance(word, str) else word.key
    return (Plain(at, key), *rest) if isinstance(word, str) else None


for _word in "very", "too", "so", "as", "more", "less", "quite", "well", "fairly", "rather":
    means("Degree", _word, _word)


@rule("OneComplement", "PARTICIPLE Object Adjuncts?", cost=RARE)
@rule("OneComplement", "Worth Object Adjuncts?")
def passive_with_object(at: At, word: Word | str, inner: Phrase, more: Rest | None) -> Verb:
    """ "is given a prize" """
    return Verb(at, "", "base", (Plain(at, word if isinstance(word, str) else word.key), inner, *(more or ())))


means("Worth", "worth", "worth")
means("Worth", "like", "like")


@rule("OneComplement", "sure|certain|convinced|afraid|glad|aware|confident|likely|possible Report", cost=VERY_RARE)
def sure(at: At, inner: Closed) -> Verb:
    return Verb(at, "", "base", (Closed(at, "clause"),))


@rule("OneComplement", "Prepositional Adjuncts?", cost=TIE_BREAK)
def located(at: At, first: Rest, more: Rest | None) -> Verb:
    return Verb(at, "", "base", (*first, *(more or ())))


@rule("OneComplement", "to Base", "that|what|where|why|how|whether Report", GUESS, cost=VERY_RARE)
def closed_complement(at: At, inner: Phrase) -> Verb:
    return Verb(at, "", "base", (Closed(at, inner.kind if isinstance(inner, Closed) else "infinitive"),))


@rule("OneComplement", "OneGerund", cost=-TIE_BREAK)
@rule("Reduced", "OneGerund", cost=LESS_USUAL)
def progressive(at: At, inner: Phrase) -> Phrase | Unlikely | None:
    if (
        isinstance(inner, Verb)
        and isinstance(first := next(iter(inner.items), None), Noun)
        and first.words
        and first.words[0].key in ("things", "beings")
    ):
        return Unlikely(inner, VERY_RARE)  # "are living things"
    return None if isinstance(inner, Verb) and inner.word in words.ADJECTIVES_IN_ING and not inner.items else inner


@rule("OneComplement", "Count of these|this|the_following : Complement [,]", cost=FIXED_PHRASE)
def one_of_these(at: At, operator: Operator, inner: Phrase) -> Joined | None:
    """ "is at least one of these: a poet or a cook" """
    return replace(inner, at=at, operator=operator, marked=True) if isinstance(inner, Joined) else None


@rule("OneComplement", "true|so")
def true(at: At) -> Verb:
    return Verb(at, "", "base", (Plain(at, "true"),))


@rule("OneComplement", "false|untrue")
def false(at: At) -> Not:
    return Not(at, true(at))


@rule("Reduced", "[of] Measured", cost=SET_PHRASE)
def of_amount(at: At, noun: Noun) -> Verb | None:
    """ "orders over $50", "children aged 5" """
    is_measure = not noun.words and (noun.bounds[0][0] != "=" or noun.at.end - noun.at.start > 1)
    return Verb(at, "", "base", (noun,)) if is_measure else None


@rule("Reduced", "not Reduced")
def not_reduced(at: At, inner: Phrase) -> Not:
    return Not(at, inner)


# A predicate whose object is the noun that it modifies: "whom Ann loves"


@rule("Gapped", "FINITE PREPOSITION? Adjuncts?")
@rule("GappedBase", "BASE PREPOSITION? Adjuncts?")
@rule("GappedParticiple", "PARTICIPLE PREPOSITION? Adjuncts?")
def gapped(at: At, word: Word, preposition: Word | None, more: Rest | None) -> Verb:
    between = (Plain(at, preposition.key),) if preposition else ()
    return Verb(at, word.key, _form_of(word), (*between, Noun(At(at.start, at.start), "gap"), *(more or ())))


rule("Gapped", "MODAL|Do GappedBase", "Have GappedParticiple")(_auxiliary)
rule("GappedBase", "not GappedBase")(not_reduced)


# "Not", adverbs, "and" and "or", for each form

for _kind in *_FORMS, "Complement":
    same(_kind, f"One{_kind}")

    @rule(f"One{_kind}", f"ADVERB {_kind}", cost=TIE_BREAK)
    @rule(f"One{_kind}", f", ADVERB , {_kind}", f"Adverbial {_kind}")
    def adverb(at: At, word: Word | str, rest: Phrase) -> Phrase | Unlikely:
        key = word if isinstance(word, str) else word.key
        made = Not(at, rest, never=True) if key == "never" else Adverb(at, key, rest)
        # "Always sings and dances" may be either, and is taken to cover both.
        return Unlikely(made, when(isinstance(rest, Joined), -TIE_BREAK))

    if _kind != "Finite":

        @rule(f"One{_kind}", f"not {_kind}?")
        def negated(at: At, rest: Phrase | None) -> Unlikely:
            if not (isinstance(rest, Joined) and not rest.marked):
                return Unlikely(Not(at, rest or Elided(At(at.end, at.end))), when(not rest, UNUSUAL))
            # "Is not rich or happy" denies both. But "is not rich or not happy" and "is not rich but happy" do not.
            narrow = rest.link == "but" or any(isinstance(part, Not) for part in rest.walk())
            return Unlikely(
                Not(at, rest), STRAINED if narrow else FIXED_PHRASE if rest.operator == "or" else MORE_USUAL
            )

    @rule(_kind, f"One{_kind} [,] Link {_kind}", cost=LESS_USUAL)
    @rule(_kind, f"One{_kind} , One{_kind} [,] Link One{_kind}", cost=LESS_USUAL)
    @rule(_kind, f"One{_kind} , One{_kind} , One{_kind} [,] Link One{_kind}", cost=LESS_USUAL)
    def predicates(at: At, *found: Phrase | str, kind: str = _kind) -> Unlikely | None:
        made = replace(series(at, found), link=str(found[-2]))
        first, second = made.parts[-2], first_verb(made.parts[-1])
        if any(map(may_go_on, made.parts[:-1])) or (isinstance(second, Elided) and kind != "Finite"):
            return None
        cost = 0.0
        if isinstance(end := last_of(first), Closed) and end.kind == "infinitive" and isinstance(second, Verb):
            cost += when(second.form in ("base", "gerund"), STRAINED)  # "wants to sing and dance"
        if isinstance(second, Verb) and isinstance(end, Noun) and lexicon.can_be(second.word, "NOUN"):
            cost += when(not second.items, VERY_RARE)  # "drink tea or water"
        if (
            isinstance(second, Is)
            and (not isinstance(first, Is) or first.noun.modifiers)
            and isinstance(end, Noun)
            and second.noun.determiner in ("", "the")
        ):
            cost += VERY_RARE  # "is in Paris or Rome"
        if (
            kind == "Complement"
            and isinstance(first, Is)
            and any(isinstance(m, Relative) for m in first.noun.modifiers)
        ):
            cost += RARE  # "is a man who is rich and not happy"
        if kind == "Finite" and isinstance(first, Verb) and isinstance(second, Verb):
            cost += when({first.form, second.form} == {"third", "base"}, UNGRAMMATICAL)  # they do not agree
        if kind == "Finite" and isinstance(first, Auxiliary) and isinstance(second, Verb) and second.form != "third":
            cost += VERY_RARE  # "can sing and dance"
        return Unlikely(made, cost)

    @rule(f"One{_kind}", f"either|both {_kind}", cost=MORE_USUAL)
    def marked(at: At, inner: Phrase) -> Joined | None:
        return replace(inner, at=at, marked=True) if isinstance(inner, Joined) and not inner.marked else None

    @rule(f"One{_kind}", f"either {_kind} or {_kind}", cost=LESS_USUAL)
    @rule(f"One{_kind}", f"either {_kind} , or {_kind}", cost=SET_PHRASE)
    def either(at: At, first: Phrase, second: Phrase) -> Joined | None:
        """ "either rich and happy, or poor" """
        is_compound = any(isinstance(part, Joined) and part.operator != "or" for part in (first, second))
        return Joined(at, "or", (first, second), marked=True) if is_compound and not may_go_on(first) else None

    @rule(
        f"One{_kind}",
        f"neither One{_kind} [,] nor One{_kind}",
        f"neither One{_kind} ,|nor|,_nor One{_kind} [,] nor One{_kind}",
    )
    def neither(at: At, *parts: Phrase) -> Joined:
        return Joined(at, "nor", parts, marked=True)

    @rule(_kind, f"[either] One{_kind} [,] or One{_kind} Both", cost=TIE_BREAK)
    def or_both(at: At, first: Phrase, second: Phrase, operator: Operator) -> Joined:
        return Joined(at, operator, (first, second), marked=True)

    @rule(f"One{_kind}", f"either {_kind} , or One{_kind}", cost=UNUSUAL)
    def either_after_comma(at: At, first: Phrase, second: Phrase) -> Joined | None:
        return None if may_go_on(first) else Joined(at, "or", (first, second), marked=True)

    @rule(f"One{_kind}", f"not only One{_kind} [,] but [also] One{_kind}", cost=SET_PHRASE)
    def not_only(at: At, first: Phrase, second: Phrase) -> Joined:
        return Joined(at, "and", (first, second), marked=True)


means("Link", "and", "and|as_well_as")
means("Link", "but", "but|yet")
means("Link", "or", "or [else]")
means("Both", "or", "[,] or both", "( or both )")
means("Both", "xor", "[,] but|and not both", "( but not both )", ", not both")
means("Adverbial", "no longer", "no longer")
means(
    "Adverbial",
    "indeed",
    "in_fact|of_course|after_all|however|in_addition",
    ", however|in_addition|moreover|in_fact|of_course ,",
)
means("Adverbial", "therefore", "as_a_result", ", then ,")
means("Adverbial", "all", "all|each|both", cost=LESS_USUAL)
