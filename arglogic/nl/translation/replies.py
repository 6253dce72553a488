"""The shapes of the model's replies. `prompts` says what each field is for."""

from typing import Literal

from arglogic.nl.models import Schema


class Declared(Schema):
    symbol: str
    sort: str
    meaning: str


class OtherReading(Schema):
    quote: str
    formulas: list[str]


class Translated(Schema):
    number: int
    kind: Literal["statement", "conclusion", "no_claim", "inexpressible"]
    formulas: list[str]
    other_readings: list[OtherReading]


class Unstated(Schema):
    words: str
    formula: str


class Source(Schema):
    symbols: list[Declared]
    sentences: list[Translated]
    unstated: list[Unstated]
    asked: str | None


class Link(Schema):
    quote: str
    words: str
    formula: str


class Claims(Schema):
    symbols: list[Declared]
    sentences: list[Translated]
    links: list[Link]


class Judged(Schema):
    number: int
    answers: list[Literal["allowed", "ruled_out", "unclear"]]
    missed_condition: str
    missed_claim: str


class SecondLook(Schema):
    sentences: list[Judged]
    assumptions: list[bool]
    worlds: list[int | None]
