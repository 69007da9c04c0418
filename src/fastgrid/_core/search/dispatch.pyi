from fastgrid._core.base.call import Control

SEARCHES: tuple[str, ...]

def forcing(name: str, *, vector_path: str | None = None) -> Control: ...
