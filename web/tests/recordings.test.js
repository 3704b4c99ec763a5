// Recordings and packs on the page, held against what the desktop program makes of them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { burnish, largestDifference, project, readPicture, startBrowser } from "./rig.js";
import { Visit, WIDE, work } from "./rig.js";

const TOLERANCE = 2; // levels of a channel
const FPS = 7; // shares no beat with the game, so that pictures fall between its frames

burnish(
    "record",
    "-o",
    "run.rec",
    "--vbls",
    800,
    "--inputs",
    `${project}/games/gatecrash/demo.inputs`,
);
const chromium = await startBrowser();
after(() => chromium.browser.close());

let renders = 0;

/** Seeks, plays on, and compares three pictures. Returns the last. */
async function playBeside(visit, vbl, options) {
    const folder = `render${renders++}`;
    const range = ["--fps", FPS, "--from", vbl, "--to", vbl + 20];
    burnish("render", "run.rec", "-o", folder, "--renderer", "cpu", ...range, ...options);
    await visit.seek(vbl);
    let picture;
    for (let number = 0; number < 3; number++) {
        picture = await visit.picture(1 / FPS);
        const difference = largestDifference(picture, readPicture(folder, number));
        assert.ok(difference <= TOLERANCE, `${difference} at ${vbl}+${number} with ${options}`);
    }
    return picture;
}

async function openRecording(t, options) {
    const visit = await Visit.open(t, chromium, options);
    await visit.page.uncheck("#compare");
    await visit.drop("run.rec");
    assert.equal(await visit.caption(), "Gatecrash · run.rec");
    return visit;
}

test("seeking on and back gives the desktop's pictures", async (t) => {
    const visit = await openRecording(t, { viewport: WIDE });
    // 230 is just after a fade, where art depends most on what went before.
    for (const vbl of [701, 90, 230]) await playBeside(visit, vbl, []);
});

test("each motion mode and each art gives the desktop's pictures, and its own", async (t) => {
    const visit = await openRecording(t);
    const pictures = [];
    for (const motion of ["hold", "linear", "extrapolate", "interpolate", "lookahead"]) {
        await visit.choose("motion", motion);
        pictures.push(await playBeside(visit, 701, ["--scale", 2, "--motion", motion]));
    }
    await visit.page.keyboard.press("r");
    pictures.push(await playBeside(visit, 701, ["--scale", 2, "--art", "original"]));
    for (let i = 1; i < pictures.length; i++)
        assert.ok(largestDifference(pictures[i - 1], pictures[i]) > TOLERANCE);
});

test("the slider has the emulator on its left, and Burnish on its right", async (t) => {
    const visit = await openRecording(t);
    for (const art of ["emulator", "hd"])
        burnish(
            "render",
            "run.rec",
            "-o",
            art,
            "--art",
            art,
            "--scale",
            2,
            "--from",
            702,
            "--to",
            703,
        );
    await visit.page.check("#compare");
    await visit.refresh(0);
    const { width, height } = await visit.page.locator("canvas").boundingBox();
    await visit.page.click("#split", { position: { x: width / 4, y: height / 2 } });
    await visit.seek(702);
    const picture = await visit.picture();
    const divider = picture.width / 4;
    assert.equal(largestDifference(picture, readPicture("emulator", 0), 0, divider), 0);
    assert.ok(largestDifference(picture, readPicture("hd", 0), divider) <= TOLERANCE);
});

test("a pack gives the desktop's pictures, and dresses the live game too", async (t) => {
    burnish("pack", "dump", "run.rec", "-o", "art");
    burnish("pack", "upscale", "art", "--with", "xbrzscale 3 {in} {out}");
    burnish("pack", "upscale", "art", "--import", "art/sheets/map-001.png");
    burnish("pack", "build", "art", "-o", "art.zip");
    const visit = await openRecording(t);
    const builtIn = await playBeside(visit, 701, ["--scale", 2]);
    await visit.drop("art.zip");
    assert.equal(await visit.caption(), "Gatecrash · run.rec · art from art.zip");
    const packed = await playBeside(visit, 701, ["--scale", 2, "--pack", "art.zip"]);
    assert.ok(largestDifference(builtIn, packed) > TOLERANCE);
    await visit.page.setViewportSize(WIDE);
    await playBeside(visit, 701, ["--pack", "art.zip"]);
    await visit.page.click("#gatecrash");
    await visit.refresh(0);
    assert.match(await visit.caption(), /^Gatecrash: .* · art from art.zip/);
    assert.deepEqual(await visit.messages(), []);
});

test("a pack with a backdrop and frames is shown as on the desktop, and comes off", async (t) => {
    const pack = join(project, "games/gatecrash/gatecrash.zip");
    const visit = await openRecording(t);
    await visit.drop(pack);
    await playBeside(visit, 701, ["--scale", 2, "--pack", pack]);
    assert.match(await visit.caption(), /art from gatecrash.zip$/);
    await visit.page.keyboard.press("r");
    await visit.refresh(0);
    assert.match(await visit.caption(), /gatecrash.zip is hidden by the original$/);
    await visit.page.keyboard.press("r");
    await visit.page.click("#remove-pack");
    await playBeside(visit, 701, ["--scale", 2]);
    assert.equal(await visit.caption(), "Gatecrash · run.rec");
    assert.deepEqual(await visit.messages(), []);
});

test("a damaged recording keeps its length", async (t) => {
    const visit = await Visit.open(t, chromium);
    const whole = readFileSync(join(work, "run.rec"));
    const reels = [...whole.toString("latin1").matchAll(/REEL/g)].map(({ index }) => index);
    for (const hurt of [reels.at(-6), reels.at(-1)]) {
        const vbl = whole.readUInt32LE(hurt + 16);
        await visit.drop(["hurt.rec", whole.map((byte, i) => (i === hurt + 100 ? ~byte : byte))]);
        await visit.seek(vbl - 30);
        await visit.refresh(0.2, 4);
        assert.match((await visit.messages()).join(), /hurt.rec is damaged/);
        assert.match(await visit.page.textContent("#clock"), / 0:15$/);
        await visit.page.keyboard.press("Escape");
        assert.deepEqual(await visit.messages(), []);
    }
});

test("it plays the recorded sound without a gap, and none when muted", async (t) => {
    const visit = await openRecording(t);
    const video = join(work, "sound.mkv");
    burnish("render", "run.rec", "-o", video, "--from", 601, "--to", 650, "--scale", 1);
    const decoding = ["-v", "error", "-i", video, "-af", "pan=mono|c0=c0", "-f", "f32le", "-"];
    const wanted = new Float32Array(new Uint8Array(execFileSync("ffmpeg", decoding)).buffer);
    await visit.seek(600);
    await visit.refresh(0);
    const heard = await visit.page.evaluate(() => {
        // The sound card's clock stands still too.
        Object.defineProperty(BaseAudioContext.prototype, "currentTime", { value: 0 });
        window.heard = [];
        window.refresh(0.17);
        return window.heard;
    });
    assert.equal(heard.length, 8);
    for (let i = 1; i < heard.length; i++) {
        const { when, left } = heard[i - 1];
        assert.equal(Math.round((heard[i].when - when) * 44100), left.length);
    }
    // The video's sound is compressed, so it is only much the same.
    const samples = heard.flatMap(({ left }) => left);
    const energy = (values) => values.reduce((sum, value) => sum + value * value, 0);
    const misfit = (shift) => energy(samples.map((value, i) => value - wanted[i + shift]));
    const least = Math.min(...Array.from({ length: 1100 }, (_, shift) => misfit(shift)));
    assert.ok(least < energy(samples) / 10, `${least} of ${energy(samples)}`);
    await visit.page.keyboard.press("m");
    await visit.refresh(0.1);
    assert.equal(await visit.page.evaluate(() => window.heard.length), 8);
});

test("keys pause and skip, and the end is a pause from which it starts again", async (t) => {
    const visit = await openRecording(t);
    const first = await visit.vbl();
    const press = async (key) => {
        await visit.page.keyboard.press(key);
        await visit.refresh(0.2, 2);
        return visit.vbl();
    };
    assert.equal(await press("p"), first);
    assert.equal(await press("ArrowRight"), first + 250);
    assert.equal(await press("Space"), first + 260);
    assert.equal(await press("Home"), first);
    await visit.seek(795);
    await visit.refresh(0.2, 3);
    assert.equal(await visit.vbl(), 800);
    assert.equal(await visit.page.textContent("#clock"), "0:15 / 0:15");
    assert.equal(await visit.page.getAttribute("#pause", "aria-label"), "Play");
    assert.equal(await press("p"), first);
});

test("a recording that was cut short plays as far as it goes", async (t) => {
    const visit = await Visit.open(t, chromium);
    const whole = readFileSync(join(work, "run.rec"));
    await visit.drop(["half.rec", whole.subarray(0, whole.length / 2)]);
    assert.equal(await visit.caption(), "Gatecrash, cut short · half.rec");
    const last = Number(await visit.page.getAttribute("#position", "max"));
    await visit.seek(last);
    await visit.refresh(0.2, 2);
    assert.ok(last > 200 && last < 800 && (await visit.vbl()) === last);
    assert.deepEqual(await visit.messages(), []);
});

test("each stored recording ends on the desktop's picture", async (t) => {
    const visit = await Visit.open(t, chromium);
    await visit.page.uncheck("#compare");
    const folder = join(project, "tests/fixtures");
    const names = readdirSync(folder, { recursive: true }).filter((name) =>
        /\/.*\.rec$/.test(name),
    );
    assert.ok(names.length > 0);
    for (const name of names) {
        const path = join(folder, name);
        await visit.drop(path);
        const last = Number(await visit.page.getAttribute("#position", "max"));
        await visit.page.fill("#position", String(last));
        await visit.refresh(0);
        const picture = await visit.picture(0.2);
        const render = (scale) => {
            burnish("render", path, "-o", name, "--from", last, "--scale", scale);
            return readPicture(name, 0);
        };
        const desktop = render(picture.width / render(1).width);
        assert.ok(largestDifference(picture, desktop) <= TOLERANCE, name);
    }
});

test("pixels that are not square have their true shape", async (t) => {
    const visit = await Visit.open(t, chromium);
    await visit.drop(join(project, "tests/fixtures/version2/toy.rec"));
    await visit.refresh(0);
    const { width, height } = await visit.page.locator("canvas").boundingBox();
    assert.ok(Math.abs(width / height - 2) < 0.01, `${width} by ${height}`);
});
