"""The rules, games and records: immutable values that know nothing of scripts or searches."""
