// What Steadyframe costs against itself: larger worlds, bodies, edits, panels, a fight and another build.
// node ratios.mjs BUILD_FOLDER [--json] [--rounds N] [--seconds N] [--only PART] [--against BUILD_FOLDER]

import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { printTable, ratioOf, runScript, say, withSteadyframe } from "./common.mjs";
import { island, rowsOfBodies, writeWorld } from "./worlds.mjs";

const usage =
    "usage: ./run ratios [--json] [--rounds 1..50] [--seconds 1..60] [--only PART] [--against BUILD_FOLDER]";
const tourSeconds = 100;
const megabytes = (report) => (report.peak_rss_mb * 2 ** 20) / 1e6;
const frame = (report) => report.frame_ms.p50;

/** Runs each of `sides` once a round, in an order that turns, and returns their reports. */
async function inTurns(title, sides, { steadyframe, options }, programs) {
    const reports = sides.map(() => []);
    for (let round = 0; round < options.rounds; ++round) {
        say(`${title}: round ${round + 1} of ${options.rounds}`);
        for (let step = 0; step < sides.length; ++step) {
            const side = (step + round) % sides.length;
            reports[side].push(
                await (programs?.[side] ?? steadyframe)(
                    "bench",
                    ...sides[side],
                    "--seconds",
                    `${options.seconds}`,
                ),
            );
        }
    }
    return reports;
}

function spread(values) {
    return ratioOf(
        values,
        values.map(() => 1),
    );
}

async function measureVillage(tools) {
    const low = ["village", "--quality", "low"];
    const [bare, high, none, all] = await inTurns(
        "The village",
        [
            low,
            ["village", "--quality", "high"],
            [...low, "--window"],
            [...low, "--window", "--panels"],
        ],
        tools,
    );
    const main = (report) => report.main_ms.p50;
    return {
        panels_over_none: { bound: 1.1, ...ratioOf(all.map(frame), none.map(frame)) },
        main_ms_low: { bound: 1.5, ...spread(bare.map(main)) },
        main_ms_high: { bound: 1.5, ...spread(high.map(main)) },
        low_frame_ms: spread(bare.map(frame)),
    };
}

async function measureWorlds(tools) {
    const worlds = [
        ["one", 2048, 900],
        ["wide", 20480, 90_000],
        ["full", 22528, 100_000],
        ["near", 2048, 900, 0],
        ["far", 32384, 225_000, 15_000],
    ];
    const sides = worlds.map(([name, ...shape]) => {
        writeWorld(join(tools.folder, name), ...shape);
        return ["--world", join(tools.folder, name), "--quality", "low"];
    });
    const [one, wide, full, near, far] = await inTurns("Larger worlds", sides, tools);
    const over = (reports, read) => ratioOf(reports.map(read), one.map(read));
    return {
        frame_at_100_times_the_area: { bound: 1.1, ...over(wide, frame) },
        frame_with_100000_pieces: { bound: 1.1, ...over(full, frame) },
        frame_15_km_out_at_250_times_the_area: {
            bound: 1.05,
            ...ratioOf(far.map(frame), near.map(frame)),
        },
        memory_at_100_times_the_area: { bound: 1.5, ...over(wide, megabytes) },
        memory_with_100000_pieces: { bound: 2, ...over(full, megabytes) },
        memory_of_the_smallest_mb: spread(one.map(megabytes)),
    };
}

async function measureBodies(tools) {
    const sides = [10, 10_000].map((count) => {
        const folder = join(tools.folder, `bodies-${count}`);
        writeWorld(folder, 2048, 900);
        appendFileSync(join(folder, "world.toml"), rowsOfBodies(count));
        return ["--world", folder, "--quality", "low"];
    });
    const [few, many] = await inTurns("Far bodies", sides, tools);
    const main = (report) => report.main_ms.p50;
    const rounds = `${execFileSync(join(tools.options.build, "tumble"), [`${tools.options.rounds}`])}`;
    const column = (index) =>
        rounds
            .trim()
            .split("\n")
            .map((line) => Number(line.split(" ")[index]));
    return {
        main_with_10000_far_bodies: { bound: 1.1, ...ratioOf(many.map(main), few.map(main)) },
        tumbling_over_bare_bullet: { bound: 1.5, ...ratioOf(column(0), column(1)) },
    };
}

function measureEditing({ folder, options }) {
    const env = { ...process.env, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder };
    const worlds = { island: join(folder, "edited-island") };
    cpSync(island, worlds.island, { recursive: true });
    for (const [name, size, pieces] of [
        ["few", 2048, 1000],
        ["many", 22528, 100_000],
    ]) {
        worlds[name] = join(folder, `edited-${name}`);
        writeWorld(worlds[name], size, pieces);
    }
    const runs = { island: [], few: [], many: [] };
    for (let round = 0; round < options.rounds; ++round) {
        say(`Editing: round ${round + 1} of ${options.rounds}`);
        for (const [name, world] of Object.entries(worlds))
            runs[name].push(
                JSON.parse(execFileSync(join(options.build, "editing"), [world, "2"], { env })),
            );
    }
    const of = (name, key) => runs[name].map((run) => run[`${key}_ms`]);
    const over = (name, above, below) => ratioOf(of(name, above), of(name, below));
    const figures = {
        drag_over_ordinary_frame: { bound: 1.2, ...over("island", "drag_frame", "ordinary_frame") },
        drag_over_frame_with_no_sweep: over("island", "drag_frame", "quiet_frame"),
        drag_among_100000: { bound: 1.2, ...over("many", "drag_frame", "ordinary_frame") },
        commit_over_reload: { bound: 0.25, ...over("island", "commit", "reload") },
        commit_100000_over_1000: {
            bound: 1.1,
            ...ratioOf(of("many", "commit"), of("few", "commit")),
        },
    };
    for (const name of Object.keys(worlds)) {
        for (const key of ["commit", "rebuilt", "price", "reload"])
            figures[`${key}_ms_${name}`] = spread(of(name, key));
    }
    return figures;
}

async function measureRecording({ options, folder }) {
    const env = { ...process.env, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder };
    const runs = [];
    for (let round = 0; round < options.rounds; ++round) {
        say(`Recording: round ${round + 1} of ${options.rounds}`);
        const program = join(options.build, "recording");
        runs.push(JSON.parse(execFileSync(program, ["village", "40"], { env })));
    }
    const of = (key) => runs.map((run) => run[key]);
    const longer = (key) => ratioOf(of(`${key}_ms_hour`), of(`${key}_ms_minute`));
    return {
        recording_us: { bound: 40, ...spread(runs.map((run) => run.recorder_us + run.writer_us)) },
        open_hour_over_minute: { bound: 2, ...longer("open") },
        seek_hour_over_minute: { bound: 2, ...longer("seek") },
        ...Object.fromEntries(Object.keys(runs[0]).map((key) => [key, spread(of(key))])),
    };
}

/** The probe's steps follow one another at one spot, among the most monsters. */
async function measureUltimate({ steadyframe }) {
    say("The probe");
    const { steps } = await steadyframe("probe", "--quality", "low", "--counts-only");
    const [quiet, ultimate, crater] = ["wilds at peace", "ultimate", "crater"].map((name) => [
        frame(steps.find((step) => step.name === name)),
    ]);
    return {
        ultimate_over_quiet: { bound: 1.5, ...ratioOf(ultimate, quiet) },
        crater_over_quiet: { bound: 1.5, ...ratioOf(crater, quiet) },
    };
}

/** Each ratio is this build's over the other's, which must know the same flags. */
async function measureAgainst(other, tools) {
    const programs = [tools.steadyframe, other];
    const both = async (flags, read, seconds = tools.options.seconds) => {
        const options = { ...tools.options, seconds };
        const [ours, theirs] = await inTurns(
            flags.join(" "),
            [flags, flags],
            { options },
            programs,
        );
        return ratioOf(ours.map(read), theirs.map(read));
    };
    await other("bench", "--seconds", "1");
    const figures = {};
    for (const quality of ["low", "medium", "high"]) {
        const flags = ["village", "--quality", quality, "--without", "anti_aliasing"];
        figures[`frame_on_${quality}`] = { bound: 0.67, ...(await both(flags, frame)) };
    }
    const tail = (report) => report.frame_ms.p99 / frame(report);
    for (const route of ["flight", "tour"]) {
        const ratio = await both([route, "--quality", "low"], tail, 6 * tools.options.seconds);
        figures[`p99_over_median_on_${route}`] = { bound: 1, ...ratio };
    }
    return figures;
}

const parts = {
    village: measureVillage,
    worlds: measureWorlds,
    bodies: measureBodies,
    editing: measureEditing,
    recording: measureRecording,
    ultimate: measureUltimate,
};

async function main(options) {
    const report = await withSteadyframe(options.build, async (steadyframe, folder) => {
        const tools = { steadyframe, folder, options };
        const { renderer } = await steadyframe("bench", "--seconds", "1");
        if (options.against) {
            const figures = await withSteadyframe(options.against, (other) =>
                measureAgainst(other, tools),
            );
            return { renderer, rounds: options.rounds, figures };
        }
        if (options.only) {
            if (!(options.only in parts)) throw new Error(`"${options.only}" is no part`);
            return { renderer, rounds: options.rounds, figures: await parts[options.only](tools) };
        }
        const figures = {};
        for (const measure of Object.values(parts)) Object.assign(figures, await measure(tools));
        say("The tour");
        const tour = await steadyframe(
            "bench",
            "tour",
            "--quality",
            "low",
            "--seconds",
            `${tourSeconds}`,
        );
        figures.tour_peak_mb = { bound: 500, ...spread([megabytes(tour)]) };
        return { renderer, rounds: options.rounds, figures };
    });
    if (options.json) return console.log(JSON.stringify(report, null, 4));
    console.log(`1280x720, on ${report.renderer}\n`);
    printTable([
        ["", "Median", `In ${report.rounds} rounds`, "Bound", ""],
        ...Object.entries(report.figures).map(([name, figure]) => [
            name.replaceAll("_", " "),
            figure.median,
            `${figure.least} to ${figure.most}`,
            figure.bound ?? "",
            figure.median > figure.bound ? "over" : "",
        ]),
    ]);
}

await runScript(usage, { rounds: 7, seconds: 4, against: "", only: "" }, main);
