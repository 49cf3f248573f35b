"""The site's own modules that some code imports, as an archive or as one notebook cell."""

import base64
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import triaje
from triaje.publish.language import Language

REQUIREMENT = re.compile(r"([\w.-]+) *>= *(\d+(?:\.\d+)*)")
_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|[^;\n]*)", re.MULTILINE
)
_UNPACK = """\
import base64, io, sys, tempfile, zipfile, zlib
# {names}
_packed = "{packed}"
sys.path.insert(0, tempfile.mkdtemp())
zipfile.ZipFile(io.BytesIO(zlib.decompress(base64.b64decode(_packed)))).extractall(sys.path[0])
"""
_CHECK_PYTHON = """\
import sys
assert sys.version_info >= {version}, "{advice}"
"""
_CHECK = """\
import importlib.metadata, re
_numbers = lambda version: [int(n) for n in re.findall("[0-9]+", version)]
_has = lambda name: next((d.version for d in importlib.metadata.distributions(name=name)), "")
_least = {least}
_old = [f'"{{n}}>={{v}}"' for n, v in _least.items() if _has(n) and _numbers(_has(n)) < _numbers(v)]
assert not _old, "{advice} %pip install " + " ".join(_old)
"""


def modules(codes: Iterable[str], root: Path) -> dict[str, bytes]:
    """Only what is imported goes in, so a lab never carries the code that it asks for."""
    files: dict[str, str] = {}
    waiting = list({name for code in codes for name in _imported(code, "")})
    for name in waiting:
        home = root
        if name.partition(".")[0] == "triaje" and not (root / "triaje").is_dir():
            home = Path(triaje.__file__).parent.parent
        stem = name.replace(".", "/")
        for path in (f"{stem}.py", f"{stem}/__init__.py"):
            is_plugin = path.startswith("triaje/publish/")
            if path not in files and not is_plugin and (home / path).is_file():
                files[path] = (home / path).read_text("utf-8-sig")
                waiting += set(_imported(files[path], path)).difference(waiting)
    return {path: files[path].encode() for path in sorted(files)}


def zipped(files: dict[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    """With no date and no trace of the system. Uncompressed, it is the same on any machine."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            writer.writestr(entry, content, compression)
    return archive.getvalue()


def setup_code(files: dict[str, bytes], requires: list[str], language: Language) -> str:
    """It unpacks before it checks versions, so a reader who cannot upgrade may still try."""
    pieces = []
    if files:
        packed = base64.b64encode(zlib.compress(zipped(files), 9)).decode()
        pieces.append(_UNPACK.format(names=", ".join(files), packed=packed))
    least = dict(REQUIREMENT.findall(" ".join(requires).lower()))
    if python := least.pop("python", None):
        advice = language.say(
            f"Hace falta Python {python} o posterior.", f"This needs Python {python} or later."
        )
        version = tuple(map(int, python.split(".")))
        pieces.append(_CHECK_PYTHON.format(version=version, advice=advice))
    if least:
        advice = language.say(
            "Hay que actualizar. Ejecuta esto en otra celda y reinicia el núcleo:",
            "Upgrade first. Run this in another cell and restart the kernel:",
        )
        pieces.append(_CHECK.format(least=least, advice=advice))
    ready = language.say(
        "Listo: ya puedes ejecutar las demás celdas.", "Ready: run the other cells."
    )
    return "\n".join([*pieces, f'print("{ready}")']) if pieces else ""


def _imported(code: str, path: str) -> Iterator[str]:
    """Every module that the import lines might name, with the packages above it."""
    for source, names in _IMPORT.findall(re.sub(r"#.*|\\\n", "", code)):
        dots = len(source) - len(source.lstrip("."))
        base = (path.split("/")[:-dots] if dots else []) + source.split(".")
        for name in re.findall(r"(?:^|[(,])\s*([\w.]+|\*)", names):
            parts = [part for part in base + name.split(".") if part]
            yield from (".".join(parts[:depth]) for depth in range(1, len(parts) + 1))
