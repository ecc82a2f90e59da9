import pytest

from tests.support.groups import Group


@pytest.fixture
def group(app):
    return Group(app)
