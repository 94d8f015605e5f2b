"""A small run loads only what it uses."""

import os
import subprocess
import sys

import hangyeol

UNWANTED = """
    calendar dataclasses fractions inspect pathlib random shlex shutil statistics tempfile urllib
    hangyeol.tools.jsons.read hangyeol.tools.query.sql hangyeol.tools.run.prose
    hangyeol.tools.run.steps.saving hangyeol.tools.table.writers
"""


def test_a_small_run_imports_nothing_heavy(tmp_path):
    (tmp_path / "a.csv").write_text("지역,금액\n서울,1\n부산,2\n", encoding="utf-8")
    words = ["run", "--root", str(tmp_path), "a.csv에서 지역별 금액 합계 알려줘"]
    script = f"import sys, hangyeol\nassert hangyeol.main({words!r}) == 0\nprint(*sys.modules)"
    # -S, because an editable install's own start-up hook imports pathlib and more.
    checkout = os.path.dirname(hangyeol.__file__)
    loaded = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=checkout)
    assert not set(UNWANTED.split()) & set(loaded.decode().splitlines()[-1].split())
