"""Publish the examples in this folder afresh: python docs/examples/update.py"""

import subprocess
from pathlib import Path
from sysconfig import get_path

SCRIPT = Path(get_path("scripts")) / "knights-trial"
ENDINGS = {".md": [], ".html": [], ".pdf": [], ".bbcode": [], "-card.pdf": ["--card"], "-mat.pdf": ["--board"]}

for name in ("baseline", "black-knight"):
    for ending, options in ENDINGS.items():
        output = Path(__file__).with_name(name + ending)
        subprocess.run([SCRIPT, "publish", name, *options, "--output", output, "--force"], check=True)
