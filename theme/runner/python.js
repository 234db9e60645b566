// The page's side of the worker: one run at a time in each Python.

import { assets } from "./assets.js";

const PATIENCE = 4000; // milliseconds
const ENDLESS =
  "Still running. This may be slow work, or a loop that never ends. " +
  "Press Stop, or change the code and press Run again.";

export function connect() {
  let worker = null;
  let loading = null; // The latest report while Python starts; null once it is ready.
  let job = null;
  let latest;

  function finish(result) {
    const finished = job;
    job = null;
    clearTimeout(finished?.timer);
    finished?.resolve({ at: finished.at, slow: finished.slow, ...result });
  }

  // Ending the worker is the only way to interrupt Python on a host that sets no headers.
  function end(result) {
    worker?.terminate();
    worker = null;
    finish(result);
  }

  function fail(cause) {
    const message = loading
      ? `Python could not be loaded (${cause}). Check your connection and try again. ` +
        "If that fails too, reload the page."
      : `Python crashed (${cause}). Try again to restart it.`;
    end({ status: "interrupted", message, slow: true });
  }

  function report([done, statement]) {
    const current = job;
    current.at = [done, statement];
    if (statement) return;
    const total = current.request.cells.length - 1;
    const earlier = `Running the cells above: ${done + 1} of ${total}…`;
    const progress =
      done < total ? { text: earlier, fraction: done / total, loading: true } : { text: "Running…" };
    const warning = done < total ? `${earlier} ${ENDLESS}` : ENDLESS;
    // An exercise that was first tried alone prints everything again.
    current.onProgress({ ...progress, afresh: true });
    clearTimeout(current.timer);
    current.slow = false;
    current.timer = setTimeout(() => {
      current.slow = true;
      current.onProgress({ ...progress, text: warning });
    }, PATIENCE);
  }

  /** Begin to load Python, unless that has been done. */
  function start() {
    if (worker) return;
    loading = { text: "Downloading Python…", fraction: 0, loading: true };
    const started = new Worker(assets["worker.js"].url, { type: "module" });
    worker = started;
    started.onerror = (event) => worker === started && fail(event.message ?? "no answer");
    started.onmessage = ({ data }) => {
      if (worker !== started) return;
      if ("loading" in data) {
        loading = data.loading && { ...data.loading, loading: true };
        if (!loading) send();
        else job?.onProgress(loading);
      } else if ("step" in data) report(data.step);
      else if ("output" in data) job.onOutput(data.output);
      // What fills WebAssembly's memory is never given back, so Python starts afresh.
      else if ("result" in data) (data.result.exhausted ? end : finish)(data.result);
      else fail(data.failure);
    };
    started.postMessage({ assets });
  }

  function send() {
    if (!job) return;
    job.onProgress({ text: "Running…" });
    worker.postMessage({ request: job.request });
  }

  /** Resolves to Python's reply. A run still under way is stopped first. */
  function run(request, onProgress, onOutput) {
    // A download in progress serves the new request as well as the old.
    if (job) (loading ? finish : end)({ status: "interrupted", message: "Stopped." });
    start();
    return (latest = new Promise((resolve) => {
      job = { request, resolve, onProgress, onOutput };
      if (loading) onProgress(loading);
      else send();
    }));
  }

  function stop() {
    end({ status: "interrupted", message: "Stopped." });
  }

  /** Calls `then` once no run is under way, for work that the reader has not asked for. */
  function idle(then) {
    if (job) latest.then(() => idle(then));
    else then();
  }

  return { start, run, stop, idle };
}

// The one that the cells, exercises and drills share.
export const { start, run, stop, idle } = connect();
