// Run worker.py in Pyodide. Deno lets this read its own folder, and no more.

import { loadPyodide } from "./pyodide.mjs";

if (self.name !== "python") {
  new Worker(import.meta.url, { type: "module", name: "python" });
  // The input closes when the marking process ends, however it does.
  await Deno.stdin.read(new Uint8Array(1));
  Deno.exit(1);
}

const quiet = () => {};
const pyodide = await loadPyodide({ jsglobals: {}, stdout: quiet, stderr: quiet, stdin: quiet });
const extractDir = pyodide.runPython("import sys; sys.path[-1]");
for (const path of ["numpy.zip", "matrixbook.zip"])
  pyodide.unpackArchive(Deno.readFileSync(path), "zip", { extractDir });
const { Worker: Marker } = pyodide.pyimport("matrixbook.running.worker");
const request = pyodide.toPy(Deno.readFileSync("request.pickle"));
Marker(request, (line) => console.log(line)).run();
