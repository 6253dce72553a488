from .finding import Calculation as Calculation
from .finding import find_calculations as find_calculations
from .finding import skipped_equations as skipped_equations
from .judging import Link as Link
