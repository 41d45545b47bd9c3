"""How the expert's inner loops are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., Any])


def kernel(**options: Any) -> Callable[[F], F]:
    """Compile on first use and keep the result on disk.

    `_nrt=False` is for a loop that allocates nothing: counting references would cost more than its work.
    """
    return cast(Callable[[F], F], njit(cache=True, error_model="numpy", **options))
