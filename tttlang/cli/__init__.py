"""One thin module a command: arguments in, library call, exit status out."""
