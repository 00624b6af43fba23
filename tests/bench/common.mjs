// What the benchmarks of the window share.

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

export const size = { width: 1280, height: 720 };

export const rounded = (value) => Math.round(value * 100) / 100;

export function median(values) {
    const sorted = values.toSorted((a, b) => a - b);
    return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Each round gives one ratio, so that the machine's changes of pace between rounds cancel. */
export function ratioOf(above, below) {
    const ratios = above.map((value, round) => value / below[round]);
    return {
        median: rounded(median(ratios)),
        least: rounded(Math.min(...ratios)),
        most: rounded(Math.max(...ratios)),
    };
}

export function say(text) {
    process.stderr.write(`${text}\n`);
}

export function printTable(rows) {
    const widths = rows[0].map((_, column) => Math.max(...rows.map((r) => `${r[column]}`.length)));
    for (const row of rows) {
        const cells = row.map((cell, column) =>
            column === 0 ? `${cell}`.padEnd(widths[0]) : `${cell}`.padStart(widths[column]),
        );
        console.log(cells.join("   ").trimEnd());
    }
}

/** Gives `work` a scratch folder, and a function that runs a command and returns its JSON. */
export async function withSteadyframe(build, work) {
    const folder = mkdtempSync(join(tmpdir(), "steadyframe-bench-"));
    // The user's settings and history stay out of it. Their shader cache is used.
    const env = { ...process.env, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder };
    const steadyframe = async (...args) => {
        const program = join(build, "steadyframe");
        const { stdout } = await promisify(execFile)(program, [...args, "--json"], { env });
        return JSON.parse(stdout);
    };
    try {
        return await work(steadyframe, folder);
    } finally {
        rmSync(folder, { recursive: true, maxRetries: 5 });
    }
}
