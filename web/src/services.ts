// What the C code asks of the page: the functions that core/page.h declares.
import type { ZSTDDecoder } from "zstddec/stream";
import type { Heap, Pointer } from "./heap";
import { reasonOf } from "./text";

export interface ServiceExports {
    _core_extend(buffer: Pointer, size: number): Pointer;
    _core_add_json(parent: Pointer, key: Pointer, kind: Pointer, text: Pointer): Pointer;
    _core_free_json(root: Pointer): void;
}

export interface Listener {
    readFromPack(name: string): Uint8Array | undefined;
    /** Pairs of left and right, valid during the call. */
    playSound(sound: Int16Array, rate: number): void;
    note(message: string): void;
}

const DEEPEST_JSON = 256;

function kindOf(value: unknown): string {
    if (value === null || typeof value === "boolean") return String(value);
    return Array.isArray(value) ? "array" : typeof value;
}

export class Services {
    constructor(
        private readonly exports: ServiceExports,
        private readonly heap: Heap,
        private readonly unpacker: ZSTDDecoder,
        private readonly listener: Listener,
    ) {}

    unpack(packed: Pointer, size: number, limit: number, contents: Pointer): boolean {
        let room = limit;
        let wasEmpty = false;
        try {
            for (const block of this.unpacker.decodeStreaming([
                this.heap.bytes(packed, size).slice(),
            ])) {
                room -= block.length;
                // After a fault, the decoder gives empty blocks for ever.
                const stuck = wasEmpty && block.length === 0;
                if (stuck || room < 0 || !this.append(contents, block)) return false;
                wasEmpty = block.length === 0;
            }
            return true;
        } catch {
            return false; // the caller names the file and the place
        }
    }

    sizeInPack(name: Pointer): number {
        return this.listener.readFromPack(this.heap.text(name))?.length ?? -1;
    }

    readFromPack(name: Pointer, contents: Pointer): void {
        const bytes = this.listener.readFromPack(this.heap.text(name));
        if (bytes) this.heap.bytes(contents).set(bytes);
    }

    parseJson(text: Pointer, size: number, line: Pointer, why: Pointer, room: number): Pointer {
        const made: Pointer[] = [];
        try {
            this.addJson(made, 0, "", JSON.parse(this.heap.text(text, size)), 0);
            return made[0] ?? 0;
        } catch (failure) {
            this.exports._core_free_json(made[0] ?? 0);
            const reason = reasonOf(failure);
            this.heap.writeInteger(line, Number(/line (\d+)/.exec(reason)?.[1] ?? 1));
            this.heap.writeText(why, room, reason);
            return 0;
        }
    }

    playSound(sound: Pointer, pairs: number, rate: number): void {
        this.listener.playSound(new Int16Array(this.heap.bytes(0).buffer, sound, 2 * pairs), rate);
    }

    note(message: Pointer): void {
        this.listener.note(this.heap.text(message));
    }

    private append(buffer: Pointer, bytes: Uint8Array): boolean {
        const room = bytes.length && this.exports._core_extend(buffer, bytes.length);
        if (room) this.heap.bytes(room).set(bytes);
        return room !== 0 || bytes.length === 0;
    }

    /** `made` gets the root, as soon as there is one. */
    private addJson(made: Pointer[], parent: Pointer, key: string, value: unknown, depth: number) {
        if (depth > DEEPEST_JSON) throw new RangeError("values lie too deep in each other");
        const hasMembers = typeof value === "object" && value !== null;
        const text = typeof value === "string" ? value : hasMembers ? "" : JSON.stringify(value);
        const added = this.heap.withText(key, (name) =>
            this.heap.withText(kindOf(value), (kind) =>
                this.heap.withText(text, (at) =>
                    this.exports._core_add_json(parent, name, kind, at),
                ),
            ),
        );
        if (!added) throw new RangeError("out of memory");
        if (!parent) made.push(added);
        for (const [name, member] of hasMembers ? Object.entries(value) : [])
            this.addJson(made, added, name, member, depth + 1);
    }
}
