"""Argdown. `syntax` finds its elements, from which `graph` builds the debate and `records` the arguments."""
