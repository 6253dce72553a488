"""Questions whose answer is a verdict: on validity, a sentence's class, equivalence, satisfiability or truth."""

from arglogic.logic.diagnosis import classify
from arglogic.logic.language import AND, connect
from arglogic.logic.solving import Status, Verdict, verify
from arglogic.marking import verdicts
from arglogic.marking.grades import RIGHT, Grade, for_review, wrong
from arglogic.marking.interpretations import truth_in_given
from arglogic.marking.questions import Question
from arglogic.marking.verdicts import verdicts_in
from arglogic.nl.feedback import when


def grade_validity(answer: str, question: Question) -> Grade:
    if len(said := verdicts_in(answer, verdicts.VALIDITY)) != 1:
        return for_review("It does not clearly say whether the argument is valid.")
    verdict = verify(question.argument)
    if ("invalid" in said) == (verdict.status is Status.INVALID):
        return RIGHT
    if verdict.status is not Status.INVALID:
        return wrong("The argument is valid: nothing makes its premises true and its conclusion false.")
    return wrong(why_invalid(verdict, question))


def why_invalid(verdict: Verdict, question: Question) -> str:
    situation = when(verdict.structure or verdict.countermodel or {}, question.meanings)
    return f"The argument is invalid. Its premises are true and its conclusion false {situation}"


def grade_class(answer: str, question: Question) -> Grade:
    said, found = verdicts_in(answer, verdicts.CLASSES), classify(question.argument.conclusion)
    if said == {found.name}:
        return RIGHT
    if not said or found.name in said:
        return for_review("It does not clearly say whether this is a tautology, a contradiction or contingent.")
    if found.when_true is None or found.when_false is None:
        return wrong(f"It is a {found.name}: nothing makes it {'true' if found.when_true is None else 'false'}.")
    value, situation = ("false", found.when_false) if "tautology" in said else ("true", found.when_true)
    return wrong(f"It is contingent, and is {value} {when(situation, question.meanings)}")


def grade_equivalence(answer: str, question: Question) -> Grade:
    if len(said := verdicts_in(answer, verdicts.EQUIVALENCE)) != 1:
        return for_review("It does not clearly say whether they are equivalent.")
    first, second = question.sentences
    differing = classify(first.iff(second)).when_false
    if ("equivalent" in said) == (differing is None):
        return RIGHT
    if differing is None:
        return wrong("They are equivalent: nothing makes one true and the other false.")
    return wrong(f"They are not equivalent. One is true and the other false {when(differing, question.meanings)}")


def grade_satisfiability(answer: str, question: Question) -> Grade:
    if len(said := verdicts_in(answer, verdicts.SATISFIABILITY)) != 1:
        return for_review("It does not clearly say whether they are jointly satisfiable.")
    model = classify(connect(AND, question.sentences)).when_true
    if ("satisfiable" in said) == (model is not None):
        return RIGHT
    if model is None:
        return wrong("They are not jointly satisfiable: nothing makes them all true.")
    return wrong(f"They are jointly satisfiable. All are true {when(model, question.meanings)}")


def grade_truth(answer: str, question: Question) -> Grade:
    if len(said := verdicts_in(answer, verdicts.TRUTH)) != 1:
        return for_review("It does not clearly say whether the sentence is true or false.")
    is_true, witness = truth_in_given(question.argument.conclusion, question.interpretation, question.every_symbol)
    if ("true" in said) == is_true:
        return RIGHT
    return wrong(f"It is {str(is_true).lower()} in this interpretation{f', as {witness} shows' if witness else ''}.")
