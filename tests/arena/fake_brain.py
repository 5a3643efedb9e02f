"""A Gomocup brain written from the protocol alone. It takes the first free cell.

Arguments: how to misbehave, and a file. It misbehaves only if that file does not exist yet, and
adds its process id to it, so tests can see that it was restarted and that nothing is left.
"""

import os
import subprocess
import sys
import time

LASTING = ("chatty", "stuck", "slow", "refuse", "tables", "fussy", "shy", "wordy")
vice, ledger = sys.argv[1:]
if os.path.exists(ledger) and vice not in LASTING:
    vice = ""
sleeper = [sys.executable, "-c", "import time; time.sleep(600)"] if os.name == "nt" else None
helper = subprocess.Popen(
    sleeper or ["sleep", "600"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
)
with open(ledger, "a") as stream:
    print(os.getpid(), helper.pid, file=stream)


def say(line):
    print(line, end="\r" if vice == "chatty" else "\n", flush=True)


def move():
    if vice == "crash":
        sys.exit("out of ideas")
    if vice in ("hang", "stuck"):
        time.sleep(600)
    while vice == "flood":
        say("MESSAGE " + "x" * 1000)
    while vice in ("suggest", "dither"):
        say("SUGGEST 1,1\n" * (1000 if vice == "suggest" else 1))
        time.sleep(0.05 * (vice == "dither"))
    if vice == "slow":
        time.sleep(0.2)
    cell = next(f"{x},{y}" for y in range(height) for x in range(width) if f"{x},{y}" not in taken)
    taken.add(cell)
    if vice == "chatty":
        say("message thinking\n\nDEBUG 1,1\na stray line")
        print("a warning", file=sys.stderr)
        say(f"SUGGEST {cell}")
        assert input().strip() == f"PLAY {cell}"
    answers = {
        "illegal": "99,0",
        "nonsense": "\x1b[2Jhello",
        "error": "ERROR unknown rule",
        "bare": "error",
        "ignorant": "ERROR Unknown command: BEGIN",
        "wordy": f"{cell} (depth 3)",
    }
    say(answers.get(vice, cell))


for line in sys.stdin:
    command, _, rest = line.strip().partition(" ")
    if command in ("START", "RECTSTART"):
        width, height = map(int, (rest.split(",") * 2)[:2])
        taken = set()
        say("ERROR too big" if vice == "refuse" else "ok")
    elif rest.startswith("max_memory") and vice == "tables":
        time.sleep(2.2)
        vice = ""
    elif (rest.startswith("rule") and vice == "fussy") or (command == "ABOUT" and vice == "shy"):
        sys.exit(f"what is {line}")
    elif command in ("ABOUT", "INFO") and vice == "wordy":
        say(f"ERROR Unknown command: {line.split()[-1]}")
    elif rest.startswith("max_memory") and vice == "warning":
        say("ERROR Max memory too small")
    elif command == "BOARD" and taken:
        sys.exit("BOARD came in mid-game")
    elif command == "ABOUT":
        say('name="Fake", version="2.1", author="nobody"')
    elif command == "RESTART":
        taken = set()
        say("UNKNOWN" if vice == "chatty" else "OK")
    elif command in ("BEGIN", "TURN", "DONE"):
        taken.add(rest)
        move()
    elif command[0].isdigit():
        taken.add(command.rpartition(",")[0])
    elif command == "END":
        break
