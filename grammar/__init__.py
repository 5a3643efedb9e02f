"""Holds the grammar, which is installed as the package tttlang.grammar."""
