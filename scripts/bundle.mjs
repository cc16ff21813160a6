// Builds the package in the current folder: a library for each of its `exports`, and each src/*bin.ts as a program.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { copyForCdktn } from "./for-cdktn.mjs";
import { notices } from "./notices.mjs";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const shared = { bundle: true, platform: "node", target: "node20", logLevel: "warning" };

async function buildLibrary(entryPoints) {
  const tsc = fileURLToPath(new URL("../node_modules/typescript/bin/tsc", import.meta.url));
  execFileSync(process.execPath, [tsc, "--project", "tsconfig.build.json"], { stdio: "inherit" });
  cpSync("dist/esm", "dist/cjs", { recursive: true });
  writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
  // What an install brings is imported. A private package of this workspace is bundled.
  const external = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
  const library = { ...shared, entryPoints, external, tsconfig: "tsconfig.build.json" };
  await build({ ...library, format: "esm", splitting: true, outdir: "dist/esm" });
  await build({ ...library, format: "cjs", outdir: "dist/cjs" });
  if (manifest.exports["./cdktn"])
    for (const folder of ["dist/esm", "dist/cjs"]) copyForCdktn(folder, `${folder}/cdktn`);
}

/**
 * The peers are CommonJS. Importing one makes Node parse it three times, and `require` only once.
 * The program's src/peers.ts does that, and chooses between cdktf and cdktn.
 */
const requirePeers = {
  name: "require-peers",
  setup(bundler) {
    const peers = Object.keys(manifest.peerDependencies ?? {});
    bundler.onResolve({ filter: /^[^.]/ }, ({ path }) => {
      if (!peers.some((peer) => path === peer || path.startsWith(`${peer}/`))) return undefined;
      return { path, namespace: "peer" };
    });
    bundler.onLoad({ filter: /./, namespace: "peer" }, ({ path }) => ({
      contents: `module.exports = require("./peers.ts").requirePeer(${JSON.stringify(path)});`,
      resolveDir: resolve("src"),
    }));
  },
};

/** A program needs no node_modules, except for the peers that only some of its commands load. */
async function buildProgram() {
  const { metafile } = await build({
    metafile: true,
    ...shared,
    entryPoints: readdirSync("src").flatMap((file) => (/(^|-)bin\.ts$/.test(file) ? `src/${file}` : [])),
    tsconfig: "../../tsconfig.json",
    format: "esm",
    splitting: true,
    // Node reads all of it at each start. Names are kept, for stack traces.
    minifyWhitespace: true,
    lineLimit: 500,
    outdir: "dist/program",
    outExtension: { ".js": ".mjs" },
    plugins: [requirePeers],
    // `debug` uses this if it is there, which it is only when the tests' tools are installed. Every build must be the same.
    external: ["supports-color"],
    banner: {
      js: 'import { createRequire as __requireFrom } from "node:module"; const require = __requireFrom(import.meta.url);',
    },
  });
  writeFileSync("dist/program/THIRD-PARTY-NOTICES.txt", notices(Object.keys(metafile.inputs)));
}

rmSync("dist", { recursive: true, force: true });
const libraries = Object.keys(manifest.exports ?? {})
  .map((path) => `src/${path === "." ? "index" : path.slice(2)}.ts`)
  .filter((file) => existsSync(file));
if (libraries.length > 0) await buildLibrary(libraries);
if (existsSync("src/bin.ts")) await buildProgram();
