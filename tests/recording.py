"""A large model's real replies to our own examples, by the text of the request.

Claude wrote them offline, seeing only the requests. To record them again, name a server in OPENAI_BASE_URL and run

    python -m tests.recording MODEL
"""

import json
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from arglogic import LLM, InputError, LLMReader, load, read
from tests.llm_server import completion, failure

FOLDER = Path(__file__).parent / "replayed"
EXAMPLES = [FOLDER.parents[1] / "examples/reasoning.jsonl", FOLDER / "questions.jsonl", FOLDER / "arguments.jsonl"]


@cache
def _replies():
    rows = map(json.loads, (FOLDER / "replies.jsonl").read_text("utf-8").splitlines())
    return {row["request"]: row["reply"] for row in rows}


def replayed(request):
    """A reply for `LLMServer`."""
    reply = _replies().get(request["messages"][-1]["content"])
    return completion(reply, prompt_tokens=0) if reply else failure(404, "This request was not recorded.")


def record(model):
    rows = []
    with TemporaryDirectory() as folder:
        llm = LLM(model, cache=Path(folder) / "cache.db", concurrency=1)
        send = llm._endpoint.complete

        def complete(messages, schema):
            rows.append({"request": messages[-1]["content"], "reply": send(messages, schema)})
            return rows[-1]["reply"]

        llm._endpoint.complete = complete
        for passage in (passage for path in EXAMPLES for passage in load(path)):
            with suppress(InputError):
                read(passage, LLMReader(llm))
    (FOLDER / "replies.jsonl").write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")


if __name__ == "__main__":
    record(sys.argv[1])
