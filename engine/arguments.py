"""What the Python API makes of its arguments: it takes each as it was meant, or refuses it with our own error."""

import functools
import inspect
import os
import re
import reprlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn, ParamSpec, TypeVar, get_args

from knights_trial import variants
from knights_trial.rules.catalogue import RuleSet
from knights_trial.rules.errors import KnightsTrialError, argument
from knights_trial.rules.sheet.matching import Sheet
from knights_trial.variants import Variant
from knights_trial.variants.files import sheet
from knights_trial.variants.mistakes import did_you_mean

__all__ = ["KnightsTrialError", "Sheet", "Variant", "checked", "load", "read_sheet", "refuse"]

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def checked(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """For all that the API exports. Each argument is read by the reader of its name; ranges are checked where used."""
    signature, title = inspect.signature(function), function.__qualname__.removesuffix(".__init__")
    known = [name for name in signature.parameters if name not in ("self", "options", "variants")]
    if "options" in signature.parameters:
        known += get_args(signature.parameters["options"].annotation)[0].__annotations__
    optional = [name for name in ("sheet", "against") if name in known and signature.parameters[name].default is None]

    @functools.wraps(function)
    def call(*given: Parameters.args, **named: Parameters.kwargs) -> Result:
        for name in named:
            if name not in known:
                raise KnightsTrialError(
                    f"{title} has no keyword {argument(name)}.{did_you_mean(name, known)} It takes {', '.join(known)}."
                )
        try:
            bound = signature.bind(*given, **named)
        except TypeError as error:
            raise KnightsTrialError(f"{title}: {error}. Its keywords are {', '.join(known)}.") from None
        for values in (bound.arguments, bound.arguments.get("options", {})):
            for name in [
                name for name in values if name in _READERS and not (name in optional and values[name] is None)
            ]:
                values[name] = _READERS[name](name, values[name])
        return function(*bound.args, **bound.kwargs)

    return call


def refuse(name: str, value: object, wanted: str) -> NoReturn:
    raise KnightsTrialError(f"{argument(name)} cannot be {reprlib.repr(value)}. Give {wanted}.")


def _is_list(value: object) -> bool:
    # An array without dimensions only claims to be iterable.
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) > 0


def _variant(name: str, value: Any) -> object:
    text = value.name if isinstance(value, Variant) and isinstance(value.rules, RuleSet) else value
    if not isinstance(os.fspath(text) if isinstance(text, os.PathLike) else text, str):
        refuse(name, value, "a shipped name such as 'baseline', a path, a variant code, or what `load` returns")
    return value


def _optional_variant(name: str, value: object) -> object:
    return value if value is None else _variant(name, value)


def _variants(name: str, values: tuple[Any, ...]) -> object:
    return tuple(_variant("variant", each) for value in values for each in (value if _is_list(value) else [value]))


def _text(name: str, value: object) -> object:
    return value if isinstance(value, str) else refuse(name, value, "its name, as text")


def _sheet(name: str, value: object) -> object:
    return value if isinstance(value, str | os.PathLike) else refuse(name, value, "the path of a file")


def _one_or_several(name: str, value: Any) -> object:
    if isinstance(value, Mapping):
        refuse(name, value, "one, or a list")
    return tuple(value) if _is_list(value) else value if value is None else (value,)


def _one_or_a_tuple(name: str, value: Any) -> object:
    return _one_or_several(name, value) if _is_list(value) else value


def _texts(name: str, value: Any) -> object:
    if isinstance(value, Mapping) and name in ("changes", "vary", "uses_left"):
        return value
    texts = tuple(value) if _is_list(value) else () if value is None else (value,)
    if not all(isinstance(each, str) for each in texts):
        like = "Shield=1" if name == "uses_left" else "black_dice=4"
        refuse(
            name, value, "a list of names" if name in ("only", "lock", "used") else f"a dict, or texts like {like!r}"
        )
    return texts


def _yes_or_no(name: str, value: object) -> bool:
    return bool(value) if str(value) in ("True", "False", "1", "0", "None") else refuse(name, value, "True or False")


def _number(name: str, value: object) -> object:
    return refuse(name, value, "one number") if _is_list(value) else value


def _numbers(name: str, value: Any) -> object:
    """Faces and seats have one digit each, so they may also be run together, as in the terminal."""
    if value is None:
        return None
    if _is_list(value):
        numbers = tuple(value)
        return refuse(name, value, "a list of numbers") if any(map(_is_list, numbers)) else numbers
    if name in ("healths", "distances") or not re.fullmatch(r"[0-9, ]{1,60}", str(value)):
        refuse(name, value, "a list of numbers")
    return tuple(map(int, re.findall("[0-9]", str(value))))


_READERS: dict[str, Callable[[str, Any], object]] = {
    "variants": _variants,
    **dict.fromkeys(("variant", "spec"), _variant),
    "like": _optional_variant,
    "target": _one_or_a_tuple,
    **dict.fromkeys(("switch", "paper"), _text),
    "step": lambda name, value: None if value is None else _text(name, value),
    "sheet": _sheet,
    "against": _variant,
    **dict.fromkeys(("card", "board", "faq", "questions", "overwrite"), _yes_or_no),
    **dict.fromkeys(("player", "skill"), _one_or_several),
    **dict.fromkeys(("changes", "vary", "only", "lock", "used", "uses_left"), _texts),
    **dict.fromkeys(("exact", "use_cache", "details", "levels", "fair", "readings", "beyond_tin"), _yes_or_no),
    **dict.fromkeys(("solve", "truce"), _yes_or_no),
    **dict.fromkeys(("squire", "red", "pushes", "defends", "attacks", "advances"), _number),
    **dict.fromkeys(("tokens", "round", "began_with"), _number),
    **dict.fromkeys(("healths", "distances", "yellow", "black", "kept"), _numbers),
    **dict.fromkeys(("placed", "moved", "blocked", "pushed", "attacked"), _numbers),
}

load = checked(variants.load)
read_sheet = checked(sheet.read_sheet)
