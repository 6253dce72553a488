"""All that is known of one case, and what the rules make of it."""

from collections.abc import Sequence
from typing import NamedTuple

from arglogic.logic.language import Kind, Note
from arglogic.logic.solving import Reply
from arglogic.nl.policies.scenarios import Scenario
from arglogic.nl.policies.vocabulary import Vocabulary
from arglogic.nl.policies.wording import stems_in
from arglogic.policies import Decision, Evaluator, Fact, Question, Rulebook, decide


class Case(NamedTuple):
    rulebook: Rulebook
    vocabulary: Vocabulary
    evaluator: Evaluator
    facts: tuple[Fact, ...]
    scenario: Scenario

    def decision(self, question: Question) -> Decision:
        """With a note for each unread sentence of the scenario that may take back a fact, or add one."""
        decision = self.evaluator.decide(question, self.facts) or decide(self.rulebook, question, self.facts)
        if not (self.scenario.nouns or self.scenario.unread):
            return decision
        rests_on_scenario = not set(self.scenario.facts).isdisjoint(decision.facts)
        asked = stems_in(" ".join(map(self.vocabulary.meaning, self.rulebook.asked_about(question))))
        notes = []
        for (noun,) in self.scenario.nouns if rests_on_scenario else ():
            notes.append(Note(Kind.ASSUMED, f"The {noun} is taken to be what the rules are about."))
        for sentence in self.scenario.unread:
            stems = stems_in(sentence) - asked
            may_add = not decision.facts and not stems.isdisjoint(self.vocabulary.stems)
            if rests_on_scenario or may_add or decision.answer is Reply.UNKNOWN:
                text = f'This was not read, and may change the facts: "{sentence}"'
                notes.append(Note(Kind.UNREAD, text, words=sentence))
        return decision._replace(notes=(*decision.notes, *notes))

    def supposing(self, supposed: Sequence[Fact]) -> "Case":
        """The same case, but for what these say."""
        others = self.without(set(self.rulebook.names_in(fact.formula for fact in supposed))).facts
        return self._replace(facts=(*supposed, *others))

    def without(self, names: set[str]) -> "Case":
        kept = (fact for fact in self.facts if names.isdisjoint(self.rulebook.names_in([fact.formula])))
        return self._replace(facts=tuple(kept))
