from .finding import Calculation as Calculation
from .finding import find_calculations as find_calculations
from .judging import Link as Link
