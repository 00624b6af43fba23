// The server's load benchmarks, on loopback: node load.mjs BUILD_FOLDER. It prints one JSON object,
// and exits with 1 if a bound in docs/performance.md is missed.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";

const build = process.argv[2];
const ticksPerSecond = Number(execFileSync("getconf", ["CLK_TCK"]));
const square = { players: 100, warmUp: 3, seconds: 15 };
const island = { players: 1000, warmUp: 10, seconds: 60 };

const rounded = (value) => Math.round(value * 1000) / 1000;

function cpuSeconds(child) {
    const fields = readFileSync(`/proc/${child.pid}/stat`, "utf8").split(") ")[1].split(" ");
    return (Number(fields[11]) + Number(fields[12])) / ticksPerSecond;
}

function peakMegabytes(child) {
    const status = readFileSync(`/proc/${child.pid}/status`, "utf8");
    return rounded((Number(status.match(/VmHWM:\s*(\d+)/)[1]) * 1024) / 1e6);
}

/** The share of one core that a process uses over the coming seconds. */
async function cpuShare(child, seconds) {
    const [cpu, time] = [cpuSeconds(child), performance.now()];
    await sleep(seconds * 1000);
    return rounded(((cpuSeconds(child) - cpu) * 1000) / (performance.now() - time));
}

/** Runs a program that prints its address first, for as long as `work` takes. */
async function withServer(program, args, work) {
    const child = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
    try {
        const [line] = await once(createInterface(child.stdout), "line");
        return await work(child, line.match(/ws:\/\/\S+/)[0]);
    } finally {
        child.kill();
        await once(child, "exit");
    }
}

async function measureRoom({ players, warmUp, seconds }, flags) {
    const data = mkdtempSync(join(tmpdir(), "steadyframe-load-"));
    const measure = async (server, url) => {
        const args = ["bots", players, "--join", url, "--seconds", seconds, "--json", ...flags];
        const bots = spawn(join(build, "steadyframe"), args, { stdio: ["ignore", "pipe", 2] });
        const report = text(bots.stdout);
        await sleep(warmUp * 1000);
        const share = await cpuShare(server, seconds - warmUp);
        return {
            ...JSON.parse(await report),
            server_cpu_share: share,
            server_peak_mb: peakMegabytes(server),
        };
    };
    try {
        const args = ["--port", 0, "--data", data];
        return await withServer(join(build, "steadyframe-server"), args, measure);
    } finally {
        rmSync(data, { recursive: true });
    }
}

/** Sends ten moves a second from a circle round the square, as a bot does. */
function walk(socket, index, players) {
    const step = () => {
        const heading = index + performance.now() / 5000;
        const [x, z] = [Math.cos(heading), Math.sin(heading)].map((unit) => rounded(10 * unit));
        socket.send(JSON.stringify({ x, y: 15, z, heading: rounded(heading), stance: 0 }));
    };
    setTimeout(
        () => {
            const timer = setInterval(step, 100);
            socket.on("close", () => clearInterval(timer));
        },
        (100 * index) / players,
    );
}

function measureRelay({ players, warmUp, seconds }) {
    const script = join(import.meta.dirname, "relay.mjs");
    return withServer(process.execPath, [script], async (relay, url) => {
        const sockets = Array.from({ length: players }, () => new WebSocket(url));
        await Promise.all(sockets.map((socket) => once(socket, "open")));
        let delivered = 0;
        sockets.forEach((socket, index) => {
            socket.on("message", () => delivered++);
            walk(socket, index, players);
        });
        await sleep(warmUp * 1000);
        delivered = 0;
        const share = await cpuShare(relay, seconds - warmUp);
        const owed = players * (players - 1) * 10 * (seconds - warmUp);
        const result = { server_cpu_share: share, share_delivered: rounded(delivered / owed) };
        for (const socket of sockets) socket.terminate();
        return result;
    });
}

const report = {
    square: await measureRoom(square, ["--at", "village"]),
    relay: await measureRelay(square),
    island: await measureRoom(island, []),
};
report.cpu_against_relay = rounded(report.square.server_cpu_share / report.relay.server_cpu_share);
report.missed = Object.entries({
    "a fifth of the relay's CPU": report.cpu_against_relay <= 0.2,
    "none dropped": report.island.connected === island.players && report.island.dropped === 0,
    "9 updates a second": report.island.near_updates_per_s?.min >= 9,
    "lag under half a tick": report.island.server_lag_ms.p99 < 50,
    "under 200 MB": report.island.server_peak_mb < 200,
}).flatMap(([bound, held]) => (held ? [] : [bound]));
console.log(JSON.stringify(report, null, 2));
process.exitCode = report.missed.length > 0 ? 1 : 0;
