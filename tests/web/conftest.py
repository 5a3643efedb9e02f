import signal
import subprocess

import pytest


@pytest.fixture
def start_gui(tmp_path):
    """Starts `ttt gui`, and gives its process with the `address` that it printed."""
    started = []

    def start(*arguments):
        process = subprocess.Popen(
            ["ttt", "gui", "--no-browser", *map(str, arguments)],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        started.append(process)
        process.address = process.stdout.readline().strip()
        return process

    yield start
    for process in started:
        process.send_signal(signal.SIGINT)
        try:
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
        assert "Traceback" not in errors, errors
