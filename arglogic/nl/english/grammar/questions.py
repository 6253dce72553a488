"""Questions that take a yes or a no."""

from arglogic.nl.english.costs import FIXED_PHRASE, LESS_USUAL, MORE_USUAL, RARE
from arglogic.nl.english.grammar.rules import Parts, means, rule, wording
from arglogic.nl.english.patterns import At
from arglogic.nl.english.phrases import Auxiliary, Clause, Closed, Part, Phrase, Verb
from arglogic.nl.english.tokens import Word

means(
    "Frame",
    True,
    "is it true|the_case|so|correct [that]",
    "does it|this|that follow|mean|imply|entail|show [that]",
)
means(
    "Frame",
    True,
    "can|may|must|could we|one|i|you conclude|infer|say|deduce [that]",
    "true or false",
    "is it correct to say|conclude [that]",
)


@rule("Question", "is CALCULATION")
def is_it_right(at: At, word: Word) -> Parts:
    return question(at, Closed(At(at.end - 1, at.end), "calculation"))


@rule("Question", "Frame [,|:] Reasons", cost=FIXED_PHRASE)
def question(at: At, *found: Phrase) -> Parts:
    return (Part(at, "asked", found[-1]),)


@rule("Question", "Inverted")
def plain_question(at: At, asked: Clause) -> Parts | None:
    """ "Does this imply that A?" asks about A, even if A is not understood."""
    verbs = {part.word for part in asked.predicate.walk() if isinstance(part, Verb)}
    is_frame = verbs & {"imply", "entail", "mean"} and wording(asked.subject) in ([["this"]], [["that"]])
    return None if is_frame else question(at, asked)


@rule("Question", "BE|MODAL|Do not Subject Complement|Base", cost=LESS_USUAL)
def negative_question(at: At, first: Word | str, subject: Phrase, rest: Phrase) -> Parts:
    """ "Isn't it wet?" asks whether it is wet."""
    return question(
        at, Clause(at, subject, Auxiliary(rest.at, (first if isinstance(first, str) else first.key,), rest))
    )


means("Supposing", True, "if|given|given_that|assuming|assuming_that|supposing|supposing_that|since")


@rule("Question", "Supposing Condition ,|then|,_then Question")
def supposing(at: At, _: object, condition: Phrase, parts: Parts) -> Parts:
    """ "If A, is B so?" supposes A and asks about B, so that "no" means that B is then refuted."""
    return Part(condition.at, "supposed", condition, link="if"), *parts


@rule("Question", "Inverted [,] if Tight", cost=LESS_USUAL)
def supposing_last(at: At, asked: Phrase, condition: Phrase) -> Parts:
    return Part(condition.at, "supposed", condition, link="if"), Part(asked.at, "asked", asked)


@rule("Question", "Filler|Opener [,] Question", cost=MORE_USUAL)
def then_question(at: At, _: object, parts: Parts) -> Parts:
    return parts


@rule("Question", "Statement", cost=RARE)
def statement_asked(at: At, found: Phrase) -> Parts:
    return (Part(at, "asked", found),)
