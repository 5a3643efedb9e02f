"""Turns the results of games into standings, Elo ratings and a test's verdict."""
