"""Other screens, languages and window systems, and quitting at bad moments."""

import json
import math

from machine import GAME, Machine, wait_for


class Desktops(Machine):
    def test_tiny_and_4k_at_twice_the_scale(self):
        self.screen("3840x2160")
        for scale, key in (("1", "s"), ("2", "w")):
            game = self.window(QT_SCALE_FACTOR=scale)
            for layout in "123":
                for size in ("1 1", "3840 2130"):
                    self.xdotool(f"key ctrl+{layout} windowsize {game.id} {size} sleep 1")
            self.xdotool(f"key ctrl+1 windowsize {game.id} 1000 700")
            self.walk(key)
            self.quit(game)

    def box(self, window):
        words = self.xdotool(f"getwindowgeometry --shell {window}")
        return {key: int(value) for key, value in (word.split("=") for word in words)}

    def test_the_first_window_leaves_room_for_its_title_bar(self):
        self.screen("1366x768")
        game = self.window()
        # xdotool counts the bar, of 20 pixels, twice.
        self.assertGreaterEqual(self.box(game.id)["Y"], 40)
        self.quit(game)

    def test_a_layout_from_a_monitor_that_is_gone(self):
        self.screen("3840x2160")
        game = self.window()
        self.xdotool(f"windowmove {game.id} 2200 1200 sleep 1 key ctrl+Tab ctrl+f sleep 1")
        self.quit(game)

        self.screen("1366x768")
        game = self.window("--layout", "play")
        self.xdotool("key ctrl+2 sleep 1")
        shown = self.xdotool(f"search --all --onlyvisible --pid {game.pid} --class steadyframe")
        self.assertEqual(len(shown), 3, "the window, its viewport and the floating panel")
        for window in shown:
            box = self.box(window)
            self.assertTrue(0 <= box["X"] + box["WIDTH"] // 2 < 1366, box)
            self.assertTrue(0 <= box["Y"] + box["HEIGHT"] // 2 < 768, box)
        self.quit(game)

    def test_quitting_while_building_recording_and_connected(self):
        self.screen()
        server = self.server()
        for arguments in (["--layout", "author"], ["--by", "plane", "--quality", "high"]) * 3:
            self.quit(self.window(*arguments))
        for arguments in (["--join", server.url], ["--host", "--port", "0"]):
            game = self.window(*arguments, "--quality", "low", "--layout", "qa")
            self.xdotool("sleep 3 keydown w")
            self.record()
            self.xdotool("keyup w")
            self.quit(game)
        wait_for(lambda: "left" in server.said())
        captures = list(self.data.glob("captures/*.sqlite"))
        self.assertEqual([self.report(capture)["frames"] > 0 for capture in captures], [True] * 2)

    def test_a_german_locale(self):
        self.output("localedef", "-i", "de_DE", "-f", "UTF-8", self.scratch / "de_DE.UTF-8")
        german = {"LOCPATH": str(self.scratch), "LC_ALL": "de_DE.UTF-8"}
        self.assertEqual(self.output("locale", "decimal_point", **german), ",\n")
        self.screen()
        game = self.window("--at=2.5,12.5", **german)
        wait_for(self.saves)
        self.assertAlmostEqual(self.saves()[0]["at"][0], 2.5, 1)
        capture = self.record()
        self.walk()
        self.quit(game)

        results = []
        for env in ({}, german):
            table, page, picture = (self.scratch / f"out.{end}" for end in ("csv", "html", "png"))
            self.output(GAME, "export", capture, table, **env)
            results.append(
                (
                    json.loads(self.output(GAME, "census", "--at=2.5,12.5", "--json", **env)),
                    self.output(GAME, "report", table, "--html", page, **env),
                    table.read_text(),
                    page.read_text(),
                )
            )
            self.output(GAME, "shot", picture, "--look=10.5,20.5", "--size=320x200", **env)
        self.assertEqual(*results)

    def test_wayland_with_mouse_look(self):
        # Weston shows its one output on a virtual X screen, which gives it real keys and a mouse.
        self.screen("1000x700")
        runtime = {"XDG_RUNTIME_DIR": str(self.home)}
        options = "--backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --socket=test"
        self.start("weston", *options.split(), "--fullscreen", **runtime)
        wait_for((self.home / "test").exists)
        game = self.start(GAME, "--layout=play", DISPLAY="", WAYLAND_DISPLAY="test", **runtime)
        wait_for(self.saves)
        before = complex(*self.walk("s"))
        self.xdotool("mousemove 300 400 mousedown 1 sleep 0.2 mousemove 450 400 sleep 0.2")
        self.xdotool("mousemove 614 400 sleep 0.2 mouseup 1")
        turn = complex(*self.walk("s")) / before
        self.assertAlmostEqual(math.degrees(math.atan2(turn.imag, turn.real)), 90, delta=25)

        # A panel must take the keys and give them back.
        stood = self.saves()[0]["at"]
        self.xdotool("key ctrl+shift+e sleep 1 keydown s sleep 0.5 keyup s sleep 1")
        self.assertEqual(self.saves()[0]["at"], stood)
        self.xdotool("key Escape sleep 0.5")
        self.walk("w")
        self.xdotool("key ctrl+q")
        self.assertEqual(game.wait(30), 0, game.said())
