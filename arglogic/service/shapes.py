"""The shapes of the results, for OpenAPI and for MCP. Each has further fields, as `--json` prints them."""

from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

T = TypeVar("T")


class Result(BaseModel):
    model_config = ConfigDict(extra="allow")


class Results(BaseModel, Generic[T]):
    results: list[T]
    warnings: list[str] = []


class Failure(BaseModel):
    error: str = Field(description="The place, the cause, and what to do.")


class ToConfirm(BaseModel):
    sentence: str
    situation: str
    allowed: bool = Field(description="Whether the formula allows it. If the sentence differs, the formula is wrong.")


class AboutArgument(Result):
    premises: list[str]
    conclusion: str
    readings: list[str] = Field(default=[], description="Each formula read back in English.")
    caveats: list[str] = Field(description="Reasons to doubt that the formulas say what was meant.")
    assumptions: list[str]
    countermodel: dict[str, bool] | None = None
    support: list[int] = Field(default=[], description="The premises that it follows from, counted from 0.")
    conflict: list[int] = Field(default=[], description="Premises that cannot be true together, counted from 0.")
    to_confirm: list[ToConfirm] = Field(default=[], description="With `sentences`, situations that test each formula.")
    unchecked: list[str] = Field(default=[], description="Sentences whose formulas are too large or general for that.")


class Verdict(AboutArgument):
    status: Literal["valid", "redundant", "invalid", "inconsistent", "undecided"]
    situation: str | None = Field(default=None, description="If it is invalid, the countermodel in words.")
    repairs: list[str] = Field(default=[], description="Premises, of which any one would make the conclusion follow.")


class Answer(AboutArgument):
    answer: Literal["yes", "no", "unknown", "value", "inconsistent", "undecided"]


class Fault(Result):
    line: int
    cause: str


class CheckedProof(Result):
    correct: bool
    premises: list[str]
    conclusion: str | None
    faults: list[Fault]


class Similarity(Result):
    score: float = Field(description="From 0 to 1.")
    premises: float
    conclusions: float


class Ruling(Result):
    answer: Literal["yes", "no", "unknown", "value"]
    value: str | None
    finding: Literal["supported", "contradicted", "depends", "unread"] | None = None
    rules: list[dict[str, Any]]
    ask_next: list[str] = Field(description="For unknown, the questions that would settle it.")
    caveats: list[str]


class Rulebook(Result):
    variables: list[dict[str, Any]]
    rules: list[dict[str, Any]]
    unread: list[dict[str, Any]]
    conflicts: list[dict[str, Any]]


class Guide(Result):
    guide: str
    sentences: dict[str, str] = Field(description="The document's, by their numbers.")


class Written(Result):
    rulebook: str = Field(description="The whole rulebook as an .arg file.")
    rules: list[dict[str, Any]] = Field(description="Each read back, and with its caveats.")
    problems: list[str] = Field(description="Conflicts, gaps and the like.")
