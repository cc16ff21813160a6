import { KeelsonStack, type SpecSource } from "@keelson/cdktf-constructs";
import type { Cluster } from "@keelson/core";
import { App, Testing } from "cdktf";

/** A root module in Terraform's JSON syntax. */
export interface Configuration {
  terraform?: Record<string, unknown>;
  resource?: Record<string, Record<string, Record<string, unknown>>>;
  data?: Record<string, Record<string, Record<string, unknown>>>;
  import?: { to: string; id: string; for_each?: unknown }[];
  [block: string]: unknown;
}

/** What `keelson synth` would write. cdktf wants an existing folder, and writes nothing to it here. */
export function synthesize(spec: SpecSource, outdir: string): { cluster: Cluster; configuration: Configuration } {
  // cdktf would take a stack trace for each token. Errors still get theirs.
  const { captureStackTrace } = Error;
  Error.captureStackTrace = () => {};
  try {
    const stack = new KeelsonStack(new App({ outdir, stackTraces: false }), "lab", { spec });
    return { cluster: stack.keelson.cluster, configuration: JSON.parse(Testing.synth(stack, true)) };
  } finally {
    Error.captureStackTrace = captureStackTrace;
  }
}

export const typesIn = ({ resource, data }: Configuration) => Object.keys({ ...resource, ...data });
