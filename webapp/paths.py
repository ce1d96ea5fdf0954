"""Where the pages' files are: inside the package once installed, and beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

STATIC = _ROOT / "static"
TEMPLATES = _ROOT / "templates"
TRANSLATIONS = PACKAGE / "text" / "catalogues"
