"""A rule system in a package of its own is found through its entry point."""

import ast
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest

import resolver

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "fixtures" / "outside_system"
PACKAGE = EXAMPLE / "greffier_bagarre"


def build_wheel(folder):
    """The wheel that the example's pyproject describes: its backend would need the network."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]
    version = project["version"]
    stem = f"{PACKAGE.name}-{version}"
    metadata = {
        "METADATA": f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: {version}",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any",
        "RECORD": "",
        "entry_points.txt": "\n".join(
            f"[{group}]\n{name} = {target}"
            for group, entries in project["entry-points"].items()
            for name, target in entries.items()
        ),
    }
    path = folder / f"{stem}-py3-none-any.whl"
    with ZipFile(path, "w") as wheel:
        for file in PACKAGE.glob("*.*"):
            wheel.write(file, file.relative_to(EXAMPLE))
        for name, text in metadata.items():
            wheel.writestr(f"{stem}.dist-info/{name}", text)
    return path


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outside")
    install = ["install", "--isolated", "--no-index", "--no-deps", "--disable-pip-version-check"]
    command = [sys.executable, "-m", "pip", *install, "--target", folder / "site"]
    subprocess.run([*command, build_wheel(folder)], check=True, capture_output=True)
    return folder / "site"


def resolve(file, *paths):
    return subprocess.run(
        [sys.executable, "-m", "greffier", "resolve", file, "--json"],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, (ROOT, *paths)))},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def test_an_installed_system_plays_a_fight_from_posts_to_replies(site):
    run = resolve(EXAMPLE / "fight.toml", site)
    assert (run.returncode, run.stderr) == (0, "")
    rounds = json.loads(run.stdout)["rounds"]
    vigour = [{name: f["wounds"] for name, f in each["fighters"].items()} for each in rounds]
    assert vigour == [{"Margot": 3, "Marin": 1}, {"Margot": 3, "Marin": 0}]
    assert [each["ended"] for each in rounds] == [False, True]
    assert "Le Marin roule sous une table" in rounds[1]["reply"]
    assert not any("Faute de déclaration" in each["reply"] for each in rounds)


def test_a_system_that_is_not_installed_is_unknown():
    run = resolve(EXAMPLE / "fight.toml")
    assert run.returncode == 1
    assert 'unknown rule system "bagarre"' in run.stderr


def test_the_example_uses_only_what_the_resolver_exports():
    used = set()
    for node in ast.walk(ast.parse((PACKAGE / "system.py").read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("resolver"):
            used |= {f"{node.module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "resolver":
            used.add(f"resolver.{node.attr}")
    assert "resolver.System" in used
    assert used <= {f"resolver.{name}" for name in resolver.__all__}


def test_the_built_in_systems_need_nothing_that_an_outside_one_lacks():
    used = {
        alias.name
        for path in (Path(resolver.__file__).parent / "systems").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("resolver")
        if not node.module.startswith("resolver.systems")
        for alias in node.names
    }
    assert "System" in used
    assert used <= set(resolver.__all__)
