// Runs the engine. Go's wasm_exec.js comes before this in the file, and defines Go.

async function serve({ module, call, text }) {
  if (!module) return JSON.parse(self.urlrift[call](text));
  const go = new Go();
  go.run(await WebAssembly.instantiate(module, go.importObject)); // which sets self.urlrift, and never ends
  return null;
}

self.onmessage = ({ data }) => serve(data).then(
  (value) => postMessage({ value }),
  (error) => postMessage({ error: `the engine has stopped (${error.message})` }),
);
