from typing import Any, TypeAlias

Version: TypeAlias = Any
