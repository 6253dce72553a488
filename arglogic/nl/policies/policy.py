"""A rulebook that answers in English."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

from arglogic.errors import InputError
from arglogic.logic.language import Note
from arglogic.nl.feedback import counted
from arglogic.nl.models import Judge
from arglogic.nl.policies.answering import Answerer
from arglogic.nl.policies.case_questions import asked_formally, question_for
from arglogic.nl.policies.rulings import Ruling, rule_in_english
from arglogic.nl.policies.vetting import with_faults
from arglogic.policies import Difference, Fact, Review, Rulebook, differences, review, unrolled, without_lists

if TYPE_CHECKING:
    from arglogic.nl.policies.translated.case_encoding import NewClaim
    from arglogic.nl.readers import LLMReader

MAX_TEXT = 10_000
"""Characters in a question, a scenario or a reply."""
MAX_FACTS = 1_000
_MOST_UNROLLINGS = 32  # that are kept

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
        self.rulebook = rulebook = with_faults(rulebook)
        self._answerer_for = lru_cache(maxsize=_MOST_UNROLLINGS)(
            lambda *lengths: Answerer(unrolled(rulebook, dict(lengths)))
        )

    def __reduce__(self) -> tuple[type["Policy"], tuple[Rulebook]]:
        return Policy, (self.rulebook,)

    def __repr__(self) -> str:
        return f"<Policy of {counted(len(self.rulebook.rules), 'rule')}>"

    def ask(
        self,
        question: str,
        facts: Facts = None,
        scenario: str = "",
        *,
        judge: Judge | None = None,
        reader: "LLMReader | str" = "rules",
    ) -> Ruling:
        """Answer yes, no or unknown, or with an amount. It is unknown while an unread sentence may bear on it.

        Args:
            question: In English, or an outcome's name, or a formula.
            facts: Values by their variables' names, or pairs of a question and its answer. A value may be a bound,
                such as ">= 65". A list is given as a dict for each member, or as its length.
            scenario: The asker's own words.
            judge: A model that may settle from the scenario what its words alone do not. Each such fact is a caveat.
            reader: `"llm"` or an `LLMReader`, to have a model put any English in the rulebook's variables.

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
        if reader != "rules" and (ruling := self._by_model(reader, question, facts, scenario, None)) is not None:
            return ruling
        answerer, known, notes = self._given(facts)
        return answerer.ask(question, known, notes, scenario, judge)

    def check(
        self,
        reply: str,
        question: str = "",
        facts: Facts = None,
        scenario: str = "",
        *,
        judge: Judge | None = None,
        reader: "LLMReader | str" = "rules",
    ) -> Ruling:
        """Hold each claim of a reply against the rules.

        Args:
            reply: What a chatbot or a person answered, or its claims as a formula.
            question: What was asked. Without it, a bare "Yes" cannot be checked.
            facts: As for `ask`.
            scenario: As for `ask`.
            judge: As for `ask`.
            reader: As for `ask`.

        Raises:
            InputError: If a fact fits no variable, or the facts contradict each other.

        Example:
            >>> policy = read_policy("Items can be returned within 30 days of delivery.")
            >>> policy.check("Items can be returned within 90 days of delivery.").finding
            'contradicted'
        """
        _check_texts(reply=reply, question=question, scenario=scenario)
        if reader != "rules" and (ruling := self._by_model(reader, question, facts, scenario, reply)) is not None:
            return ruling
        answerer, known, notes = self._given(facts)
        return answerer.check(reply, question, known, notes, scenario, judge)

    @cached_property
    def review(self) -> Review:
        """What to look at before trusting the rules.

        It has `conflicts`, `overlaps`, `never_apply`, `gaps`, `fractions`, `unused` and `alike`, and the
        `longest_list` that it covers.
        """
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
                | ({"list": rulebook.list_of[name]} if name in rulebook.list_of else {})
                for name, sort, meaning in rulebook.variables.values()
            ],
            "rules": [
                {**rule.as_dict(), "english": rule_in_english(rule, rulebook), "caveats": list(rule.caveats)}
                for rule in rulebook.rules
            ],
            "unread": [{**quote._asdict(), "outcomes": list(outcomes)} for quote, outcomes in rulebook.unread],
            "set_aside": [quote._asdict() for quote in rulebook.set_aside],
            "conflicts": [{"rules": list(rules), "case": dict(case)} for rules, case in found.conflicts],
            "overlaps": [{"rules": list(rules), "case": dict(case)} for rules, case in found.overlaps],
            "never_apply": list(found.never_apply),
            "gaps": [gap._asdict() for gap in found.gaps],
            "fractions": list(found.fractions),
            "unused": list(found.unused),
            "alike": [list(pair) for pair in found.alike],
            "longest_list": found.longest_list,
        }

    def _by_model(
        self, reader: "LLMReader | str", question: str, facts: Facts, scenario: str, reply: str | None
    ) -> Ruling | None:
        """None if there is no English for it to read.

        The translation gets a second look before a reply is supported, and before an amount rests on what is usual.
        """
        from arglogic.nl.policies.translated.case_encoding import InWords, encode_case
        from arglogic.nl.policies.translated.case_look import with_second_look
        from arglogic.nl.readers import llm_of

        values, pairs = _values_and_pairs(facts)
        answerer, _, _ = self._given(values)
        if not (scenario.strip() or pairs or reply) and answerer.is_formal(question):
            return None

        def with_lengths(lengths: Mapping[str, int]) -> tuple[Answerer, list[Fact], list[Note]]:
            return self._given(
                {name: n for name, n in lengths.items() if name not in answerer.rulebook.lengths} | values
            )

        llm, words = llm_of(reader), InWords(question, scenario, pairs, reply or "")
        encoding = encode_case(llm, words, self.rulebook, values, lambda lengths: with_lengths(lengths)[0].rulebook)
        answerer, known, _ = with_lengths(encoding.lengths)
        ruling = answerer.by_encoding(encoding, known, bool(question.strip()), reply is not None)
        if ruling.finding == "supported" or not set(encoding.usual).isdisjoint(ruling.facts):
            looked_at = with_second_look(llm, words, encoding, answerer.rulebook)
            if looked_at != encoding:
                return answerer.by_encoding(looked_at, known, bool(question.strip()), reply is not None)
        return ruling

    def _given(self, facts: Facts) -> tuple[Answerer, list[Fact], list[Note]]:
        """The lengths of a case's lists say by which unrolling it is answered."""
        values, pairs = _values_and_pairs(facts)
        lengths: dict[str, int] = {}
        if not self.rulebook.is_plain:
            for name in self.rulebook.open_lists if pairs else ():
                wordings = name, question_for(self.rulebook.variables[name])
                for question, answer in pairs:
                    if question.strip() in wordings and values.setdefault(name, answer) is not answer:
                        raise InputError(f"{name} is given twice")
                pairs = [pair for pair in pairs if pair[0].strip() not in wordings]
            lengths, values = without_lists(self.rulebook, values)
        answerer = self._answerer_for(*sorted(lengths.items()))
        return answerer, *answerer.given(values, pairs)


def check_with_claims(policy: Policy, reply: str, claims: Sequence["NewClaim"], question: str, facts: Facts) -> Ruling:
    """For an agent that has translated a reply itself. Its formulas get the checks that a model's would."""
    from arglogic.nl.policies.translated.case_encoding import Encoding, claims_of

    _check_texts(reply=reply, question=question)
    answerer, known, _ = policy._given(facts)
    asked = asked_formally(question, answerer.rulebook)
    encoding = Encoding({}, asked.question if asked else None, (), claims_of(reply, claims, answerer.rulebook))
    return answerer.by_encoding(encoding, known, bool(question.strip()), has_reply=True)


def _values_and_pairs(facts: Facts) -> tuple[dict[str, object], list[tuple[str, object]]]:
    """Values by name, and questions with their answers."""
    if not facts:
        return {}, []
    if isinstance(facts, str) or not isinstance(facts, dict | Mapping | Sequence) or len(facts) > MAX_FACTS:
        raise InputError(f"'facts' must be values by name, or pairs of a question and its answer, up to {MAX_FACTS:,}")
    if isinstance(facts, dict | Mapping):
        values = {str(name): value for name, value in facts.items() if value is not None and value != ""}
        return values, [(name, values.pop(name)) for name in list(values) if name.endswith("?")]
    if not all(isinstance(pair, list | tuple) and len(pair) == 2 and isinstance(pair[0], str) for pair in facts):
        raise InputError("each of the 'facts' must be a pair of a question and its answer")
    return {}, [(str(question), answer) for question, answer in facts]


def _check_texts(**texts: object) -> None:
    for name, text in texts.items():
        if not isinstance(text, str) or len(text) > MAX_TEXT:
            raise InputError(f"the {name} must be a text of at most {MAX_TEXT:,} characters")
