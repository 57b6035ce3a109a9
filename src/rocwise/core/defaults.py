"""The choices and defaults that the library, the command and the app share."""

from typing import Final, Literal, TypeAlias

Rate: TypeAlias = float | str
"""A proportion, as 0.01 or "1%"."""

Direction = Literal["higher", "lower"]
AucInterval = Literal["logit", "delong", "bootstrap"]
Interval = Literal["adjusted", "score", "bootstrap", "reselect", "log"]

AUC_INTERVAL: Final = "logit"
CONFIDENCE_LEVEL: Final = 0.95
N_RESAMPLES: Final = 2000
POPULATION: Final = 10_000
SEED: Final = 0

MOST_SUBJECTS: Final = 10**15  # counts stay exact as floats
SMALLEST_RATE: Final = 1e-15
