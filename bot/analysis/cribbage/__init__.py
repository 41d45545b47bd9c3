"""HAL, the computer's cribbage player. Only the expert loads NumPy and Numba, and only when it is asked."""

from bot.analysis.cribbage.levels import LEVELS, choose

__all__ = ["LEVELS", "choose"]
