// Runs Python off the page's thread, so that the page stays alive while a bot thinks.

// Roughly the size of all that is fetched, once it is decompressed.
const EXPECTED_BYTES = 13e6;

const fail = (error) => postMessage({ error: String(error.message ?? error) });

// Pyodide reports no progress, and waits for ever if its WebAssembly is missing or broken. So both are watched here.
function watchLoading() {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  let bytes = 0;
  const count = (chunk, stream) => {
    bytes += chunk.length;
    postMessage({ progress: Math.min(bytes / EXPECTED_BYTES, 1) });
    stream.enqueue(chunk);
  };
  // This never settles: the page ends the worker when it hears of the failure.
  const reported = (error) => new Promise(() => fail(error));
  self.fetch = async (url, options) => {
    const response = await fetch(url, options).catch(() => reported(new Error(`${url} could not be reached.`)));
    if (!response.ok) return reported(new Error(`${url} answered ${response.status}.`));
    return new Response(response.body.pipeThrough(new TransformStream({ transform: count })), response);
  };
  WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(reported);
}

async function load({ pyodideUrl, archives }) {
  watchLoading();
  const { loadPyodide } = await import(`${pyodideUrl}pyodide.mjs`);
  const download = async (url) => (await fetch(url, { cache: "no-cache" })).arrayBuffer();
  const [pyodide, game, ...packages] = await Promise.all([
    loadPyodide({ indexURL: pyodideUrl }),
    ...["game.py", ...archives].map(download),
  ]);
  postMessage({ starting: true });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of packages) pyodide.unpackArchive(archive, "zip", { extractDir });
  pyodide.runPython(new TextDecoder().decode(game));
  self.pyodide = pyodide;
  return pyodide.runPython("page = Page(); page.answer");
}

self.onmessage = async ({ data }) => {
  try {
    const answer = await load(data);
    self.onmessage = ({ data: request }) => {
      try {
        postMessage({ answer: JSON.parse(answer(JSON.stringify(request))) });
      } catch (error) {
        fail(error);
      }
    };
    postMessage({ answer: null });
  } catch (error) {
    fail(error);
  }
};
