"""Price RuleArena's passengers by `bags.arg`, from their values: python -m benchmarks.bags bags.jsonl"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from arglogic import read_policy
from benchmarks.common import table


def facts_of(values: dict[str, Any]) -> dict[str, Any]:
    """The first item is carried on."""
    bags = [{"weight": item["weight"], "size": sum(item["size"])} for item in values["items"][1:]]
    named = {name: values[name] for name in ("ticket", "cabin", "to_the_us")}
    return {**named, "region": values["region"].replace(".", ""), "bags": bags}


def main(path: Path) -> None:
    policy = read_policy(Path(__file__).with_name("bags.arg"))
    tallies = {False: Counter[str](), True: Counter[str]()}
    for case in map(json.loads, path.read_text("utf-8").splitlines()):
        ruling = policy.ask("total", facts_of(case["values"]))
        result = "right" if ruling.value == case["expected"] else "other total" if ruling.value else "unknown"
        tallies[case["order_matters"]][result] += 1
        if result != "right" and not case["order_matters"]:
            print(case["id"], ruling.value, "for", case["expected"], case["values"], *ruling.caveats)
    results = ["right", "other total", "unknown"]
    table(["order matters", *results], [[key, *(tally[name] for name in results)] for key, tally in tallies.items()])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
