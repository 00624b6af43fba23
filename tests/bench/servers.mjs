// Running servers and bots on loopback, and reading what they cost from /proc.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const ticksPerSecond = Number(execFileSync("getconf", ["CLK_TCK"]));

export const rounded = (value) => Math.round(value * 1000) / 1000;

export function cpuSeconds(child) {
    const fields = readFileSync(`/proc/${child.pid}/stat`, "utf8").split(") ")[1].split(" ");
    return (Number(fields[11]) + Number(fields[12])) / ticksPerSecond;
}

export function peakMegabytes(child) {
    const status = readFileSync(`/proc/${child.pid}/status`, "utf8");
    return rounded((Number(status.match(/VmHWM:\s*(\d+)/)[1]) * 1024) / 1e6);
}

/** The share of one core that a process uses over the coming seconds. */
export async function cpuShare(child, seconds) {
    const [cpu, time] = [cpuSeconds(child), performance.now()];
    await sleep(seconds * 1000);
    return rounded(((cpuSeconds(child) - cpu) * 1000) / (performance.now() - time));
}

/** Runs a program that prints its address first, for as long as `work` takes. */
export async function withServer(program, args, work) {
    const child = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
    try {
        const [line] = await once(createInterface(child.stdout), "line");
        return await work(child, line.match(/ws:\/\/\S+/)[0]);
    } finally {
        child.kill();
        await once(child, "exit");
    }
}

/** Starts the bots of a build, and promises their report. */
export async function runBots(build, url, players, seconds, flags = []) {
    const args = ["bots", players, "--join", url, "--seconds", seconds, "--json", ...flags];
    const bots = spawn(join(build, "steadyframe"), args, { stdio: ["ignore", "pipe", 2] });
    return JSON.parse(await text(bots.stdout));
}
