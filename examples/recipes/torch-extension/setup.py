"""A PyTorch extension that checks its torch, and takes its architectures from rocmprobe."""
import os
from pathlib import Path

import rocmprobe
import torch
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

rocmprobe.check(torch=Path(torch.__file__).parents[1])
gate = rocmprobe.targets(default=["gfx942"], optional=["gfx950"])
os.environ["PYTORCH_ROCM_ARCH"] = ";".join(gate.archs)
macros = [("HAS_OCP_FP8", "1")] if gate.values["TARGET_ARCHS_FP8_OCP"] else []

setup(
    name="extension",
    ext_modules=[CUDAExtension("extension", ["extension.hip"], define_macros=macros)],
    cmdclass={"build_ext": BuildExtension},
)
