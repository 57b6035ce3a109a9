"""A file's bytes and its format, which is told from the bytes: extensions are often wrong."""

import errno
import mmap
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from rocwise.files.limits import check_size
from rocwise.text import InputError

_SIGNATURES = {
    b"PK\x03\x04": "zip",
    b"\xd0\xcf\x11\xe0": "xls",
    b"PAR1\x15": "parquet",
    b"$FL2": "spss",
    b"$FL3": "spss",
    b"<stata_dta>": "stata",
    bytes(12) + b"\xc2\xea\x81\x60": "sas",
    b"HEADER RECORD*******LIB": "xport",
    # Stata before version 13: a release, a byte order, then 1 and 0.
    **{bytes([release, order, 1, 0]): "stata" for release in range(104, 116) for order in (1, 2)},
}
_FOREIGN = (b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"%PDF", b"Rar!", b"7z\xbc\xaf", b"SQLite format")
_CHUNK = 1 << 24


@dataclass(frozen=True)
class Source:
    """A file's name and bytes."""

    name: str
    content: bytes | mmap.mmap
    path: Path | None = None  # of a regular file, which libraries can open again

    @property
    def format(self) -> str:
        """Such as "zip" or "spss". Whatever has no signature is "text"."""
        start = self.content[:32]
        if not start:
            raise InputError("files.empty", file=self.name)
        if start.startswith(_FOREIGN):
            raise InputError("files.unsupported", file=self.name)
        if b"SPSSPORT" in self.content[:600].replace(b"\r", b"").replace(b"\n", b"")[400:]:
            return "por"
        return next((name for mark, name in _SIGNATURES.items() if start.startswith(mark)), "text")

    def open(self) -> IO[bytes]:
        """The file from its start."""
        return self.path.open("rb") if self.path else BytesIO(self.content)

    @property
    def for_polars(self) -> Path | bytes:
        """Its path if it has one, since polars then need not copy it."""
        return self.path or bytes(self.content)


@contextmanager
def opened(source: Any) -> Iterator[Source]:
    """A path, "-" for standard input, or a binary file object."""
    if isinstance(source, str) and source == "-":
        yield Source("-", _drain(sys.stdin.buffer) if sys.stdin else b"")
    elif hasattr(source, "read"):
        name = getattr(source, "name", None)
        yield Source(name if isinstance(name, str) else "-", _drain(source))
    elif isinstance(source, str | os.PathLike):
        name = os.path.expanduser(os.fsdecode(source))  # noqa: PTH111 (Path raises on ~$a.xlsx)
        with _open(name) as file:
            status = os.fstat(file.fileno())
            if stat.S_ISREG(status.st_mode) and status.st_size:
                with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
                    yield Source(name, content, _lasting_path(name))
            else:
                yield Source(name, _drain(file))
    else:
        raise InputError("files.not_a_source", type=type(source).__name__)


def _lasting_path(name: str) -> Path | None:
    path = Path(name).resolve()
    return path if path.is_file() else None  # /dev/stdin may lead to a deleted file


def _open(name: str) -> IO[bytes]:
    try:
        return Path(name).open("rb")
    except OSError as error:
        if error.errno == errno.ENOENT:
            raise InputError("files.not_found", file=name) from None
        raise InputError("files.cannot_open", file=name, reason=error.strerror) from None
    except ValueError:  # no file's name holds a null character
        raise InputError("files.not_found", file=name) from None


def _drain(file: IO[Any]) -> bytes:
    if isinstance(file.read(0), str):
        raise InputError("files.not_a_source", type=type(file).__name__)
    content = BytesIO()
    while chunk := file.read(_CHUNK):
        content.write(chunk)
        check_size("piped_bytes", content.tell())
    return content.getvalue()
