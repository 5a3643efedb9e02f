"""The command line. `main` finds a command, and each module of `commands` is one."""
