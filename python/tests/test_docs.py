"""The code in the manual and in the docstrings runs, and all that is public is documented."""

import doctest
import inspect
import re
from pathlib import Path

import matplotlib
import pytest

import floorsight


@pytest.mark.filterwarnings("ignore::floorsight.PlanWarning")
@pytest.mark.parametrize("page", ["docs/python.md", "README.md", "tests/data/release/python.md"])
def test_the_code_on_a_page_runs(root, page):
    matplotlib.use("agg")
    blocks = re.findall(r"```python\n(.*?)```", (root / page).read_text(encoding="utf-8"), re.DOTALL)
    exec("\n".join(blocks), {})
    assert Path("cameras.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("module", [floorsight, floorsight._plan])
def test_the_examples_in_docstrings_hold(module):
    failed, tried = doctest.testmod(module)
    assert failed == 0 < tried


def test_all_that_is_public_has_a_docstring():
    for name in floorsight.__all__:
        item = getattr(floorsight, name)
        members = vars(item).items() if inspect.isclass(item) else ()
        for each in [item, *(member for name, member in members if not name.startswith("_"))]:
            assert each.__doc__, each
