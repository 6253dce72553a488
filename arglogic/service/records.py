"""What JSON adds to a result's own `as_dict`: its id, and its read-back in English."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from arglogic.logic.solving import situation_as_data
from arglogic.logic.syntax import Argument
from arglogic.nl.feedback import fault_in_words, in_english

if TYPE_CHECKING:
    from arglogic.kernel.similarity import Similarity
    from arglogic.nl.text import Passage
    from arglogic.proofs import CheckedProof


def describe(argument: Argument) -> dict[str, Any]:
    return argument.as_dict() | ({"readings": readings(argument)} if argument.meanings else {})


def readings(argument: Argument) -> list[str]:
    return [in_english(formula, argument.meanings) for formula in argument.formulas]


def describe_proof(name: str, checked: "CheckedProof") -> dict[str, Any]:
    return {
        "id": name,
        "correct": bool(checked),
        "premises": list(map(str, checked.premises)),
        "conclusion": checked.conclusion and str(checked.conclusion),
        "faults": [
            {"line": fault.line, "cause": fault_in_words(fault), "countermodel": situation_as_data(fault.countermodel)}
            for fault in checked.faults
        ],
    }


def describe_similarity(result: "Similarity", pair: Sequence["Argument | Passage"]) -> dict[str, object]:
    arguments = [describe(item) if isinstance(item, Argument) else {"text": str(item)} for item in pair]
    return {"ids": [item.id for item in pair], **result.as_dict(), "arguments": arguments}
