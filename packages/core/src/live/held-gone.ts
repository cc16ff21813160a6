import { type HeldId, heldIdOf } from "../desired/aws/adopted/never-made.ts";
import { desiredAws } from "../desired/aws/index.ts";
import { type Finding, formatPath, type Path, type UntracedFinding } from "../findings.ts";
import type { Cluster } from "../model/cluster.ts";
import type { Resources } from "../plan/aws/predict.ts";
import type { Side } from "../plan/comparison.ts";
import { planFinding } from "../plan/kinds.ts";
import { placeOf } from "../plan/spec-fields.ts";
import { listOf, nameOf } from "../plan/wording.ts";
import type { Holds } from "../spec/schema/adopted.ts";
import { type LiveDrift, MISSING } from "./drift/drift.ts";

/** By address, all that any of these specs has Terraform hold. */
export function heldIn(specs: readonly Cluster[]): Map<string, HeldId> {
  const resources = specs.filter(({ spec }) => spec.adopted).flatMap((each) => desiredAws(each).resources);
  return new Map(
    resources.flatMap((resource) => {
      const held = heldIdOf(resource);
      return held ? [[resource.address, held] as const] : [];
    }),
  );
}

/** Each place in the spec that lists an id. Several pools may hold one role. */
function placesOf({ spec: { adopted } }: Cluster, { type, id }: HeldId): Path[] {
  if (!adopted) return [];
  const sections = ["nodeGroups", "fargateProfiles", "addons"] as const;
  const holders: [Path, Holds | undefined][] = [
    [["cluster"], adopted.cluster.holds],
    [["karpenter"], adopted.karpenter?.holds],
    ...sections.flatMap((section) =>
      Object.entries(adopted[section]).map(([name, { holds }]): [Path, Holds] => [[section, name], holds]),
    ),
  ];
  return holders.flatMap(([path, holds]) => {
    const index = holds?.[type]?.indexOf(id) ?? -1;
    return index < 0 ? [] : [["adopted", ...path, "holds", type, index]];
  });
}

/** Terraform has nothing to delete where a held resource is gone and the spec has let go of it. */
export function withoutGone(before: Resources, after: Resources, gone: ReadonlySet<string>): Resources {
  return gone.size === 0 ? before : new Map([...before].filter(([at]) => after.has(at) || !gone.has(at)));
}

/**
 * What the spec still holds and AWS lacks.
 * @param planned the plan's findings. Where the holder itself is gone, those say all that there is to do.
 */
export function stillHeld(
  to: Cluster,
  { resources }: Side,
  gone: ReadonlySet<string>,
  planned: readonly Finding[],
): { findings: UntracedFinding[]; drift: LiveDrift[] } {
  const goneHolders = planned.filter(({ code }) => code === "adopted-gone").map(({ path }) => path);
  const findings: UntracedFinding[] = [];
  const drift: LiveDrift[] = [];
  for (const resource of resources.values()) {
    const { origin, address } = resource;
    const held = gone.has(address) && heldIdOf(resource);
    if (!held || goneHolders.includes(formatPath(placeOf(origin).path))) continue;
    const places = placesOf(to, held);
    const lists = places.map((path) => formatPath(path.slice(0, -1)));
    const message = `${nameOf(origin)} holds ${held.id}, which no longer exists, and no deploy makes it again`;
    const launching =
      held.type === "aws_launch_template" ? " A group that still launches it can start no node, so replace that." : "";
    findings.push(
      planFinding("held-gone", {
        at: places[0] ? { path: places[0] } : placeOf(origin),
        message,
        fix: `Remove ${held.id} from ${listOf(lists)}.${launching}`,
      }),
    );
    drift.push({ ...origin, object: address, ...MISSING, message });
  }
  return { findings, drift };
}
