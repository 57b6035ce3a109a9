"""What all charts share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rocwise.record import record
from rocwise.text import Text

Floats: TypeAlias = NDArray[np.float64]


@record
class Captioned:
    """What every chart has. Neither part is drawn on a caller's axes."""

    title: Text
    caption: Sequence[Text]  # sentences that must travel with the figure, such as rows dropped


@dataclass(frozen=True)
class Axis:
    """One axis of a graph. A limit of None follows the data; what lies past a limit is clipped.

    Percentages on a logit scale have no room for their sign, so the label should give it.
    """

    label: Text
    style: Literal["number", "percent", "count"] = "number"
    limits: tuple[float | None, float | None] = (None, None)
    scale: Literal["linear", "log", "logit"] = "linear"
    ticks: Sequence[tuple[float, Text]] = ()  # named places, such as grades, in place of numbers

    @classmethod
    def proportion(cls, label: Text) -> "Axis":
        """An axis from 0% to 100%."""
        return cls(label, "percent", (0, 1))
