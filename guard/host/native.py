"""What native libraries must be told before they are loaded."""

import os


def quiet_onnxruntime() -> None:
    """It reports to Microsoft unless this is set, and numpy starts a thread for every core."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
