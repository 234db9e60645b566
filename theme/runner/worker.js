// Loads Pyodide, NumPy and the checks, then runs what python.js sends.

import { loadPyodide } from "pyodide";

const DOWNLOADS = ["pyodide.asm.wasm", "python_stdlib.zip", "numpy.zip", "matrixbook.zip"];

// Beyond 2 GB Pyodide garbles text, so Python must run out of memory there.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * 2 ** 16 > 2 ** 31) throw new RangeError("2 GB is the most");
  return grow.call(this, pages);
};

const megabytes = (bytes) => (bytes / 1e6).toFixed(0);

async function download({ url, size }, onBytes) {
  const name = new URL(url).pathname.split("/").pop();
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${name}: error ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, controller) {
      onBytes(chunk.length);
      controller.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  if (bytes.byteLength !== size) throw new Error(`${name} is not the expected file`);
  return bytes;
}

async function load(assets) {
  const total = DOWNLOADS.reduce((sum, name) => sum + assets[name].size, 0);
  let received = 0;
  const count = (bytes) => {
    received += bytes;
    const text = `Downloading Python: ${megabytes(received)} of ${megabytes(total)} MB…`;
    postMessage({ loading: { text, fraction: received / total } });
  };
  const [glue, wasm, stdlib, ...packages] = await Promise.all([
    import(assets["pyodide.asm.mjs"].url),
    ...DOWNLOADS.map((name) => download(assets[name], count)),
  ]);

  postMessage({ loading: { text: "Starting Python…" } });
  // Pyodide's own downloads show no progress and hang when they fail, so it is handed
  // the bytes. From here on `fetch` reaches nothing.
  self.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(stdlib);
  const pyodide = await loadPyodide({
    indexURL: new URL(".", location).href,
    lockFileContents: { info: LOCK_INFO, packages: {} },
    createPyodideModule: glue.default,
  });

  postMessage({ loading: { text: "Starting NumPy…" } });
  const extractDir = pyodide.runPython("import sys; sys.path[-1]");
  for (const bytes of packages) pyodide.unpackArchive(bytes, "zip", { extractDir });
  // A data file is fetched when Python first opens it.
  const data = `${extractDir}/matrixbook/_course/data`;
  pyodide.FS.mkdirTree(data);
  for (const [name, { url }] of Object.entries(assets))
    if (name.startsWith("data/")) pyodide.FS.createLazyFile(data, name.slice(5), url, true, false);
  return pyodide.pyimport("matrixbook.running.page").Page(
    (output) => postMessage({ output }),
    (cell, statement) => postMessage({ step: [cell, statement] }),
  );
}

let page;

onmessage = async ({ data: { assets, request } }) => {
  try {
    if (request) return postMessage({ result: JSON.parse(page.reply(JSON.stringify(request))) });
    page = await load(assets);
    postMessage({ loading: null });
  } catch (error) {
    postMessage({ failure: String(error.message ?? error).trim().split("\n").pop() });
  }
};
