// Writes worlds with the island's density of pieces and trees, from its own prefabs. They are the
// same round the origin, so a route there shows the same picture in each.

import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const island = join(import.meta.dirname, "../../resources/worlds/island");

/** As in the island's square of 2,048 m, there are about 900 pieces: 15 hamlets of 60. */
const hamletSpacing = 2048 / Math.sqrt(15);
const kits = ["fittings", "houses", "street", "nature"];
const houses = ["cottage", "townhouse", "tall-house", "shop", "timbered-house", "farmhouse"];
const rings = [
    { prefabs: houses, count: 12, radius: 28 },
    { prefabs: houses, count: 18, radius: 52 },
    { prefabs: ["street-lamp"], count: 10, radius: 19 },
    { prefabs: ["bench", "crate", "barrel"], count: 20, radius: 21 },
];
const piecesInHamlet = rings.reduce((sum, { count }) => sum + count, 0);

function hamlet({ x, z }) {
    const pieces = rings.flatMap(({ prefabs, count, radius }) =>
        Array.from({ length: count }, (_, index) => {
            const angle = (2 * Math.PI * (index + 0.3)) / count;
            const at = [x + radius * Math.sin(angle), z + radius * Math.cos(angle)];
            const place = `at = [${at.map((metres) => metres.toFixed(1))}]`;
            const turn = Math.round((angle * 180) / Math.PI) - 180;
            return `{ prefab = "${prefabs[index % prefabs.length]}", ${place}, turn = ${turn} },`;
        }),
    );
    return `[[region]]\nname = "hamlet ${x}, ${z}"\npiece = [\n${pieces.join("\n")}\n]\n`;
}

/** Those nearest to the origin. In a small world they move closer, to stay inside it. */
function hamletsFor(size, pieces) {
    const count = Math.ceil(pieces / piecesInHamlet);
    const reach = Math.ceil((Math.sqrt(count) - 1) / 2);
    const spacing = Math.min(hamletSpacing, (size / 2 - 100) / reach);
    const all = [];
    for (let row = -reach; row <= reach; ++row) {
        for (let column = -reach; column <= reach; ++column)
            all.push({ x: Math.round(column * spacing), z: Math.round(row * spacing) });
    }
    const away = ({ x, z }) => Math.max(Math.abs(x), Math.abs(z));
    return all.sort((a, b) => away(a) - away(b)).slice(0, count);
}

/** `even` land has no hills and no clearings, so that it looks alike round any hamlet. */
function landRound({ x, z }, even) {
    const round = (points) => JSON.stringify(points.map(([east, south]) => [x + east, z + south]));
    const ring = [
        [0, 13],
        [9, 9],
        [13, 0],
        [9, -9],
        [0, -13],
        [-9, -9],
        [-13, 0],
        [-9, 9],
        [0, 13],
    ];
    return `
[terrain]
height = 15
roll = ${even ? 0 : 11}
wavelength = 210
flat = [{ at = [${x}, ${z}], radius = 70, blend = 60, height = 15 }]

[[place]]
name = "square"
at = [${x}, ${z + 13}]

[[route]]
name = "square"
points = ${round(ring)}

[[scatter]]
name = "woods"
prefab = ["oak", "birch", "pine"]
spacing = 6
clearance = 3
${even ? "chance = 0.47" : "chance = 0.85\npatches = { size = 120, share = 0.55 }"}
outside = { at = [${x}, ${z}], radius = 40 }

[[scatter]]
name = "grass"
prefab = "tuft"
cover = true
spacing = 1.15
chance = 0.75
range = 36
`;
}

/**
 * Returns how many pieces it placed. With `from`, the land is even, and the route goes round the
 * hamlet that is nearest to that many metres from the centre.
 */
export function writeWorld(folder, size, pieces, from) {
    mkdirSync(folder);
    const include = ["palette.toml", ...kits.map((name) => `prefabs/${name}.toml`)];
    for (const name of include) cpSync(join(island, name), join(folder, name));
    const hamlets = hamletsFor(size, pieces);
    for (let first = 0; first < hamlets.length; first += 100) {
        include.push(`hamlets-${first}.toml`);
        writeFileSync(
            join(folder, include.at(-1)),
            hamlets
                .slice(first, first + 100)
                .map(hamlet)
                .join("\n"),
        );
    }
    const [start] = hamlets
        .filter(({ x, z }) => x === z && x >= 0)
        .sort(
            (a, b) =>
                Math.abs(a.x * Math.SQRT2 - (from ?? 0)) - Math.abs(b.x * Math.SQRT2 - (from ?? 0)),
        );
    const rest = landRound(start, from !== undefined);
    const head = `format = 1\nname = "Hamlets"\nseed = 7\nsize = ${size}\n`;
    writeFileSync(
        join(folder, "world.toml"),
        `${head}include = ${JSON.stringify(include)}\n${rest}`,
    );
    return hamlets.length * piecesInHamlet;
}

/** More of a world's main file: bodies that lie 700 m or more from the origin. */
export function rowsOfBodies(count) {
    let text = `[prefab.loose]
body = { mass = 12 }
parts = [{ shape = "box", size = [0.8, 0.8, 0.8], colour = "#b98a4e" }]
`;
    for (let first = 0; first < count; first += 500) {
        const [east, south] = [3 * Math.min(count - first, 500) - 751, 700 + first / 100];
        text += `[[row]]\nprefab = "loose"\npoints = [[-750, ${south}], [${east}, ${south}]]\nevery = 3\n`;
    }
    return text;
}
