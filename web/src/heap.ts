// Text and bytes, into the module's memory and out of it.

export type Pointer = number;

export interface HeapExports {
    HEAPU8: Uint8Array<ArrayBuffer>;
    _malloc(size: number): Pointer;
    _free(pointer: Pointer): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Heap {
    constructor(private readonly exports: HeapExports) {}

    /** Valid until the next call into the module, which may move its memory. */
    bytes(pointer: Pointer, size?: number): Uint8Array<ArrayBuffer> {
        return new Uint8Array(this.exports.HEAPU8.buffer, pointer, size);
    }

    text(pointer: Pointer, size = this.bytes(pointer).indexOf(0)): string {
        return decoder.decode(this.bytes(pointer, size));
    }

    /** Cuts the text short to fit. */
    writeText(pointer: Pointer, room: number, text: string): void {
        const { written } = encoder.encodeInto(text, this.bytes(pointer, room - 1));
        this.bytes(pointer)[written] = 0;
    }

    writeInteger(pointer: Pointer, value: number): void {
        new Int32Array(this.exports.HEAPU8.buffer, pointer, 1)[0] = value;
    }

    withText<Result>(text: string, use: (pointer: Pointer) => Result): Result {
        const room = 3 * text.length + 1; // UTF-8 takes three bytes at most for each unit of UTF-16
        const pointer = this.exports._malloc(room);
        if (!pointer) throw new Error("out of memory");
        try {
            this.writeText(pointer, room, text);
            return use(pointer);
        } finally {
            this.exports._free(pointer);
        }
    }
}
