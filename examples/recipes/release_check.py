"""Checks the wheels in dist/ before a release, and says what each GPU would get."""
import sys
from pathlib import Path

import rocmprobe

rocmprobe.check(rocm=">=7.0")
gate = rocmprobe.targets(default=["gfx942"], optional=["gfx950"])
try:
    rocmprobe.audit(Path("dist").glob("*.whl"), expect=gate.archs, kernels=True)
except rocmprobe.Error as error:
    sys.exit(f"not released: {error}")

print("built with HIP", rocmprobe.probe().values["HIP_VERSION_ARR"])
for name in gate.archs:
    print(name, "has fp8", rocmprobe.arch(name).fp8)
