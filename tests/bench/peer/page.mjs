// Runs in Chromium: fetches a job from browser.mjs, draws it, and posts what it measured.

import * as THREE from "three";
import { perVertex } from "./gouraud.mjs";
import { loadStage } from "./stage.mjs";

const post = (path, body) => fetch(path, { method: "POST", body });
const nextFrame = () => new Promise(requestAnimationFrame);

/** Like Steadyframe's chase camera, which looks a little above the player's head. */
function aim(camera, { x, y, z, look_turn, look_pitch, look_distance }) {
    const { degToRad } = THREE.MathUtils;
    camera.rotation.set(-degToRad(look_pitch), degToRad(look_turn), 0, "YXZ");
    camera.position.set(x, y + 1.42, z);
    camera.translateZ(look_distance);
    camera.rotation.x += degToRad(5);
    camera.updateMatrixWorld();
}

/** three.js filters its shadows five times over. Steadyframe's hard shadows read four texels. */
function useOneShadowTap() {
    const chunk = THREE.ShaderChunk.shadowmap_pars_fragment;
    THREE.ShaderChunk.shadowmap_pars_fragment = chunk.replace(
        /shadow = \(\s*texture\( shadowMap, vec3[^;]+;/,
        "shadow = texture( shadowMap, shadowCoord.xyz );",
    );
    if (THREE.ShaderChunk.shadowmap_pars_fragment === chunk)
        throw new Error("this version of three.js filters its shadows another way");
}

function lightPerVertex(scene) {
    const made = new Map();
    scene.traverse((mesh) => {
        if (!mesh.isMesh) return;
        if (!made.has(mesh.material)) made.set(mesh.material, perVertex(mesh.material));
        mesh.material = made.get(mesh.material);
    });
}

async function sideBySide(canvas, draw, title) {
    const ours = await createImageBitmap(await (await fetch("/files/ours.png")).blob());
    const both = new OffscreenCanvas(2 * canvas.width + 8, canvas.height + 40);
    const pen = both.getContext("2d");
    pen.fillRect(0, 0, both.width, both.height);
    pen.drawImage(ours, 0, 40);
    draw();
    pen.drawImage(canvas, canvas.width + 8, 40);
    pen.fillStyle = "white";
    pen.font = "22px sans-serif";
    pen.fillText(`Steadyframe, ${title}`, 12, 28);
    pen.fillText(`three.js r${THREE.REVISION}, ${title}`, canvas.width + 20, 28);
    return both.convertToBlob();
}

/**
 * Draws the whole path, at ten frames to each of its seconds. Chromium lets frames queue up far
 * ahead of the driver, which favours it, so only the last one is waited for.
 */
async function play(path, draw, finish) {
    for (let frame = 0; frame < 3; ++frame) {
        await nextFrame();
        draw(path[0]);
    }
    finish();
    const began = performance.now();
    const totals = { frames: 0, draw_calls: 0, triangles: 0 };
    for (let pose = path[0]; pose; ) {
        await nextFrame();
        const { calls, triangles } = draw(pose);
        totals.frames += 1;
        totals.draw_calls += calls;
        totals.triangles += triangles;
        const seconds = totals.frames / 10;
        pose = path.find(({ time_s }) => time_s - path[0].time_s >= seconds);
    }
    finish();
    return {
        frame_ms: (performance.now() - began) / totals.frames,
        draw_calls: totals.draw_calls / totals.frames,
        triangles: totals.triangles / totals.frames,
    };
}

async function main() {
    const job = await (await fetch("/job")).json();
    useOneShadowTap();
    const canvas = document.body.appendChild(document.createElement("canvas"));
    const context = canvas.getContext("webgl2", {
        alpha: false,
        antialias: false,
        stencil: false,
        powerPreference: "high-performance",
    });
    if (!context) throw new Error("Chromium has no WebGL 2 on this display");
    const renderer = new THREE.WebGLRenderer({ canvas, context });
    // Only the run that takes the picture waits to hear of them.
    renderer.debug.checkShaderErrors = Boolean(job.title);
    renderer.debug.onShaderError = (gl, _, ...shaders) => {
        throw new Error(shaders.map((shader) => gl.getShaderInfoLog(shader)).join("\n"));
    };
    renderer.info.autoReset = false;
    renderer.setSize(job.width, job.height);

    const stage = await loadStage(`/files/${job.stage}`);
    if (job.perVertex) lightPerVertex(stage.scene);
    renderer.shadowMap.enabled = stage.shadowed;
    const camera = new THREE.PerspectiveCamera(52, job.width / job.height, 0.2, stage.reach);
    const draw = (pose) => {
        aim(camera, pose);
        stage.update(camera, new THREE.Vector3(pose.x, pose.y + 1.6, pose.z));
        renderer.info.reset();
        renderer.render(stage.scene, camera);
        return renderer.info.render;
    };
    const finish = () =>
        context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));

    draw(job.path[0]);
    finish();
    const result = {
        first_frame_at: Date.now(),
        renderer: context.getParameter(
            context.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL,
        ),
        three: THREE.REVISION,
    };
    if (job.title)
        await post("/picture", await sideBySide(canvas, () => draw(job.path[0]), job.title));
    if (job.path.length > 1) Object.assign(result, await play(job.path, draw, finish));
    return result;
}

const result = await main().catch((error) => ({ error: error.message }));
await post("/result", JSON.stringify(result));
