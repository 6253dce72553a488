"""A rulebook that answers in English."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeAlias

from arglogic.errors import InputError
from arglogic.logic.language import Formula, Kind, Note, once_each
from arglogic.logic.solving import Reply
from arglogic.nl.feedback import counted
from arglogic.nl.models import Judge
from arglogic.nl.policies.cases import Case
from arglogic.nl.policies.judging import judged
from arglogic.nl.policies.questions import answered, asked_formally, asked_in_english, question_for
from arglogic.nl.policies.replies import claims_in
from arglogic.nl.policies.rulings import Ruling, formula_in_english, rule_in_english
from arglogic.nl.policies.scenarios import Scenario, read_scenario
from arglogic.nl.policies.vocabulary import Vocabulary
from arglogic.nl.text import sentence_texts
from arglogic.policies import Difference, Fact, Review, Rulebook, differences, given, review

MAX_TEXT = 10_000
"""Characters in a question, a scenario or a reply."""
MAX_FACTS = 1_000
_TO_SETTLE_POLICY = "write a rule for each unread sentence in the rulebook, or change its @unread to @aside"
_TO_SETTLE_SCENARIO = "give the facts by name, or in the words of the rules with nothing else"
_NO_QUESTION = "The question is not in the words of any outcome. Ask in the policy's words, or by an outcome's name."

Facts: TypeAlias = Mapping[str, object] | Sequence[Sequence[object]] | None


class Policy:
    """A policy's rules, which `read_policy` gives. It never changes, so threads can share it.

    Attributes:
        rulebook: Its `variables`, `rules` and `unread` sentences.

    Example:
        >>> policy = read_policy("Items can be returned within 30 days of delivery.")
        >>> policy.ask("Can I return it?", scenario="It was delivered 45 days ago.").answer
        'no'
    """

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self._vocabulary = Vocabulary(rulebook)

    def __repr__(self) -> str:
        return f"<Policy of {counted(len(self.rulebook.rules), 'rule')}>"

    def ask(self, question: str, facts: Facts = None, scenario: str = "", *, judge: Judge | None = None) -> Ruling:
        """Answer yes, no or unknown, or with an amount. It is unknown while an unread sentence may bear on it.

        Args:
            question: In English, or an outcome's name, or a formula.
            facts: Values by their variables' names, or pairs of a question and its answer.
            scenario: The asker's own words.
            judge: A model that may settle from the scenario what its words alone do not. Each such fact is a caveat.

        Raises:
            InputError: If a fact fits no variable, or the facts contradict each other.

        Example:
            >>> policy = read_policy("You can board if you have a ticket.")
            >>> policy.ask("Can I board?", {"have_ticket": True}).answer
            'yes'
        """
        _check_texts(question=question, scenario=scenario)
        if not question.strip():
            raise InputError("a case needs a question")
        known, notes = self._given(facts)
        return self._ruling(*self._case(question, known, scenario, judge), notes)

    def check(
        self, reply: str, question: str = "", facts: Facts = None, scenario: str = "", *, judge: Judge | None = None
    ) -> Ruling:
        """Hold each claim of a reply against the rules.

        Args:
            reply: What a chatbot or a person answered, or its claims as a formula.
            question: What was asked. Without it, a bare "Yes" cannot be checked.
            facts: As for `ask`.
            scenario: As for `ask`.
            judge: As for `ask`.

        Raises:
            InputError: If a fact fits no variable, or the facts contradict each other.

        Example:
            >>> policy = read_policy("Items can be returned within 30 days of delivery.")
            >>> policy.check("Items can be returned within 90 days of delivery.").finding
            'contradicted'
        """
        _check_texts(reply=reply, question=question, scenario=scenario)
        known, notes = self._given(facts)
        asked, case = self._case(question, known, scenario, judge)
        ruling = self._ruling(asked, case, notes) if question.strip() else Ruling(Reply.UNKNOWN, notes=tuple(notes))
        claims = tuple(claims_in(reply, asked, case))
        of_claims = (note for claim in claims for note in claim.notes)
        return replace(ruling, claims=claims, notes=once_each((*ruling.notes, *of_claims)))

    @cached_property
    def review(self) -> Review:
        """What to look at before trusting the rules: `conflicts`, `never_apply`, `gaps`, `unused` and `alike`."""
        return review(self.rulebook)

    def differences(self, old: "Policy") -> list[Difference]:
        """For each `outcome` that changed, a `case` with no needless fact, and its `old` and `new` answer.

        Args:
            old: An earlier version. Variables are matched by name.

        Raises:
            InputError: If a variable has sorts that cannot be compared.

        Example:
            >>> old, new = (read_policy(f"You can vote if you are {age} or over.") for age in (21, 18))
            >>> new.differences(old)
            [Difference(outcome='can_vote', case={'age': '18 years'}, old='no', new='yes')]
        """
        return list(differences(self.rulebook, old.rulebook))

    def as_dict(self) -> dict[str, Any]:
        """Its variables, rules and review as plain values, as `policy --json` prints them.

        Example:
            >>> read_policy("examples/returns.md").as_dict()["rules"][0]["id"]
            'r1'
        """
        rulebook, found = self.rulebook, self.review
        return {
            "title": rulebook.title,
            "variables": [
                {"name": name, "sort": str(sort), "meaning": meaning, "is_outcome": name in rulebook.rules_for}
                for name, sort, meaning in rulebook.variables.values()
            ],
            "rules": [
                {**rule.as_dict(), "english": rule_in_english(rule, rulebook), "caveats": list(rule.doubts)}
                for rule in rulebook.rules
            ],
            "unread": [{**quote._asdict(), "outcomes": list(outcomes)} for quote, outcomes in rulebook.unread],
            "set_aside": [quote._asdict() for quote in rulebook.set_aside],
            "conflicts": [{"rules": list(rules), "case": dict(case)} for rules, case in found.conflicts],
            "never_apply": list(found.never_apply),
            "gaps": [gap._asdict() for gap in found.gaps],
            "unused": list(found.unused),
            "alike": [list(pair) for pair in found.alike],
        }

    def _given(self, facts: Facts) -> tuple[list[Fact], list[Note]]:
        if not facts:
            return [], []
        if isinstance(facts, str) or not isinstance(facts, Mapping | Sequence) or len(facts) > MAX_FACTS:
            raise InputError(
                f"'facts' must be values by name, or pairs of a question and its answer, up to {MAX_FACTS:,}"
            )
        if isinstance(facts, Mapping):
            named = {str(name): value for name, value in facts.items() if value is not None and value != ""}
            of_questions, notes = self._answered((name, value) for name, value in named.items() if name.endswith("?"))
            return [
                *(given(self.rulebook, n, v) for n, v in named.items() if not n.endswith("?")),
                *of_questions,
            ], notes
        if not all(isinstance(pair, list | tuple) and len(pair) == 2 and isinstance(pair[0], str) for pair in facts):
            raise InputError("each of the 'facts' must be a pair of a question and its answer")
        return self._answered((str(question), answer) for question, answer in facts)

    def _answered(self, pairs: Iterable[tuple[str, object]]) -> tuple[list[Fact], list[Note]]:
        return answered(pairs, self.rulebook, self._vocabulary) if (pairs := list(pairs)) else ([], [])

    def _case(
        self, question: str, known: Sequence[Fact], words: str, judge: Judge | None
    ) -> tuple[Formula | str | None, Case]:
        """What is asked, and of which case. A value that is given counts before the asker's words."""
        rulebook, asked = self.rulebook, asked_formally(question, self.rulebook)
        if not asked and question.strip():
            *earlier, last = sentence_texts(question)
            asked, words = asked_in_english(last, rulebook, self._vocabulary), "\n\n".join([words, *earlier])
        scenario = read_scenario(words, rulebook, self._vocabulary, asked.told if asked else Scenario())
        case = Case(rulebook, self._vocabulary, scenario.facts, scenario).supposing(known)
        if judge and asked and words.strip():
            told = set(rulebook.names_in(fact.formula for fact in case.facts))
            open = [rulebook.variables[name] for name in case.decision(asked.question).open if name not in told]
            facts = judged(sentence_texts(words), open, judge)
            unread = tuple(text for text in scenario.unread if all(fact.source != text for fact in facts))
            case = case._replace(facts=(*case.facts, *facts), scenario=scenario._replace(unread=unread))
        return asked.question if asked else None, case

    def _ruling(self, question: Formula | str | None, case: Case, notes: Sequence[Note]) -> Ruling:
        if question is None:
            count = len(self.rulebook.unread)
            left = (
                f" The policy has {counted(count, 'unread sentence')}, which `arglogic policy` lists." if count else ""
            )
            return Ruling(Reply.UNKNOWN, notes=(Note(Kind.UNREAD, _NO_QUESTION + left),))
        rulebook, decision = self.rulebook, case.decision(question)
        said = (
            self._vocabulary.meaning(question) if isinstance(question, str) else formula_in_english(question, rulebook)
        )
        questions = tuple(question_for(rulebook.variables[name]) for name in decision.open)
        notes = once_each((*notes, *decision.notes))
        ruling = Ruling(decision.answer, said, decision.value, decision.rules, decision.facts, questions, notes)
        unread = [note.words for note in decision.notes if note.kind is Kind.UNREAD]
        if decision.answer is Reply.UNKNOWN or not unread:
            return ruling
        steps = dict.fromkeys(
            _TO_SETTLE_SCENARIO if text in case.scenario.unread else _TO_SETTLE_POLICY for text in unread
        )
        alone = f"The rules alone would give {decision.value or decision.answer}. To settle it, {', and '.join(steps)}."
        return replace(ruling, answer=Reply.UNKNOWN, value=None, notes=(*notes, Note(Kind.UNREAD, alone)))


def _check_texts(**texts: object) -> None:
    for name, text in texts.items():
        if not isinstance(text, str) or len(text) > MAX_TEXT:
            raise InputError(f"the {name} must be a text of at most {MAX_TEXT:,} characters")
