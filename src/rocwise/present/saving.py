"""Sections to a file, in the format that its suffix names."""

import errno
import os
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Literal, TypeAlias

from rocwise.present.choosing import chosen_chart
from rocwise.present.look import DEFAULT_LOOK, Look
from rocwise.present.records import Section
from rocwise.text import InputError

Target: TypeAlias = str | os.PathLike[str]

FIGURES: dict[str, Literal["svg", "png", "pdf", "tif", "eps"]] = {
    ".svg": "svg",
    ".png": "png",
    ".pdf": "pdf",
    ".tif": "tif",
    ".tiff": "tif",
    ".eps": "eps",
}
SUFFIXES = (".html", ".docx", ".xlsx", ".csv", *FIGURES)


def save(
    path: Target,
    sections: Sequence[Section],
    lang: str,
    *,
    kind: str | None = None,
    look: Look = DEFAULT_LOOK,
) -> None:
    check_target(path)
    write(path, contents(path, sections, lang, kind=kind, look=look))


def is_figure(path: Target) -> bool:
    with _explained(path):
        return _suffix(path) in FIGURES


def check_target(path: Target) -> None:
    """Refuse, before any work is done, a path that could not be written afterwards."""
    with _explained(path):
        target = resolved(path)
        if target.is_dir():
            raise InputError("saving.is_a_folder", path=os.fspath(path))
        _suffix(path)
        if not target.parent.is_dir():
            raise InputError("saving.no_folder", path=os.fspath(path), folder=target.parent)
        if not all(os.access(each, os.W_OK) for each in (target.parent, target) if each.exists()):
            raise InputError("saving.not_writable", path=os.fspath(path))


def contents(
    path: Target,
    sections: Sequence[Section],
    lang: str,
    *,
    kind: str | None = None,
    command: str | None = None,
    look: Look = DEFAULT_LOOK,
) -> bytes:
    """What `save` would write. Each format loads its libraries only when it is asked for."""
    suffix = _suffix(path)
    if suffix == ".html":
        from rocwise.present import page

        return page.html(sections, lang, command, look).encode()
    if suffix == ".docx":
        from rocwise.present import word

        return word.document(sections, lang, command, look)
    if suffix in FIGURES:
        from rocwise.present import figures

        return figures.render(chosen_chart(sections, kind), lang, FIGURES[suffix], look)
    from rocwise.present import spreadsheets

    if suffix == ".csv":
        return spreadsheets.long_csv(sections, lang)
    return spreadsheets.workbook(sections, lang, command)


def write(path: Target, data: bytes) -> None:
    """Write all of `data` or, after any failure, leave things as they were."""
    with _replaced(path, data):
        pass


@contextmanager
def written(files: Mapping[str, bytes]) -> Iterator[None]:
    """Write every file. If one of them or the block fails, leave all as they were."""
    with ExitStack() as undoing:
        for path, data in files.items():
            undoing.enter_context(_replaced(path, data))
        yield


@contextmanager
def _replaced(path: Target, data: bytes) -> Iterator[None]:
    """Put `data` in a file's place, and keep the old file aside until the block has succeeded."""
    with _explained(path):
        target = resolved(path)
    draft, old = (target.with_name(f".rocwise-{secrets.token_hex(8)}.tmp") for _ in range(2))
    is_new = not target.exists()
    try:
        with _explained(path):
            with draft.open("xb") as file:
                if not is_new:
                    with suppress(OSError):  # some file systems have no modes
                        draft.chmod(target.stat().st_mode & 0o777)  # a private file stays private
                file.write(data)
            if not is_new:
                target.replace(old)
            draft.replace(target)
        yield
    except BaseException:
        if old.exists():
            old.replace(target)
        elif is_new and target.exists():
            target.unlink()
        raise
    finally:
        draft.unlink(missing_ok=True)
    old.unlink(missing_ok=True)


def resolved(path: Target) -> Path:
    """Writing goes through a symbolic link, as open() does, instead of replacing it."""
    if "\0" in str(path):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 (Path's fails on "~$a")


def _suffix(path: Target) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError("saving.unknown_suffix", path=os.fspath(path), suffixes=SUFFIXES)
    return suffix


@contextmanager
def _explained(path: Target) -> Iterator[None]:
    try:
        yield
    except TypeError as error:  # not a path at all
        raise InputError("saving.failed", path=str(path), reason=str(error)) from error
    except PermissionError as error:
        raise InputError("saving.not_writable", path=os.fspath(path)) from error
    except OSError as error:
        reason = error.strerror or str(error)
        raise InputError("saving.failed", path=os.fspath(path), reason=reason) from error
