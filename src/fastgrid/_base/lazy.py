"""A property that is worked out when it is first read."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar, overload

Value = TypeVar("Value")


class lazy_property(Generic[Value]):
    """Like `functools.cached_property`, which on Python 3.11 has a lock that can hang a forked child.

    Two threads may both work the value out. Both then get the one that was stored first.
    """

    def __init__(self, work_out: Callable[[Any], Value]) -> None:
        self._work_out = work_out
        self._name = work_out.__name__
        self.__doc__ = work_out.__doc__
        self.__module__ = work_out.__module__

    @overload
    def __get__(self, instance: None, owner: type | None = None) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type | None = None) -> Value: ...
    def __get__(self, instance: object, owner: type | None = None) -> Value | Self:
        if instance is None:
            return self
        value: Value = vars(instance).setdefault(self._name, self._work_out(instance))
        return value
