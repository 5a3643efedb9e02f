"""Plays a match's games in parallel, on this machine or on a Dask cluster."""
