// Gatecrash, played on the page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { largestDifference, startBrowser, Visit } from "./rig.js";

const chromium = await startBrowser();
after(() => chromium.browser.close());

function plugInAController() {
    window.pad = { axes: [0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [null, window.pad];
}

/** From power-on: fire starts a game, and then the ship is steered. Returns the picture. */
async function fly(visit, hold) {
    await visit.page.click("#gatecrash");
    await visit.refresh(0);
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

test("the keyboard, a controller and the touch pad fly the ship alike", async (t) => {
    const visit = await Visit.open(t, chromium, { prepare: plugInAController, hasTouch: true });
    const { page } = visit;
    await page.uncheck("#compare");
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
    const byTouch = async (name, held) => {
        if (!held) return page.mouse.up();
        await page.hover(name === "fire" ? "#fire" : "#stick", { position: { x: 20, y: 60 } });
        await page.mouse.down();
    };
    const steered = await fly(visit, byKey);
    const unsteered = await fly(visit, (name, held) => name === "fire" && byKey(name, held));
    assert.ok(largestDifference(steered, unsteered) > 100);
    assert.equal(largestDifference(steered, await fly(visit, byController)), 0);
    assert.equal(largestDifference(steered, await fly(visit, byTouch)), 0);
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
