// What PostgreSQL costs for each player of a cluster, while they all walk.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { rounded, runBots } from "./servers.mjs";

const load = { servers: 3, players: 900, arriving: 8, seconds: 40 };

/** Of the postmaster and all its children. The scheduler counts in nanoseconds. */
function cpuSecondsOfFamily(pid) {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g);
    const nanoseconds = (id) => Number(readFileSync(`/proc/${id}/schedstat`, "utf8").split(" ")[0]);
    return [pid, ...children].reduce((sum, id) => sum + nanoseconds(id), 0) / 1e9;
}

async function measure(build, folder, urls) {
    const pid = Number.parseInt(readFileSync(join(folder, "data/postmaster.pid"), "utf8"), 10);
    const ask = (query) => {
        const args = ["-XAtc", query, `postgresql://steadyframe@/postgres?host=${folder}`];
        return Number(execFileSync(join(process.env.STEADYFRAME_POSTGRES, "psql"), args));
    };
    const sample = () => ({
        wal: ask("SELECT pg_current_wal_lsn() - '0/0'"),
        writes: ask("SELECT pg_snapshot_xmax(pg_current_snapshot())"),
        bytes: ask("SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"),
        cpu: cpuSecondsOfFamily(pid),
        time: performance.now() / 1000,
    });
    const empty = sample();
    const each = load.players / load.servers;
    const reports = urls.map((url, seed) =>
        runBots(build, url, each, load.arriving + load.seconds + 3, ["--seed", seed]),
    );
    await sleep(load.arriving * 1000);
    const first = sample();
    await sleep(load.seconds * 1000);
    const last = sample();
    const rate = (key) => (last[key] - first[key]) / (last.time - first.time);
    const joining = first.cpu - empty.cpu - rate("cpu") * (first.time - empty.time);
    return {
        connected: (await Promise.all(reports)).reduce((sum, bots) => sum + bots.connected, 0),
        cpu_share: rounded(rate("cpu")),
        cpu_us_per_player_s: rounded((rate("cpu") * 1e6) / load.players),
        wal_bytes_per_player_s: rounded(rate("wal") / load.players),
        writing_commits_per_server_s: rounded(rate("writes") / load.servers),
        cpu_ms_per_new_account: rounded((joining * 1000) / load.players),
        bytes_per_account: rounded((last.bytes - empty.bytes) / load.players),
    };
}

export async function measureDatabase(build) {
    const folder = mkdtempSync(join(tmpdir(), "steadyframe-cluster-"));
    const args = [join(build, "steadyframe-server"), load.servers, "--data", folder, "--port", 0];
    const cluster = spawn(join(import.meta.dirname, "../../tools/cluster"), args, {
        stdio: ["ignore", "pipe", "inherit"],
    });
    try {
        const urls = [];
        for await (const line of createInterface(cluster.stdout)) {
            urls.push(...(line.match(/ws:\/\/\S+/) ?? []));
            if (urls.length === load.servers) break;
        }
        cluster.stdout.resume();
        return await measure(build, folder, urls);
    } finally {
        cluster.kill();
        await once(cluster, "exit");
        rmSync(folder, { recursive: true });
    }
}
