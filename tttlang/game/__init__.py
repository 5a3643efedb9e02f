"""The rules: immutable values that know nothing of text, screens or search."""
