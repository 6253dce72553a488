"""Names that the command line shows without loading a client."""

DEFAULT_LLM = "gpt-5.4-mini"
