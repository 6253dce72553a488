"""A policy's file, and its cases. `documents` beside this reads the text of a document."""
