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
    with _draft_of(path) as draft:
        with draft.open() as stream:
            yield stream
        draft.publish(overwrite=overwrite)


def write_file(path: str | os.PathLike[str], content: str | bytes, *, overwrite: bool = False) -> None:
    """Write all of `content` or nothing. Text is written as UTF-8, with its line endings unchanged."""
    with new_file(path, overwrite=overwrite) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


def write_pair(question_path: Path, question: bytes, answer_path: Path, answer: bytes, *, overwrite: bool) -> None:
    """Write two files, so that the question never stands beside the answer to another.

    No system renames two files at once. So the old question goes first and the new one comes last, and a process that
    is killed in between leaves only an answer, which no judge asks for.
    """
    for path in (question_path, answer_path):
        check_target(path, overwrite=overwrite)
        if _is_stream(path):
            raise OSError(errno.EINVAL, "This is a pipe or a device, not a file", str(path))
    with _draft_of(question_path) as question_draft:
        question_draft.write(question)
        with _draft_of(answer_path) as answer_draft:
            answer_draft.write(answer)
            try:
                _publish_pair(question_draft, answer_draft, overwrite=overwrite)
            except (KeyboardInterrupt, SystemExit):
                _publish_pair(question_draft, answer_draft, overwrite=overwrite)
                raise


class _Draft:
    """A hidden file beside its target, which takes the target's name once it is whole."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.target = Path(os.path.realpath(path))  # A link is written through, not replaced.
        self.path = self.target.with_name(f".fastgrid-{os.urandom(8).hex()}.part")

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        with open(self.path, "xb") as stream:
            yield stream
        with suppress(FileNotFoundError):
            shutil.copymode(self.target, self.path)

    def write(self, content: bytes) -> None:
        with self.open() as stream:
            stream.write(content)

    def publish(self, *, overwrite: bool) -> None:
        if overwrite:
            os.replace(self.path, self.target)
        else:
            _claim(self.path, self.target)

    def is_published(self) -> bool:
        """Whether the draft has been renamed to its target, or linked to it."""
        return not self.path.exists() or self.path.stat().st_nlink > 1


@contextmanager
def _draft_of(path: str | os.PathLike[str]) -> Iterator[_Draft]:
    """Remove the draft when the block ends, and let an error name `path`, as the draft's name helps nobody."""
    draft = _Draft(path)
    try:
        yield draft
    except OSError as error:
        if error.filename in (None, draft.path, str(draft.path)) and error.errno is not None:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise
    finally:
        with suppress(OSError):
            draft.path.unlink()


def _publish_pair(question: _Draft, answer: _Draft, *, overwrite: bool) -> None:
    """Give two whole drafts their names. A second call finishes what an interrupted one began."""
    if question.is_published():
        return
    if overwrite:
        question.target.unlink(missing_ok=True)
    if not answer.is_published():
        answer.publish(overwrite=overwrite)
    question.publish(overwrite=overwrite)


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
