import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import packages from "../vitest.config.ts";
import { offlineEnv } from "./lab/programs.ts";

/** Longest first. */
const SLOW =
  `package/getting-started one-command/ plan/terraform plan/impacts argocd/ adopt/adopt deploy/reference-specs
  deploy/examples karpenter/drift deploy/options controller/ halves/accepted deploy/guards admission/ deploy/auto-mode
  day-two/drain deploy/module package/packed karpenter/ deploy/networks package/memory plan/table`.split(/\s+/);

function rankOf({ moduleId }: TestSpecification): number {
  const rank = SLOW.findIndex((path) => moduleId.includes(`/e2e/${path}`));
  return rank < 0 ? SLOW.length : rank;
}

/** Starts the slowest files first, so that none is left to run alone at the end. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).sort((a, b) => rankOf(a) - rankOf(b));
  }
}

/** Tests that cross packages or need the lab. They import the packages' source, as the packages' own tests do. */
export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  resolve: packages.resolve,
  test: {
    include: ["**/*.test.ts"],
    // Each file runs servers of its own, and partly waits for them. Three fill two cores, and a fourth slows them all.
    maxWorkers: 3,
    // Loading the packages again would cost each file three seconds.
    isolate: false,
    execArgv: packages.test?.execArgv,
    // A test that deploys has a moto and a provider of its own, which take about 1 GB.
    maxConcurrency: 3,
    sequence: { sequencer: SlowFirst },
    testTimeout: 600_000,
    hookTimeout: 600_000,
    env: offlineEnv,
    experimental: packages.test?.experimental,
  },
});
