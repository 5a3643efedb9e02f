"""Lets a command take several options as one value.

A parameter annotated with `Group(function)` stands for that function's options, and the command
gets what the function makes of them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import Parameter, Signature, signature
from typing import Any, get_args, get_type_hints


@dataclass(frozen=True)
class Group:
    """Marks a parameter that stands for the options of `make`, but for those named in `without`."""

    make: Callable[..., object]
    without: tuple[str, ...] = ()


def spread(
    function: Callable[..., Any], names: dict[str, Any], without: tuple[str, ...] = ()
) -> Callable[..., Any]:
    """Wrap a function so that Typer sees each of its groups as the separate options.

    `names` are those that its annotations may use. Parameters in `without` keep their defaults.
    """
    hints = get_type_hints(function, localns=names, include_extras=True)
    parameters: list[Parameter] = []
    groups: dict[str, Callable[..., object]] = {}
    for name, parameter in signature(function).parameters.items():
        group = next((each for each in get_args(hints[name]) if isinstance(each, Group)), None)
        if group:
            groups[name] = spread(group.make, names, group.without)
            parameters += signature(groups[name]).parameters.values()
        elif name not in without:
            parameters.append(parameter.replace(annotation=hints[name]))

    def call(**options: object) -> Any:
        for name, make in groups.items():
            options[name] = make(**{key: options.pop(key) for key in signature(make).parameters})
        return function(**options)

    vars(call)["__signature__"] = Signature(parameters)
    call.__annotations__ = {each.name: each.annotation for each in parameters}
    call.__doc__ = function.__doc__
    return call
