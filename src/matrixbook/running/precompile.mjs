// Run precompile.py in the Pyodide beside it. Bytecode must come from the Python that loads it.

import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/runtime", import.meta.dirname);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
