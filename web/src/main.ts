// Connects the page's events to the player.
import { readDrop, readFile } from "./dropped";
import { Panel } from "./panel";
import { Player } from "./player";
import { reasonOf } from "./text";

const SKIP_SECONDS = 5;

function toggleFullScreen(panel: Panel): void {
    void (document.fullscreenElement ? document.exitFullscreen() : panel.stage.requestFullscreen());
}

/** Whether the key did anything. */
function obeyKey(event: KeyboardEvent, panel: Panel, player: Player): boolean {
    // A control that was reached with Tab keeps the keys that work it, unless the ship needs them.
    const { target, code } = event;
    const isControl = target instanceof Element && target.matches("button, input, summary");
    const isShips = player.flying && (code.startsWith("Arrow") || target === panel.split);
    if (isControl && !isShips && /^(Arrow|Space$|Home$|End$)/.test(code)) return false;
    if (event.altKey || event.ctrlKey || event.metaKey) return false;
    if (player.live && player.joystick.press(event.code)) return true;
    const key = event.key.toLowerCase();
    if (key === "arrowleft") player.skip(-SKIP_SECONDS);
    else if (key === "arrowright") player.skip(SKIP_SECONDS);
    else if (key === "home") player.seek(0);
    else if (event.repeat) return key === " ";
    else if (key === "p" || key === " ") player.togglePause();
    else if (key === "escape") panel.clearMessages();
    else if (key === "r") panel.chooseNext("art");
    else if (key === "i") panel.chooseNext("motion");
    else if (key === "c") panel.compare.click();
    else if (key === "m") panel.sound.click();
    else if (key === "f") toggleFullScreen(panel);
    else return false;
    return true;
}

function connectControls(panel: Panel, player: Player): void {
    addEventListener("keydown", (event) => {
        player.sound.allow();
        if (obeyKey(event, panel, player)) event.preventDefault();
    });
    addEventListener("pointerup", () => {
        player.sound.allow();
    });
    // After any use of a pointer, the arrows are the game's again.
    for (const kind of ["click", "contextmenu", "pointerup"] as const)
        addEventListener(kind, (event) => {
            if (kind === "click" && event.detail === 0) return; // by a key
            setTimeout(() => {
                if (document.activeElement !== document.body)
                    panel.stage.focus({ preventScroll: true });
            });
        });
    panel.fire.addEventListener("pointerdown", () => {
        player.setPaused(false);
    });
    panel.removePack.addEventListener("click", () => {
        panel.clearMessages();
        player.removePacks();
    });
    for (const element of [panel.switches, panel.split])
        element.addEventListener("input", () => {
            player.followSwitches();
        });
    panel.position.addEventListener("input", () => {
        player.seek(panel.position.valueAsNumber);
    });
    panel.pause.addEventListener("click", () => {
        player.togglePause();
    });
    panel.fullScreen.hidden = !document.fullscreenEnabled;
    panel.fullScreen.addEventListener("click", () => {
        toggleFullScreen(panel);
    });
    panel.gatecrash.addEventListener("click", () => {
        panel.clearMessages();
        player.play();
        panel.stage.focus({ preventScroll: true });
    });
}

function connectFiles(panel: Panel, player: Player): void {
    const open = (readings: Parameters<Player["open"]>[0]): void => {
        document.body.classList.add("busy");
        void player.open(readings).finally(() => {
            document.body.classList.remove("busy");
        });
    };
    panel.open.addEventListener("click", () => {
        if (player.live) player.setPaused(true);
        panel.files.click();
    });
    panel.files.addEventListener("change", () => {
        open([...(panel.files.files ?? [])].map(readFile));
        panel.files.value = ""; // or the same file could not be chosen again
    });
    addEventListener("dragover", (event) => {
        event.preventDefault();
        document.body.classList.add("dragging");
    });
    addEventListener("dragleave", () => {
        document.body.classList.remove("dragging");
    });
    addEventListener("drop", (event) => {
        event.preventDefault();
        document.body.classList.remove("dragging");
        player.sound.allow();
        const readings = event.dataTransfer ? readDrop(event.dataTransfer.items) : [];
        if (readings.length > 0) open(readings);
        else panel.tell("That was no file. Drop a recording or an art pack.");
    });
}

function connectContext(panel: Panel, player: Player): void {
    panel.canvas.addEventListener("webglcontextlost", (event) => {
        event.preventDefault(); // asks for it back
        player.setHasContext(false);
    });
    panel.canvas.addEventListener("webglcontextrestored", () => {
        player.setHasContext(true);
    });
}

const panel = new Panel();
try {
    const player = await Player.start(panel);
    for (const connect of [connectControls, connectFiles, connectContext]) connect(panel, player);
    panel.setReady();
} catch (failure) {
    document.body.classList.replace("loading", "failed");
    panel.tell(`Burnish cannot start: ${reasonOf(failure)}.`);
}
