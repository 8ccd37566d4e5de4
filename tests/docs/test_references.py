"""What the manual points at is there: pages, headings, files, names and packages."""

import re
import tomllib
from functools import cache

import pytest

from tests.support.manual import PAGES, REPO, blocks, code_spans, prose

PACKAGE = REPO / "axefang"
ARCHITECTURE = "docs/architecture.md"


@cache
def sources():
    paths = [*PACKAGE.rglob("*.py"), *REPO.glob("tests/**/*.py"), REPO / "node1.cfg"]
    return {path: path.read_text("utf-8") for path in paths}


def is_there(link, source):
    name, _, anchor = link.partition("#")
    target = (source.parent / name).resolve() if name else source
    if not anchor or not target.exists():
        return target.exists()
    headings = re.findall(r"^#+ (.*)", prose(target.relative_to(REPO).as_posix()), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_a_file_and_a_heading(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page))
    assert [link for link in links if not is_there(link, REPO / page)] == []


def test_pages_that_the_source_names_are_there():
    text = "\n".join(sources().values())
    links = set(re.findall(r"docs/[\w-]+\.md(?:#[\w-]+)?", text))
    assert links and [link for link in links if not is_there(link, REPO / "README.md")] == []


def test_the_readme_lists_every_page():
    assert [page for page in PAGES if f"({page})" not in PAGES["README.md"]] == ["README.md"]


@pytest.mark.parametrize("page", PAGES)
def test_source_paths_are_there(page):
    """A path may start at the repository, the package or the rules."""
    roots = (REPO, PACKAGE, PACKAGE / "game")
    folders = {each.name for root in roots for each in root.iterdir() if each.is_dir()} - {".venv"}
    words = [word for span in code_spans(page) for word in span.split()]
    paths = {each for each in words if each.endswith(".py") or each.split("/")[0] in folders}
    paths = {each for each in paths if "/" in each or each.endswith(".py")}
    paths |= {each.replace(".", "/") for each in re.findall(r"-m (tests\.[\w.]+)", PAGES[page])}
    paths -= {each.file for each in blocks("python", "toml")}
    found = {
        path
        for path in paths
        if any((root / path).exists() or (root / f"{path}.py").exists() for root in roots)
    }
    assert paths == found


def test_names_in_the_architecture_are_in_the_source():
    known = set(re.findall(r"\w+", "\n".join(sources().values())))
    spans = [each for each in code_spans(ARCHITECTURE) if re.fullmatch(r"[\w.]+", each)]
    names = {name for span in spans for name in span.split(".") if "_" in name or name.istitle()}
    assert names and names - known == set()


def test_the_plan_of_packages_is_the_one_that_is_enforced():
    [plan] = [each.text for each in blocks("text") if each.text.startswith("cli ")]
    layers, parent = {"axefang": []}, None
    for line in plan.splitlines():
        layer = line.strip().split("  ")[0]
        if line.startswith(" "):
            layers.setdefault(parent, []).append(layer)
        else:
            layers["axefang"].append(layer)
            parent = f"axefang.{layer.split()[0]}"
    project = tomllib.loads((REPO / "pyproject.toml").read_text("utf-8"))
    for contract in project["tool"]["importlinter"]["contracts"]:
        if contract["type"] == "layers":
            assert layers[contract["containers"][0]] == contract["layers"]
    folders = {each.parent.name for each in PACKAGE.glob("files/*/__init__.py")}
    assert set(layers["axefang.files"]) == {*folders, "(modules)"}
