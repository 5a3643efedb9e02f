from in_process import ttt_in_process  # noqa: F401
