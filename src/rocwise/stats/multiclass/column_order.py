"""What the scores themselves say about which column belongs to which class.

`one_way[k, j]` is the AUC of class k against class j, by the column that is taken to be k's.
"""

import numpy as np

from rocwise.stats.numerics import Floats, z_value

PLAIN_EVIDENCE = 2.0  # standard errors above chance
FALSE_ALARMS = 0.01  # less often than this does noise seem to contradict the order


def is_confirmed(one_way: Floats, sizes: Floats) -> bool:
    """Tell whether every pair of classes is told apart in the right direction."""
    deviates = _deviates((one_way + one_way.T) / 2, sizes)
    return bool(deviates[np.triu_indices(len(sizes), 1)].min() > PLAIN_EVIDENCE)


def is_contradicted(one_way: Floats, sizes: Floats) -> bool:
    """Tell whether some columns would clearly fit better if they changed places.

    Each column points to the class that it ranks highest. A weak model's column may point to
    another's class, but columns that were shuffled point to one another in a ring.
    """
    deviates, n = _deviates(one_way, sizes), len(sizes)
    favourite, in_rings = deviates.argmin(axis=1), np.arange(n)
    for _ in range(n):
        in_rings = favourite[in_rings]
    clearly = z_value(1 - 2 * FALSE_ALARMS / (n * (n - 1)))
    return bool(deviates[in_rings, favourite[in_rings]].min() < -clearly)


def _deviates(aucs: Floats, sizes: Floats) -> Floats:
    at_chance = (np.add.outer(sizes, sizes) + 1) / (12 * np.outer(sizes, sizes))
    deviates: Floats = (aucs - 0.5) / np.sqrt(at_chance)
    return deviates
