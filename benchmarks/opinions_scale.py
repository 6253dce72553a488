"""The requests, time and memory for 1,000 and 10,000 comments, against a scripted server that answers at once.

The comments are made up, and each gives one to three of 100 reasons. The server runs in this process, and the command
in another.
"""

import json
import random
import re
import tempfile
from pathlib import Path
from zlib import crc32

from benchmarks.common import flags, run_arglogic, table
from tests.llm_server import LLMServer, completion

_REASONS = 100
_TOPIC = "We should close the bridge"


def comments(count: int) -> str:
    rng, words = random.Random(0), [f"word{number}" for number in range(5_000)]
    lines = []
    for _ in range(count):
        reasons = (f"reason{rng.randrange(_REASONS)}" for _ in range(rng.randint(1, 3)))
        lines.append(" ".join([rng.choice(["Yes", "No"]), *reasons, *rng.sample(words, 20)]))
    return "text\n" + "\n".join(lines) + "\n"


def reply(request: dict) -> tuple[int, dict]:
    if request["response_format"]["json_schema"]["name"] == "Statements":
        # Drafts must differ, or the cache would answer for some of their merges.
        rest = {"side": "for", "denies": 0, "theme": "", "comments": crc32(json.dumps(request).encode()) % 1_000}
        statements = (
            {"number": n + 1, "text": f"Reason {n} holds.", "under": n % 10 + 1 if n >= 10 else 0, **rest}
            for n in range(_REASONS)
        )
        return completion({"statements": list(statements)})
    entries = []
    for number, text in json.loads(request["messages"][1]["content"])["comments"].items():
        reasons = [{"statement": int(found[1]) + 1, "quote": found[0]} for found in re.finditer(r"reason(\d+)", text)]
        entries.append({"comment": int(number), "stance": "for" if text[0] == "Y" else "against", "reasons": reasons})
    return completion({"entries": entries})


def measured(command: str, count: int) -> tuple[int, float, float]:
    """The requests, the seconds and the peak GiB, with an empty cache."""
    with tempfile.TemporaryDirectory() as scratch, LLMServer() as server:
        server.replies, folder = [reply], Path(scratch)
        (folder / "comments.csv").write_text(comments(count), "utf-8")
        model = "--reader", "llm", "--base-url", server.url, "--cache", folder / "cache.db"
        run = run_arglogic(command, folder / "comments.csv", "--topic", _TOPIC, "--out", folder / "out.csv", *model)
        if run.status:
            raise SystemExit(f"{command} failed")
        return len(server.requests), run.seconds, run.gibibytes


def main() -> None:
    flags(__doc__).parse_args()
    rows = []
    for command in "points", "embed":
        small, large = measured(command, 1_000), measured(command, 10_000)
        rows.append([command, small[0], large[0], small[1], large[1], large[1] / small[1], large[2]])
    table(["command", "requests for 1,000", "for 10,000", "seconds for 1,000", "for 10,000", "times", "peak GiB"], rows)


if __name__ == "__main__":
    main()
