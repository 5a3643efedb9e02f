"""What a search may cost, known here so that no command loads the engine just to ask."""

DEFAULT_SECONDS = 60.0
DEFAULT_MEMORY = 256
MAX_MEMORY = 32_768
MAX_THREADS = 64
