# SPDX-License-Identifier: MIT
"""Write the files in port/ that list the package's modules. Run it after adding a module."""

from __future__ import annotations

import json

from modules import PACKAGE, ROOT, VERSION, board_modules

MANIFEST = """\
# SPDX-License-Identifier: MIT
# ruff: noqa: F821
# To freeze auc_lite into firmware, include() this file from the board's manifest.
metadata(version="%s", description="ROC AUC in pure Python", license="MIT")
package(
    "auc_lite",
    base_path="..",
    files=[
%s    ],
)
"""


def port_files() -> dict[str, str]:
    names = [path.relative_to(PACKAGE).as_posix() for path in board_modules()]
    urls = ",\n".join("    " + json.dumps([f"auc_lite/{n}", f"../auc_lite/{n}"]) for n in names)
    return {
        "package.json": f'{{\n  "version": "{VERSION}",\n  "urls": [\n{urls}\n  ]\n}}\n',
        "manifest.py": MANIFEST % (VERSION, "".join(f'        "{name}",\n' for name in names)),
    }


if __name__ == "__main__":
    for name, text in port_files().items():
        (ROOT / "port" / name).write_text(text, "utf-8")
