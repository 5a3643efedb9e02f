"""From bytes to lines to statements, and back to canonical text."""
