"""The Gomocup protocol, and our own brain. entrants/gomocup_engine.py manages others' brains."""
