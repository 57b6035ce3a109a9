"""The open studies. They are in memory only, and end with the app."""

import hashlib
import secrets
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import PureWindowsPath
from typing import Any

from rocwise.text import InputError

MOST_STUDIES = 10
MOST_MEGABYTES = 250  # of one file
LONGEST_NAME = 200


@dataclass(frozen=True)
class Upload:
    """A file's bytes, under a name that is only ever shown."""

    name: str
    checksum: str
    content: bytes = field(compare=False, repr=False)

    @classmethod
    def of(cls, name: str, content: bytes) -> "Upload":
        """Keep a file, without any folder in its name."""
        shown = PureWindowsPath(name).name[-LONGEST_NAME:] or "study"
        return cls(shown, hashlib.sha256(content).hexdigest(), content)

    def open(self) -> BytesIO:
        """Open it as the reader would a file on disk."""
        file = BytesIO(self.content)
        file.name = self.name
        return file


@dataclass
class Study:
    """One tab's files, by the options that take them, and its forms as the page last saved them."""

    id: str = field(default_factory=lambda: secrets.token_hex(8))
    files: dict[str, Upload] = field(default_factory=dict)
    state: dict[str, Any] = field(default_factory=dict)
    is_shown: bool = True  # in some tab

    def described(self) -> dict[str, Any]:
        """Give all of it but the data."""
        files = {key: {"name": f.name, "checksum": f.checksum} for key, f in self.files.items()}
        return {"id": self.id, "files": files, "state": self.state, "is_shown": self.is_shown}


class Studies:
    """At most `MOST_STUDIES`. One that no tab shows stays only until its room is needed."""

    def __init__(self) -> None:
        self.by_id: dict[str, Study] = {}  # the longest unused first

    def open(self) -> Study:
        """Begin a study, or refuse if every one is in a tab."""
        if len(self.by_id) >= MOST_STUDIES:
            left = [study for study in self.by_id.values() if not study.is_shown]
            if not left:
                raise InputError("app.too_many_studies", most=MOST_STUDIES)
            self.close(min(left, key=lambda study: bool(study.files)).id)
        study = Study()
        self.by_id[study.id] = study
        return study

    def find(self, id: str) -> Study:
        """Find a study that is still open."""
        if id not in self.by_id:
            raise InputError("app.closed")
        self.by_id[id] = self.by_id.pop(id)
        return self.by_id[id]

    def close(self, id: str) -> None:
        """Forget a study and its files."""
        self.by_id.pop(id, None)
