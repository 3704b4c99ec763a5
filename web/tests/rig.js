// Serves the built page to a real Chromium, and runs the desktop program beside it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const project = fileURLToPath(new URL("../..", import.meta.url));
const build = resolve(project, process.env.BURNISH_BUILD ?? "build");
const TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
};

// At these sizes, a picture of 320 by 200 is drawn at the scales 4 and 2.
export const WIDE = { width: 1312, height: 1080 };
const SMALL = { width: 660, height: 1000 };

export const work = mkdtempSync(join(tmpdir(), "burnish-web-"));
process.on("exit", () => rmSync(work, { recursive: true }));

export const program = join(build, "burnish");

export function burnish(...words) {
    const env = { PATH: process.env.PATH, HOME: work };
    return execFileSync(program, words.map(String), {
        cwd: work,
        env,
        stdio: "pipe",
    });
}

export async function startBrowser() {
    const server = createServer((request, response) => {
        const name = basename(request.url) || "index.html";
        readFile(join(build, "web/site", name)).then(
            (bytes) => response.writeHead(200, { "Content-Type": TYPES[extname(name)] }).end(bytes),
            () => response.writeHead(404).end(),
        );
    });
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    const browser = await chromium.launch({
        executablePath: execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
        args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
    });
    return { browser, address: `http://127.0.0.1:${server.address().port}/` };
}

// Runs in the page. The display refreshes only when a test says so, and sound is kept to look at.
function takeOverTheClock() {
    let now = 0;
    let waiting = [];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.refresh = (seconds) => {
        now += 1000 * seconds;
        for (const callback of waiting.splice(0)) callback(now);
    };
    window.heard = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
        window.heard.push({ when, left: [...this.buffer.getChannelData(0)] });
        start.call(this, when);
    };
}

/** One visit to the page. Any error in its console fails the test. */
export class Visit {
    static async open(
        test,
        { browser, address },
        { realClock, prepare, fetchCore, ...options } = {},
    ) {
        const visit = new Visit();
        const page = (visit.page = await browser.newPage({ viewport: SMALL, ...options }));
        const faults = [];
        page.setDefaultTimeout(60_000);
        page.on("pageerror", (fault) => faults.push(fault.stack));
        page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
        test.after(async () => {
            await page.close();
            assert.deepEqual(faults, []);
        });
        if (!realClock) await page.addInitScript(takeOverTheClock);
        if (prepare) await page.addInitScript(prepare);
        if (fetchCore) await page.route("**/core.wasm", (route) => fetchCore(route, page));
        await visit.load(address);
        // The browser reports a failed request by itself.
        if (fetchCore) faults.length = 0;
        return visit;
    }

    async load(address = this.page.url()) {
        await this.page.goto(address);
        await this.page.waitForSelector("body:not(.loading)");
        await this.page.evaluate(() => window.refresh?.(0));
    }

    refresh(seconds, times = 1) {
        return this.page.evaluate(
            ([seconds, times]) => {
                for (let i = 0; i < times; i++) window.refresh(seconds);
            },
            [seconds, times],
        );
    }

    /** Refreshes, and reads the canvas before the browser takes it. Something must have changed. */
    async picture(seconds = 0) {
        const address = await this.page.evaluate((seconds) => {
            window.refresh(seconds);
            return document.querySelector("canvas").toDataURL();
        }, seconds);
        return PNG.sync.read(Buffer.from(address.split(",")[1], "base64"));
    }

    /** Drops files of the work folder, or [name, bytes], and waits until they have been read. */
    async drop(...files) {
        const named = files.map((file) =>
            Array.isArray(file) ? file : [basename(file), readFileSync(resolve(work, file))],
        );
        await this.page.evaluate(
            (files) => {
                const dataTransfer = new DataTransfer();
                for (const [name, text] of files) {
                    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
                    dataTransfer.items.add(new File([bytes], name));
                }
                document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
            },
            named.map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]),
        );
        await this.settle();
    }

    async settle() {
        await this.page.waitForSelector("body:not(.busy)");
        await this.refresh(0);
    }

    choose(name, value) {
        return this.page.click(`label:has([name=${name}][value=${value}])`);
    }

    /** The next refresh has the picture of that VBL, and time goes on from the one after. */
    async seek(vbl) {
        await this.page.fill("#position", String(vbl));
        await this.finishSeeking();
    }

    async finishSeeking() {
        await this.refresh(0.2, 2);
    }

    async vbl() {
        return Number(await this.page.inputValue("#position"));
    }

    /** With SCREENSHOTS set to a folder, the tests leave pictures there to look at. */
    async screenshot(name) {
        if (process.env.SCREENSHOTS)
            await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
    }

    caption() {
        return this.page.textContent("#caption");
    }

    messages() {
        return this.page.locator("#messages p").allTextContents();
    }
}

export function readPicture(folder, number) {
    return PNG.sync.read(
        readFileSync(join(work, folder, `${String(number).padStart(6, "0")}.png`)),
    );
}

/** In levels of 255, over the columns from `left` to before `right`. */
export function largestDifference(a, b, left = 0, right = a.width) {
    assert.deepEqual([a.width, a.height], [b.width, b.height]);
    let largest = 0;
    for (let y = 0; y < a.height; y++)
        for (let i = 4 * (y * a.width + left); i < 4 * (y * a.width + right); i++)
            largest = Math.max(largest, Math.abs(a.data[i] - b.data[i]));
    return largest;
}
