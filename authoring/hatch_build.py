"""The build hook that puts the notebooks and sample data in the wheel and the sdist."""

from pathlib import Path
from runpy import run_path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CourseHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # it reads the checkout's own notebooks
            return
        root = Path(self.root)
        # Importing dtlib would need its dependencies, which a build does not have.
        contents = run_path(str(root / "dtlib" / "command" / "contents.py"))
        prefix = "dtlib/" if self.target_name == "wheel" else ""
        for edition in (root / "notebooks", root / "notebooks" / "zh"):
            for path in contents["spoilt_labs"](edition):
                self.app.display_warning(f"{path} has been worked on, so it is left out.")
            for path in contents["course_files"](edition, solutions=True):
                build_data["force_include"][str(path)] = prefix + path.relative_to(root).as_posix()
