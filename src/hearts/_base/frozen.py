"""A hashable mapping, for the fields of frozen values."""

from __future__ import annotations

from collections.abc import ItemsView, Iterator, Mapping
from typing import TypeAlias, TypeVar

from hearts._base.arguments import instance, integer, wrong_type
from hearts._base.words import quoted

K = TypeVar("K")
V_co = TypeVar("V_co", covariant=True)

Params: TypeAlias = Mapping[str, bool | int | str]


class FrozenMap(Mapping[K, V_co]):
    """A mapping that cannot be changed, and so can be hashed."""

    __slots__ = ("_items",)

    def __init__(self, items: Mapping[K, V_co]) -> None:
        self._items = dict(items)

    def __getitem__(self, key: K) -> V_co:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def items(self) -> ItemsView[K, V_co]:
        return self._items.items()

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._items,)


def to_params(params: Mapping[str, bool | int | str]) -> Mapping[str, bool | int | str]:
    """Freeze a message's parameters, allowing only what comes back from JSON unchanged."""
    if not isinstance(params, Mapping):
        wrong_type("params", "a mapping", params)
    frozen: dict[str, bool | int | str] = {}
    for key, value in params.items():
        instance(key, str, "a key of params")
        if not isinstance(value, bool | str) and not hasattr(value, "__index__"):
            wrong_type(f"params[{quoted(key)}]", "a str, int or bool", value)
        frozen[key] = value if isinstance(value, bool | str) else integer(value, f"params[{quoted(key)}]")
    return FrozenMap(frozen)


NO_PARAMS = to_params({})

#: The metadata of a field that 0.1.0 lacked. JSON leaves it out at its default, as that release's schemas are closed.
ADDED: Mapping[str, object] = FrozenMap({"omit_default": True})
