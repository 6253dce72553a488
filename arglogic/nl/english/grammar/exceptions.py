"""Sentences that make an exception to an earlier one."""

from arglogic.nl.english.costs import FIXED_PHRASE, SET_PHRASE
from arglogic.nl.english.grammar.rules import Parts, means, rule
from arglogic.nl.english.patterns import At
from arglogic.nl.english.phrases import Except, Joined, Noun, Part, Phrase

means("Rule", True, "this|that|it", "this|that|the rule|policy|requirement|offer|restriction|discount|fee|ban")
means(
    "Exempt",
    True,
    "[however_,] exempt|exempted|excluded|excepted|an_exception|exceptions|the_exception|the_only_exception",
)


@rule(
    "Sentence",
    "Rule [, however ,] does not apply to|for Object",
    "Rule does not cover|include Object",
    cost=FIXED_PHRASE,
)
@rule("Sentence", "Rule [, however ,] does not apply|hold if|when|where Tight", cost=FIXED_PHRASE)
def does_not_apply(at: At, _: object, exception: Phrase) -> Parts:
    return (Part(at, "given", Except(at, None, exception, reverses=False)),)


@rule("Sentence", "Subject [, however ,] is|are Exempt From? [, however]", cost=SET_PHRASE)
def exempt(at: At, exception: Phrase, *_: object) -> Parts | None:
    is_class = isinstance(exception, Joined) or (
        isinstance(exception, Noun)
        and exception.determiner not in ("no", "some", "not every", "only", "vague", "number", "pronoun")
    )
    return (Part(at, "given", Except(at, None, exception)),) if is_class else None


means("From", True, "from|to Rule", "from|to Object|Gerund")


@rule(
    "Sentence",
    "the [only] exception|exceptions is|are [for] Object",
    "an exception is made for Object",
    "except [for] Object",
    cost=FIXED_PHRASE,
)
def the_exception(at: At, exception: Phrase) -> Parts:
    return (Part(at, "given", Except(at, None, exception)),)


@rule("Sentence", "unless Tight", "except if|when Tight", "but not if|when Tight")
def unless(at: At, exception: Phrase) -> Parts:
    return (Part(at, "given", Except(at, None, exception, reverses=False)),)
