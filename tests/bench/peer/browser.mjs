// Serves the peer's page on loopback, and runs one job at a time in a Chromium of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { size } from "../common.mjs";

const longestJobMs = 120_000;
const types = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript" };

const flags = [
    // The same driver as Steadyframe's, and not Chromium's own SwiftShader.
    "--use-gl=angle",
    "--use-angle=gl",
    "--ignore-gpu-blocklist",
    "--disable-gpu-vsync",
    "--disable-frame-rate-limit",
    "--force-device-scale-factor=1",
    `--window-size=${size.width},${size.height}`,
    "--window-position=0,0",
    // It talks to nothing but the page's server, and starts as little as it can.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-sync",
    "--password-store=basic",
    "--hide-crash-restore-bubble",
    // Its sandbox refuses to run as root.
    ...(process.getuid() === 0 ? ["--no-sandbox", "--test-type"] : []),
];

export class Browser {
    #server = createServer((request, response) => this.#answer(request, response));
    #folders;
    #job;
    #picture;

    /** The page finds the files of `folder` under /files. */
    constructor(folder) {
        this.#folders = {
            page: import.meta.dirname,
            three: join(import.meta.dirname, "../../node_modules/three"),
            files: folder,
        };
    }

    async open() {
        await once(this.#server.listen(0, "127.0.0.1"), "listening");
    }

    close() {
        this.#server.close();
    }

    /** Launches Chromium, with the caches that earlier jobs left, and ends it afterwards. */
    async run(job) {
        this.#job = { ...size, ...job };
        const page = `http://127.0.0.1:${this.#server.address().port}/page/index.html`;
        const profile = join(this.#folders.files, "chromium");
        const launchedAt = Date.now();
        const child = spawn("chromium", [...flags, `--user-data-dir=${profile}`, `--app=${page}`], {
            stdio: "ignore",
        });
        const ended = once(child, "exit");
        try {
            const [result] = await Promise.race([
                once(this.#server, "result", { signal: AbortSignal.timeout(longestJobMs) }),
                ended.then(() => [{ error: "Chromium ended before it had drawn" }]),
            ]);
            if (result.error) throw new Error(result.error);
            const first_frame_ms = result.first_frame_at - launchedAt;
            return { ...result, first_frame_ms, picture: this.#picture };
        } finally {
            child.kill();
            await ended;
        }
    }

    async #answer(request, response) {
        const [, first, ...rest] = new URL(request.url, "http://127.0.0.1").pathname.split("/");
        if (first === "job") return response.end(JSON.stringify(this.#job));
        if (first === "picture") this.#picture = await buffer(request);
        if (first === "result") this.#server.emit("result", JSON.parse(await buffer(request)));
        if (!Object.hasOwn(this.#folders, first)) return response.end();
        const path = join(this.#folders[first], ...rest);
        const bytes = await readFile(path).catch(() => null);
        response.writeHead(bytes ? 200 : 404, {
            "Content-Type": types[extname(path)] ?? "application/octet-stream",
            "Cache-Control": first === "files" ? "no-store" : "max-age=3600",
        });
        response.end(bytes);
    }
}
