"""Kernels that work on arrays in device memory."""
import ctypes
from pathlib import Path

_library = ctypes.CDLL(str(Path(__file__).with_name("libsquare.so")))


def square(count: int, address: int) -> None:
    status = _library.square(ctypes.c_uint(count), ctypes.c_void_p(address))
    if status != 0:
        raise RuntimeError(f"the kernel did not start: HIP error {status}")
