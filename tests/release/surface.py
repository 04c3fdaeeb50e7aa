"""What a program can see of knights-trial: commands, JSON and the Python API, described through public entry points."""

import inspect
import json
import os
import re
import shlex
from collections import deque
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path
from unittest import mock

import typer

from knights_trial import engine
from knights_trial.cli.app import build_app
from tests.support.commands import json_output

HERE = Path(__file__).parent
TINY = "baseline+knight_health=[2,0,1,0,0,0]+squire_health=1+black_dice=3"
OTHER = f"{TINY}+natural_faces=only_changed"
ONLY = ["natural_faces", "attack_range", "five_of_a_kind"]
FEW = "--games 200"
PIECES = ("abilities", "conditions")

COMMAND_LINES = [
    f"compare TINY OTHER {FEW} --details",
    "compare TINY OTHER --exact",
    f"compare TINY+with=shield {FEW} --details --skill 30",
    "odds TINY",
    f"ambiguities TINY ONLY {FEW}",
    "ambiguities TINY ONLY --exact",
    "ambiguities TINY ONLY --exact --pairs",
    f"ambiguities TINY ONLY {FEW} --spread --combinations 10",
    f"ambiguities TINY ONLY {FEW} --questions --combinations 16",
    "explain",
    "explain squire_health",
    "explain surround --brief",
    f"explain natural_faces TINY --player casual {FEW}",
    "explain five_of_a_kind TINY --exact",
    f"sweep TINY --vary squire_health=1..2 {FEW}",
    "tune TINY --target 88% --max-changes 1 --exact",
    "tune TINY --target 88% --target 60% --max-changes 1 --exact",
    "advise TINY --red 4 --yellow 25 --black 224 --solve",
    "advise TINY --pushes 1 --attacks 1 --advances 2 --solve",
    "advise TINY --knights 2r,-,1b,-,-,- --placed 1 --attacks 1 --solve",
    "advise TINY --knights 2r,-,1b,-,-,- --attacks 1 --solve",
    "advise TINY --knights 2r,-,1r,-,-,- --defends 1 --solve",
    "show",
    "show TINY",
    "show OTHER --against TINY",
    "check TINY+five_of_a_kind=four_only baseline+black_dice=6",
    f"new FILE --from TINY --set five_of_a_kind=four_only --no-questions {FEW}",
    "cache",
    "cache clear",
]

CALLS = {
    "load": lambda: engine.load(TINY),
    "compare": lambda: engine.compare(TINY, OTHER, games=200, details=True),
    "compare exactly": lambda: engine.compare(TINY, OTHER, exact=True),
    "odds": lambda: engine.odds(TINY),
    "sweep": lambda: engine.sweep(TINY, vary={"squire_health": [1, 2]}, games=200),
    "tune": lambda: engine.tune(TINY, target=0.88, max_changes=1, exact=True),
    "tune a ladder": lambda: engine.tune(TINY, target=[0.88, 0.6], max_changes=1, exact=True),
    "ambiguities": lambda: engine.ambiguities(TINY, only=ONLY, exact=True),
    "ambiguity_pairs": lambda: engine.ambiguity_pairs(TINY, only=ONLY, exact=True),
    "ambiguity_spread": lambda: engine.ambiguity_spread(TINY, only=ONLY, combinations=10, games=200),
    "ambiguity_questions": lambda: engine.ambiguity_questions(TINY, only=ONLY, combinations=16, games=200),
    "publish": lambda: engine.publish(TINY, format="markdown", faq=True),
    "explain": lambda: engine.explain("natural_faces", TINY, player="casual", games=200),
    "advise": lambda: engine.advise(TINY, engine.Situation(red=4, yellow=(2, 5), black=(2, 2, 4)), solve=True),
}


def recorded(name):
    """By release."""
    return {path.parent.name: json.loads(path.read_text("utf-8")) for path in sorted(HERE.glob(f"*/{name}.json"))}


def rules_of(variant):
    """As JSON, with abilities and conditions as a file spells them. A code does not hold their names."""
    pieces = {kind: list(variant.rules.as_data()[kind].values()) for kind in PIECES}
    return json.loads(json.dumps(variant.rules.as_dict() | pieces))


def words_of(variant):
    """Those that it has of: the names of its pieces, its notes and its levels."""
    words = {kind: list(variant.rules.as_data()[kind]) for kind in PIECES} | {"notes": dict(variant.rule_notes)}
    words["levels"] = [[name, variant.level(name).id] for name in variant.levels]
    return {key: each for key, each in words.items() if each}


def printed_json(line, folder):
    words = {
        "TINY": TINY,
        "OTHER": OTHER,
        "ONLY": f"--only {','.join(ONLY)}",
        "FILE": shlex.quote(f"{folder}/new.yaml"),
    }
    arguments = shlex.split(re.sub("|".join(words), lambda word: words[word[0]], line))
    if arguments[0] != "cache":
        return json_output(*arguments)
    with mock.patch.dict(os.environ, KNIGHTS_TRIAL_CACHE=str(folder)):  # clear only what is made here
        engine.compare(TINY, exact=True)
        return json_output(*arguments)


def parameters():
    """Of each command: the spellings of its options, and the places of its arguments, with what they take."""
    script = typer.main.get_command(build_app())
    return {name: dict(_parameters(command)) for name, command in {"": script, **script.commands}.items()}


def _parameters(command):
    for place, each in enumerate(command.params):
        many = getattr(each, "multiple", False) or each.nargs == -1
        takes = "nothing" if getattr(each, "is_flag", False) else "values" if many else "a value"
        for spelling in each.opts if each.param_type_name == "option" else [f"argument {place + 1}"]:
            yield spelling, {"takes": takes, "required": each.required}


def signature(function):
    """Each parameter as [name, kind, default], where the default is None if there is none."""
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def kind(value):
    kinds = {"null": type(None), "flag": bool, "text": str, "number": int | float, "list": list | tuple}
    kinds["mapping"] = Mapping
    return next((name for name, types in kinds.items() if isinstance(value, types)), "object")


def parts(value):
    """The steps that lead into a value: `[]` to the items of a collection, a key, or a public attribute."""
    if isinstance(value, Mapping):
        named = isinstance(value, dict) and all(isinstance(key, str) and key.isidentifier() for key in value)
        return [(key if named else "[]", item) for key, item in value.items()]
    if hasattr(value, "_fields") or is_dataclass(value):
        names = {*dir(value), *(value._fields if isinstance(value, tuple) else (each.name for each in fields(value)))}
        public = sorted(name for name in names - set(dir(tuple)) if not name.startswith("_"))
        return [(name, getattr(value, name)) for name in public]
    return [("[]", item) for item in value] if isinstance(value, list | tuple) else []


def shape(result):
    """The kinds of value at each path. A class is entered only at the first path that leads to it."""
    kinds, entered, waiting = {}, {}, deque([((), result)])
    while waiting:
        path, value = waiting.popleft()
        kinds.setdefault(".".join(path), set()).add(kind(value))
        if path[-1:] == ("changes",) or path[-3:] == ("branches", "[]", "choices"):
            continue  # what these hold depends on how the games went
        plain = type(value) in (dict, list, tuple)
        if plain or (entered.setdefault(type(value), path) == path and not _is_private(value)):
            waiting += [((*path, step), part) for step, part in parts(value)]
    return {path: " or ".join(sorted(found)) for path, found in kinds.items() if path}


def _is_private(value):
    """The reference game's own records, which some results carry, are not promised."""
    module = type(value).__module__
    return isinstance(value, Enum) or module.startswith(("knights_trial.rules.game", "knights_trial.rules.play"))


def values_at(result, path):
    values = [result]
    for step in path.split("."):
        if step == "[]":
            values = [item for each in values if kind(each) in ("list", "mapping") for _, item in parts(each)]
        else:
            found = [each for each in values if (step in each if isinstance(each, Mapping) else hasattr(each, step))]
            values = [each[step] if isinstance(each, Mapping) else getattr(each, step) for each in found]
    return values
