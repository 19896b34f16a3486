"""The Discord bot and the command line."""

import os

# Before NumPy loads: its BLAS would start a thread and buffers for every core, for sums too small to need them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
