"""Keep from students the cells that are meant for the lecturer alone."""

from nbformat import NotebookNode


def slide_type(cell: NotebookNode) -> str | None:
    """What JupyterLab's Slide Type is set to, if anything."""
    slideshow = cell.metadata.get("slideshow")
    kind = slideshow.get("slide_type") if isinstance(slideshow, dict) else None
    return kind if kind in ("slide", "subslide", "fragment", "skip", "notes") else None


def drop_private_cells(notebook: NotebookNode) -> None:
    notebook.cells = [cell for cell in notebook.cells if slide_type(cell) != "notes"]
