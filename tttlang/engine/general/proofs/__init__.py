"""The searches that prove a win or a draw."""
