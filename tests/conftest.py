import pytest

from zasady.bots.learning import library


@pytest.fixture(scope="session", autouse=True)
def learners_cache(tmp_path_factory):
    """No test meets the user's own cache, or trains for a whole minute."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ZASADY_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setattr(library, "FIRST_BUDGET", 0.002)
        yield
