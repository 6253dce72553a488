"""What each operation takes. The descriptions are all that a model knows of the syntax."""

from difflib import get_close_matches
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from arglogic.nl.policies import Entries, NewClaim
from arglogic.nl.translation import SYNTAX

_MISSPELT = 0.85  # how alike two names are

Formula = Annotated[str, Field(max_length=100_000)]
Notation = Annotated[
    Literal["standard", "textbook"], Field(description="With 'textbook', Fx is F(x), PvQ is P | Q, and Ax is ∀x.")
]
Value = str | bool | int | float | None
Facts = dict[str, Any] | list[tuple[str, Any]]  # the policy checks each value, and names its place


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Formulas(Request):
    """An argument as formulas."""

    premises: list[Formula] = Field(
        default=[],
        max_length=2_000,
        description=f"One formula for each sentence.\n{SYNTAX}",
        examples=[["forall x (Man(x) -> Mortal(x))", "Man(socrates)"]],
    )
    conclusion: Formula = Field(description="One formula.", examples=["Mortal(socrates)"])
    sentences: list[str] | None = Field(
        default=None,
        description=(
            "The English behind each premise and, last, behind the conclusion. Give them if you have them, with "
            "meanings. Each formula is then checked against its sentence, and you get situations to confirm."
        ),
    )
    meanings: dict[str, str] = Field(default={}, description='For the read-back, as in {"M(x)": "x is a man"}.')
    sorts: dict[str, str] = Field(
        default={}, description='Only where needed: {"bags": "integer", "fare": "one of basic, flex", "due": "date"}.'
    )
    notation: Notation = "standard"


class FormulasToVerify(Formulas):
    proof: bool = Field(default=False, description="Also give a natural-deduction proof, if the conclusion follows.")


class Record(BaseModel):
    """A record as in a JSON file: `premises` and `conclusion`, or English in `text`, or `context` and `question`.

    Other fields come back with the result. Each must be a plain value, and no misspelling of one of these.
    """

    __pydantic_extra__: dict[str, Value] = Field(init=False)
    model_config = ConfigDict(
        extra="allow",
        allow_inf_nan=False,
        json_schema_extra={"examples": [{"premises": ["p", "p -> q"], "conclusion": "q"}]},
    )

    id: str | int | None = None
    premises: list[Formula] | Formula | None = Field(default=None, max_length=100_000)
    conclusion: Formula | None = None
    sentences: list[str] | None = Field(default=None, description="The English behind each formula, to check it by.")
    meanings: dict[str, str] | None = None
    sorts: dict[str, str] | None = None
    text: str | None = None
    context: str | None = None
    question: str | None = None
    notation: Notation = "standard"

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        for name in self.model_extra or ():
            for near in get_close_matches(name[:50], type(self).model_fields, 1, _MISSPELT):
                raise ValueError(f"there is no field {name!r}. Did you mean {near!r}?")
        return self


class RecordToVerify(Record):
    proof: bool = False
    table: bool = False


class RecordToAsk(Record):
    """With a `policy`, or with the server's own and no premises or context, it is a case."""

    options: list[Formula] | None = Field(default=None, description="Each gets a result, as a conclusion would.")
    policy: str | None = Field(default=None, description="The text of a policy or of a rulebook.")
    scenario: str | None = None
    facts: Facts | None = None
    reply: str | None = None
    reply_claims: list[NewClaim] | None = None


class Proof(Request):
    proof: str = Field(
        max_length=200_000,
        description=(
            "A Fitch proof, with a step on each line: a formula, a colon, a rule and the lines that it cites. Indent a "
            "subproof, and cite it as 3-5. Rules: PR (premise), AS (assumption), R, X, IP, and I and E for each of "
            "& | -> <-> ~ A (all) E (some) =. Derived: DS, MT, DNE, LEM, DeM, CQ. Write ⊥ for a contradiction."
        ),
        examples=["p -> q :PR\nq -> r :PR\n  p :AS\n  q :->E 1, 3\n  r :->E 2, 4\np -> r :->I 3-5"],
    )
    id: str | int | None = None
    basic: bool = Field(default=False, description="Refuse the derived rules.")
    notation: Notation = "standard"


class Pair(Request):
    arguments: list[Formula | Record] = Field(
        min_length=2,
        max_length=2,
        description="Two arguments: each a sequent like 'p, p -> q |- q', or its `premises` and `conclusion`.",
        examples=[["p, q |- p & q", "p |- p"]],
    )
    sigma: float = Field(default=0.5, ge=0, le=1, description="The weight of the premises against the conclusions.")


class AboutPolicy(Request):
    policy: str | None = Field(default=None, description="The text of a rulebook to use in place of the server's own.")


class Case(AboutPolicy):
    question: str = Field(default="", description="An outcome's name, or a formula such as fee <= 10 USD, or English.")
    facts: Facts = Field(
        default={},
        description='Values by the names of conditions: {"weight": "3 kg", "item_faulty": false}. A value may be '
        'a bound, as in ">= 65". A list has an object for each member: {"bags": [{"weight": "48 lb"}]}.',
    )
    scenario: str = Field(default="", description="The asker's own words. Facts are far more reliable.")
    reply: str | None = Field(
        default=None,
        description="An answer to check, best as a formula of its claims: can_returned & postage_fee = 9 USD.",
    )
    reply_claims: list[NewClaim] | None = Field(
        default=None,
        description="For a reply in English: what each of its sentences, from 1, asserts. The kind is this_case, or "
        "policy for a general conditional, each with a formula; or courtesy, or unsayable, with none.",
    )


class Document(Request):
    document: str = Field(max_length=2_000_000, description="The policy's text, plain or in Markdown.")


class NewRulebook(Document, Entries):
    """Its `variables`, `rules` and `others` are as the guide says."""
