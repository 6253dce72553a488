"""A model for `LLMServer` that writes what a test tells it to, faults included."""

import json
import re
from dataclasses import dataclass, field

from arglogic.logic.language import AND, connect
from arglogic.nl.translation.probes import probes_for
from arglogic.nl.translation.replies import Declared
from arglogic.nl.translation.vocabulary import Vocabulary
from tests.llm_server import completion


@dataclass
class Translator:
    symbols: dict
    """Each with its meaning. A sort other than the likely one follows the symbol: "n: integer"."""
    formulas: dict
    """By sentence: a formula, a list of them, or a kind that has none. Any other sentence claims nothing."""
    readings: dict = field(default_factory=dict)
    """By sentence: a quote and a formula."""
    unstated: list = field(default_factory=list)
    asked: str | None = None
    new_symbols: dict = field(default_factory=dict)
    links: list = field(default_factory=list)
    """Each a quote and a formula."""
    conclusions: tuple = ()
    allows: dict = field(default_factory=dict)
    """For the second look, by sentence: a function of a situation's facts. By default it sides with the formula."""
    missed: dict = field(default_factory=dict)
    """By sentence: the fields `missed_condition` and `missed_claim`."""
    grants: bool = True
    world_ruled_out_by: int | None = None

    def __call__(self, request):
        kind = request["response_format"]["json_schema"]["name"]
        asked = json.loads(request["messages"][1]["content"])
        return completion({"Source": self._source, "Claims": self._claims, "SecondLook": self._look}[kind](asked))

    def _source(self, sentences):
        unstated = [{"words": f"Given {number}.", "formula": f} for number, f in enumerate(self.unstated, 1)]
        reply = {"symbols": _declared(self.symbols), "sentences": self._sentences(sentences)}
        return reply | {"unstated": unstated, "asked": self.asked}

    def _claims(self, request):
        links = [{"quote": quote, "words": "A link.", "formula": formula} for quote, formula in self.links]
        return {"symbols": _declared(self.new_symbols), "sentences": self._sentences(request["claims"]), "links": links}

    def _sentences(self, sentences):
        entries = []
        for number, words in sentences.items():
            formulas = self._formulas(words)
            kind = "conclusion" if words in self.conclusions else "statement"
            if not formulas:
                kind = self.formulas.get(words, "no_claim")
            quote, reading = self.readings.get(words, ("", ""))
            readings = [{"quote": quote, "formulas": [reading]}] if reading else []
            entries.append({"number": int(number), "kind": kind, "formulas": formulas, "other_readings": readings})
        return entries

    def _formulas(self, words):
        formulas = self.formulas.get(words, "no_claim")
        if formulas in ("no_claim", "inexpressible"):
            return []
        return [formulas] if isinstance(formulas, str) else formulas

    def _look(self, request):
        sentences = [
            {"number": entry["number"], "answers": [self._answer(entry["words"], s) for s in entry["situations"]]}
            | {"missed_condition": "", "missed_claim": "", **self.missed.get(entry["words"], {})}
            for entry in request["sentences"]
        ]
        return {
            "sentences": sentences,
            "assumptions": [self.grants] * len(request["assumptions"]),
            "worlds": [self.world_ruled_out_by] * len(request["worlds"]),
        }

    def _answer(self, words, situation):
        if words in self.allows:
            is_allowed = self.allows[words](facts_of(situation))
        else:
            vocabulary = Vocabulary().extended(Declared(**d) for d in _declared(self.symbols | self.new_symbols))
            formula = connect(AND, map(vocabulary.formula, self._formulas(words)))
            probes = probes_for(formula, words, vocabulary.meanings)
            is_allowed = next(probe.is_allowed for probe in probes if str(probe.facts) == situation)
        return {True: "allowed", False: "ruled_out", None: "unclear"}[is_allowed]


def facts_of(situation):
    """The truth of each statement, and the value of each quantity."""
    facts = {}
    for heading, listed in re.findall(r"(True|False): (.*?)\.(?: |$)", situation):
        for fact in listed.split("; "):
            quantity, _, value = fact.rpartition(" is ")
            facts |= {quantity: int(value)} if value.lstrip("-").isdigit() else {fact: heading == "True"}
    return facts


def _declared(symbols):
    declared = []
    for text, meaning in symbols.items():
        symbol, _, sort = text.partition(": ")
        likely = "truth" if symbol[0].isupper() else "thing"
        declared.append({"symbol": symbol, "sort": sort or likely, "meaning": meaning})
    return declared
