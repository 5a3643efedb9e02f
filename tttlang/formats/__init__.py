"""Reads other programs' records, and writes games in every format. `registry` lists them.

A script is the language, and not one of these formats: the interpreter runs it. Only writing a game
as a script belongs here, in `script_writer`.
"""
