// Runs dicebook's own Python, away from the page so that typing never waits for it.
import { loadPyodide } from "./pyodide/pyodide.mjs";

const started = (async () => {
  const [pyodide, code] = await Promise.all([
    loadPyodide(),
    fetch("python.zip").then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(code, "zip", { extractDir: "/studio" });
  pyodide.runPython("import sys; sys.path.insert(0, '/studio')");
  return { files: pyodide.FS, studio: pyodide.pyimport("dicebook.build.studio") };
})();

onmessage = async ({ data: { id, wanted, form, bytes } }) => {
  try {
    const { files, studio } = await started;
    if (bytes) files.writeFile(form, bytes);
    postMessage({ id, ...JSON.parse(studio.answer(wanted, form)) });
    if (bytes) files.unlink(form);
  } catch (fault) {
    postMessage({ id, fault: String(fault).trim().split("\n").at(-1) });
  }
};
