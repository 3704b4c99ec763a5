// The page on a phone, with its default settings and real touches.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { largestDifference, project, startBrowser, Visit } from "./rig.js";

const chromium = await startBrowser();
after(() => chromium.browser.close());

const CONTROLS = ["canvas", "#stick", "#fire", "#pause", "#full-screen"];

/** Returns what puts fingers on [selector, share of its width], or with none lifts them. */
async function fingersOf(page) {
    const session = await page.context().newCDPSession(page);
    return async (...places) => {
        const touchPoints = [];
        for (const [selector, across = 0.5] of places) {
            const { x, y, width, height } = await page.locator(selector).boundingBox();
            touchPoints.push({ id: touchPoints.length, x: x + width * across, y: y + height / 2 });
        }
        const type = places.length ? "touchStart" : "touchEnd";
        await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
}

async function assertOnScreen(page, selectors) {
    const screen = await page.evaluate(() => [innerWidth, innerHeight]);
    for (const selector of selectors) {
        const { x, y, width, height } = await page.locator(selector).boundingBox();
        assert.ok(x >= 0 && y >= 0 && x + width <= screen[0] && y + height <= screen[1], selector);
    }
}

for (const viewport of [
    { width: 390, height: 720 },
    { width: 844, height: 340 },
]) {
    const size = `${viewport.width}x${viewport.height}`;
    const phone = { viewport, hasTouch: true, isMobile: true };

    test(`at ${size}, two fingers start and steer Gatecrash as the keys do`, async (t) => {
        const visit = await Visit.open(t, chromium, phone);
        const { page } = visit;
        const touch = await fingersOf(page);
        const fly = async (hold, release) => {
            await visit.load();
            await visit.refresh(0.25);
            await assertOnScreen(page, [...CONTROLS, "#gatecrash", ".motto"]);
            for (const [names, wait] of [
                [["fire"], 12],
                [["left", "fire"], 0],
            ]) {
                await hold(names);
                await visit.refresh(0.25, 2);
                await release(names);
                await visit.refresh(0.25, wait);
            }
            assert.match(await visit.caption(), /level 1, 3 lives/);
            assert.equal(await page.inputValue("#split"), "50");
            return visit.picture(0.1);
        };
        const keys = { fire: "Space", left: "ArrowLeft" };
        const byKeys = (how, wanted) => async (names) => {
            for (const name of names)
                if (wanted.includes(name)) await page.keyboard[how](keys[name]);
        };
        const unsteered = await fly(byKeys("down", "fire"), byKeys("up", "fire"));
        const steered = await fly(byKeys("down", "fire left"), byKeys("up", "fire left"));
        const places = { fire: ["#fire"], left: ["#stick", 0.15] };
        const touched = await fly(
            (names) => touch(...names.map((name) => places[name])),
            () => touch(),
        );
        assert.equal(largestDifference(touched, steered), 0);
        assert.ok(largestDifference(touched, unsteered) > 100);
        await visit.screenshot(`${size}-game`);
    });

    test(`at ${size}, a full screen can be paused and left by touch`, async (t) => {
        const visit = await Visit.open(t, chromium, phone);
        const { page } = visit;
        await page.tap("#gatecrash");
        await visit.refresh(0.25, 12);
        await page.tap("#full-screen");
        await page.waitForSelector("#stage:fullscreen");
        await visit.refresh(0.1, 2);
        await assertOnScreen(page, CONTROLS);
        await visit.screenshot(`${size}-full`);
        for (const [button, label] of [
            ["#pause", "Play"],
            ["#fire", "Pause"],
        ]) {
            await page.tap(button);
            await visit.refresh(0);
            assert.equal(await page.getAttribute("#pause", "aria-label"), label);
        }
        await page.tap("#full-screen");
        await page.waitForSelector("#stage:not(:fullscreen)");
    });

    test(`at ${size}, a pack's name, the motion and Burnish itself are told`, async (t) => {
        const visit = await Visit.open(t, chromium, phone);
        const { page } = visit;
        await visit.drop(
            join(project, "tests/fixtures/version1.rec"),
            join(project, "games/gatecrash/gatecrash.zip"),
            ["tobu.gb", ""],
        );
        await assertOnScreen(page, ["canvas", "#position", "#messages button"]);
        await visit.screenshot(`${size}-recording`);
        assert.match(await visit.caption(), /gatecrash.zip/);
        assert.ok(await page.$eval("#caption", (line) => line.scrollWidth <= line.clientWidth));
        await page.tap("#messages button");
        assert.deepEqual(await visit.messages(), []);
        await page.tap("label:has([value=interpolate])");
        await visit.refresh(0);
        assert.match(await page.innerText("#motion-hint"), /one game frame late/);
        await page.tap(".motto a");
        await assertOnScreen(page, ["#about section:first-child"]);
        await visit.screenshot(`${size}-about`);
    });
}
