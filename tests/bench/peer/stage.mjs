// Makes a three.js scene of what `steadyframe export --quality` wrote: merged batches and
// instances at two detail levels, culled in each frame, under a sun and the eight nearest lamps.

import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

const slots = 8;
const lit = new THREE.MeshLambertMaterial({ vertexColors: true });
const glowing = new THREE.MeshBasicMaterial({ vertexColors: true });
// Instances have materials of their own, so that no program is switched between draws.
const litCopies = lit.clone();

const glows = (mesh) => mesh.material.emissive.getHex() !== 0;
const meshesOf = (node) => (node.isMesh ? [node] : node.children);

/** One mesh for all that is lit, and one for all that glows. */
function merged(node) {
    const group = new THREE.Group();
    for (const [material, glow] of [
        [lit, false],
        [glowing, true],
    ]) {
        const parts = meshesOf(node).filter((mesh) => glows(mesh) === glow);
        if (parts.length === 0) continue;
        const geometry =
            parts.length === 1 ? parts[0].geometry : mergeGeometries(parts.map((p) => p.geometry));
        const mesh = new THREE.Mesh(geometry, material);
        mesh.castShadow = !glow && Boolean(node.userData.casts);
        mesh.receiveShadow = !glow;
        mesh.matrixAutoUpdate = false;
        group.add(mesh);
    }
    return group;
}

/** It is near while any of its pieces is, as in Steadyframe. */
class Batch {
    levels = [];

    constructor(boxes) {
        this.boxes = Array.from({ length: boxes.length / 6 }, (_, index) => {
            const corner = (at) => new THREE.Vector3().fromArray(boxes, 6 * index + at);
            return new THREE.Box3(corner(0), corner(3));
        });
    }

    update({ camera, notes }) {
        const near = this.boxes.some(
            (box) => box.distanceToPoint(camera.position) < notes.detail_distance,
        );
        this.levels.forEach((group, level) => {
            group.visible = near === (level === 0);
        });
    }
}

/** Culls each copy, and writes those that are left to the table of their detail level. */
class Species {
    tables = [];

    constructor(node) {
        const { instanceMatrix, instanceColor, geometry, count } = meshesOf(node)[0];
        geometry.computeBoundingSphere();
        const ranges = geometry.getAttribute("_RANGE");
        this.copies = Array.from({ length: count }, (_, index) => {
            const matrix = new THREE.Matrix4().fromArray(instanceMatrix.array, 16 * index);
            return {
                matrix,
                tint: new THREE.Color().fromBufferAttribute(instanceColor, index),
                sphere: geometry.boundingSphere.clone().applyMatrix4(matrix),
                range: ranges.getX(index) || Number.POSITIVE_INFINITY,
            };
        });
    }

    addLevel(node, level, scene) {
        const parts = meshesOf(node).map(({ geometry }) =>
            geometry.deleteAttribute("_RANGE").deleteAttribute("_COLOR_0"),
        );
        const table = new THREE.InstancedMesh(
            mergeGeometries(parts),
            litCopies,
            this.copies.length,
        );
        table.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
        table.setColorAt(0, this.copies[0].tint);
        table.frustumCulled = false;
        table.castShadow = Boolean(node.userData.casts);
        table.receiveShadow = true;
        this.tables[level] = table;
        scene.add(table);
    }

    update({ camera, focus, frustum, shadowReach, notes }) {
        const tables = this.tables.filter(Boolean);
        for (const table of tables) table.count = 0;
        const shading = new THREE.Sphere();
        for (const { matrix, tint, sphere, range } of this.copies) {
            const dx = sphere.center.x - focus.x;
            const dz = sphere.center.z - focus.z;
            if (dx * dx + dz * dz > Math.min(range, notes.build_distance) ** 2) continue;
            const near = sphere.center.distanceTo(camera.position) < notes.detail_distance;
            const table = this.tables[near ? 0 : 1];
            if (!table) continue;
            // One table serves both passes, so it also holds what only casts into the view.
            const casts =
                table.castShadow &&
                shadowReach &&
                frustum.intersectsSphere(shading.copy(sphere).translate(shadowReach));
            if (!casts && !frustum.intersectsSphere(sphere)) continue;
            table.setMatrixAt(table.count, matrix);
            table.setColorAt(table.count++, tint);
        }
        for (const table of tables) {
            table.visible = table.count > 0;
            for (const attribute of [table.instanceMatrix, table.instanceColor]) {
                attribute.clearUpdateRanges();
                attribute.addUpdateRange(0, table.count * attribute.itemSize);
                attribute.needsUpdate = table.visible;
            }
        }
    }
}

const shown = (rgb) => new THREE.Color().setRGB(...rgb, THREE.SRGBColorSpace);

/** Drawn last, so that only the pixels that nothing covers are shaded. */
function makeSky(notes) {
    const dome = new THREE.SphereGeometry(notes.fog_distance * 0.98, 24, 24);
    const colours = [];
    for (let index = 0; index < dome.attributes.normal.count; ++index) {
        const low = 1 - Math.max(dome.attributes.normal.getY(index), 0);
        const rgb = notes.zenith.map((z, at) => z + (notes.horizon[at] - z) * low ** 4);
        colours.push(...shown(rgb));
    }
    dome.setAttribute("color", new THREE.Float32BufferAttribute(colours, 3));
    const look = { vertexColors: true, side: THREE.BackSide, fog: false, depthWrite: false };
    const sky = new THREE.Mesh(dome, new THREE.MeshBasicMaterial(look));
    sky.renderOrder = 1;
    return sky;
}

function makeSun(notes) {
    const sun = new THREE.DirectionalLight(new THREE.Color(...notes.direct_light), Math.PI);
    const half = notes.shadow_width / 2;
    sun.castShadow = notes.shadow_size > 0;
    sun.shadow.mapSize.setScalar(notes.shadow_size);
    sun.shadow.normalBias = 0.1;
    sun.shadow.camera = new THREE.OrthographicCamera(-half, half, half, -half, 0, 240);
    return sun;
}

function populate(scene, levels) {
    const batches = new Map();
    const species = new Map();
    const lamps = [];
    levels.forEach(({ children }, level) => {
        for (const node of children) {
            const { batch, boxes, prefab } = node.userData;
            if (node.isLight) {
                lamps.push(node);
            } else if (prefab !== undefined) {
                if (!species.has(prefab)) species.set(prefab, new Species(node));
                species.get(prefab).addLevel(node, level, scene);
            } else {
                const group = merged(node);
                scene.add(group);
                if (batch === undefined) continue;
                if (!batches.has(batch)) batches.set(batch, new Batch(boxes));
                batches.get(batch).levels[level] = group;
            }
        }
    });
    return { changing: [...batches.values(), ...species.values()], lamps };
}

export async function loadStage(url) {
    const { scenes, userData: notes } = await new GLTFLoader().loadAsync(url);
    const scene = new THREE.Scene();
    const { changing, lamps } = populate(scene, scenes);
    const sky = makeSky(notes);
    const sun = makeSun(notes);
    const [above, below] = [notes.light_from_sky, notes.light_from_below].map(
        (light) => new THREE.Color(...light),
    );
    const pool = Array.from({ length: slots }, () => new THREE.PointLight());
    scene.add(sky, sun, sun.target, new THREE.HemisphereLight(above, below, Math.PI), ...pool);
    scene.fog = new THREE.Fog(shown(notes.horizon), 0, notes.fog_distance);

    const toLight = new THREE.Vector3(...notes.to_light);
    const shadowReach = sun.castShadow && toLight.clone().multiplyScalar(-5 / toLight.y);
    const frustum = new THREE.Frustum();
    const update = (camera, focus) => {
        frustum.setFromProjectionMatrix(
            camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
        );
        for (const thing of changing) thing.update({ camera, focus, frustum, shadowReach, notes });
        sky.position.copy(camera.position);
        camera.getWorldDirection(sun.target.position);
        sun.target.position.multiplyScalar(notes.shadow_width * 0.3).add(camera.position);
        sun.position.copy(sun.target.position).addScaledVector(toLight, 120);

        const away = (lamp) => lamp.position.distanceToSquared(focus);
        lamps.sort((a, b) => away(a) - away(b));
        pool.forEach((light, slot) => {
            light.copy(lamps[slot] ?? light);
            light.decay = 1;
            light.intensity = lamps[slot] ? 8 * notes.lamps_lit : 0;
        });
    };
    return { scene, update, shadowed: sun.castShadow, reach: notes.fog_distance };
}
