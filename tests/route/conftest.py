import json
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "docs/examples"


@pytest.fixture
def bank():
    """The tools of the manual."""
    return json.loads((EXAMPLES / "tools.json").read_bytes())


@pytest.fixture
def bank_log():
    """Its past calls, which teach that 비상금 is the savings account."""
    return [json.loads(line) for line in (EXAMPLES / "calls.jsonl").read_bytes().splitlines()]
