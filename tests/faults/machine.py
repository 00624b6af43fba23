"""A home, a screen and the programs, for one test. STEADYFRAME_BIN names the programs' folder."""

import json
import math
import os
import re
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

BIN = Path(os.environ["STEADYFRAME_BIN"])
GAME = BIN / "steadyframe"
SERVER = BIN / "steadyframe-server"
POSTGRES = Path(__file__).parents[2] / "tools/postgres"

# Its rules count for ever, and each count drops its boxes again.
CLOCKWORK = """format = 2
name = "Clockwork"
size = 256
place = [{ name = "start", at = [0, 0] }]
flag = { ticks = {}, wound = { saved = false } }
rule = [
    { when = "not wound", after = 0.1, set = { wound = true }, add = { ticks = 1 } },
    { when = "wound", after = 0.4, set = { wound = false }, send_home = "box" },
]
piece = [
    { prefab = "well", at = [%s, -9] }, # déplacé
    { prefab = "box", at = [0, -2], above = 1, any_height = true },
    { prefab = "box", at = [0.3, -2], above = 3, any_height = true },
]
[prefab.box]
body = { mass = 5 }
parts = [{ shape = "box", size = [0.7, 0.7, 0.7], colour = "#b08850" }]
"""


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError("what was waited for never came")
        time.sleep(0.05)
    return result


class Machine(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.home = self.scratch / "home"
        self.home.mkdir(mode=0o700)
        self.data = self.home / ".local/share/steadyframe"
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "LANG": "C.UTF-8",
            "SDL_AUDIO_DRIVER": "dummy",
        }

    def start(self, *command, **env):
        """The process ends with the test. `said()` gives its output so far."""
        log = Path(tempfile.mkstemp(dir=self.scratch)[1])
        with log.open("w") as file:
            process = subprocess.Popen(command, env=self.env | env, stdout=file, stderr=file)
        process.said = lambda: log.read_text(errors="replace")
        self.addCleanup(process.wait)
        self.addCleanup(process.kill if command[0] in (GAME, SERVER) else process.terminate)
        return process

    def finish(self, *command, **env):
        return subprocess.run(
            command, env=self.env | env, capture_output=True, text=True, timeout=120
        )

    def output(self, *command, **env):
        finished = self.finish(*command, **env)
        self.assertEqual(finished.returncode, 0, finished.stderr)
        return finished.stdout

    def screen(self, size="1400x900", *more):
        server = self.start("Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", *more)
        self.env["DISPLAY"] = ":" + wait_for(lambda: re.search(r"^(\d+)\n", server.said(), re.M))[1]
        manager = self.start("openbox", "--startup", "echo ready", HOME=str(self.scratch))
        wait_for(lambda: "ready" in manager.said())

    def xdotool(self, words):
        return self.finish("xdotool", *words.split()).stdout.split()

    def window(self, *arguments, **env):
        """Returns once the window has the keyboard."""
        welcomed = not arguments and not (self.home / ".config/steadyframe/settings.ini").exists()
        game = self.start(GAME, *arguments, **env)

        def found():
            self.assertIsNone(game.poll(), game.said())
            ids = self.xdotool(f"search --all --onlyvisible --pid {game.pid} --class steadyframe")
            return len(ids) == 2 and ids[0]

        game.id = wait_for(found)
        self.activate(game)
        if welcomed:
            self.xdotool("key ctrl+2")
        return game

    def activate(self, game):
        self.xdotool(f"windowactivate --sync {game.id} sleep 0.3")

    def quit(self, game):
        self.activate(game)
        self.xdotool("key ctrl+q")
        self.assertEqual(game.wait(30), 0, game.said())

    def server(self, *arguments):
        server = self.start(SERVER, "--port", "0", *arguments)

        def serving():
            self.assertIsNone(server.poll(), server.said())
            return re.search(r"ws://\S+:(\d+)", server.said())

        server.url, server.port = wait_for(serving).group(0, 1)
        return server

    def postgres(self):
        """From then on the servers use it."""
        folder = self.scratch / "postgres"
        programs = os.environ["STEADYFRAME_POSTGRES"]
        database = self.start(POSTGRES, folder, STEADYFRAME_POSTGRES=programs)
        self.addCleanup(database.send_signal, signal.SIGINT)
        wait_for(lambda: "ready to accept" in database.said())
        self.env["STEADYFRAME_DATABASE"] = f"postgresql://steadyframe@/postgres?host={folder}"

    def clockwork(self, well=0):
        world = self.scratch / "horloge 時計.toml"
        world.write_text(CLOCKWORK % well, encoding="utf-8")
        return world

    def saves(self):
        return [json.loads(file.read_text()) for file in self.data.glob("saves/*.json")]

    def walk(self, key="s"):
        """Until the saved game shows that the player has moved, and then stands."""
        before = wait_for(self.saves)[0]["at"]
        self.xdotool(f"keydown {key}")
        wait_for(lambda: math.dist(self.saves()[0]["at"], before) > 1)
        self.xdotool(f"keyup {key} sleep 1.5")
        after = self.saves()[0]["at"]
        return after[0] - before[0], after[2] - before[2]

    def record(self):
        """Starts a capture, and waits until it holds more than the warm-up of a cold cache."""
        before = set(self.data.glob("captures/*.sqlite"))
        self.xdotool("key F8")
        (capture,) = wait_for(lambda: set(self.data.glob("captures/*.sqlite")) - before)
        wait_for(lambda: self.finish(GAME, "report", capture).returncode == 0)
        return capture

    def report(self, capture):
        return json.loads(self.output(GAME, "report", capture, "--json"))
