// What is dropped on the page by mistake, and names that look like markup.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { program, project, startBrowser, Visit, work } from "./rig.js";

const MARKUP = "<img src=x onerror=alert(1)>";
// Its chunks pass their checks, but what its reel holds is not Zstandard.
const JUNK =
    "QlVSTlJFQxoBAAAASEVBRAIAAACJNEcYuWS4Vnt9UkVFTB0AAAAhWmYSWm5ofQEAAAAJAAAAAQAAAAEAAAAotS/9AFj///8BAgME";
const recording = readFileSync(join(project, "tests/fixtures/version1.rec"));
const chromium = await startBrowser();
after(() => chromium.browser.close());

function zipOf(manifest, name = "pack.json") {
    const text = typeof manifest === "string" ? manifest : JSON.stringify(manifest);
    return zipSync({ [name]: strToU8(text) });
}

function withByteChanged(bytes, at) {
    return bytes.map((byte, i) => (i === at ? byte ^ 0x40 : byte));
}

test("each wrong file gets one message, and the show goes on", async (t) => {
    const visit = await Visit.open(t, chromium);
    await visit.drop(["first.rec", recording]);
    const caption = await visit.caption();
    assert.match(caption, /first.rec$/);
    const whole = zipOf({ format: 1, images: [] });
    for (const [name, bytes, wanted] of [
        ["notes.txt", "hello, world", /^notes.txt is not a Burnish recording$/],
        ["empty.rec", "", /empty.rec is not a Burnish recording: it is empty/],
        ["stub.rec", recording.subarray(0, 14), /stub.rec ends before its first picture/],
        ["newer.rec", withByteChanged(recording, 8), /version 65, and this Burnish reads/],
        ["hurt.rec", withByteChanged(recording, 3000), /hurt.rec is damaged/],
        ["junk.rec", Buffer.from(JUNK, "base64"), /junk.rec is damaged: the reel after VBL 0/],
        ["GAME.GB", "anything", /GAME.GB is a game, and this page has no emulator/],
        ["nova.nes", "anything", /nova.nes is a game/],
        ["rom.zip", zipOf("", "a.sfc"), /rom.zip is a game/],
        ["cut.zip", whole.subarray(0, 40), /cut.zip is not a whole ZIP file/],
        ["photos.zip", zipOf("", "cat.png"), /photos.zip is no art pack/],
        ["typo.zip", zipOf('{\n"format": 1,\n}'), /the pack typo.zip: pack.json:3: /],
        ["deep.zip", zipOf("[".repeat(300) + "]".repeat(300)), /too deep/],
        ["later.zip", zipOf({ format: 99 }), /it has format 99/],
    ]) {
        await visit.drop([name, bytes]);
        const messages = await visit.messages();
        assert.equal(messages.length, 1, `${name}: ${messages}`);
        assert.match(messages[0], wanted);
        assert.ok((await visit.caption()).startsWith(caption));
    }
    const before = await visit.vbl();
    await visit.refresh(0.1);
    assert.equal(await visit.vbl(), before + 5);
});

test("the advice for a game is a command that works as typed", async (t) => {
    const visit = await Visit.open(t, chromium);
    const name = "-Tom's $HOME (v1).prg";
    writeFileSync(join(work, name), readFileSync(join(program, "../runtime/gatecrash.prg")));
    await visit.drop(name);
    const command = (await visit.messages())[0].split("\n")[1];
    const env = {
        PATH: `${join(program, "..")}:${process.env.PATH}`,
        HOME: work,
        SDL_VIDEODRIVER: "dummy",
        SDL_AUDIODRIVER: "dummy",
    };
    execFileSync("sh", ["-c", `${command} --vbls 30`], { cwd: work, env, stdio: "pipe" });
    await visit.drop("run.rec");
    assert.match(await visit.caption(), /run.rec$/);
    assert.deepEqual(await visit.messages(), []);
});

test("names inside files stay text", async (t) => {
    const visit = await Visit.open(t, chromium);
    const image = { key: "0123456789abcdef", width: 1, height: 1, file: `${MARKUP}.png` };
    await visit.drop(
        [`${MARKUP}.rec`, recording],
        ["a.zip", zipOf({ format: 1, images: [image] })],
    );
    assert.ok((await visit.caption()).includes(MARKUP));
    assert.ok((await visit.messages())[0].includes(`cannot read ${MARKUP}.png`));
    await visit.drop(["b.zip", zipOf({ format: 1, images: [], game: MARKUP })]);
    assert.ok((await visit.messages())[0].includes(`for another game: ${MARKUP}`));
    assert.equal(await visit.page.locator("img").count(), 0);
});

test("a pack for another game leaves the one in use, and waits for its own", async (t) => {
    const visit = await Visit.open(t, chromium);
    await visit.drop([
        "port.rec",
        readFileSync(join(project, "tests/fixtures/version1/library.rec")),
    ]);
    await visit.drop(["any.zip", zipOf({ format: 1, images: [] })]);
    await visit.drop(["own.zip", zipOf({ format: 1, images: [], game: "Gatecrash" })]);
    assert.match((await visit.messages()).join(), /own.zip: it is for another game/);
    assert.match(await visit.caption(), /any.zip has had nothing to show yet$/);
    await visit.page.click("#gatecrash");
    await visit.refresh(0);
    assert.match(await visit.caption(), /own.zip has had nothing to show yet$/);
});

test("a pack may be a folder, or lie in one, with a manifest from Windows", async (t) => {
    const visit = await Visit.open(t, chromium);
    const manifest =
        '\ufeff{\r\n\t"format": 1,\r\n\t"images": [{"file": "Art\\\\A.png",' +
        '"key": "0123456789abcdef", "width": 5, "height": 7, "when": {"level": 2}}]}\r\n';
    const picture = readFileSync(join(project, "tests/packtool/fixture/art/gem.png"));
    const files = { "PACK.JSON": strToU8(manifest), "art/a.png": picture };
    const spare = { "pack.json": strToU8("{}") };
    await visit.drop(["inner.zip", zipSync({ "./My pack": { a: spare, ...files } })]);
    // That the picture does not fit its entry shows that it was found and read.
    assert.match((await visit.messages()).join(), /inner.zip: Art\\A.png is \d+ by \d+, which/);

    const folder = join(work, "loose");
    mkdirSync(join(folder, "art"), { recursive: true });
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
    const session = await visit.page.context().newCDPSession(visit.page);
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
        await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    await visit.settle();
    assert.match(await visit.caption(), / · loose /);
    assert.match((await visit.messages()).join(), /loose: Art\\A.png is \d+ by \d+, which/);
});

test("a file past the limit is refused unread", async (t) => {
    const visit = await Visit.open(t, chromium);
    const path = join(work, "huge.rec");
    writeFileSync(path, recording);
    truncateSync(path, 2 ** 30 + 1);
    await visit.page.setInputFiles("#files", path);
    await visit.settle();
    assert.deepEqual(await visit.messages(), ["huge.rec is past this page's limit of 1 GiB"]);
});
