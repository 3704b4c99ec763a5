// The C code, as a class. core/player.h says what each function does; a failure is thrown.
import start from "emscripten-core";
import { ZSTDDecoder } from "zstddec/stream";
import { Heap, type HeapExports, type Pointer } from "./heap";
import { type Listener, type ServiceExports, Services } from "./services";

export interface Status {
    width: number; // of the game's picture, in its own pixels
    height: number;
    pixelShape: number; // how many times as wide as high a pixel is shown
    live: boolean;
    ended: boolean;
    firstVbl: number;
    vbl: number;
    lastVbl: number;
    seconds: number; // from the first VBL
    length: number;
    packShown: boolean; // any picture so far has had art from the pack
}

type Flag = 0 | 1;

interface Exports extends HeapExports, ServiceExports {
    services: Services;
    FS: {
        mkdir(path: string): void;
        chdir(path: string): void;
        writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
        unlink(path: string): void;
    };
    _player_create(canvas: Pointer): Pointer;
    _player_error(player: Pointer): Pointer;
    _player_play_gatecrash(player: Pointer): void;
    _player_open_recording(player: Pointer, path: Pointer): Flag;
    _player_open_pack(player: Pointer, name: Pointer, scale: number): Flag;
    _player_close_pack(player: Pointer): Flag;
    _player_explain_pack(player: Pointer): void;
    _player_read_ahead(player: Pointer): Flag;
    _player_set_motion(player: Pointer, name: Pointer): Flag;
    _player_advance(player: Pointer, seconds: number, held: Pointer): Flag;
    _player_seek(player: Pointer, vbl: number, glimpse: boolean): Flag;
    _player_draw(player: Pointer, scale: number, hd: boolean, split: number): Flag;
    _player_lose_context(player: Pointer): void;
    _player_status(player: Pointer): Pointer;
    _player_describe(player: Pointer): Pointer;
}

async function download(): Promise<ArrayBuffer> {
    const bytes = await fetch("core.wasm")
        .then((response) => (response.ok ? response.arrayBuffer() : undefined))
        .catch(() => undefined);
    if (!bytes)
        throw new Error("a part of the page did not arrive. Check your connection, and reload");
    if (typeof WebAssembly === "undefined" || !WebAssembly.validate(bytes))
        throw new Error(
            "this browser lacks WebAssembly SIMD, or the page arrived damaged. Reload, or try a newer browser",
        );
    return bytes;
}

export class Core {
    private constructor(
        private readonly exports: Exports,
        private readonly heap: Heap,
        private readonly player: Pointer,
    ) {}

    static async load(canvas: HTMLCanvasElement, listener: Listener): Promise<Core> {
        const exports = (await start({ wasmBinary: await download() })) as Exports;
        const unpacker = new ZSTDDecoder();
        await unpacker.init();
        const heap = new Heap(exports);
        exports.services = new Services(exports, heap, unpacker, listener);
        // An empty folder, so that a message names a file as the user knows it.
        exports.FS.mkdir("/dropped");
        exports.FS.chdir("/dropped");
        const player = heap.withText(`#${canvas.id}`, (name) => exports._player_create(name));
        if (!player) throw new Error("this browser offers no WebGL2, which Burnish draws with");
        return new Core(exports, heap, player);
    }

    playGatecrash(): void {
        this.exports._player_play_gatecrash(this.player);
    }

    /** Keeps the bytes. */
    openRecording(name: string, bytes: Uint8Array): void {
        const file = name.replaceAll("/", "_");
        this.exports.FS.writeFile(file, bytes, { canOwn: true });
        const done = this.heap.withText(file, (path) =>
            this.exports._player_open_recording(this.player, path),
        );
        this.exports.FS.unlink(file); // it lasts while it is open
        this.check(done);
    }

    openPack(name: string, scale: number): void {
        this.check(
            this.heap.withText(name, (at) =>
                this.exports._player_open_pack(this.player, at, scale),
            ),
        );
    }

    closePack(): void {
        this.check(this.exports._player_close_pack(this.player));
    }

    explainPack(): void {
        this.exports._player_explain_pack(this.player);
    }

    readAhead(): boolean {
        return this.exports._player_read_ahead(this.player) !== 0;
    }

    setMotion(name: string): void {
        this.check(
            this.heap.withText(name, (at) => this.exports._player_set_motion(this.player, at)),
        );
    }

    advance(seconds: number, held: Iterable<string>): void {
        this.check(
            this.heap.withText([...held].join(" "), (names) =>
                this.exports._player_advance(this.player, seconds, names),
            ),
        );
    }

    seek(vbl: number, glimpse: boolean): void {
        this.check(this.exports._player_seek(this.player, vbl, glimpse));
    }

    draw(scale: number, hd: boolean, split: number): void {
        this.check(this.exports._player_draw(this.player, scale, hd, split));
    }

    loseContext(): void {
        this.exports._player_lose_context(this.player);
    }

    status(): Status {
        return JSON.parse(this.heap.text(this.exports._player_status(this.player))) as Status;
    }

    describe(): string {
        return this.heap.text(this.exports._player_describe(this.player));
    }

    private check(done: Flag): void {
        if (!done) throw new Error(this.heap.text(this.exports._player_error(this.player)));
    }
}
