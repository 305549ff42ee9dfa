"""Fill the templates, and gather the style sheets and scripts that they name."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from jupyter_server_mathjax.app import STATIC_ASSETS_PATH
from pygments.formatters import HtmlFormatter

from dtlib.language import get_language

TEMPLATES = Path(__file__).parent / "templates"

_ASSETS = Path(__file__).parent / "assets"
# The parts of MathJax that set TeX in HTML. The rest is other outputs, speech and menus.
_MATHJAX = (
    "LICENSE",
    "MathJax.js",
    "config/TeX-AMS-MML_HTMLorMML-full.js",
    "extensions/TeX/*.js",
    "jax/element/mml/optable/*.js",
    "jax/output/HTML-CSS/**/*.js",
    "fonts/HTML-CSS/STIX-Web/woff/*.woff",
)
_LAYOUTS = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True, trim_blocks=True)


def shared_assets() -> dict[Path, bytes]:
    files = {Path("assets", path.name): path.read_bytes() for path in _ASSETS.glob("*.*")}
    files[Path("assets", "code.css")] = HtmlFormatter().get_style_defs(".highlight").encode()
    for pattern in _MATHJAX:
        for path in sorted(STATIC_ASSETS_PATH.glob(pattern)):
            name = Path("assets", "mathjax", path.relative_to(STATIC_ASSETS_PATH))
            files[name] = path.read_bytes()
    return files


def render(layout: str, **values: Any) -> bytes:
    html = _LAYOUTS.get_template(f"{layout}.html.j2").render(language=get_language(), **values)
    return html.encode("utf-8", "surrogateescape")  # a title may be a file's name, in any locale
