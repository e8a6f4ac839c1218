"""Files that are replaced whole or not at all."""

import os
import shutil
from collections.abc import Collection, Iterable
from pathlib import Path

from ._errors import FileError, InputError

StrPath = str | os.PathLike[str]


def ending(path: StrPath, allowed: Collection[str]) -> str:
    """The extension of `path` in lower case, which must be one of `allowed`."""
    found = Path(path).suffix.lower()
    if found not in allowed:
        raise InputError(f"cannot tell what to write to {path}", f"end its name in {' or '.join(allowed)}")
    return found


def require_no_work(path: StrPath) -> None:
    """Refuses to replace a DXF or a workbook unless it is as floorsight wrote it, which leaves a mark in it."""
    try:
        content = Path(path).read_bytes() if Path(path).is_file() else b""
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from error
    if content and b"Written by floorsight" not in content:
        raise InputError(f"{path} is not as floorsight wrote it, and would be lost", "choose another name")


def write(path: StrPath, content: bytes, spared: Iterable[Path | None]) -> None:
    """Writes `content` to `path`, past any symbolic links, unless that is one of the `spared` files."""
    try:
        file = Path(path).resolve()
        if file.exists() and any(other and other.exists() and file.samefile(other) for other in spared):
            raise InputError(f"{path} is the input, and writing there would destroy it", "choose another name")
        if file.exists() and not file.is_file():
            file.write_bytes(content)
        else:
            _replace(file, content)
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from error


def _replace(file: Path, content: bytes) -> None:
    temporary = file.with_name(f".floorsight-{os.urandom(8).hex()}")
    try:
        with temporary.open("xb") as stream:
            if file.exists():
                shutil.copymode(file, temporary)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(file)
    finally:
        temporary.unlink(missing_ok=True)
