// What Emscripten writes beside core.wasm. core.ts says what the module holds.
declare module "emscripten-core" {
    export default function start(options: { wasmBinary: ArrayBuffer }): Promise<unknown>;
}
