"""Python values as the command's arguments. Whether they make sense is for the command to say."""
import os
from collections.abc import Iterable
from typing import Literal, Optional, TypedDict, Union

Text = Union[str, "os.PathLike[str]"]
Texts = Union[Text, Iterable[Text]]
Off = Optional[Literal[False]]  # either leaves an option out
_TEXT_TYPES = (str, bytes, os.PathLike)


class Options(TypedDict, total=False):
    """The options of every command. One that is left out, None or False is taken from the environment."""

    root: Union[Text, Off]
    sysroot: Union[Text, Off]
    devices_from: Union[Text, Off]
    assume_rocm: Union[str, Off]
    assume_hip: Union[str, Off]
    compiler: Union[Text, Off]
    no_runtime: Optional[bool]
    timeout: Union[float, Off]
    strict: Optional[bool]


def is_given(value: object) -> bool:
    return value is not None and value is not False


def texts(name: str, value: object) -> list[str]:
    """One text or several. A number is refused, since the version 7.10 would arrive as 7.1."""
    items = value if isinstance(value, Iterable) and not isinstance(value, _TEXT_TYPES) else [value]
    found = []
    for item in items:
        if not isinstance(item, _TEXT_TYPES):
            raise TypeError(f"{name} takes a string, a path or a list of them, and not {item!r}")
        found.append(os.fsdecode(item))
    return found


def flattened(name: str, groups: Iterable[object]) -> list[str]:
    """A list that is empty, as from a glob that matched nothing, is an empty text, which the command refuses."""
    return [text for group in groups for text in texts(name, group) or [""]]


def _option(name: str) -> str:
    return "--" + name.replace("_", "-")


def given(**values: object) -> list[str]:
    """An option for each text. An empty list is an empty option, which the command refuses."""
    return [f"{_option(name)}={text}"
            for name, value in values.items() if is_given(value) for text in flattened(name, [value])]


def exceptions(**values: object) -> list[str]:
    """The same for lists of what to excuse, which may be empty."""
    return [f"{_option(name)}={text}"
            for name, value in values.items() if is_given(value) for text in texts(name, value)]


def single(**values: object) -> list[str]:
    """The same for options that take one text. Of a list, the command would keep only the last."""
    for name, value in values.items():
        if is_given(value) and not isinstance(value, _TEXT_TYPES):
            raise TypeError(f"{name} takes one string or path, and not {value!r}")
    return given(**values)


def numbers(**values: object) -> list[str]:
    return [f"{_option(name)}={value}" for name, value in values.items() if is_given(value)]


def switches(**values: object) -> list[str]:
    """Only a bool will do, since the text "0" from an environment variable would count as true."""
    for name, value in values.items():
        if value is not None and not isinstance(value, bool):
            raise TypeError(f"{name} takes True or False, and not {value!r}")
    return [_option(name) for name, value in values.items() if value]


def common(options: Options) -> list[str]:
    for name in options:
        if name not in Options.__annotations__:
            raise TypeError(f"rocmprobe has no option {name!r} for this function")
    others = {name: value for name, value in options.items() if name not in ("no_runtime", "strict", "timeout")}
    return (single(**others) + numbers(timeout=options.get("timeout"))
            + switches(no_runtime=options.get("no_runtime"), strict=options.get("strict")))
