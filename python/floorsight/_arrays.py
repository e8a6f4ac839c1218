"""Grids as NumPy arrays. NumPy is imported on first use, so that the command starts quickly."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._errors import InputError, LimitError, warn

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

MOST_ELEMENTS = 100_000_000


def grid(cells: bytearray, shape: tuple[int, int], dtype: str) -> NDArray[Any]:
    """A byte for each cell, row by row, as an array."""
    import numpy as np

    return np.frombuffer(cells, dtype).reshape(shape)


def free_cells(occupancy: ArrayLike) -> NDArray[np.bool_]:
    """Where `occupancy` is 0 or false. A masked element is not."""
    import numpy as np

    try:
        values = np.asanyarray(occupancy)
    except ValueError as error:
        raise InputError("the rows of the occupancy differ in length") from error
    if values.ndim != 2 or values.size == 0:
        raise InputError(f"the occupancy has the shape {values.shape}, but must have rows and columns")
    if values.dtype.kind not in "biuf":
        raise InputError(f"the occupancy holds {values.dtype}, but must hold booleans or numbers")
    if values.size > MOST_ELEMENTS:
        raise LimitError("the occupancy passes the limit of 100 million elements")
    is_known, values = ~np.ma.getmaskarray(values), np.asarray(values)
    free: NDArray[np.bool_] = is_known & (values == 0)
    solid = values[is_known & (values > 0)]
    if solid.size and solid.min() < solid.max():
        warn(
            [
                f"the occupancy has values from {solid.min():g} to {solid.max():g}, and all of them are walls;"
                " for a threshold, pass a comparison such as `occupancy > 0.2`"
            ]
        )
    if not free.any():
        raise InputError("the occupancy has no floor", "floor is 0 or False; for grey values, pass `image < 250`")
    return free


def as_map(free: NDArray[np.bool_]) -> str:
    """The rows of symbols of a plan's map."""
    import numpy as np

    symbols = np.where(free, np.uint8(ord(".")), np.uint8(ord("#")))
    return np.pad(symbols, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes().decode()


def as_image(free: NDArray[np.bool_]) -> bytes:
    """A PGM file that is white where `free`."""
    rows, cols = free.shape
    return b"P5 %d %d 255\n%s" % (cols, rows, (free.astype("uint8") * 255).tobytes())
