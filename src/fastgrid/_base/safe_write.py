"""Safe writing: no file is overwritten unasked or left half-written."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def check_target(path: str | os.PathLike[str], *, overwrite: bool) -> None:
    """Raise the error that writing `path` would, so that a caller learns it before any long work."""
    target = Path(path)
    if target.is_dir() or os.fspath(path).endswith(("/", os.sep)):
        raise IsADirectoryError(errno.EISDIR, "This is a folder, not a file", os.fspath(path))
    if not target.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "No such folder", str(target.parent))
    if not overwrite and os.path.lexists(target) and not _is_stream(target):
        raise _exists(target)


@contextmanager
def new_file(path: str | os.PathLike[str], *, overwrite: bool = False) -> Iterator[BinaryIO]:
    """Open a draft that takes the name `path` when the block ends well, and vanishes otherwise."""
    check_target(path, overwrite=overwrite)
    if _is_stream(Path(path)):
        with open(path, "wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))  # A link is written through, not replaced.
    draft = target.with_name(f".fastgrid-{os.urandom(8).hex()}.part")
    try:
        with open(draft, "xb") as stream:
            yield stream
        if overwrite:
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            os.replace(draft, target)
        else:
            _claim(draft, target)
    except OSError as error:
        if error.filename in (None, draft, str(draft)) and error.errno is not None:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None  # The draft's name helps nobody.
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def write_file(path: str | os.PathLike[str], content: str | bytes, *, overwrite: bool = False) -> None:
    """Write all of `content` or nothing. Text is written as UTF-8, with its line endings unchanged."""
    with new_file(path, overwrite=overwrite) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


def _claim(draft: Path, target: Path) -> None:
    """Give `draft` the name `target`, unless another writer took that name meanwhile."""
    try:
        os.link(draft, target)  # Unlike a rename, a link never replaces.
    except FileExistsError:
        raise _exists(target) from None
    except OSError:  # Some file systems have no links.
        target.touch(exist_ok=False)
        os.replace(draft, target)


def _is_stream(target: Path) -> bool:
    """A pipe or a device holds nothing to lose, and must not be replaced by a file."""
    return target.is_fifo() or target.is_char_device()


def _exists(target: Path) -> FileExistsError:
    return FileExistsError(errno.EEXIST, "File exists; pass overwrite=True to replace it", str(target))
