import pytest
from support.forgeries import FORGERIES
from support.handmade import refusal


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_rejected_for_its_own_reason(name, tmp_path):
    assert FORGERIES[name].reason in refusal(tmp_path, FORGERIES[name].build())
