"""A PyTorch extension that checks its torch, and takes its architectures from rocmprobe."""
import json
import os
import subprocess
from pathlib import Path

import torch
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

subprocess.run(["rocmprobe", "check", "--torch", str(Path(torch.__file__).parents[1])], check=True)
gate = ["rocmprobe", "targets", "--default", "gfx942", "--optional", "gfx950", "--format", "json"]
targets = json.loads(subprocess.check_output(gate))["values"]
os.environ["PYTORCH_ROCM_ARCH"] = ";".join(targets["TARGET_ARCHS"])
macros = [("HAS_OCP_FP8", "1")] if targets["TARGET_ARCHS_FP8_OCP"] else []

setup(
    name="extension",
    ext_modules=[CUDAExtension("extension", ["extension.hip"], define_macros=macros)],
    cmdclass={"build_ext": BuildExtension},
)
