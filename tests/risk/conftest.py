import numpy as np
import pytest
from scipy.special import expit


@pytest.fixture
def cohort():
    """Outcomes, an overconfident model's risks, and a weaker model's."""
    rng = np.random.default_rng(1)
    signal, noise = rng.normal(size=(2, 300))
    truth = rng.random(300) < expit(signal - 1)
    return truth, expit(1.6 * signal - 0.7).round(3), expit(0.5 * (signal + noise) - 1).round(3)
