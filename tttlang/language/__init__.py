"""The language's syntax: from lines of text to statements, and back to canonical text."""
