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
    make: Callable[..., object]


def spread(function: Callable[..., Any], names: dict[str, Any]) -> Callable[..., Any]:
    """The function as Typer must see it. `names` are those that its annotations may use."""
    hints = get_type_hints(function, localns=names, include_extras=True)
    parameters: list[Parameter] = []
    groups: dict[str, Callable[..., object]] = {}
    for name, parameter in signature(function).parameters.items():
        group = next((each for each in get_args(hints[name]) if isinstance(each, Group)), None)
        if group:
            groups[name] = spread(group.make, names)
            parameters += signature(groups[name]).parameters.values()
        else:
            parameters.append(parameter.replace(annotation=hints[name]))

    def call(**options: object) -> Any:
        for name, make in groups.items():
            options[name] = make(**{key: options.pop(key) for key in signature(make).parameters})
        return function(**options)

    vars(call)["__signature__"] = Signature(parameters)
    call.__annotations__ = {each.name: each.annotation for each in parameters}
    call.__doc__ = function.__doc__
    return call
