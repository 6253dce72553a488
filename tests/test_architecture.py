"""Imports run one way, and each part is used through its front door."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import arglogic

ROOT = Path(arglogic.__file__).parent
SHARED = {"cluster", "database", "errors", "frames", "notebook", "parallel", "progress"}
MAY_IMPORT = {
    "logic": set(),
    "kernel": {"logic"},
    "testing": {"logic", "kernel"},
    "proofs": {"logic"},
    "graphs": {"logic"},
    "policies": {"logic"},
    "nl": {"logic", "policies", "kernel", "proofs", "graphs"},
    "marking": {"logic", "proofs", "nl"},
    "retrieval": {"logic", "kernel", "nl", "graphs"},
    "formats": {"logic", "policies", "kernel", "nl", "proofs", "graphs", "marking", "retrieval"},
    "report": {"logic", "policies", "kernel", "nl", "proofs", "graphs", "marking", "formats"},
    "service": {"logic", "policies", "kernel", "nl", "proofs", "marking", "formats", "report"},
}
LOGIC = ["language", "syntax", "solving", "counting", "diagnosis"]
PARTS = [
    "marking",
    "service",
    *(f"logic.{name}" for name in LOGIC),
    *(
        f"nl.{name}"
        for name in (
            "calculations",
            "debate",
            "english",
            "feedback",
            "models",
            "policies",
            "readers",
            "text",
            "translation",
        )
    ),
]


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def imports_of(node):
    """Those inside functions count, and those that are only for annotations do not."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    if isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    for child in ast.iter_child_nodes(node):
        yield from imports_of(child)


def module_with(imported):
    name = imported.removeprefix("arglogic.")
    return name if name in FILES else name.rpartition(".")[0]


def lazy_names(package):
    """The module that each name of a lazy package comes from."""
    stub = ROOT / package.replace(".", "/") / "__init__.pyi"
    lines = ast.parse(stub.read_text("utf-8")).body if stub.exists() else []
    return {a.name: f"{package}.{n.module or a.name}" for n in lines if isinstance(n, ast.ImportFrom) for a in n.names}


FILES = {name_of(path): path for path in ROOT.rglob("*.py")}
IMPORTED = {
    name: [found for found in imports_of(ast.parse(path.read_text("utf-8"))) if found.startswith("arglogic.")]
    for name, path in FILES.items()
}
IMPORTS = {name: set(map(module_with, imported)) for name, imported in IMPORTED.items()}


def within(module, package):
    return f"{module}.".startswith(f"{package}.")


def imported_by(package):
    return {other for name, others in IMPORTS.items() if within(name, package) for other in others}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    imported = {module.partition(".")[0] for module in imported_by(layer)}
    assert "errors" in imported
    assert imported <= {layer, *SHARED, *MAY_IMPORT[layer]}


@pytest.mark.parametrize("part", LOGIC)
def test_imports_run_one_way_within_logic(part):
    imported = {module.split(".")[1] for module in imported_by(f"logic.{part}") if within(module, "logic")}
    assert part in imported
    assert imported <= set(LOGIC[: LOGIC.index(part) + 1])


def test_no_modules_import_each_other_in_a_circle():
    lazy = {package: lazy_names(package) for package in FILES}

    def source(imported):
        return lazy.get(module_with(imported), {}).get(imported.rpartition(".")[2], module_with(imported))

    graph = {name: set(map(source, imported)) for name, imported in IMPORTED.items()}
    assert set(TopologicalSorter(graph).static_order()) >= set(FILES)


@pytest.mark.parametrize("part", PARTS)
def test_nothing_imports_the_insides_of_a_part(part):
    used = {found for name, imported in IMPORTED.items() if not within(name, part) for found in imported}
    used = {found.removeprefix(f"arglogic.{part}.") for found in used if found.startswith(f"arglogic.{part}.")}
    assert used and used <= set(lazy_names(part))


@pytest.mark.parametrize("package", [name for name in FILES if lazy_names(name)])
def test_no_lazy_name_is_also_that_of_the_module_beside_it(package):
    """Importing the module binds the name to it, and so another thread could get the module for the function."""
    stub = (ROOT / package.replace(".", "/") / "__init__.pyi").read_text("utf-8")
    names = [alias.name for line in ast.parse(stub).body if getattr(line, "module", None) for alias in line.names]
    assert [name for name in names if f"{package}.{name}" in FILES] == []


@pytest.mark.parametrize("package", [name for name in FILES if FILES[name].stem == "__init__" and IMPORTS[name]])
def test_a_package_that_imports_its_modules_is_entered_only_by_its_name(package):
    """A thread that starts from a module can deadlock with one that starts from the package."""
    outside = {other for name, others in IMPORTS.items() if not within(name, package) for other in others}
    assert {module for module in outside if within(module, package)} <= {package}


def test_a_propositional_verdict_loads_no_heavy_library():
    run = [sys.executable, "-X", "importtime", "-m", "arglogic", "verify", "p, p -> q |- q"]
    log = subprocess.run(run, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in loaded
    assert loaded.isdisjoint({"z3", "numpy", "sklearn", "sympy", "openai", "torch"})


def test_every_public_name_exists():
    assert all(hasattr(arglogic, name) for name in arglogic.__all__)
