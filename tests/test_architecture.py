import re
from pathlib import Path

import pytest

import arglogic

SHARED = {"cluster", "database", "errors", "frames", "notebook", "parallel", "progress"}
MAY_IMPORT = {
    "logic": set(),
    "kernel": {"logic"},
    "proofs": {"logic"},
    "graphs": {"logic"},
    "nl": {"logic", "kernel", "proofs", "graphs"},
    "retrieval": {"logic", "kernel", "nl", "graphs"},
    "formats": {"logic", "kernel", "nl", "proofs", "graphs", "retrieval"},
    "report": {"logic", "kernel", "nl", "proofs", "graphs", "formats"},
}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    code = "".join(path.read_text("utf-8") for path in (Path(arglogic.__file__).parent / layer).rglob("*.py"))
    imported = set(re.findall(r"(?<!>>> )(?:from|import) arglogic\.?(\w*)", code))
    assert "errors" in imported
    assert imported <= {layer, *SHARED, *MAY_IMPORT[layer]}


@pytest.mark.parametrize("package", ["debate", "english", "feedback", "models", "readers", "text"])
def test_nothing_imports_the_insides_of_a_part_of_nl(package):
    root = Path(arglogic.__file__).parent
    outside = [path for path in root.rglob("*.py") if not path.is_relative_to(root / "nl" / package)]
    assert [path.name for path in outside if f"arglogic.nl.{package}." in path.read_text("utf-8")] == []


def test_every_public_name_exists():
    assert all(hasattr(arglogic, name) for name in arglogic.__all__)
