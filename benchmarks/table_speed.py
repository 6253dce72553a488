"""Time full cases against a price table, beside zen-engine's decision table, and then from a CSV file.

python -m benchmarks.table_speed
"""

import csv
import json
import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import zen

from arglogic import read_policy
from benchmarks.common import best_times, run_arglogic, table

_REGIONS = [f"region{number}" for number in range(10)]
_TIERS = ["basic", "silver", "gold", "platinum"]
_CASES = 5_000

Row = tuple[str, str, int, int]
"""A region, a tier, the weight above which its band of 5 kg starts, and the fee."""


def rows_of(size: int) -> list[Row]:
    bands = range(0, 5 * size // (len(_REGIONS) * len(_TIERS)), 5)
    return [(*cells, fee) for fee, cells in enumerate(product(_REGIONS, _TIERS, bands))]


def rulebook_text(rows: list[Row]) -> str:
    lines = ["@policy 2", f"region: one of {', '.join(_REGIONS)}", f"tier: one of {', '.join(_TIERS)}"]
    lines += ["weight: number kg", "fee: number USD", "fees: table", "| region | tier | weight | fee |"]
    lines += [f"| {region} | {tier} | > {low} kg & <= {low + 5} kg | ${fee} |" for region, tier, low, fee in rows]
    return "\n".join(lines)


def zen_decision(rows: list[Row]) -> Any:
    content = {
        "hitPolicy": "first",
        "inputs": [{"id": name, "name": name, "field": name} for name in ("region", "tier", "weight")],
        "outputs": [{"id": "fee", "name": "fee", "field": "fee"}],
        "rules": [
            {"_id": str(fee), "region": f'"{region}"', "tier": f'"{tier}"', "weight": f"({low}..{low + 5}]"}
            | {"fee": str(fee)}
            for region, tier, low, fee in rows
        ],
    }
    nodes = [
        {"id": "in", "name": "in", "type": "inputNode"},
        {"id": "fees", "name": "fees", "type": "decisionTableNode", "content": content},
        {"id": "out", "name": "out", "type": "outputNode"},
    ]
    edges = [{"id": "1", "sourceId": "in", "targetId": "fees"}, {"id": "2", "sourceId": "fees", "targetId": "out"}]
    return zen.ZenEngine().create_decision(zen.ZenDecisionContent(json.dumps({"nodes": nodes, "edges": edges})))


def cases_for(rows: list[Row], count: int) -> Iterator[dict[str, Any]]:
    """Weights are in grams' precision, so that hardly any two cases are alike."""
    rng = random.Random(0)
    for _ in range(count):
        region, tier, low, _ = rng.choice(rows)
        yield {"region": region, "tier": tier, "weight": (1000 * low + rng.randint(1, 5000)) / 1000}


def in_python(size: int) -> list[object]:
    rows = rows_of(size)
    policy, decision, cases = read_policy(rulebook_text(rows)), zen_decision(rows), list(cases_for(rows, _CASES))
    jobs = {
        "arglogic": lambda: [policy.ask("fee", case).value for case in cases],
        "zen": lambda: [decision.evaluate(case)["result"]["fee"] for case in cases],
    }
    assert jobs["arglogic"]() == [f"{fee} USD" for fee in jobs["zen"]()]
    ours, theirs = best_times(jobs).values()
    return [size, 1e6 * ours / _CASES, 1e6 * theirs / _CASES, theirs / ours]


def from_a_file(count: int, flags: list[str]) -> list[object]:
    rows = rows_of(200)
    with TemporaryDirectory() as folder:
        policy, cases = Path(folder, "fees.arg"), Path(folder, "cases.csv")
        policy.write_text(rulebook_text(rows), "utf-8")
        with cases.open("w", encoding="utf-8", newline="") as stream:
            writer = csv.DictWriter(stream, ["id", "region", "tier", "weight"])
            writer.writeheader()
            writer.writerows({"id": number, **case} for number, case in enumerate(cases_for(rows, count)))
        run = run_arglogic("ask", cases, "--policy", policy, "--question", "fee", *flags)
    assert run.status == 0 and run.output.count('"answer": "value"' if flags else "✓ value") == count
    return [count, "JSON" if flags else "text", run.seconds, 1024 * run.gibibytes]


def main() -> None:
    # A child's peak memory counts its parent's, so each run gets a parent that has not read another's output.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        runs = pool.map(from_a_file, [10_000, 100_000, 100_000], [["--json"], ["--json"], []])
        table(["cases", "output", "seconds", "MiB"], runs)
    table(["rows", "µs a case", "zen-engine's", "times as fast"], map(in_python, (200, 2000)))


if __name__ == "__main__":
    main()
