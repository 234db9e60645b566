"""List what was handed in, from a folder or a zip, without unpacking it to the disk."""

import io
import re
import zlib
from calendar import timegm
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from matrixbook.commands import Refusal

CLUTTER = (".", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
LARGEST = 50_000_000  # bytes in one file
FOLDERS, NESTED = 20, 2  # how deep folders, and zips inside what is marked, may go
DOCUMENT = {"[Content_Types].xml", "mimetype"}  # Office files are zips too.
DAMAGED = (BadZipFile, EOFError, NotImplementedError, OSError, ValueError, zlib.error)


@dataclass(frozen=True)
class File:
    """Its `content`, or the `fault` that hides it. `packed` is in a student's zip."""

    path: PurePosixPath
    modified: tuple[float, ...]  # its zip's time, and then its own
    content: bytes = b""
    fault: str = ""
    packed: bool = False


@dataclass
class Room:
    """What an archive, with those inside it, may still unpack to."""

    megabytes: int
    files: int

    def __post_init__(self) -> None:
        self.bytes_left, self.files_left = self.megabytes * 10**6, self.files

    def admit(self, entries: list[ZipInfo]) -> str:
        """Return why the archive is refused, from its index alone, or ""."""
        self.bytes_left -= sum(entry.file_size for entry in entries)
        self.files_left -= len(entries)
        if self.bytes_left < 0:
            return f"unpacks to over {self.megabytes:,} MB"
        if self.files_left < 0:
            return f"holds over {self.files:,} files"
        for entry in entries:
            path = _path(entry)
            if ".." in path.parts or re.match(r"/|[A-Za-z]:/", str(path)):
                return f"names a path outside itself, {entry.filename[:80]!r}"
            if len(path.parts) > FOLDERS:
                return f"has folders over {FOLDERS} deep"
        return ""


def handed_in(source: Path) -> Iterator[File]:
    """A student's faulty zip is one faulty file. A faulty `source` is refused."""
    for file in _folder(source) if source.is_dir() else _download(source):
        try:
            yield from list(_opened(file, Room(200, 5_000), NESTED))
        except Refusal as why:
            yield File(file.path, file.modified, fault=f"was not opened: it {why}")


def _is_clutter(path: PurePosixPath) -> bool:
    # In Moodle a full stop may stand for a name that a student does not have.
    return any(
        part.startswith(CLUTTER)
        and not re.match(r"\.[^_]*_\d+_assignsubmission_", part)
        for part in path.parts
    )


def _path(entry: ZipInfo) -> PurePosixPath:
    return PurePosixPath(entry.filename.replace("\\", "/"))


def _folder(folder: Path) -> Iterator[File]:
    for path in sorted(folder.rglob("*")):
        name = PurePosixPath(path.relative_to(folder).as_posix())
        if path.is_dir() or _is_clutter(name):
            continue
        when = (path.lstat().st_mtime,)
        try:
            if path.is_symlink() or not path.is_file():
                yield File(name, when, fault="is a link, or no ordinary file")
            elif path.stat().st_size > LARGEST:
                yield File(name, when, fault=f"is over {LARGEST // 10**6} MB")
            else:
                yield File(name, when, path.read_bytes())
        except OSError as error:
            yield File(name, when, fault=f"cannot be opened ({error.strerror})")


def _download(source: Path) -> Iterator[File]:
    with source.open("rb") as stream:
        try:
            archive = ZipFile(stream)
        except DAMAGED:
            raise Refusal(f"{source} is neither a folder nor a whole zip.") from None
        if why := Room(2_000, 20_000).admit(archive.infolist()):
            raise Refusal(f"{source} was not opened: it {why}.")
        for path, when, content, fault in _members(archive):
            if path.parts[0] == source.stem and path.parts[1:]:  # a folder, zipped
                path = path.relative_to(source.stem)
            yield File(path, (when,), content, fault)


def _members(archive: ZipFile) -> Iterator[tuple[PurePosixPath, float, bytes, str]]:
    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
        path, content, fault = _path(entry), b"", ""
        if not path.parts or entry.filename[-1] in "/\\" or _is_clutter(path):
            continue
        if entry.file_size > LARGEST:
            fault = f"is over {LARGEST // 10**6} MB"
        elif entry.flag_bits & 1:
            fault = "has a password"
        elif entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            fault = "is packed by an unusual method"  # which zipfile does not bound
        else:
            try:
                with archive.open(entry) as member:
                    content = member.read(entry.file_size + 1)
            except DAMAGED:
                fault = "is damaged in its zip"
        year, month, *rest = entry.date_time
        yield path, timegm((year, min(month, 12) or 1, *rest)), content, fault


def _opened(file: File, room: Room, depth: int) -> Iterator[File]:
    """Yield the file or, if it is a zip, what it holds."""
    if not file.content.startswith(b"PK"):
        yield file
        return
    try:
        archive = ZipFile(io.BytesIO(file.content))
    except DAMAGED:
        raise Refusal("is a damaged zip") from None
    if DOCUMENT & set(archive.namelist()):
        yield file
        return
    if not depth:
        raise Refusal(f"has zips over {NESTED} deep")
    if why := room.admit(archive.infolist()):
        raise Refusal(why)
    members = list(_members(archive))
    if not members:
        yield File(file.path, file.modified, fault="is empty", packed=file.packed)
    for path, when, content, fault in members:
        inner = File(file.path / path, (*file.modified, when), content, fault, True)
        yield from _opened(inner, room, depth - 1)
