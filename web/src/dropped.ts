// Sorts what the user dropped or chose into a recording and a pack.
import { unzipSync } from "fflate";
import { reasonOf, shellWord } from "./text";

const MOST_BYTES = 2 ** 30; // of a recording, and of a pack's files, which the page holds in memory
const MANIFEST = "pack.json";
const GAME_ENDING =
    /\.(prg|tos|stx?|msa|dim|gb[ac]?|[cs]gb|dmg|nes|fds|sfc|smc|sms|gg|sg|gen|smd|pce|a26|a78|lnx|ngc|ngp|wsc?|m3u)(\.gz)?$/i;

export interface Recording {
    name: string;
    bytes: Uint8Array;
}

function withSlashes(name: string): string {
    return name
        .split(/[/\\]/)
        .filter((part) => part !== "" && part !== ".")
        .join("/");
}

function isManifest(path: string): boolean {
    return `/${withSlashes(path).toLowerCase()}`.endsWith(`/${MANIFEST}`);
}

function depthOf(path: string): number {
    return path.split("/").length;
}

/** As on the desktop, a name is found with either slash, and failing that in any letter case. */
export class Pack {
    private readonly files: Map<string, Uint8Array>;
    private readonly inAnyCase: Map<string, Uint8Array>;
    private readonly folder: string; // where the manifest lies

    constructor(
        readonly name: string,
        files: [string, Uint8Array][],
    ) {
        this.files = new Map(files.map(([path, bytes]) => [withSlashes(path), bytes]));
        this.inAnyCase = new Map([...this.files].map(([at, bytes]) => [at.toLowerCase(), bytes]));
        const [nearest, rival] = [...this.files.keys()]
            .filter(isManifest)
            .sort((a, b) => depthOf(a) - depthOf(b));
        if (nearest === undefined) throw new Error(`${name} is no art pack: it has no ${MANIFEST}`);
        if (rival !== undefined && depthOf(rival) === depthOf(nearest))
            throw new Error(`${name} holds two packs, ${nearest} and ${rival}; drop one of them`);
        this.folder = nearest.slice(0, -MANIFEST.length);
    }

    read(name: string): Uint8Array | undefined {
        const path = this.folder + withSlashes(name);
        return this.files.get(path) ?? this.inAnyCase.get(path.toLowerCase());
    }
}

class TooLarge extends Error {}

/** Counts bytes before they are read. */
function allowance(name: string): (size: number) => true {
    let left = MOST_BYTES;
    return (size) => {
        left -= size;
        if (left < 0) throw new TooLarge(`${name} is past this page's limit of 1 GiB`);
        return true;
    };
}

async function bytesOf(file: Blob): Promise<Uint8Array> {
    return new Uint8Array(await file.arrayBuffer());
}

function adviceFor(game: string): Error {
    return new Error(
        `${game} is a game, and this page has no emulator. Record it with Burnish on a computer, ` +
            `and open run.rec here:\nburnish play ${shellWord(game)} --record run.rec`,
    );
}

function unzip(name: string, bytes: Uint8Array): Pack {
    const admit = allowance(name);
    let files;
    try {
        files = unzipSync(bytes, {
            filter: (file) => admit(Math.max(file.originalSize, file.size)),
        });
    } catch (failure) {
        if (failure instanceof TooLarge) throw failure;
        throw new Error(`${name} is not a whole ZIP file: ${reasonOf(failure)}`);
    }
    const names = Object.keys(files);
    if (names.some((inner) => GAME_ENDING.test(inner)) && !names.some(isManifest))
        throw adviceFor(name);
    return new Pack(name, Object.entries(files));
}

export async function readFile(file: File): Promise<Recording | Pack> {
    if (GAME_ENDING.test(file.name)) throw adviceFor(file.name);
    allowance(file.name)(file.size);
    const bytes = await bytesOf(file);
    const isZip = new TextDecoder().decode(bytes.subarray(0, 2)) === "PK";
    return isZip ? unzip(file.name, bytes) : { name: file.name, bytes };
}

async function* filesUnder(entry: FileSystemEntry): AsyncGenerator<[string, File]> {
    if (entry.isFile) {
        const file = entry as FileSystemFileEntry;
        yield [entry.fullPath, await new Promise<File>(file.file.bind(file))];
        return;
    }
    // The reader hands out a folder in batches, and then an empty one.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
        const batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
        if (batch.length === 0) return;
        for (const inner of batch) yield* filesUnder(inner);
    }
}

async function readFolder(folder: FileSystemEntry): Promise<Pack> {
    const admit = allowance(folder.name);
    const files: [string, Uint8Array][] = [];
    for await (const [path, file] of filesUnder(folder)) {
        admit(file.size);
        files.push([path, await bytesOf(file)]);
    }
    return new Pack(folder.name, files);
}

/** Must be called during the drop event, after which the items are gone. */
export function readDrop(items: DataTransferItemList): Promise<Recording | Pack>[] {
    return [...items].flatMap((item) => {
        const entry = item.webkitGetAsEntry();
        if (entry?.isDirectory) return [readFolder(entry)];
        const file = item.getAsFile();
        return file ? [readFile(file)] : [];
    });
}
