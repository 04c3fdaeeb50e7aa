"""Records the installed release in a folder: `python -m tests.release.record FOLDER`. A record is never remade."""

import inspect
import json
import shutil
import sys
import tempfile
from enum import Enum
from pathlib import Path

from knights_trial import engine
from tests.release import surface
from tests.support.commands import json_output, output
from tests.support.random_rules import random_house_rules, random_rules

LABELS = {"name": "Küche: no. 1", "description": 'A "gentle" game # for two', "author": "Example"}


def _changes(variant):
    return {name: value for name, value in surface.rules_of(variant).items() if name in variant.rules.differences()}


def _variant(spec):
    variant = engine.load(spec)
    texts = {label: getattr(variant, label) for label in LABELS}
    return texts | {"id": variant.id, "changes": _changes(variant), "words": surface.words_of(variant)}


def _sets(changes):
    return [f"--set={name}={json.dumps(value)}".replace('"', "").replace("null", "none") for name, value in changes]


def _files(folder):
    """Files as `new` and `tune --save` write them."""
    shipped = [each["name"] for each in json_output("show")["variants"]]
    quietly = ["--no-questions", "--games=100"]
    for seed, name in enumerate(shipped):
        changes = list(random_rules(seed).differences().items())[seed % 2 :: 2]
        output("new", folder / f"from-{name}.yaml", "--from", name, *_sets(changes), *quietly)
    labels = [f"--{label}={text}" for label, text in LABELS.items()]
    output("new", folder / "labelled.yaml", "--from", surface.TINY, "--set=pair_faces=[]", *labels, *quietly)
    output("new", folder / "child.yaml", "--from", folder / "labelled.yaml", "--set=damage_cap=2", *quietly)
    output("tune", surface.TINY, "--target=88%", "--max-changes=1", "--exact", "--save", folder / "tuned.yaml")
    output(
        "tune",
        surface.TINY,
        "--target=88%",
        "--target=60%",
        "--max-changes=1",
        "--exact",
        "--save",
        folder / "ladder.yaml",
    )
    shutil.copy(surface.HERE.parents[1] / "docs" / "examples" / "club-night.yaml", folder)
    output("new", folder / "club-child.yaml", "--from", folder / "club-night.yaml", "--set=damage_cap=2", *quietly)
    output("new", folder / "shelf.yaml", "--from", surface.TINY, "--set=with=[shield,last-stand,sundown]", *quietly)
    return {path.name: _variant(path) for path in sorted(folder.glob("*.yaml"))}


def _codes():
    """The shipped variants, each reading alone, the shelf, and random rules."""
    settings = json_output("explain")
    specs = [each["name"] for each in json_output("show")["variants"]]
    for setting in settings["switches"] + settings["knobs"]:
        specs += [f"baseline+{setting['name']}={each['reading']}" for each in setting.get("readings", ())]
    specs += [f"baseline+with={path.stem}" for path in sorted(surface.HERE.parents[1].glob("variants/shelf/*.yaml"))]
    drawn = (draw(seed) for draw in (random_rules, random_house_rules) for seed in range(20))
    variants = [*map(engine.load, specs), *(engine.Variant("", rules) for rules in drawn)]
    return {variant.id: _changes(engine.load(variant.id)) for variant in variants}


def _api():
    exported = {name: getattr(engine, name) for name in engine.__all__}
    functions = {name: each for name, each in exported.items() if inspect.isfunction(each)}
    functions |= {name: exported[name] for name in ("Situation", "Variant")}
    functions |= {f"Monitor.{name}": getattr(engine.Monitor, name) for name in ("note", "progress", "finished")}
    enums = {name: each for name, each in exported.items() if inspect.isclass(each) and issubclass(each, Enum)}
    return {
        "names": sorted(exported),
        "signatures": {name: surface.signature(each) for name, each in functions.items()},
        "members": {name: {member.name: member.value for member in each} for name, each in enums.items()},
    }


def _write(path, entries):
    """One entry to a line, down to the second level."""

    def lines(mapping, depth):
        rows = [
            f"{' ' * depth}{json.dumps(key)}: "
            + (lines(value, 2) if depth == 1 and isinstance(value, dict) and deep else json.dumps(value))
            for key, value in mapping.items()
        ]
        return "{\n" + ",\n".join(rows) + f"\n{' ' * (depth - 1)}}}"

    deep = path.stem != "codes"
    path.write_text(lines(entries, 1) + "\n", "utf-8")


def record(folder):
    (folder / "files").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        printed = {line: surface.shape(surface.printed_json(line, scratch)) for line in surface.COMMAND_LINES}
    records = {
        "json": printed,
        "results": {name: surface.shape(call()) for name, call in surface.CALLS.items()},
        "api": _api(),
        "commands": surface.parameters(),
        "defaults": surface.rules_of(engine.load("baseline")),
        "codes": _codes(),
        "files": _files(folder / "files"),
    }
    for name, entries in records.items():
        _write(folder / f"{name}.json", entries)


if __name__ == "__main__":
    record(Path(sys.argv[1]))
