"""Play Hearts against bots in a terminal: `python -m examples.terminal --help`."""
