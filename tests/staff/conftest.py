import pytest

from tests.staff.scene import Scene


@pytest.fixture
def scene(owner, tmp_path):
    return Scene(owner, tmp_path)
