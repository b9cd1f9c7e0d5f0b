"""The kinds of numpy array that the methods pass around."""

import numpy as np
import numpy.typing as npt

Floats = npt.NDArray[np.float64]
Integers = npt.NDArray[np.intp]
Mask = npt.NDArray[np.bool]


def ratio(part: Floats | float, whole: Floats | float) -> Floats:
    """Divide `part` by `whole`, giving 0 wherever `whole` is 0."""
    return np.asarray(np.divide(part, np.where(whole, whole, np.inf)), np.float64)


def unit_rows(rows: Floats) -> Floats:
    """Scale each row to length 1. A row of zeros stays as it is."""
    return ratio(rows, np.linalg.norm(rows, axis=1, keepdims=True))
