"""call_library.py CALL FILE: make one real call into the ROCm library FILE. Exit 0 if it and its launches succeed."""

import os
import sys
from ctypes import CDLL, byref, c_char, c_double, c_float, c_int, c_int64, c_size_t, c_uint64, c_void_p
from typing import Iterator

# HIP's functions are found through the library, which links them.
library = CDLL(sys.argv[2])
handle, one, zero = c_void_p(), byref(c_float(1)), byref(c_float(0))
SIZE = c_size_t(1 << 20)


def memory() -> c_void_p:
    pointer = c_void_p()
    assert library.hipMalloc(byref(pointer), SIZE) == 0
    return pointer


def tensor(*shape: int) -> c_void_p:
    made = c_void_p()
    assert library.miopenCreateTensorDescriptor(byref(made)) == 0
    assert library.miopenSet4dTensorDescriptor(made, 1, *shape) == 0
    return made


# Each call yields the status of each of its steps.
def rocblas() -> Iterator[int]:
    yield library.rocblas_create_handle(byref(handle))
    yield library.rocblas_sgemm(handle, 111, 111, 64, 64, 64, one, memory(), 64, memory(), 64, one, memory(), 64)
    yield library.rocblas_sscal(handle, 64, byref(c_float(2)), memory(), 1)


def rocrand() -> Iterator[int]:
    yield library.rocrand_create_generator(byref(handle), 404)
    yield library.rocrand_generate_uniform(handle, memory(), c_size_t(1024))


def rocfft() -> Iterator[int]:
    yield library.rocfft_setup()
    yield library.rocfft_plan_create(byref(handle), 0, 0, 0, c_size_t(1), (c_size_t * 1)(64), c_size_t(1), None)
    yield library.rocfft_execute(handle, (c_void_p * 1)(memory()), None, None)


def hipblaslt() -> Iterator[int]:
    product, layout, preference, algorithms, count = c_void_p(), c_void_p(), c_void_p(), (c_char * 4096)(), c_int()
    yield library.hipblasLtCreate(byref(handle))
    yield library.hipblasLtMatmulDescCreate(byref(product), 2, 0)
    yield library.hipblasLtMatrixLayoutCreate(byref(layout), 2, c_uint64(64), c_uint64(64), c_int64(64))
    yield library.hipblasLtMatmulPreferenceCreate(byref(preference))
    yield library.hipblasLtMatmulAlgoGetHeuristic(handle, product, *[layout] * 4, preference, 1, algorithms,
                                                  byref(count))
    yield count.value == 0
    yield library.hipblasLtMatmul(handle, product, one, memory(), layout, memory(), layout, one, memory(), layout,
                                  memory(), layout, algorithms, None, c_size_t(0), None)


def miopen() -> Iterator[int]:
    image, activation = tensor(1, 4, 8, 8), c_void_p()
    yield library.miopenCreate(byref(handle))
    yield library.miopenCreateActivationDescriptor(byref(activation))
    yield library.miopenSetActivationDescriptor(activation, 3, c_double(0), c_double(0), c_double(0))
    yield library.miopenActivationForward(handle, activation, one, image, memory(), zero, image, memory())


def convolution() -> Iterator[int]:
    """One of MIOpen's, as a matrix product of rocBLAS's."""
    for method in "DIRECT", "WINOGRAD", "IMPLICIT_GEMM", "FFT":
        os.environ[f"MIOPEN_DEBUG_CONV_{method}"] = "0"
    image, weights, kind, found, count = tensor(1, 4, 8, 8), tensor(4, 4, 1, 1), c_void_p(), (c_char * 4096)(), c_int()
    yield library.miopenCreate(byref(handle))
    yield library.miopenCreateConvolutionDescriptor(byref(kind))
    yield library.miopenInitConvolutionDescriptor(kind, 0, 0, 0, 1, 1, 1, 1)
    yield library.miopenFindConvolutionForwardAlgorithm(handle, image, memory(), weights, memory(), kind, image,
                                                        memory(), 4, byref(count), found, memory(), SIZE, 0)
    yield count.value == 0


CALLS = {call.__name__: call for call in (rocblas, rocrand, rocfft, hipblaslt, miopen, convolution)}
failed = any(CALLS[sys.argv[1]]()) or library.hipGetLastError() or library.hipDeviceSynchronize()
os._exit(1 if failed else 0)  # A runtime can hang as it shuts down.
