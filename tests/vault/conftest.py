import pytest


@pytest.fixture
def quick_vaults():
    """The vault's own tests take no short cut."""
