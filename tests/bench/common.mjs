// What the benchmarks of the window share.

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs, promisify } from "node:util";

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
    // The user's settings, history and caches stay out of it.
    const env = {
        ...process.env,
        XDG_CONFIG_HOME: folder,
        XDG_DATA_HOME: folder,
        XDG_CACHE_HOME: folder,
    };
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

function readOptions(defaults) {
    const options = { json: { type: "boolean" }, help: { type: "boolean" } };
    for (const [name, value] of Object.entries(defaults))
        options[name] = { type: "string", default: `${value}` };
    const { values, positionals } = parseArgs({ allowPositionals: true, options });
    const [rounds, seconds] = [Number(values.rounds), Number(values.seconds)];
    if (positionals.length !== 1) throw new Error(`"${positionals[1]}" is no option`);
    if (!(Number.isInteger(rounds) && rounds >= 1 && rounds <= 50))
        throw new Error(`"${values.rounds}" is not a number of rounds from 1 to 50`);
    if (!(seconds >= 1 && seconds <= 60))
        throw new Error(`"${values.seconds}" is not a number of seconds from 1 to 60`);
    return { ...values, rounds, seconds, build: positionals[0] };
}

/** Reads the command line, and exits with 2 if that is wrong or with 1 if `main` fails. */
export async function runScript(usage, defaults, main) {
    let options;
    try {
        options = readOptions(defaults);
        if (options.help) console.log(usage);
        else await main(options);
    } catch (error) {
        say(options ? error.message : `${error.message}\n${usage}`);
        process.exitCode = options ? 1 : 2;
    }
}
