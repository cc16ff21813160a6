import type { JsonObject } from "../data/json.ts";
import { flagValues } from "./marks.ts";
import type { Join, NodeSetup } from "./setup.ts";

/** The kubelet block as one KubeletConfiguration. Its named fields are spelt as the kubelet spells them. */
export function kubeletConfig({ config, flags: _, ...named }: NodeSetup["kubelet"]): JsonObject {
  const stated = Object.entries(named).filter(
    ([, value]) => typeof value === "number" || Object.keys(value ?? {}).length > 0,
  );
  return { ...config, ...Object.fromEntries(stated) };
}

/** With these a node has its labels and taints from the moment that it registers. */
export function registrationFlags(join: Join): string[] {
  const { labels, taints } = flagValues(join);
  return [`--node-labels=${labels}`, ...(taints === "" ? [] : [`--register-with-taints=${taints}`])];
}

/** A file for the kubelet's `--config-dir`, which it lays over the image's own configuration. */
export function dropIn(config: JsonObject): JsonObject {
  return { ...config, apiVersion: "kubelet.config.k8s.io/v1beta1", kind: "KubeletConfiguration" };
}
