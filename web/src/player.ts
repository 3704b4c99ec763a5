// Runs the core once for each picture of the display, and holds what the user has opened.
import { Core, type Status } from "./core";
import { Pack, type Recording } from "./dropped";
import { Joystick } from "./joystick";
import type { Panel } from "./panel";
import type { Listener } from "./services";
import { Sound } from "./sound";
import { reasonOf } from "./text";

const LEAST_SCALE = 2;
const MOST_SCALE = 8;
const LONGEST_STEP = 0.25; // seconds; after a hidden tab, the game goes on where it was
const SEEK_REST = 0.15; // seconds without another seek, after which a glimpse is made good
const READ_AHEAD_MS = 4; // for each picture

/** What the core reads and tells. */
class Surroundings implements Listener {
    readonly sound = new Sound();
    pack: Pack | undefined; // in use

    constructor(private readonly panel: Panel) {}

    readFromPack(name: string): Uint8Array | undefined {
        return this.pack?.read(name);
    }

    playSound(sound: Int16Array, rate: number): void {
        this.sound.play(sound, rate);
    }

    note(message: string): void {
        this.panel.tell(message);
    }
}

export class Player {
    readonly joystick: Joystick;
    readonly sound: Sound;
    private paused = false;
    private seeking: { vbl: number; glimpsedAt?: number } | undefined;
    private fileName = "";
    private packs: Pack[] = []; // the newest first; one may be waiting for its game
    private scale = 0;
    private lastTime: number | undefined;
    private stale = true;
    private hasContext = true;

    private constructor(
        private readonly core: Core,
        private readonly panel: Panel,
        private readonly around: Surroundings,
    ) {
        this.joystick = new Joystick(panel.stick, panel.fire);
        this.sound = around.sound;
    }

    static async start(panel: Panel): Promise<Player> {
        const around = new Surroundings(panel);
        const player = new Player(await Core.load(panel.canvas, around), panel, around);
        player.followSwitches();
        const refresh = (time: number): void => {
            requestAnimationFrame(refresh);
            player.attempt(() => {
                player.run(time / 1000);
            });
            player.attempt(() => {
                player.draw();
            });
        };
        requestAnimationFrame(refresh);
        return player;
    }

    get live(): boolean {
        return this.core.status().live;
    }

    /** Gatecrash is running, so the arrows are the ship's. */
    get flying(): boolean {
        return this.live && !this.paused;
    }

    followSwitches(): void {
        this.core.setMotion(this.panel.choice("motion"));
        this.sound.muted = !this.panel.sound.checked;
        this.stale = true;
    }

    setHasContext(hasContext: boolean): void {
        if (!hasContext) this.core.loseContext();
        this.hasContext = hasContext;
        this.stale = true;
    }

    togglePause(): void {
        const { ended, firstVbl } = this.core.status();
        if (ended) this.seek(firstVbl);
        this.paused = !this.paused;
        this.sound.stop();
    }

    setPaused(paused: boolean): void {
        if (paused !== this.paused) this.togglePause();
    }

    seek(vbl: number): void {
        if (!this.live) this.seeking = { vbl };
    }

    skip(seconds: number): void {
        const { firstVbl, vbl, lastVbl, length } = this.core.status();
        const vbls = length > 0 ? Math.round((seconds * (lastVbl - firstVbl)) / length) : 0;
        this.seek(Math.max((this.seeking?.vbl ?? vbl) + vbls, firstVbl));
    }

    /** Gatecrash, if it is given no recording. */
    play(recording?: Recording): void {
        if (recording) this.core.openRecording(recording.name, recording.bytes);
        else this.core.playGatecrash();
        this.fileName = recording?.name ?? "";
        this.paused = false;
        this.seeking = this.lastTime = undefined;
        this.sound.stop();
        this.dress();
    }

    /** Shows what is wrong with each, and opens the rest. */
    async open(readings: Promise<Recording | Pack>[]): Promise<void> {
        const results = await Promise.allSettled(readings);
        this.panel.clearMessages();
        const things = results.flatMap((result) => {
            if (result.status === "rejected") this.panel.tell(reasonOf(result.reason));
            return result.status === "fulfilled" ? [result.value] : [];
        });
        const packsLast = things.sort((a, b) => +(a instanceof Pack) - +(b instanceof Pack));
        for (const thing of packsLast) {
            try {
                if (thing instanceof Pack) this.offer(thing);
                else this.play(thing);
            } catch (failure) {
                this.panel.tell(reasonOf(failure));
            }
        }
        this.core.explainPack();
    }

    removePacks(): void {
        this.core.closePack();
        this.packs = [];
        this.dress();
    }

    /** If it does not fit, the pack in use stays. */
    private offer(pack: Pack): void {
        this.packs = this.around.pack ? [pack, this.around.pack] : [pack];
        const refusal = this.dress().get(pack);
        if (refusal) this.panel.tell(refusal);
    }

    /** Puts on the first pack that fits, and returns why those before it did not. */
    private dress(): Map<Pack, string> {
        const refusals = new Map<Pack, string>();
        this.stale = true;
        for (const pack of this.packs) {
            try {
                this.around.pack = pack;
                this.core.openPack(pack.name, this.scale || LEAST_SCALE);
                return refusals;
            } catch (failure) {
                refusals.set(pack, reasonOf(failure));
            }
        }
        this.around.pack = undefined;
        return refusals;
    }

    private attempt(work: () => void): void {
        try {
            work();
        } catch (failure) {
            this.paused = true;
            this.panel.tell(reasonOf(failure));
        }
    }

    private run(time: number): void {
        const seconds = Math.min(time - (this.lastTime ?? time), LONGEST_STEP);
        const held = this.joystick.read();
        const { seeking } = this;
        this.lastTime = time;
        if (seeking) {
            const glimpse = seeking.glimpsedAt === undefined;
            if (time < (seeking.glimpsedAt ?? -Infinity) + SEEK_REST) return;
            // The time that a seek takes is not played.
            this.seeking = this.lastTime = undefined;
            this.stale = true;
            this.sound.stop();
            this.core.seek(seeking.vbl, glimpse);
            if (glimpse) this.seeking = { vbl: this.core.status().vbl, glimpsedAt: time };
        } else if (!this.paused && this.hasContext) {
            this.stale = true;
            this.core.advance(seconds, held);
        }
        const until = performance.now() + READ_AHEAD_MS;
        while (performance.now() < until && this.core.readAhead());
    }

    private describePack(status: Status): string | undefined {
        const name = this.around.pack?.name;
        if (!name) return this.packs[0] && `${this.packs[0].name} is not in use`;
        if (this.panel.choice("art") !== "hd" || this.panel.splitShare() === 1)
            return `${name} is hidden by the original`;
        return status.packShown ? `art from ${name}` : `${name} has had nothing to show yet`;
    }

    private draw(): void {
        const { canvas } = this.panel;
        const status = this.core.status();
        this.paused ||= status.ended;
        const caption = [this.core.describe(), this.fileName, this.describePack(status)];
        this.panel.show(status, this.paused, caption.filter(Boolean).join(" · "));
        this.panel.removePack.hidden = this.packs.length === 0;
        // A whole number of the game's pixels, as on the desktop. The browser shrinks it to fit.
        const wanted = Math.ceil((canvas.clientWidth * devicePixelRatio - 1) / status.width);
        const scale = Math.min(Math.max(wanted, LEAST_SCALE), MOST_SCALE);
        if (scale !== this.scale) {
            this.scale = scale;
            this.dress();
        }
        if (canvas.width !== status.width * scale || canvas.height !== status.height * scale) {
            canvas.width = status.width * scale;
            canvas.height = status.height * scale;
            this.stale = true;
        }
        if (!this.stale || !this.hasContext) return;
        this.stale = false;
        try {
            this.core.draw(scale, this.panel.choice("art") === "hd", this.panel.splitShare());
        } catch (failure) {
            // A context can be lost some time before the page is told.
            if (!canvas.getContext("webgl2")?.isContextLost()) throw failure;
        }
    }
}
