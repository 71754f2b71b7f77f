import sys

import pytest

from benchmarks.soak import soak


@pytest.mark.skipif(sys.platform != "linux", reason="reads the server's memory from /proc")
def test_a_short_soak_ends_with_the_findings_of_a_fresh_check(tmp_path):
    outcome = soak(tmp_path, events=500, seed=1, files=200)
    assert outcome["published"] > 50
    assert outcome["groups"] > 50
