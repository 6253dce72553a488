"""A corpus of opinions: a model writes one vocabulary for a topic, and encodes the comments in it.

Start at `corpus`. `arguments` and `opinion_points` are two views of what it finds.
"""
