"""The equations and comparisons of numbers in a text, and whether each is true."""

from arglogic.nl.calculations.finding import Calculation, find_calculations
from arglogic.nl.calculations.judging import Link

__all__ = ["Calculation", "Link", "find_calculations"]
