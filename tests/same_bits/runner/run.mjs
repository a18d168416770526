// Runs the WebAssembly build, and prints what it writes.
import { readFileSync } from "node:fs";

const host = { write_byte: (byte) => process.stdout.write(Uint8Array.of(byte)) };
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
instance.exports.main();
