"""No network, no base model, or a broken checkpoint: only what needs it stops."""

import json
import shutil

from processes import run_python

from core.paths import CHECKPOINTS
from core.pretrained import minilm_folder

# Prints each page's complaints, whether torch was loaded, and every attempt to reach the network.
VISIT = r"""
import json, pathlib, sys
reached = []
def forbid(event, arguments):
    if event == "socket.getaddrinfo" or (event == "socket.connect" and isinstance(arguments[1], tuple)):
        reached.append(event)
        raise OSError("No network")
sys.addaudithook(forbid)
import core.paths
core.paths.CHECKPOINTS = pathlib.Path(sys.argv[1])
from streamlit.testing.v1 import AppTest
from core.problem import Problem
app = AppTest.from_string("import app; app.main()", default_timeout=120)
app.session_state["problem"] = Problem("1", "A cart does a steady 3 m/s for 7 s. How far does it go?")
seen = {}
def note(name):
    seen[name] = [e.value.replace("\\", "") for e in (*app.error, *app.warning, *app.exception)]
app.run()
note("generate")
next(button for button in app.button if "Put all" in button.label).click().run()
note("worksheet")
seen["torch"] = "torch" in sys.modules
for name in ("map", "bank", "solve", "similar"):
    app.switch_page(str(core.paths.ROOT / "pages" / f"{name}.py")).run()
    note(name)
print(json.dumps(seen | {"reached": reached}))
"""


def complaints(checkpoints=CHECKPOINTS, **environment):
    done = run_python(VISIT, checkpoints, **environment)
    assert done.returncode == 0, done.stderr
    return {name: found for name, found in json.loads(done.stdout).items() if found}


def test_after_set_up_nothing_reaches_for_the_network_and_generate_needs_no_torch(filled_home):
    minilm_folder()
    assert complaints() == {}


def test_without_the_base_model_the_rest_says_how_to_get_it(filled_home, tmp_path):
    empty = {name: str(tmp_path / name) for name in ("HF_HOME", "HF_HUB_CACHE", "STEPLADDER_CACHE")}
    found = complaints(HF_HUB_OFFLINE="1", STEPLADDER_MINILM="", **empty)
    assert set(found) == {"solve", "similar"}
    assert all("python -m core setup" in messages[0] for messages in found.values())


def test_a_broken_checkpoint_disables_only_what_needs_it(filled_home, tmp_path):
    folder = shutil.copytree(CHECKPOINTS, tmp_path / "checkpoints")
    (folder / "lstm.safetensors").unlink()
    encoder = folder / "encoder.safetensors"
    encoder.write_bytes(encoder.read_bytes()[:5000])
    found = complaints(folder)
    assert set(found) == {"solve", "map", "similar"}
    assert ["lstm.safetensors is missing" in message for message in found["solve"]] == [True]
    assert "encoder.safetensors is damaged" in found["map"][0]
