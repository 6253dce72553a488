"""Answer by one plain rulebook: a policy's own, or its unrolling for lists of some lengths."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from arglogic.logic.language import Formula, Kind, Note, once_each
from arglogic.logic.solving import Reply
from arglogic.nl.feedback import counted
from arglogic.nl.models import Judge
from arglogic.nl.policies.case_questions import Asked, answered, asked_formally, asked_in_english, question_for
from arglogic.nl.policies.cases import Case
from arglogic.nl.policies.judging import judged
from arglogic.nl.policies.replies import claims_in, translated_claims
from arglogic.nl.policies.rulings import Claim, Ruling, formula_in_english, question_in_english, unread_claim
from arglogic.nl.policies.scenarios import Scenario, read_scenario
from arglogic.nl.policies.vocabulary import Vocabulary
from arglogic.nl.text import sentence_texts
from arglogic.policies import Decision, Evaluator, Fact, Question, Rule, Rulebook, decide, given, given_by_asker

if TYPE_CHECKING:
    from arglogic.nl.policies.translated.case_encoding import Encoding

_TO_SETTLE_POLICY = "write a rule for each unread sentence in the rulebook, or change its @unread to @aside"
_TO_SETTLE_SCENARIO = "give the facts by name, or in the words of the rules with nothing else"
_NO_QUESTION = "The question is not in the words of any outcome. Ask in the policy's words, or by an outcome's name."
_NOTHING_TOLD = Scenario()


class Answerer:
    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self._evaluator = Evaluator(rulebook)
        # Most cases have one of a few questions, and share some of their values.
        self._given = lru_cache(maxsize=1 << 12, typed=True)(partial(given_by_asker, rulebook))
        self._understood = lru_cache(maxsize=256)(self._read_question)
        self._in_english = lru_cache(maxsize=256)(partial(question_in_english, rulebook=rulebook))

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.rulebook)

    def given(self, values: Mapping[str, object], pairs: Sequence[tuple[str, object]]) -> tuple[list[Fact], list[Note]]:
        """From values by name, and from questions with their answers."""
        facts = [
            self._given(name, value) if type(value) in (str, bool, int) else given(self.rulebook, name, value)
            for name, value in values.items()
        ]
        if not pairs:
            return facts, []
        others, notes = answered(pairs, self.rulebook, self._vocabulary)
        return facts + others, notes

    def ask(self, question: str, facts: list[Fact], notes: list[Note], scenario: str, judge: Judge | None) -> Ruling:
        asked, earlier = self._understood(question)
        if asked and not (scenario or earlier) and asked.told == _NOTHING_TOLD:  # there is no English to read
            decision = self._evaluator.decide(asked.question, facts) or decide(self.rulebook, asked.question, facts)
            return self._ruling(asked.question, decision, notes)
        return self._answer(*self._case(question, facts, scenario, judge), notes)

    def check(
        self, reply: str, question: str, facts: list[Fact], notes: list[Note], scenario: str, judge: Judge | None
    ) -> Ruling:
        asked, case = self._case(question, facts, scenario, judge)
        ruling = self._answer(asked, case, notes) if question.strip() else Ruling(Reply.UNKNOWN, notes=tuple(notes))
        return self._with_claims(ruling, claims_in(reply, asked, case))

    def by_encoding(self, encoding: "Encoding", known: Sequence[Fact], has_question: bool, has_reply: bool) -> Ruling:
        """A value that is given counts before the asker's words."""
        case = Case(self.rulebook, self._vocabulary, self._evaluator, tuple(encoding.facts), _NOTHING_TOLD)
        case = case.supposing(known)
        if not has_reply and (as_usual := self._as_usual(encoding, case)) is not None:
            return as_usual
        ruling = self._answer(encoding.question, case, ()) if has_question else Ruling(Reply.UNKNOWN)
        if not has_reply:
            return ruling
        claims: list[Claim] = []
        for sentence, formula, is_about_the_policy in encoding.claims:
            own = (
                translated_claims(sentence, formula, is_about_the_policy, case) if formula else [unread_claim(sentence)]
            )
            claims += own
        return self._with_claims(ruling, claims)

    def _as_usual(self, encoding: "Encoding", case: Case) -> Ruling | None:
        """An amount that only what is usual settles. A yes or no may be about just that, so it stays open."""
        question = encoding.question
        if not encoding.usual or question is None or isinstance(question, Formula):
            return None
        open = set(case.decision(question).open) - set(self.rulebook.names_in(fact.formula for fact in case.facts))
        usual = [fact for fact in encoding.usual if open.issuperset(self.rulebook.names_in([fact.formula]))]
        if not usual:
            return None
        said = "; ".join(formula_in_english(fact.formula, self.rulebook) for fact in usual)
        note = Note(Kind.ASSUMED, f"The case does not mention these, so they are taken to be as usual: {said}.")
        ruling = self._answer(question, case._replace(facts=(*case.facts, *usual)), [note])
        return ruling if ruling.answer is Reply.VALUE else None

    def _with_claims(self, ruling: Ruling, claims: Iterable[Claim]) -> Ruling:
        claims = tuple(claim._replace(rules=self._as_written(claim.rules)) for claim in claims)
        of_claims = (note for claim in claims for note in claim.notes)
        return replace(ruling, claims=claims, notes=once_each((*ruling.notes, *of_claims)))

    def is_formal(self, question: str) -> bool:
        return not question.strip() or asked_formally(question, self.rulebook) is not None

    def _read_question(self, question: str) -> tuple[Asked | None, Sequence[str]]:
        """With the sentences that come before it."""
        if (asked := asked_formally(question, self.rulebook)) or not question.strip():
            return asked, ()
        *earlier, last = sentence_texts(question)
        return asked_in_english(last, self.rulebook, self._vocabulary), earlier

    def _case(
        self, question: str, known: Sequence[Fact], words: str, judge: Judge | None
    ) -> tuple[Formula | str | None, Case]:
        """What is asked, and of which case. A value that is given counts before the asker's words."""
        rulebook, (asked, earlier) = self.rulebook, self._understood(question)
        told = asked.told if asked else _NOTHING_TOLD
        words = "\n\n".join([words, *earlier])
        scenario = read_scenario(words, rulebook, self._vocabulary, told)
        case = Case(rulebook, self._vocabulary, self._evaluator, scenario.facts, scenario).supposing(known)
        if judge and asked and words.strip():
            case = self._with_judged_facts(case, asked.question, words, judge)
        return asked.question if asked else None, case

    def _with_judged_facts(self, case: Case, question: Formula | str, words: str, judge: Judge) -> Case:
        told = set(self.rulebook.names_in(fact.formula for fact in case.facts))
        open = [self.rulebook.variables[name] for name in case.decision(question).open if name not in told]
        facts = judged(sentence_texts(words), open, judge)
        unread = tuple(text for text in case.scenario.unread if all(fact.source != text for fact in facts))
        return case._replace(facts=(*case.facts, *facts), scenario=case.scenario._replace(unread=unread))

    def _answer(self, question: Question | None, case: Case, notes: Sequence[Note]) -> Ruling:
        if question is not None:
            return self._ruling(question, case.decision(question), notes, case.scenario)
        count = len(self.rulebook.unread)
        left = f" The policy has {counted(count, 'unread sentence')}, which `arglogic policy` lists."
        return Ruling(Reply.UNKNOWN, notes=(Note(Kind.UNREAD, _NO_QUESTION + (left if count else "")),))

    def _ruling(
        self, question: Question, decision: Decision, notes: Sequence[Note], scenario: Scenario = _NOTHING_TOLD
    ) -> Ruling:
        rulebook = self.rulebook
        ruling = Ruling(
            decision.answer,
            self._in_english(question),
            decision.value,
            self._as_written(decision.rules),
            decision.facts,
            tuple([question_for(rulebook.variables[name]) for name in decision.open]),
            once_each((*notes, *decision.notes)) if notes or decision.notes else (),
            None,
            decision.settled,
            rulebook.meanings,
        )
        unread = [note.words for note in decision.notes if note.kind is Kind.UNREAD]
        if decision.answer is Reply.UNKNOWN or not unread:
            return ruling
        steps = dict.fromkeys(_TO_SETTLE_SCENARIO if text in scenario.unread else _TO_SETTLE_POLICY for text in unread)
        alone = f"The rules alone would give {decision.value or decision.answer}. To settle it, {', and '.join(steps)}."
        notes = (*ruling.notes, Note(Kind.UNREAD, alone))
        return replace(ruling, answer=Reply.UNKNOWN, value=None, notes=notes, _settled=())

    def _as_written(self, rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
        if not (source := self.rulebook.source):
            return rules
        return tuple([source.by_id[label] for label in dict.fromkeys([rule.label for rule in rules])])
