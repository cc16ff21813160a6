import type { RuleFinding } from "../findings.ts";
import type { Cluster } from "../model/cluster.ts";

/** A plan says how to edit an adopted group in place of moving it, and there is none while the move has an error. */
export function withWayInPlace(cluster: Cluster, error: RuleFinding): RuleFinding {
  const [section, name] = error.at.path;
  if (!cluster.spec.adopted || section !== "nodeGroups") return error;
  const { obstacle, wayInPlace } = cluster.nodeGroups.find((group) => group.name === name)?.adoption ?? {};
  if (wayInPlace === undefined) return error;
  const or = `Or take back the edit that moves it, which it cannot take in place as ${obstacle}, and first ${wayInPlace}.`;
  return { ...error, fix: `${error.fix} ${or}` };
}
