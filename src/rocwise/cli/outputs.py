"""The files that a command writes."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rocwise.present import saving
from rocwise.text import InputError


def check(outputs: Sequence[str], inputs: Sequence[str]) -> None:
    """Refuse, before any work, an output that cannot be written or would replace an input."""
    targets = [saving.resolved(path) for path in outputs]
    for path, target in zip(outputs, targets, strict=True):
        for source in inputs:
            with suppress(OSError):  # a file that does not exist is no other file
                read = os.fstat(0) if source == "-" else saving.resolved(source).stat()
                if os.path.samestat(read, target.stat()):
                    raise InputError("cli.overwrites_input", path=path)
        saving.check_target(path)
        if targets.count(target) > 1:
            raise InputError("cli.repeated_output", path=path)


def kinds(outputs: Sequence[str], asked: Sequence[str]) -> dict[str, str]:
    """Pair each figure file with its --kind."""
    figures = [path for path in outputs if Path(path).suffix.lower() in saving.FIGURES]
    if asked and not (figures and len(asked) in (1, len(figures))):
        raise InputError("cli.kinds_unmatched")
    return dict(zip(figures, [*asked] * len(figures), strict=False))
