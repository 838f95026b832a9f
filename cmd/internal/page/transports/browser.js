// Asks the engine in this browser. It runs in workers, so that long work does not freeze typing.
import { byId, h } from "./dom.js";
import { NoAnswer } from "./noanswer.js";

// A longer request has a worker of its own, so that a short one never waits for it.
const longestShortRequest = 4096;

const ownScripts = globalThis.trustedTypes?.createPolicy("own-scripts", { createScriptURL: (url) => url });

class Engine {
  #worker = new Worker(ownScripts?.createScriptURL("worker.js") ?? "worker.js");
  #lastJob = Promise.resolve();

  // ask waits for the worker to be free, and drops a message that was cancelled by then.
  ask(message, cancelled) {
    const job = this.#lastJob.then(() => {
      cancelled?.throwIfAborted();
      return this.#post(message);
    });
    this.#lastJob = job.catch(() => {});
    return job;
  }

  async #post(message) {
    const reply = await new Promise((resolve) => {
      this.#worker.onmessage = ({ data }) => resolve(data);
      this.#worker.onerror = () => resolve({ error: "worker.js has failed" });
      this.#worker.postMessage(message);
    });
    if (reply.error) throw new NoAnswer(`${reply.error}; load the page again`, false);
    return reply.value;
  }
}

async function download() {
  const response = await fetch("engine.wasm");
  if (!response.ok) throw new Error(`status ${response.status}`);
  const progress = byId("loading");
  progress.value = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      progress.value += chunk.length;
      controller.enqueue(chunk);
    },
  });
  // With a type of our own, it does not matter which one the host sends.
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } }));
}

async function load() {
  let module;
  try {
    module = await download();
  } catch (error) {
    throw new NoAnswer(`engine.wasm did not load (${error.message})`, false);
  }
  const engines = { short: new Engine(), long: new Engine() };
  await Promise.all(Object.values(engines).map((engine) => engine.ask({ module })));
  byId("loading").hidden = true;
  // From here on the browser refuses a fetch by the page. The policy does not reach the workers, which make none.
  document.head.append(h("meta", { "http-equiv": "Content-Security-Policy", content: "connect-src 'none'" }));
  return engines;
}

let loading = null;

async function loaded() {
  loading ??= load();
  try {
    return await loading;
  } catch (error) {
    loading = null; // so that the next try starts anew
    throw error;
  }
}

export const getLessons = async (cancelled) => (await loaded()).short.ask({ call: "lessons" }, cancelled);

export async function getAnswer(request, cancelled) {
  const { short, long } = await loaded();
  const text = JSON.stringify(request);
  return (text.length > longestShortRequest ? long : short).ask({ call: "answer", text }, cancelled);
}
