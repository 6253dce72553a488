"""Lists and tables of points."""
