from fastgrid._core.base.call import Control

SEARCHES: tuple[str, ...]

def forcing(name: str, *, vector_bits: int | None = None) -> Control: ...
