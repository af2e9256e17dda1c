import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_player_passes_its_own_tests():
    tests = Path(__file__).with_name("player.test.mjs")
    done = subprocess.run(["node", "--test", tests], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
