// Gatecrash, played on the page.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { largestDifference, project, startBrowser, Visit } from "./rig.js";

const chromium = await startBrowser();
after(() => chromium.browser.close());

function plugInAController() {
    window.pad = { axes: [0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [null, window.pad];
}

/** From power-on: fire starts a game, and then the ship is steered. Returns the picture. */
async function fly(visit, hold) {
    await visit.load();
    await visit.page.keyboard.press("c");
    await visit.refresh(0.25);
    assert.equal(await visit.caption(), "Gatecrash: fire starts a game");
    await hold("fire", true);
    await visit.refresh(0.25);
    await hold("fire", false);
    await visit.refresh(0.25, 14);
    assert.equal(await visit.caption(), "Gatecrash: level 1, 3 lives, 0 points");
    await hold("left", true);
    await visit.refresh(0.25, 2);
    await hold("left", false);
    return visit.picture(0.25);
}

test("the keyboard and a controller fly the ship alike", async (t) => {
    const visit = await Visit.open(t, chromium, { prepare: plugInAController });
    const { page } = visit;
    const byKey = (name, held) =>
        page.keyboard[held ? "down" : "up"]({ fire: "Space", left: "ArrowLeft" }[name]);
    const byController = (name, held) =>
        page.evaluate(
            ([name, held]) => {
                if (name === "fire") window.pad.buttons[0].pressed = held;
                else window.pad.axes[0] = held ? -0.9 : -0.1;
            },
            [name, held],
        );
    const steered = await fly(visit, byKey);
    const unsteered = await fly(visit, (name, held) => name === "fire" && byKey(name, held));
    assert.ok(largestDifference(steered, unsteered) > 100);
    assert.equal(largestDifference(steered, await fly(visit, byController)), 0);
});

test("the button starts a game, and comes back to one that is being played", async (t) => {
    const visit = await Visit.open(t, chromium);
    await visit.page.click("#gatecrash");
    await visit.refresh(0.25, 12);
    assert.equal(await visit.caption(), "Gatecrash: level 1, 3 lives, 0 points");
    await visit.page.keyboard.down("Space");
    while (/ 0 points/.test(await visit.caption())) await visit.refresh(0.25, 2);
    const caption = await visit.caption();
    await visit.drop(join(project, "tests/fixtures/version1.rec"));
    for (let time = 0; time < 2; time++) {
        await visit.page.click("#gatecrash");
        await visit.refresh(0);
        assert.equal(await visit.caption(), caption);
    }
});

test("the arrows leave the divider alone after a right click or Tab, but for a pause", async (t) => {
    const visit = await Visit.open(t, chromium);
    const { page } = visit;
    const moves = async () => {
        const before = await page.inputValue("#split");
        await page.keyboard.press("ArrowLeft");
        return before !== (await page.inputValue("#split"));
    };
    await page.click("#split", { button: "right" });
    assert.ok(!(await moves()));
    await page.waitForSelector("#stage:focus");
    await page.keyboard.press("Tab");
    await page.waitForSelector("#split:focus");
    assert.ok(!(await moves()));
    await page.keyboard.press("p");
    assert.ok(await moves());
});

test("the game waits behind the file chooser", async (t) => {
    const visit = await Visit.open(t, chromium);
    await Promise.all([visit.page.waitForEvent("filechooser"), visit.page.click("#open")]);
    await visit.refresh(0.2);
    assert.equal(await visit.page.getAttribute("#pause", "aria-label"), "Play");
});

test("a slow load shows that it goes on, and a failed one says what to do", async (t) => {
    const slow = async (route, page) => {
        await page.getByText("Loading Burnish").waitFor();
        await route.continue();
    };
    for (const [fetchCore, wanted] of [
        [slow, /^$/],
        [(route) => route.abort(), /^Burnish cannot start: .*Check your connection, and reload.$/],
        [(route) => route.fulfill({ status: 404 }), /did not arrive/],
        [(route) => route.fulfill({ body: "<html>" }), /arrived damaged. Reload/],
    ]) {
        const visit = await Visit.open(t, chromium, { fetchCore });
        assert.match((await visit.messages()).join(), wanted);
        assert.ok(await visit.page.isHidden("#loading"));
        await visit.screenshot("failed");
    }
});

test("between two steps of the game, only the smooth picture moves", async (t) => {
    const visit = await Visit.open(t, chromium);
    await visit.refresh(0.24, 8); // a step lands every 0.08 s
    const [early, late] = [await visit.picture(0.01), await visit.picture(0.04)];
    const middle = early.width / 2;
    assert.equal(largestDifference(early, late, 0, middle), 0);
    assert.ok(largestDifference(early, late, middle) > 100);
    await visit.choose("motion", "hold");
    assert.equal(largestDifference(await visit.picture(0.01), await visit.picture(0.01)), 0);
});

test("it runs by the browser's own clock, and a quick tap starts a game", async (t) => {
    const { page } = await Visit.open(t, chromium, { realClock: true });
    await page.waitForSelector("#caption:has-text('fire starts')");
    while (!(await page.textContent("#caption")).includes("level 1"))
        await page.keyboard.press("z");
    await page.keyboard.down("Space");
    await page.waitForFunction(() => /[1-9]\d* points/.test(document.body.textContent));
});

test("a lost context comes back with the same picture, and the game waits", async (t) => {
    const visit = await Visit.open(t, chromium);
    await visit.refresh(0.25, 6);
    const before = await visit.picture(0.03);
    for (let time = 0; time < 2; time++) {
        await visit.page.evaluate(async () => {
            const canvas = document.querySelector("canvas");
            const event = (name) => new Promise((then) => canvas.addEventListener(name, then));
            const switcher = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
            switcher.loseContext();
            window.refresh(0); // before the page has been told
            await event("webglcontextlost");
            window.refresh(0.2);
            setTimeout(() => switcher.restoreContext());
            await event("webglcontextrestored");
        });
        assert.equal(largestDifference(before, await visit.picture()), 0);
    }
    assert.ok(largestDifference(before, await visit.picture(0.2)) > 100);
    assert.deepEqual(await visit.messages(), []);
});

test("a browser without WebGL2 is told so", async (t) => {
    const prepare = () => (HTMLCanvasElement.prototype.getContext = () => null);
    const visit = await Visit.open(t, chromium, { prepare });
    assert.match((await visit.messages()).join(), /cannot start.*no WebGL2/);
});

test("nothing sticks out of a narrow screen", async (t) => {
    const { page } = await Visit.open(t, chromium, { viewport: { width: 320, height: 600 } });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    const { width, height } = await page.locator("canvas").boundingBox();
    assert.ok(width > 290 && Math.abs(width / height - 1.6) < 0.01);
});
