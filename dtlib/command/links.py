"""Follow a notebook's links and pictures, and point them at files of the export."""

import mimetypes
import os
import re
from base64 import b64decode
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from bs4 import BeautifulSoup, Tag

from dtlib.command.audience import Audience, may_have
from dtlib.command.folders import as_url
from dtlib.language import _

_EMBEDDED = re.compile(r"data:(\w+/[\w.+-]+);base64,([\w+/=\s]+)")
_ELSEWHERE = re.compile(r"//|(?!attachment:|file:)[a-z][a-z0-9+.-]+:", re.IGNORECASE)
_ATTRIBUTES = ("href", "xlink:href", "src", "poster", "data")
_IN_A_LIST = {
    "srcset": re.compile(r"(?:^|,)\s*(?P<address>data:\S*[^\s,]|[^\s,]+)"),
    "style": re.compile(r"url\(\s*[\"']?(?P<address>[^\"')]+)"),
}
_MEDIA = ("image/", "video/", "audio/")
_TYPES = mimetypes.MimeTypes()  # Python's own list, which is the same on every system
_TYPES.add_type("image/webp", ".webp")


def addresses(cells: BeautifulSoup) -> Iterator[tuple[Tag, str, str]]:
    """Each element that names an address, with the attribute and the address."""
    for element in cells.find_all(True):
        for attribute in _ATTRIBUTES:
            if address := str(element.get(attribute, "")).strip():
                yield element, attribute, address
        for attribute, pattern in _IN_A_LIST.items():
            for found in pattern.finditer(str(element.get(attribute, ""))):
                yield element, attribute, found["address"]
        if element.name == "style":
            for found in _IN_A_LIST["style"].finditer(element.string or ""):
                yield element, "style", found["address"]


def target(address: str, notebook: Path) -> Path | None:
    """The local file that an address names, if it names one."""
    path = re.split(r"[?#]", address)[0]
    if not path or _ELSEWHERE.match(address):
        return None
    name = os.fsdecode(unquote_to_bytes(path.removeprefix("file://"))).replace("\\", "/")
    return Path(os.path.normpath(notebook.parent / name))


@dataclass
class Linker:
    """Gathers the files that an export's notebooks refer to, and what it had to leave out."""

    source: Path
    notebooks: Collection[Path]
    readers: Audience
    files: dict[Path, bytes] = field(default_factory=dict)
    #: Each notebook's losses, and whether the fault is the notebook's own.
    losses: dict[tuple[Path, str], bool] = field(default_factory=dict)

    def relink(self, cells: BeautifulSoup, notebook: Path, root: str) -> None:
        """Leave no address in the cells that fails in the export."""
        for element, attribute, address in list(addresses(cells)):
            is_link = element.name == "a" and attribute != "style"
            find = partial(self._link, element) if is_link else self._part
            new = self._embedded(address, root) or find(address, notebook, root)
            if new is None:
                _leave_out(cells, element, attribute, address)
            elif element.name == "style" and element.string:
                element.string = element.string.replace(address, new)
            elif attribute in element.attrs:
                element[attribute] = str(element[attribute]).replace(address, new)
        for image in cells.select(f'img[src^="{root}assets/pictures/"]'):
            if not image.find_parent(["a", "picture"]):  # a tap shows a large tree at its full size
                image.wrap(cells.new_tag("a", href=str(image["src"]), attrs={"class": "picture"}))

    def _link(self, link: Tag, address: str, notebook: Path, root: str) -> str | None:
        path = target(address, notebook)
        if path is None:
            return address
        ending = re.sub(r"^[^?#]*", "", address)
        if path in self.notebooks:
            link["data-lesson"] = ""
            return root + as_url(path.relative_to(self.source).with_suffix(".html")) + ending
        if self._is_page(path):
            return address
        if name := self._copy(path):
            return root + as_url(name) + ending
        if path.parent != self.source / "labs":  # no export has the labs
            message = _("The link to {address} is now plain text: that file is not in the export.")
            self._note(notebook, message, address)
        return None

    def _part(self, address: str, notebook: Path, root: str) -> str | None:
        """The new address of a picture, a film or anything else that is part of the page."""
        path = target(address, notebook)
        if path is None:
            if address.startswith(("#", "data:", "about:")):
                return address
            message = _(
                "{address} is not shown, since the export fetches nothing from the web. "
                "Save it beside the notebook, and use that file."
            )
            self._note(notebook, message, address)
        elif name := self._copy(path):
            return root + as_url(name) + re.sub(r"^[^?#]*", "", address)
        elif os.path.isfile(path):
            message = _("{address} is not shown: it is hidden, private or outside the folder.")
            self._note(notebook, message, address)
        else:
            self._note(notebook, _("{address} is missing."), address, is_fault=True)
        return None

    def _is_page(self, path: Path) -> bool:
        stem = re.sub(r"(\.slides)?\.html$", "", path.name)
        is_exported = stem != path.name and path.parent / f"{stem}.ipynb" in self.notebooks
        return is_exported or path == self.source / "index.html"

    def _copy(self, path: Path) -> Path | None:
        """Take a file that the readers may have. From outside the folder, only a picture."""
        if not os.path.isfile(path):
            return None
        if not all(may_have(self.readers, self._name(one)) for one in (path, path.resolve())):
            return None
        if path.is_relative_to(self.source):
            self.files[self._name(path)] = path.read_bytes()
            return self._name(path)
        if (_TYPES.guess_type(path.name)[0] or "").startswith(_MEDIA):
            return self._store(path.read_bytes(), path.suffix)
        return None

    def _name(self, path: Path) -> Path:
        return Path(os.path.relpath(path, self.source)) if path.drive == self.source.drive else path

    def _embedded(self, address: str, root: str) -> str | None:
        found = _EMBEDDED.fullmatch(address)
        if found and (suffix := _TYPES.guess_extension(found[1])):
            with suppress(ValueError):  # it was cut short, and is as broken in the notebook
                return root + as_url(self._store(b64decode(found[2] + "=="), suffix))
        return None

    def _store(self, content: bytes, suffix: str) -> Path:
        """Name a picture by its content, so that each is stored once."""
        name = Path("assets", "pictures", sha256(content).hexdigest()[:16] + suffix)
        self.files[name] = content
        return name

    def _note(self, notebook: Path, message: str, address: str, is_fault: bool = False) -> None:
        self.losses[notebook, message.format(address=unquote(address))] = is_fault


def _leave_out(cells: BeautifulSoup, element: Tag, attribute: str, address: str) -> None:
    """Put words in the place of what cannot be shown, or a link if it is on the web."""
    if element.parent is None:
        return
    if attribute in ("srcset", "style", "poster"):  # the element can do without it
        element.attrs.pop(attribute, None)
    elif element.name == "a":
        element.unwrap()
    elif element.name in ("script", "link", "track"):
        element.extract()
    else:
        words = str(element.get("alt") or element.get("title") or "")
        stand_in = cells.new_tag("span")
        if address.lower().startswith(("http:", "https:", "//")) and not element.find_parent("a"):
            stand_in, words = cells.new_tag("a", href=address), words or address
        stand_in.string = words
        if element.name == "source" and element.parent.parent:  # its player may have others
            element.parent.insert_after(stand_in)
            element.extract()
        else:
            element.replace_with(stand_in)
