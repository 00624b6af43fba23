// What Steadyframe costs against itself: an empty viewport, larger worlds, open panels and a fight.
// node ratios.mjs BUILD_FOLDER [--json] [--rounds N] [--seconds N]

import { join } from "node:path";
import { printTable, ratioOf, runScript, say, withSteadyframe } from "./common.mjs";
import { writeWorld } from "./worlds.mjs";

const usage = "usage: ./run ratios [--json] [--rounds 1..50] [--seconds 1..60]";
const tourSeconds = 100;
const megabytes = (report) => (report.peak_rss_mb * 2 ** 20) / 1e6;
const frame = (report) => report.frame_ms.p50;

/** Runs each of `sides` once a round, in an order that turns, and returns their reports. */
async function inTurns(title, sides, { steadyframe, options }) {
    const reports = sides.map(() => []);
    for (let round = 0; round < options.rounds; ++round) {
        say(`${title}: round ${round + 1} of ${options.rounds}`);
        for (let step = 0; step < sides.length; ++step) {
            const side = (step + round) % sides.length;
            reports[side].push(
                await steadyframe("bench", ...sides[side], "--seconds", `${options.seconds}`),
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
        low_over_empty: {
            bound: 5,
            ...ratioOf(
                bare.map(frame),
                bare.map((r) => r.empty_frame_ms),
            ),
        },
        panels_over_none: { bound: 1.1, ...ratioOf(all.map(frame), none.map(frame)) },
        main_ms_low: { bound: 1.5, ...spread(bare.map(main)) },
        main_ms_high: { bound: 1.5, ...spread(high.map(main)) },
        low_frame_ms: spread(bare.map(frame)),
        empty_frame_ms: spread(bare.map((report) => report.empty_frame_ms)),
    };
}

async function measureWorlds(tools) {
    const worlds = [
        ["one", 2048, 900],
        ["wide", 20480, 90_000],
        ["full", 22528, 100_000],
    ];
    const sides = worlds.map(([name, size, pieces]) => {
        writeWorld(join(tools.folder, name), size, pieces);
        return ["--world", join(tools.folder, name), "--quality", "low"];
    });
    const [one, wide, full] = await inTurns("Larger worlds", sides, tools);
    const over = (reports, read) => ratioOf(reports.map(read), one.map(read));
    return {
        frame_at_100_times_the_area: { bound: 1.1, ...over(wide, frame) },
        frame_with_100000_pieces: { bound: 1.1, ...over(full, frame) },
        memory_at_100_times_the_area: { bound: 1.5, ...over(wide, megabytes) },
        memory_with_100000_pieces: { bound: 2, ...over(full, megabytes) },
        memory_of_the_smallest_mb: spread(one.map(megabytes)),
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

async function main(options) {
    const report = await withSteadyframe(options.build, async (steadyframe, folder) => {
        const tools = { steadyframe, folder, options };
        const { renderer } = await steadyframe("bench", "--seconds", "1");
        const figures = { ...(await measureVillage(tools)), ...(await measureWorlds(tools)) };
        Object.assign(figures, await measureUltimate(tools));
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

await runScript(usage, { rounds: 7, seconds: 4 }, main);
