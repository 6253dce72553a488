"""`arglogic tune`"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from arglogic.cli.options import Json, SkipBad
from arglogic.cli.terminal import progress, show, show_json
from arglogic.errors import InputError
from arglogic.formats.arguments.loading import good_records, records
from arglogic.formats.files.opening import ReadingOptions
from arglogic.formats.files.output import new_folder
from arglogic.nl.text import Passage


def tune(
    pairs: Annotated[str, Argument(help="A table or JSON file with premise, hypothesis and label.")],
    out: Annotated[Path, Option(help="A new folder for the model.")],
    nli_model: Annotated[str | None, Option(help="The model to start from.")] = None,
    epochs: Annotated[int, Option(min=1, help="Passes over the pairs.")] = 2,
    encoding: Annotated[str | None, Option(help="The file's encoding.")] = None,
    skip_bad: SkipBad = False,
    as_json: Json = False,
) -> None:
    """Fine-tune the local judge on your labelled pairs, and calibrate its threshold."""
    from arglogic.nl.models import LocalJudge, tuning

    found, examples = [], []
    columns = {"context": "premise", "question": "hypothesis"}
    try:
        read = list(records(pairs, ReadingOptions(encoding=encoding, columns=columns)))
    except InputError as error:
        detail = "Expected 'premise', 'hypothesis' and 'label'." if "header" in error.cause else error.detail
        raise InputError(error.cause, detail, error.place) from None
    for record in read:
        if isinstance(item := record.item, Passage):
            try:
                label = tuning.as_label({name.lower(): value for name, value in item.labels.items()}.get("label"))
                examples.append(tuning.Example((item.text, item.claim or ""), label))
            except InputError as error:
                record = record._replace(item=error.at(record.place))
        found.append(record)
    good_records(found, skip_bad)
    with new_folder(out) as draft, progress():
        result = tuning.tune(examples, LocalJudge(nli_model), draft, epochs)
    if as_json:
        show_json(asdict(result))
        return
    show(f"F1 for entailment on {result.held_out:,} held-out pairs:")
    show(f"  {result.before:.3f}  as it was")
    show(f"  {result.calibrated_only:.3f}  with only its threshold calibrated")
    show(f"  {result.after:.3f}  fine-tuned, at a threshold of {result.threshold:.3g}")
    show(f"Use it with --nli-model {out}")
