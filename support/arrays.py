"""The kinds of numpy array that the methods pass around."""

import numpy as np
import numpy.typing as npt

Floats = npt.NDArray[np.float64]
Integers = npt.NDArray[np.intp]
Mask = npt.NDArray[np.bool]


def ratio(part: Floats | float, whole: Floats | float) -> Floats:
    """A quotient that is 0 where there is nothing to divide by."""
    return np.asarray(np.divide(part, np.where(whole, whole, np.inf)), np.float64)


def unit_rows(rows: Floats) -> Floats:
    """Each row at length 1, unless it has none."""
    return ratio(rows, np.linalg.norm(rows, axis=1, keepdims=True))
