"""Kills at seeded random moments. Whatever is then on disk must open."""

import contextlib
import json
import os
import random
import re
import sqlite3
import time

from machine import GAME, SERVER, Machine, wait_for

EDITOR_ROUNDS = 20
ROUNDS = (int(os.environ.get("KILLS", "160")) - EDITOR_ROUNDS) // 7
EDITED = """format = 2
name = "Édité"
size = 1024
place = [{ name = "start", at = [0, 0] }]
piece = [{ prefab = "well", at = [%s, -9] }] # déplacé
"""


class Kills(Machine):
    def setUp(self):
        super().setUp()
        self.random = random.Random(int(os.environ.get("SEED", "1")))

    def kill_within(self, process, seconds):
        time.sleep(self.random.uniform(0, seconds))
        self.assertIsNone(process.poll(), process.said())
        process.kill()
        process.wait()

    def rows(self, database, table):
        """Looks at a copy, so that the program is still the first to open the real one."""
        copy = self.scratch / "copy"
        for suffix in ("", "-journal", "-wal"):
            source, target = (path.with_name(path.name + suffix) for path in (database, copy))
            target.unlink(missing_ok=True)
            if source.exists():
                target.write_bytes(source.read_bytes())
        with contextlib.closing(sqlite3.connect(copy)) as opened:
            self.assertEqual(opened.execute("PRAGMA integrity_check").fetchall(), [("ok",)])
            known = opened.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchall()
            return opened.execute(f"SELECT count(*) FROM {table}").fetchone()[0] if known else 0

    def check_capture(self, capture):
        frames = self.rows(capture, "frames")
        finished = self.finish(GAME, "report", capture)
        # One that was killed before its first commit of play opens, and says that it is empty.
        if finished.returncode != 0:
            self.assertRegex(finished.stderr, "no frames")
        return frames

    def test_the_game_as_it_plays_saves_and_records(self):
        self.screen()
        checked = set()
        for number in range(ROUNDS):
            game = self.window(*(["--host", "--port", "0"] if number % 3 == 2 else []))
            keys = (
                f"sleep 0.5 key F8 keydown {self.random.choice('wasd')} key ctrl+t sleep 0.7 key F7"
            )
            typing = self.start("xdotool", *keys.split())
            self.kill_within(game, 3 if number % 8 else 10)
            typing.wait()
            self.xdotool("keyup w keyup a keyup s keyup d")
            self.assertNotRegex(game.said(), "damaged|cannot")
            self.assertTrue(all("hero" in save for save in self.saves()))
            for capture in set(self.data.glob("captures/*.sqlite")) - checked:
                self.check_capture(capture)
                checked.add(capture)
            for database in [*self.data.glob("history.sqlite"), *self.data.glob("hosted/*.sqlite")]:
                self.rows(database, "history")
        game = self.window()
        self.walk("w")
        self.quit(game)
        self.assertNotRegex(game.said(), "damaged|cannot")
        self.assertEqual(list(self.home.rglob("*.damaged*")), [])
        self.assertGreater(len(checked), ROUNDS // 3)

    def test_the_editor_as_a_piece_is_moved_and_saved(self):
        """Each press of an arrow is half a metre, so the file tells how many were kept."""
        self.screen()
        world = self.scratch / "world.toml"
        world.write_text(EDITED % 0, encoding="utf-8")

        def kept():
            text = world.read_text(encoding="utf-8")
            east = re.search(r"at = \[([\d.]+), -9\]", text)[1]
            self.assertEqual(text, EDITED % east)
            return round(float(east) * 2)

        def opened():
            # The key for the Pieces panel would hide it, if it were remembered as shown.
            for settings in self.home.rglob("*.ini"):
                settings.unlink()
            game = self.window(world, "--layout", "author", "--quality", "low")
            self.xdotool("sleep 4 key ctrl+shift+e sleep 0.5 type well")
            self.xdotool("sleep 0.5 key Return sleep 0.3 key Escape sleep 0.3 key ctrl+s sleep 0.7")
            return game

        def warmed():
            """A first start compiles shaders, and takes no edit until it has."""
            game = opened()
            self.xdotool("key Right sleep 0.5 key ctrl+s sleep 0.5")
            if kept() == 0:
                time.sleep(10)
                self.kill_within(game, 0)
            return kept() > 0 and game

        game, losses = wait_for(warmed), []
        for _ in range(EDITOR_ROUNDS):
            before, presses = kept(), []
            for _ in range(self.random.randint(4, 30)):
                self.xdotool("key Right" + (" key ctrl+s" if self.random.random() < 0.1 else ""))
                presses.append(time.monotonic())
                time.sleep(self.random.uniform(0, 0.15))
            self.kill_within(game, 0.05)
            killed = time.monotonic()
            self.assertGreaterEqual(kept(), before)
            game = opened()
            self.assertLessEqual(kept() - before, len(presses))
            losses.append(max((killed - lost for lost in presses[kept() - before :]), default=0))
        print("Seconds of work lost:", *(f"{loss:.1f}" for loss in losses))
        self.assertLess(max(losses), 3)
        self.assertGreater(kept(), EDITOR_ROUNDS)

    def test_a_recording(self):
        self.screen()
        frames = 0
        for number in range(ROUNDS):
            capture = self.scratch / f"{number}.sqlite"
            bench = self.start(
                GAME, "bench", "--quality=low", "--size=320x200", "--capture", capture
            )
            wait_for(capture.exists)
            self.kill_within(bench, 1.5)
            frames += self.check_capture(capture)
        self.assertGreater(frames, ROUNDS)

    def test_the_server_as_players_join(self):
        accounts = 0
        for number in range(ROUNDS):
            server = self.server()
            bots = self.start(GAME, "bots", "60", "--join", server.url, "--seed", str(number))
            self.kill_within(server, 2.5)
            bots.kill()
            before, accounts = accounts, self.rows(self.data / "server/room.sqlite", "accounts")
            self.assertGreaterEqual(accounts, before)
        self.assertGreater(accounts, ROUNDS)
        self.output(GAME, "bots", "2", "--join", self.server().url, "--seconds", "1")

    def test_a_story_among_falling_bodies(self):
        self.screen()
        world, ticks = self.clockwork(), 0
        for number in range(ROUNDS):
            room = ["--host", "--port", "0"] if number % 2 else []
            game = self.start(GAME, world, "--layout=play", "--size=320x200", *room)
            self.kill_within(game, 3 if number % 8 else 10)
            self.assertNotRegex(game.said(), "damaged|cannot")
            before, ticks = ticks, sum(save["flags"].get("ticks", 0) for save in self.saves())
            self.assertGreaterEqual(ticks, before)
        self.assertGreater(ticks, ROUNDS // 4)

    def test_packing_a_world(self):
        world, packed = self.clockwork(), self.scratch / "a.sfworld"
        began = time.monotonic()
        self.output(GAME, "pack", world, packed)
        whole, seconds = packed.read_bytes(), time.monotonic() - began
        for _ in range(ROUNDS):
            packing = self.start(GAME, "pack", world, packed)
            time.sleep(self.random.uniform(seconds / 2, seconds))
            packing.kill()
            packing.wait()
            self.assertEqual(packed.read_bytes(), whole)

    def test_a_guest_as_it_fetches_a_world(self):
        self.screen()
        fetched = set()
        for number in range(ROUNDS):
            server = self.server("--world", self.clockwork(number / 4))
            guest = self.start(GAME, "--join", server.url, "--accept-world", "--size=320x200")
            self.kill_within(guest, 3 if number % 8 else 10)
            self.assertNotRegex(guest.said(), "damaged|cannot")
            server.terminate()
            server.wait()
            for packed in set(self.home.glob(".cache/steadyframe/worlds/*.sfworld")) - fetched:
                self.output(GAME, "census", "--world", packed)
                fetched.add(packed)
        self.assertGreater(len(fetched), ROUNDS // 8)

    def test_the_servers_of_a_cluster(self):
        self.postgres()
        world = ("--world", self.clockwork())
        servers, accounts = [self.server(*world), self.server(*world)], 0
        for number in range(ROUNDS):
            victim = servers.pop(self.random.randrange(2))
            bots = self.start(
                GAME, "bots", "10", "--join", victim.url, "--seed", str(number), *world
            )
            self.kill_within(victim, 1.5)
            servers.append(self.server(*world))
            bots.kill()
            listed = json.loads(self.output(SERVER, "accounts", "--json"))["accounts"]
            self.assertGreaterEqual(len(listed), accounts)
            self.assertEqual(len({account["name"] for account in listed}), accounts := len(listed))
        self.assertGreater(accounts, ROUNDS)
        for server in servers:
            self.output(GAME, "bots", "2", "--join", server.url, "--seconds", "1", *world)
