// SPDX-License-Identifier: MIT
// Run a script on MicroPython's 32-bit WebAssembly build: node wasm.mjs SCRIPT [ARGUMENT...]
// It sees copies of the current folder and of the packages in MICROPYPATH.
import fs from "node:fs";
import { loadMicroPython } from "../.venv/wasm/node_modules/@micropython/micropython-webassembly-pyscript/micropython.mjs";

const python = await loadMicroPython({ heapsize: 4 << 20 });

function copy(from, to) {
  python.FS.mkdirTree(to);
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [`${from}/${entry.name}`, `${to}/${entry.name}`];
    if (entry.isFile()) python.FS.writeFile(target, fs.readFileSync(source));
    else if (from.includes("auc_lite") || ["auc_lite", "format1"].includes(entry.name)) copy(source, target);
  }
}

for (const folder of process.env.MICROPYPATH.split(":")) if (fs.existsSync(folder)) copy(folder, "/lib");
copy(".", "/here");
const argv = process.argv.slice(2);
try {
  python.runPython(`import os, sys; os.chdir("/here"); remaining = 0; sys.argv[:] = ${JSON.stringify(argv)}`);
  python.runPython(fs.readFileSync(argv[0], "utf8"));
  // Garbage is collected only between calls, so a script that measures memory leaves us its steps.
  while (python.globals.get("remaining") !== 0) {
    python.runPython("remaining = remaining if next(remaining, 0) is None else 0; gc.collect()");
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
