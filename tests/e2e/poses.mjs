// Prints where three.js puts a model's vertices, at some times in each of its clips.
// node poses.mjs MODEL

import { readFileSync } from "node:fs";
import { AnimationMixer, LoopOnce, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const mostVertices = 150;
globalThis.ProgressEvent ??= class extends Event {};

const loader = new GLTFLoader().register(() => ({
    name: "no pictures",
    loadTexture: () => Promise.resolve(new Texture()),
}));
const file = new Uint8Array(readFileSync(process.argv[2]));
const { scene, animations } = await loader.parseAsync(file.buffer, "");

const vertices = [];
scene.traverse((mesh) => {
    if (!mesh.isMesh) return;
    const used =
        mesh.geometry.index?.array ?? Array(mesh.geometry.attributes.position.count).keys();
    for (const index of new Set(used)) vertices.push({ mesh, index });
});
const stride = Math.ceil(vertices.length / mostVertices);
const sampled = vertices.filter((_, index) => index % stride === 0);

const poses = animations.flatMap((clip) =>
    [0.21, 0.48, 0.93].map((share) => {
        const mixer = new AnimationMixer(scene);
        const action = mixer.clipAction(clip).setLoop(LoopOnce).play();
        action.clampWhenFinished = true;
        const seconds = share * clip.duration;
        mixer.setTime(seconds);
        scene.updateMatrixWorld(true);
        const points = sampled.map(({ mesh, index }) =>
            mesh.getVertexPosition(index, new Vector3()).applyMatrix4(mesh.matrixWorld).toArray(),
        );
        mixer.stopAllAction();
        return { clip: clip.name, seconds, points };
    }),
);
console.log(JSON.stringify({ poses }));
