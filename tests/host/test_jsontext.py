import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guard.host import jsontext
from tests.analysis.test_properties import quick

scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
values = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=10
)


@quick
@given(values, st.booleans())
def test_it_agrees_with_the_json_package(value, sort_keys):
    text = jsontext.dumps(value, sort_keys=sort_keys)
    assert text == json.dumps(value, sort_keys=sort_keys)
    assert jsontext.loads(text) == jsontext.loads(f" {text}\n") == value


@pytest.mark.parametrize("text", ["", "{", '{"a": 1} x', "[1,]", '"\\x"'])
def test_an_error_is_the_json_packages_own(text):
    with pytest.raises(json.JSONDecodeError):
        jsontext.loads(text)
