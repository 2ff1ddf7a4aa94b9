// Builds static/dist. Name entries (such as console or designer) to build only those.
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = path.join(path.dirname(fileURLToPath(import.meta.url)), "..");
const dist = path.join(root, "static", "dist");
const chunks = path.join(dist, "chunks");
const entries = {
  console: "web/src/console/main.ts",
  designer: "web/src/designer/main.tsx",
  editor: "web/src/editor/main.tsx",
  forms: "web/src/forms/main.ts",
  hypermedia: "web/src/console/hypermedia.ts",
  policy: "web/src/policy/main.ts",
  viewer: "web/src/viewer/main.tsx",
};

async function readAll(folder, extension) {
  const names = await readdir(path.join(root, folder), { recursive: true });
  return Promise.all(
    names.filter((name) => name.endsWith(extension)).map((name) => readFile(path.join(root, folder, name), "utf8")),
  );
}

// One sprite holds the Lucide icons that web/icons lists or that the catalog names.
async function buildIcons() {
  const listed = (await readAll("web/icons", ".txt")).flatMap((text) => text.split(/\s+/).filter(Boolean));
  const named = (await readAll("server/catalog", ".yaml")).flatMap((text) =>
    [...text.matchAll(/^\s*icon: ([a-z0-9-]+)$/gm)].map((match) => match[1]),
  );
  const symbols = await Promise.all(
    [...new Set([...listed, ...named])].sort().map(async (name) => {
      const svg = await readFile(path.join(root, "node_modules/lucide-static/icons", `${name}.svg`), "utf8");
      const shapes = svg.match(/<svg[^>]*>(.*)<\/svg>/s)[1].replace(/\s*\n\s*/g, "");
      return `<symbol id="${name}" viewBox="0 0 24 24">${shapes}</symbol>`;
    }),
  );
  await writeFile(
    path.join(dist, "icons.svg"),
    `<svg xmlns="http://www.w3.org/2000/svg">\n<!-- Lucide icons, ISC licence -->\n${symbols.join("\n")}\n</svg>\n`,
  );
}

// esbuild makes a chunk for each set of importers, which would cut the first load into dozens of files that compress
// badly. With everything lazy importing the entry, all that the entry needs stays in one.
function oneFirstChunk(entry) {
  return {
    name: "one-first-chunk",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^\./ }, ({ kind, resolveDir, path: wanted }) =>
        kind === "dynamic-import"
          ? { namespace: "lazy", path: path.relative(root, path.join(resolveDir, wanted)) }
          : undefined,
      );
      onLoad({ filter: /./, namespace: "lazy" }, ({ path: wanted }) => ({
        contents: `import ${JSON.stringify(`./${entry}`)}; export * from ${JSON.stringify(`./${wanted}`)};`,
        resolveDir: root,
      }));
    },
  };
}

// Each entry is built alone, so that its files do not depend on which others were built with it. What it loads with
// import() goes to chunks/, under names that hold a hash of the content.
async function buildEntry(name) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: { [name]: entries[name] },
    outdir: dist,
    bundle: true,
    splitting: true,
    chunkNames: `chunks/${name}-[name]-[hash]`,
    plugins: [oneFirstChunk(entries[name])],
    metafile: true,
    minify: true,
    format: "esm",
    target: "es2022",
    jsx: "automatic",
    legalComments: "linked",
    loader: { ".woff2": "file" },
    assetNames: "[name]",
    define: { "process.env.NODE_ENV": '"production"' },
    logLevel: "warning",
  });
  // A chunk's styles are in the entry's stylesheet too, which is the one that pages load.
  const scripts = Object.keys(metafile.outputs).flatMap((file) => (file.endsWith(".js") ? path.basename(file) : []));
  for (const file of await readdir(chunks)) {
    if (file.startsWith(`${name}-`) && !scripts.some((script) => file.startsWith(script))) {
      await rm(path.join(chunks, file));
    }
  }
}

const chosen = process.argv.slice(2);
if (chosen.length === 0) await rm(dist, { recursive: true, force: true });
await mkdir(chunks, { recursive: true });
await buildIcons();
await Promise.all((chosen.length > 0 ? chosen : Object.keys(entries)).map(buildEntry));
