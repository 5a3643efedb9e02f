"""The server behind `ttt gui`. The page that it serves is in `assets`."""
