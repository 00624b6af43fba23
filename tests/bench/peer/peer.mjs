// Steadyframe against three.js in Chromium, in alternating rounds on one display:
// node peer.mjs BUILD_FOLDER [--json] [--rounds N] [--seconds N] [--out FOLDER]

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import {
    median,
    printTable,
    ratioOf,
    rounded,
    runScript,
    say,
    size,
    withSteadyframe,
} from "../common.mjs";
import { Browser } from "./browser.mjs";

const usage = "usage: ./run peer [--json] [--rounds 1..50] [--seconds 1..60] [--out FOLDER]";
const dusk = ["--time", "18:30"];
const sized = ["--size", `${size.width}x${size.height}`];
const otherPasses = "soft_shadow,reflection,refraction,ambient_occlusion,bloom,anti_aliasing";

/** Where the village route starts, and the view from there that the pictures show. */
const start = { x: 0, z: 13, look_turn: -22, look_pitch: 11, look_distance: 7 };
const at = ["--at", `${start.x},${start.z}`];

const contests = [
    { name: "shadowed", title: "per-pixel lights and shadows", quality: "high" },
    { name: "low", title: "Low", quality: "low" },
    { name: "per_vertex", title: "Low, lit per vertex", quality: "low", perVertex: true },
];

const flagsOf = ({ quality }) => [
    "--quality",
    quality,
    "--without",
    otherPasses,
    ...dusk,
    ...sized,
];

/** The rows of a capture's CSV, whose first columns hold only numbers. */
function readPath(file) {
    const [names, ...rows] = readFileSync(file, "utf8")
        .trim()
        .split(/\r?\n/)
        .map((line) => line.split(","));
    return rows.map((row) =>
        Object.fromEntries(names.map((name, column) => [name, Number(row[column])])),
    );
}

/** Also warms both programs' caches. It returns the path that the peer's camera follows. */
async function prepare(contest, { steadyframe, browser, folder, options }) {
    const stage = `${contest.name}.glb`;
    await steadyframe(
        "export",
        "island",
        join(folder, stage),
        "--quality",
        contest.quality,
        ...dusk,
        ...at,
    );
    const [capture, csv] = [join(folder, `${contest.name}.sfcap`), join(folder, "path.csv")];
    const length = ["--seconds", `${options.seconds}`];
    const ours = await steadyframe(
        "bench",
        "village",
        ...flagsOf(contest),
        ...length,
        "--capture",
        capture,
    );
    await steadyframe("export", capture, csv);
    const path = readPath(csv);

    const look = `--look=${start.look_turn},${start.look_pitch},${start.look_distance}`;
    await steadyframe("shot", join(folder, "ours.png"), ...flagsOf(contest), ...at, look);
    const theirs = await browser.run({
        stage,
        path: [{ ...start, y: path[0].y }],
        title: contest.title,
        perVertex: contest.perVertex,
    });
    if (!theirs.renderer.includes(ours.renderer.split(/[ /]/)[0]))
        throw new Error(
            `Chromium draws with "${theirs.renderer}", and Steadyframe with "${ours.renderer}"`,
        );
    const picture = join(options.out, `${contest.name}.png`);
    writeFileSync(picture, theirs.picture);
    return { stage, path, picture, renderer: ours.renderer, theirs };
}

async function playRound(contest, { stage, path }, { steadyframe, browser, options }) {
    const length = ["--seconds", `${options.seconds}`];
    const report = await steadyframe(
        "bench",
        "village",
        "--window",
        ...flagsOf(contest),
        ...length,
    );
    const ours = {
        frame_ms: 1000 / report.avg_fps,
        first_frame_ms: report.startup_ms.first_view,
        draw_calls: report.draw_calls.p50,
        triangles: report.triangles.p50,
    };
    return { ours, theirs: await browser.run({ stage, path, perVertex: contest.perVertex }) };
}

function summarise(rounds) {
    const all = (side, key) => rounds.map((round) => round[side][key]);
    const keys = ["frame_ms", "first_frame_ms", "draw_calls", "triangles"];
    const medians = (side) =>
        Object.fromEntries(keys.map((key) => [key, rounded(median(all(side, key)))]));
    return {
        steadyframe: medians("ours"),
        three: medians("theirs"),
        speedup: ratioOf(all("theirs", "frame_ms"), all("ours", "frame_ms")),
        speedup_first_frame: ratioOf(
            all("theirs", "first_frame_ms"),
            all("ours", "first_frame_ms"),
        ),
    };
}

async function measure(tools) {
    const results = {};
    let last;
    for (const contest of contests) {
        say(`${contest.title}: exporting, and warming caches`);
        last = await prepare(contest, tools);
        const rounds = [];
        while (rounds.length < tools.options.rounds) {
            say(`${contest.title}: round ${rounds.length + 1} of ${tools.options.rounds}`);
            rounds.push(await playRound(contest, last, tools));
        }
        results[contest.name] = { ...summarise(rounds), picture: last.picture };
    }
    return {
        speedup_shadowed: results.shadowed.speedup.median,
        speedup_low: results.low.speedup.median,
        speedup_per_vertex: results.per_vertex.speedup.median,
        // The peer starts soonest without shadows.
        speedup_first_frame: results.low.speedup_first_frame.median,
        ...results,
        ...size,
        rounds: tools.options.rounds,
        renderer: last.renderer,
        peer_renderer: last.theirs.renderer,
        three_revision: last.theirs.three,
    };
}

function print(report) {
    const row = (title, { steadyframe, three }, key, ratio) => [
        title,
        steadyframe[key].toFixed(key === "frame_ms" ? 1 : 0),
        three[key].toFixed(key === "frame_ms" ? 1 : 0),
        ratio ? `${ratio.median.toFixed(2)}×` : "",
        ratio ? `${ratio.least.toFixed(2)} to ${ratio.most.toFixed(2)}` : "",
    ];
    const { shadowed, low, per_vertex } = report;
    console.log(`The village at dusk, ${size.width}x${size.height}, on ${report.renderer}\n`);
    printTable([
        [
            "",
            "Steadyframe",
            `three.js r${report.three_revision}`,
            "Faster by",
            `In ${report.rounds} rounds`,
        ],
        row("With shadows, ms a frame", shadowed, "frame_ms", shadowed.speedup),
        row("  draw calls", shadowed, "draw_calls"),
        row("  triangles", shadowed, "triangles"),
        row("Low, ms a frame", low, "frame_ms", low.speedup),
        row("  draw calls", low, "draw_calls"),
        row("  triangles", low, "triangles"),
        row("Low, both per vertex, ms a frame", per_vertex, "frame_ms", per_vertex.speedup),
        row("Launch to first frame, ms", low, "first_frame_ms", low.speedup_first_frame),
    ]);
    console.log(`\nSide by side: ${shadowed.picture}, ${low.picture} and ${per_vertex.picture}`);
}

async function main(options) {
    options.out = resolve(options.out || join(options.build, "../peer"));
    mkdirSync(options.out, { recursive: true });
    const report = await withSteadyframe(options.build, async (steadyframe, folder) => {
        const browser = new Browser(folder);
        await browser.open();
        return measure({ steadyframe, browser, folder, options }).finally(() => browser.close());
    });
    if (options.json) console.log(JSON.stringify(report, null, 4));
    else print(report);
}

await runScript(usage, { rounds: 5, seconds: 6, out: "" }, main);
