import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

/**
 * With its defaults, V8 spends as long optimising the planner as running it, on a core that another test could use.
 * Later versions of Node lack the flag for when to start.
 */
const LESS_OPTIMISING = [
  "--no-turbo-inlining",
  ...(process.versions.node.startsWith("20.") ? ["--interrupt-budget=1000000"] : []),
];

/** The packages' own tests, which run from source and need no build. e2e/ has its own configuration. */
export default defineConfig({
  resolve: {
    alias: [
      { find: /^@keelson\/core\/(node|internal|internal-cost)$/, replacement: `${packages}/core/src/$1.ts` },
      { find: /^@keelson\/([a-z-]+)$/, replacement: `${packages}/$1/src/index.ts` },
    ],
  },
  test: {
    include: ["packages/*/src/**/*.test.ts", "scripts/**/*.test.ts"],
    isolate: false,
    maxWorkers: "100%",
    // Compiling a spec makes many short-lived objects, which a larger young generation collects far less often.
    execArgv: ["--max-semi-space-size=64", "--single-threaded-gc", ...LESS_OPTIMISING],
    experimental: { fsModuleCache: true },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    env: { AWS_EC2_METADATA_DISABLED: "true", AWS_ENDPOINT_URL: "http://127.0.0.1:9", CHECKPOINT_DISABLE: "1" },
  },
});
