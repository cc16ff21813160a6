import { clusterOperation } from "./cluster-operation.ts";

/** The double does not serve CreateCapability, so no cluster has one. */
export const capabilityOperations = [
  clusterOperation("ListCapabilities", "GET /capabilities", () => ({ capabilities: [] })),
];
