"""What a machine may lack. Each gives a clear message or carries on, and nothing is lost."""

import contextlib
import subprocess

from machine import GAME, SERVER, Machine, wait_for


class Shortages(Machine):
    def small_home(self):
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=32m", "none", self.home], check=True)
        self.addCleanup(subprocess.run, ["umount", "--lazy", self.home])

    def fill_home(self):
        with contextlib.suppress(OSError), (self.home / "filler").open("wb", buffering=0) as file:
            while file.write(bytes(4096)):
                pass

    def test_a_read_only_home(self):
        self.small_home()
        subprocess.run(["mount", "-o", "remount,ro", self.home], check=True)
        self.screen()
        game = self.window()
        wait_for(lambda: "game cannot be saved" in game.said())
        self.xdotool("sleep 1 key F8 sleep 1 key F7 sleep 1")
        self.quit(game)
        self.assertIn("settings cannot be saved", game.said())
        for command in ([SERVER], [GAME, "--host"], [GAME, "new", self.home / "world"]):
            finished = self.finish(*command)
            self.assertEqual(finished.returncode, 2, finished.stderr)
            self.assertIn(str(self.home), finished.stderr)
        self.output(GAME, "shot", self.scratch / "shot.png", "--quality", "low")

    def test_a_disk_that_fills_during_play(self):
        self.small_home()
        self.screen()
        game = self.window()
        self.walk()
        self.record()
        saved = self.saves()
        self.fill_home()
        self.xdotool("key ctrl+t keydown w sleep 1 keyup w key F7")
        wait_for(lambda: "No space left" in game.said())
        self.assertEqual(self.saves(), saved)
        self.xdotool("sleep 2")

        (self.home / "filler").unlink()
        self.quit(game)
        self.assertNotEqual(self.saves(), saved, "what could not be saved is saved at the end")
        self.assertIn(
            "dark_theme=false", (self.home / ".config/steadyframe/settings.ini").read_text()
        )
        captures = list(self.data.glob("captures/*.sqlite"))
        self.assertTrue(captures)
        for capture in captures:
            self.assertGreater(self.report(capture)["frames"], 0)

    def test_a_disk_that_is_full_from_the_start(self):
        self.small_home()
        self.fill_home()
        self.screen()
        game = self.window()
        wait_for(lambda: "No space left" in game.said())
        self.quit(game)
        for command in (
            [SERVER],
            [GAME, "shot", self.home / "shot.png", "--quality", "low"],
            [GAME, "bench", "--quality", "low", "--capture", self.home / "run.sqlite"],
        ):
            finished = self.finish(*command)
            self.assertEqual(finished.returncode, 2, finished.stderr)
            self.assertRegex(finished.stderr, "No space left|disk is full")

    def test_a_disk_that_fills_under_the_server(self):
        self.small_home()
        server = self.server()
        bots = (GAME, "bots", "5", "--join", server.url, "--seconds", "1")
        self.output(*bots)
        self.fill_home()
        # The database's files still have room for a few.
        crowd = self.finish(GAME, "bots", "300", *bots[3:])
        self.assertEqual(crowd.returncode, 1)
        self.assertIn("the server cannot write its data", crowd.stderr)
        (self.home / "filler").unlink()
        self.output(*bots)
        server.terminate()
        self.assertEqual(server.wait(10), 0)

    def test_no_usable_opengl(self):
        self.screen("800x600", "-extension", "GLX")
        broken = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/none", "VK_ICD_FILENAMES": "/none"}
        finished = self.finish(GAME, "shot", self.scratch / "shot.png", **broken)
        self.assertEqual(finished.returncode, 1)
        self.assertIn("no OpenGL 3.3", finished.stderr)

        # Someone who started it from a desktop's menu sees no terminal.
        game = self.start(GAME, **broken)
        box = wait_for(lambda: self.xdotool("search --onlyvisible --name cannot.start"))[0]
        self.xdotool(f"windowactivate --sync {box} key Return")
        self.assertEqual(game.wait(30), 1)
        self.assertIn("no OpenGL 3.3", game.said())

    def test_opengl_that_is_too_old(self):
        finished = self.finish(
            GAME,
            "shot",
            self.scratch / "shot.png",
            MESA_GL_VERSION_OVERRIDE="2.1",
            VK_ICD_FILENAMES="/none",
        )
        self.assertEqual(finished.returncode, 1)
        self.assertIn("no OpenGL 3.3", finished.stderr)

    def test_a_port_in_use(self):
        first = self.server()
        for command in ([SERVER, "--data", self.scratch / "other"], [GAME, "--host"]):
            self.screen()
            finished = self.finish(*command, "--port", first.port)
            self.assertEqual(finished.returncode, 2)
            self.assertRegex(finished.stderr, f"{first.port}.*in use")
        self.output(GAME, "bots", "1", "--join", first.url, "--seconds", "1")

    def test_two_servers_on_one_folder(self):
        self.server()
        finished = self.finish(SERVER, "--port", "0")
        self.assertEqual(finished.returncode, 2)
        self.assertIn("another", finished.stderr.lower())

    def test_two_windows_at_once(self):
        self.screen()
        games = [self.window("--size", "700x500", "--layout", "play") for _ in range(2)]
        for game in games:
            self.activate(game)
            self.walk()
            self.xdotool("key F8")
        self.xdotool("sleep 8")
        for game in games:
            self.quit(game)
            self.assertNotRegex(game.said(), "damaged|cannot|locked")
        captures = list(self.data.glob("captures/*.sqlite"))
        self.assertEqual([self.report(capture)["frames"] > 0 for capture in captures], [True] * 2)
