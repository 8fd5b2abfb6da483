"""Builds pip's wheel (PEP 517): the package, with a libgeevo of its own that CMake builds.

GEEVO_BUILD may name a build folder to use in place of a temporary one.
"""

from __future__ import annotations

import base64
import hashlib
import os
import re
import subprocess
import sysconfig
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TAG = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())

METADATA = """\
Metadata-Version: 2.1
Name: geevo
Version: {version}
Summary: Simulate, generate and balance game economies
License: MIT; the library within is under the GPL, version 3
Requires-Python: >=3.9
"""
WHEEL = f"Wheel-Version: 1.0\nGenerator: geevo\nRoot-Is-Purelib: false\nTag: {TAG}\n"


class UnsupportedOperation(Exception):
    pass


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("the source is the whole repository; install from a clone of that")


def version() -> str:
    return str(re.findall(r"project\(geevo VERSION (\S+)",
                          (ROOT / "CMakeLists.txt").read_text())[0])


def build_library(build: Path) -> dict[str, Path]:
    """The library finds geevo-graphviz beside itself. A build without Graphviz has none."""
    if not (build / "CMakeCache.txt").exists():
        subprocess.run(["cmake", "-S", ROOT, "-B", build, "-DGEEVO_TESTS=OFF", "-DGEEVO_MPI=OFF"],
                       check=True)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))
    subprocess.run(["cmake", "--build", build, "--target", "geevo_shared", "--parallel", jobs],
                   check=True)
    return {f"geevo/{file.name}": file
            for file in [build / "libgeevo.so", *build.glob("geevo-graphviz")]}


def record_line(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    info = f"geevo-{version()}.dist-info"
    files = {f"geevo/{file.name}": file
             for file in sorted([*HERE.glob("geevo/*.py"), HERE / "geevo/py.typed"])}
    files.update({f"{info}/LICENSE": ROOT / "LICENSE",
                  f"{info}/copyright": ROOT / "cmake/copyright"})
    texts = {f"{info}/METADATA": METADATA.format(version=version()), f"{info}/WHEEL": WHEEL}
    name = f"geevo-{version()}-{TAG}.whl"
    with tempfile.TemporaryDirectory() as scratch:
        files.update(build_library(Path(os.environ.get("GEEVO_BUILD", scratch))))
        with zipfile.ZipFile(Path(wheel_directory, name), "w", strict_timestamps=False) as wheel:
            for inside, file in files.items():
                wheel.write(file, inside)
            for inside, text in texts.items():
                wheel.writestr(inside, text)
            record = "".join(record_line(each, wheel.read(each)) for each in wheel.namelist())
            wheel.writestr(f"{info}/RECORD", f"{record}{info}/RECORD,,\n")
    return name
