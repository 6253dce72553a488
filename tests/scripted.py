"""A judge and a decomposer that say what a test tells them to."""

from arglogic import Decomposition, Judgement


class Scripted:
    def __init__(self, *entailments):
        self.entailments, self.asked = entailments, []

    def judge(self, pairs):
        self.asked += pairs
        return [Judgement(pair in self.entailments, float(pair in self.entailments)) for pair in pairs]


class AsGiven:
    def decompose(self, passages):
        return [Decomposition(p.premises, tuple(filter(None, (p.claim or "").split(";")))) for p in passages]


class Sided:
    """Knows which side some texts are on, and nothing else."""

    def __init__(self, sides):
        self.sides, self.asked = sides, []

    def judge(self, pairs):
        self.asked += pairs
        return [Judgement(agrees, float(agrees)) for agrees in (self._agrees(*pair) for pair in pairs)]

    def _agrees(self, text, claim):
        is_position = "should" in claim or "good thing" in claim
        return is_position and self.sides.get(text) == ("con" if " not " in claim else "pro")
