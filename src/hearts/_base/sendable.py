"""Lets pydantic, and so FastAPI, read and write a class as the codec does. Only pydantic calls these methods."""

from __future__ import annotations


class Sendable:
    """A value that may go between a server and its clients. A state holds every secret, so it is not one."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> object:
        from hearts.codec import _pydantic

        return _pydantic.core_schema_of(cls)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: object, handler: object) -> object:
        from hearts.codec import _pydantic

        return _pydantic.json_schema_of(cls, handler)
