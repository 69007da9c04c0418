import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from fastgrid._parallel.tree import ProcessTree

GRANDCHILD = "import time; print('up', flush=True); time.sleep(60)"
CHILD = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {GRANDCHILD!r}], stdout=sys.stdout)"


def test_killing_a_tree_ends_its_grandchildren_on_any_system():
    tree = ProcessTree([sys.executable, "-c", CHILD], subprocess.DEVNULL, subprocess.PIPE, subprocess.DEVNULL)
    with tree.process.stdout as pipe, ThreadPoolExecutor(1) as pool:
        assert pipe.readline().strip() == b"up"
        tree.kill()
        assert pool.submit(pipe.read).result(timeout=30) == b""  # The pipe closes only when its last writer ends.
