"""Soaks of what `steadyframe soak` does not do. Memory and open files must level off."""

import os
import re
import socket
from pathlib import Path

from machine import GAME, Machine, wait_for

ROUNDS = int(os.environ.get("ROUNDS", "60"))


class Leaks(Machine):
    def soak(self, play_a_round, **processes):
        """Holds the last third's peaks against the middle third's."""
        samples = {name: [] for name in processes}
        for number in range(ROUNDS):
            play_a_round(number)
            for name, process in processes.items():
                self.assertIsNone(process.poll(), process.said())
                folder = Path("/proc", str(process.pid))
                kibibytes = int(re.search(r"VmRSS:\s*(\d+)", (folder / "status").read_text())[1])
                samples[name].append((kibibytes / 1024, len(os.listdir(folder / "fd"))))
        for name, taken in samples.items():
            third = ROUNDS // 3
            middle, last = (
                map(max, zip(*part, strict=True)) for part in (taken[third:-third], taken[-third:])
            )
            for what, before, after in zip(("MiB", "files"), middle, last, strict=True):
                print(f"{name}: {before:.0f} and then {after:.0f} {what}")
                self.assertLess(after, before * 1.03 + 3, name)

    def test_a_host_who_edits_and_a_guest_who_is_sent_each_edit(self):
        self.screen()
        world = self.clockwork()
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        host = self.window(world, "--layout=author", "--host", f"--port={port}", "--size=900x600")
        url = f"ws://127.0.0.1:{port}"
        home = self.scratch / "guest"
        guest = self.start(GAME, "--join", url, "--accept-world", "--size=320x200", HOME=str(home))

        def received():
            return len(list(home.glob(".cache/steadyframe/worlds/*.sfworld")))

        wait_for(received)
        self.xdotool("sleep 10")
        self.activate(host)
        self.xdotool("key ctrl+shift+e sleep 0.5 type well")
        self.xdotool("sleep 0.5 key Return sleep 0.3 key Escape sleep 0.3")

        def edit(_):
            before = received()
            self.xdotool("key Up sleep 0.1 key ctrl+z sleep 0.1 key Right sleep 0.1 key ctrl+s")
            wait_for(lambda: received() > before)

        self.soak(edit, host=host, guest=guest)

    def test_a_cluster_whose_players_come_and_go(self):
        self.postgres()
        world = ("--world", self.clockwork())
        one, two = self.server(*world), self.server(*world)

        def visit(number):
            url = (one, two)[number % 2].url
            self.output(GAME, "bots", "30", "--join", url, "--seconds", "1", *world)

        self.soak(visit, one=one, two=two)
