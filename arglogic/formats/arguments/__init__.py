"""Arguments in .arg, JSON, tables, text and the notations of other tools. `loading` chooses the reader."""
