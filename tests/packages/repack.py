"""repack.py FOLDER: write this Python's pure packages as wheels, so that pip can build in isolation with no index."""
import sys
import zipfile
from importlib.metadata import distributions
from pathlib import Path

folder = Path(sys.argv[1])
folder.mkdir()
for package in distributions():
    name = package.metadata["Name"].replace("-", "_")
    if name in ("pip", "auditwheel", "pyelftools"):
        continue
    with zipfile.ZipFile(folder / f"{name}-{package.version}-py3-none-any.whl", "w") as wheel:
        for file in package.files or []:
            if file.parts[0] != ".." and file.suffix != ".pyc" and Path(file.locate()).is_file():
                wheel.write(file.locate(), str(file))
