// The server's load benchmarks, on loopback: node load.mjs BUILD [--only PART] [--against BUILD].
// It prints one JSON object, and exits with 1 if a bound in docs/performance.md is missed.

import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { WebSocket } from "ws";
import { measureDatabase } from "./database.mjs";
import { cpuShare, peakMegabytes, rounded, runBots, withServer } from "./servers.mjs";

const {
    values: options,
    positionals: [build],
} = parseArgs({
    allowPositionals: true,
    options: { only: { type: "string" }, against: { type: "string" } },
});
const square = { players: 100, warmUp: 3, seconds: 15 };
const island = { players: 1000, warmUp: 10, seconds: 60 };

async function measureRoom(programs, { players, warmUp, seconds }, flags = []) {
    const data = mkdtempSync(join(tmpdir(), "steadyframe-load-"));
    const measure = async (server, url) => {
        const report = runBots(programs, url, players, seconds, flags);
        await sleep(warmUp * 1000);
        const share = await cpuShare(server, seconds - warmUp);
        return {
            ...(await report),
            server_cpu_share: share,
            server_peak_mb: peakMegabytes(server),
        };
    };
    try {
        const args = ["--port", 0, "--data", data];
        return await withServer(join(programs, "steadyframe-server"), args, measure);
    } finally {
        rmSync(data, { recursive: true });
    }
}

/** Each build's server with its own bots, in turn. */
async function measureAgainst(other) {
    const load = { players: 1000, warmUp: 8, seconds: 24 };
    const rounds = [];
    while (rounds.length < 3) {
        const shares = {};
        for (const programs of rounds.length % 2 ? [build, other] : [other, build])
            shares[programs] = (await measureRoom(programs, load)).server_cpu_share;
        rounds.push({ own: shares[build], other: shares[other] });
    }
    const ratios = rounds.map(({ own, other }) => own / other).sort((a, b) => a - b);
    return { rounds, cpu_ratio: rounded(ratios[1]) };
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

const report = {};
const bounds = {};
const parts = {
    async square() {
        report.square = await measureRoom(build, square, ["--at", "village"]);
        report.relay = await measureRelay(square);
        const ratio = report.square.server_cpu_share / report.relay.server_cpu_share;
        report.cpu_against_relay = rounded(ratio);
        bounds["a fifth of the relay's CPU"] = ratio <= 0.2;
    },
    async island() {
        report.island = await measureRoom(build, island);
        const { connected, dropped, moves_undone, server_lag_ms, server_peak_mb } = report.island;
        bounds["none dropped"] = connected === island.players && dropped === 0;
        bounds["no move undone"] = moves_undone === 0;
        bounds["9 updates a second"] = report.island.near_updates_per_s?.min >= 9;
        bounds["lag under half a tick"] = server_lag_ms.p99 < 50;
        bounds["under 200 MB"] = server_peak_mb < 200;
    },
    async against() {
        if (!options.against) return;
        report.against = await measureAgainst(options.against);
        bounds["1.25 times the other build's CPU"] = report.against.cpu_ratio <= 1.25;
    },
    async database() {
        report.database = await measureDatabase(build);
    },
};
if (options.only && !Object.hasOwn(parts, options.only)) {
    console.error(`load: --only must be one of ${Object.keys(parts).join(", ")}`);
    process.exit(2);
}
for (const [name, part] of Object.entries(parts)) {
    if ((options.only ?? name) === name) await part();
}
report.missed = Object.keys(bounds).filter((bound) => !bounds[bound]);
console.log(JSON.stringify(report, null, 2));
process.exitCode = report.missed.length > 0 ? 1 : 0;
