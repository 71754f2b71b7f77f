"""Putting a trained pipeline into the user's data folder. Nothing else here uses the network."""

import json
import os
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterable
from http.client import HTTPException
from importlib.metadata import version
from typing import IO
from urllib.error import HTTPError, URLError
from urllib.request import urlopen

from simba_ls.language.languages import check_language
from simba_ls.language.pipelines import PIPELINE_NAME, data_folder, load_pipeline, models_folder
from simba_ls.model import Progress, SimbaError
from simba_ls.sources.decoding import reason_for

# Those of spaCy's own that need no further package, for the languages that are analysed.
OFFICIAL = {"en": "en_core_web_sm", "pt": "pt_core_news_md"} | {
    code: f"{code}_core_news_sm"
    for code in ("ca", "da", "de", "el", "es", "fi", "fr", "it", "nb", "nl", "pl", "ro", "sv")
}
_RELEASES = "https://github.com/explosion/spacy-models/releases/download"
_MOST_GIGABYTES = 4
_TIMEOUT_SECONDS = 30


def install_pipeline(language_or_path: str, progress: Progress) -> str:
    """Install a language's official pipeline, or an archive or folder, and give its name.

    Nothing changes unless the new pipeline loads.
    """
    is_language = re.fullmatch("[a-z]{2,3}", language_or_path)  # a folder so named is ./pt
    source = _address_for(language_or_path) if is_language else language_or_path
    if not is_language and not os.path.exists(source):
        raise SimbaError(f"{source} is not a language code such as en, a file or a folder")
    try:
        os.makedirs(models_folder(), exist_ok=True)
        # Beside its final place, so that the last step is a rename.
        with tempfile.TemporaryDirectory(prefix=".installing-", dir=models_folder()) as scratch:
            local = _download(source, scratch, progress) if is_language else source
            new = _extract(local, scratch, progress)
            name = _checked_name(new, progress)
            _swap(new, os.path.join(models_folder(), name), scratch)
    except OSError as error:
        cause = f"{error.filename}: {reason_for(error)}" if error.filename else reason_for(error)
        raise SimbaError(f"cannot install {source}: {cause}") from None
    except SimbaError as error:
        raise SimbaError(f"cannot install {source}: {error}") from None
    return name


def _address_for(language: str) -> str:
    check_language(language)
    if language not in OFFICIAL:
        raise SimbaError(
            f"there is no official pipeline to install for {language}, which works without one; "
            f"there are pipelines for {', '.join(OFFICIAL)}"
        )
    major, minor = version("spacy").split(".")[:2]
    release = f"{OFFICIAL[language]}-{major}.{minor}.0"
    base = os.environ.get("SIMBA_MODELS_URL") or _RELEASES
    return f"{base.rstrip('/')}/{release}/{release}-py3-none-any.whl"


def _download(address: str, scratch: str, progress: Progress) -> str:
    path = os.path.join(scratch, "download")
    try:
        with urlopen(address, timeout=_TIMEOUT_SECONDS) as response, open(path, "wb") as file:
            total = int(response.headers.get("Content-Length", 0))
            while chunk := response.read1(2**16):
                file.write(chunk)
                _check_size([file.tell()])
                progress("Downloading", file.tell(), max(total, file.tell()))
            if file.tell() < total:
                raise SimbaError("the download broke off")
    except HTTPError as error:
        raise SimbaError(f"the server answered {error.code} {error.reason}") from None
    except (URLError, HTTPException, TimeoutError, ConnectionError, ValueError) as error:
        raise SimbaError(
            f"the download failed ({getattr(error, 'reason', error)}); "
            "without a network, give the path of a copy of that file"
        ) from None
    return path


def _extract(source: str, scratch: str, progress: Progress) -> str:
    """Put the pipeline's data somewhere below `scratch`, and say where."""
    progress("Unpacking", 0, 1)
    unpacked = os.path.join(scratch, "unpacked")
    if not os.path.isdir(source):
        _unpack(source, unpacked)
    elif found := data_folder(source):
        shutil.copytree(found, unpacked)
    if (data := data_folder(unpacked)) is None:
        raise SimbaError("it is not a spaCy pipeline (it has no config.cfg and meta.json)")
    return data


def _unpack(path: str, folder: str) -> None:
    """Only plain files are written, and only inside `folder`."""
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as zipped:
                _check_size(member.file_size for member in zipped.infolist())
                zipped.extractall(folder)
        else:
            with tarfile.open(path) as tarred:
                _check_size(member.size for member in tarred)
                for member in tarred:
                    if member.isfile() and (content := tarred.extractfile(member)):
                        _write_inside(folder, member.name, content)
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, RuntimeError):
        raise SimbaError("it is not a whole .whl, .zip or .tar.gz archive") from None


def _write_inside(folder: str, name: str, content: IO[bytes]) -> None:
    # By hand, because tarfile's own filter is missing before Python 3.11.4 (Debian 12 has 3.11.2).
    path = os.path.normpath(os.path.join(folder, name))
    if not path.startswith(folder + os.sep):
        raise SimbaError(f"the archive holds a path that leads out of it, {name!r}")
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as file:
        shutil.copyfileobj(content, file)


def _check_size(sizes: Iterable[int]) -> None:
    total = 0
    for size in sizes:
        if (total := total + size) > _MOST_GIGABYTES * 2**30:
            raise SimbaError(f"it is larger than {_MOST_GIGABYTES} GB")


def _checked_name(folder: str, progress: Progress) -> str:
    progress("Checking", 0, 1)
    try:
        load_pipeline(folder)
    except SimbaError as error:
        raise SimbaError(f"the pipeline does not load ({error})") from None
    with open(os.path.join(folder, "meta.json"), "rb") as file:
        meta = json.load(file)
    if not PIPELINE_NAME.fullmatch(name := f"{meta['lang']}_{meta['name']}"):
        raise SimbaError(f"its name, {name!r}, is not of the form en_core_web_sm")
    return name


def _swap(new: str, target: str, scratch: str) -> None:
    old = os.path.join(scratch, "old")
    if os.path.lexists(target):
        os.rename(target, old)
    try:
        os.rename(new, target)
    except BaseException:
        if os.path.lexists(old):
            os.rename(old, target)
        raise
