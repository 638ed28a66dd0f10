import pytest

from tests.releases.installed import RELEASES


@pytest.fixture(scope="module", params=RELEASES, ids="release-{}".format)
def release(request):
    return request.param
