"""Gathers the licence of everything in a download into its `licences` folder."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Collection
from importlib.metadata import distributions
from pathlib import Path

from bootstrap import SetupError

from downloads import bundle, tools

# Qt's wheels carry no free licence's text. Debian's packages have Qt's, and those of what is built into it.
_IN_QT = (
    "qt6-base-dev", "qt6-svg-dev", "libfreetype-dev", "libharfbuzz-dev", "libicu-dev",
    "libjpeg62-turbo-dev", "libpcre2-dev", "libpng-dev", "zlib1g-dev",
)  # fmt: skip
_NOTICE = """mazegui comes with the software below. Each has a folder here with its licence.
mazegui 附帶下列軟體，各自的授權條款放在這裡的同名資料夾中。

{rows}

Qt, PySide6 and Shiboken are used under the GNU LGPL, version 3, and are unchanged. You may replace them: they
are separate files in Python's site-packages. Their source is at https://download.qt.io/official_releases/.
The folder "Qt" has their licence, and the notices of the libraries that are built into Qt.
Qt、PySide6 與 Shiboken 依 GNU LGPL 第 3 版使用，未經修改，你可以自行替換。原始碼在上述網址。
"""


def _from_conda(prefix: Path, shipped: Collection[Path], target: Path) -> list[str]:
    rows = []
    real = {file.resolve() for file in shipped}
    for record in tools.conda_packages(prefix):
        if any((prefix / file).resolve() in real for file in record["files"]):
            folder = target / record["name"]
            texts = Path(record["extracted_package_dir"], "info", "licenses")
            if texts.is_dir():
                shutil.copytree(texts, folder)
            elif record["license"] != "blessing":  # SQLite is in the public domain.
                raise SetupError(f"The package {record['name']} has no text of its licence.")
            rows.append(f"{record['name']} {record['version']}: {record['license']}")
    return rows


def _from_wheels(site: Path, target: Path) -> list[str]:
    rows = []
    for package in distributions(path=[str(site)]):
        if package.name == "mazegui":
            continue
        if package.name.lower().startswith(("pyside6", "shiboken6")):
            rows.append(f"{package.name} {package.version}: LGPL-3.0-only")
            continue
        info = next(site / file.parts[0] for file in package.files or () if file.name == "METADATA")
        bundle.copy(bundle.files_in(*bundle.matching(info, ["[Ll][Ii][Cc]*"])), info, target / package.name)
        rows.append(f"{package.name} {package.version}")
    return rows


def _of_qt(target: Path) -> None:
    shutil.copytree("/usr/share/common-licenses", target / "common-licenses")
    with tempfile.TemporaryDirectory() as name:
        tools.run("apt-get", "download", *_IN_QT, cwd=name)
        for package in Path(name).glob("*.deb"):
            tools.run("dpkg-deb", "--extract", package, name)
        for package_name in _IN_QT:
            notice = Path(name, "usr/share/doc", package_name, "copyright")
            shutil.copy(notice, target / f"{package_name.removesuffix('-dev')}.txt")


def gather(folder: Path, prefix: Path, shipped: Collection[Path], site: Path) -> None:
    """`shipped` are the files that were taken from the conda environment `prefix`."""
    target = folder / "licences"
    rows = _from_conda(prefix, shipped, target) + _from_wheels(site, target)
    _of_qt(target / "Qt")
    notice = _NOTICE.format(rows="\n".join(sorted(rows, key=str.lower)))
    (target / "README.txt").write_text(notice, encoding="utf-8-sig")
