"""What was written against a release, or stored by one, keeps working. Additions are allowed; nothing else is."""

from operator import attrgetter

import pytest

from knights_trial import engine
from tests.release import surface
from tests.release.surface import recorded

APIS = recorded("api")


def cases(records):
    """Each name, with what each release recorded under it."""
    names = dict.fromkeys(name for record in records.values() for name in record)
    return [pytest.param(name, [each[name] for each in records.values() if name in each], id=name) for name in names]


def assert_has_rules(variant, release, changes):
    defaults = surface.rules_of(engine.load("baseline")) | recorded("defaults")[release]
    assert surface.rules_of(variant) == defaults | changes


def assert_has_shapes(result, shapes):
    for path, kinds in (each for shape in shapes for each in shape.items()):
        found = set(map(surface.kind, surface.values_at(result, path)))
        assert found, f"{path} is gone"
        assert set(kinds.split(" or ")) - {"null"} <= found, f"{path} was {kinds}, and is {found}"


@pytest.mark.parametrize(("release", "name"), [(key, name) for key, each in recorded("files").items() for name in each])
def test_a_stored_file_opens_whole(release, name):
    variant, stored = engine.load(surface.HERE / release / "files" / name), recorded("files")[release][name]
    assert_has_rules(variant, release, stored["changes"])
    for field in ("id", "name", "description", "author"):
        assert getattr(variant, field) == stored[field]
    assert surface.words_of(variant) == stored.get("words", {})


@pytest.mark.parametrize("release", APIS)
def test_a_stored_code_gives_its_rules_and_is_still_their_code(release):
    for code, changes in recorded("codes")[release].items():
        variant = engine.load(code)
        assert_has_rules(variant, release, changes)
        assert variant.id == code


@pytest.mark.parametrize(("command", "releases"), cases(recorded("commands")))
def test_a_command_takes_what_it_took_and_needs_no_more(command, releases):
    present = surface.parameters()[command]
    for released in releases:
        for spelling, parameter in released.items():
            assert present[spelling]["takes"] in (parameter["takes"], parameter["takes"].replace("a value", "values"))
        for spelling, parameter in present.items():
            assert not parameter["required"] or released[spelling]["required"]


@pytest.mark.parametrize(("line", "shapes"), cases(recorded("json")))
def test_the_json_fields(line, shapes, tmp_path):
    assert_has_shapes(surface.printed_json(line, tmp_path), shapes)


@pytest.mark.parametrize("release", APIS)
def test_the_exported_names(release):
    assert set(APIS[release]["names"]) <= set(engine.__all__)
    assert all(getattr(engine, name) for name in APIS[release]["names"])
    assert issubclass(engine.KnightsTrialError, ValueError)
    for name, members in APIS[release]["members"].items():
        assert {member: getattr(engine, name)[member].value for member in members} == members


@pytest.mark.parametrize(("function", "releases"), cases({key: each["signatures"] for key, each in APIS.items()}))
def test_an_old_call_still_fits_the_signature(function, releases):
    present = surface.signature(attrgetter(function)(engine))
    for released in releases:
        positional = [each for each in released if "POSITIONAL" in each[1]]
        assert present[: len(positional)] == positional
        for name, kind, default in released:  # what had to be given may have become optional
            assert any(each[:2] == [name, kind] and default in (None, each[2]) for each in present), name
        assert all(each[2] or "VAR" in each[1] for each in present if each not in released)


@pytest.mark.parametrize(("call", "shapes"), cases(recorded("results")))
def test_the_fields_of_results(call, shapes):
    assert_has_shapes(surface.CALLS[call](), shapes)
