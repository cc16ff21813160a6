import { isDeepStrictEqual } from "node:util";
import { plan } from "@keelson/core";
import { beforeAll, describe, expect, it } from "vitest";
import { createSurroundings } from "../lab/aws/surroundings.ts";
import { driftReason } from "../lab/karpenter/index.ts";
import { objectsOf } from "../lab/kubernetes/halves.ts";
import { clusterOf } from "../plan/edit.ts";
import { BASES } from "../plan/edits/index.ts";
import { KARPENTER_POOLS } from "../plan/edits/karpenter-pools.ts";
import { platform } from "../plan/edits/platform.ts";
import { deployed } from "./deployed.ts";
import { launch, replacedIn } from "./drifting.ts";
import { witnessesOf } from "./witnesses.ts";

const from = clusterOf(platform.spec);

/** Each NodePool of a cluster by name, with its EC2NodeClass and the name of the spec's pool. */
function nodePoolsOf(cluster) {
  const objects = objectsOf(cluster);
  const classOf = (name) => objects.find(({ kind, metadata }) => kind === "EC2NodeClass" && metadata.name === name);
  const nodePools = objects.filter(({ kind }) => kind === "NodePool");
  return new Map(
    nodePools.map((nodePool) => {
      const { name } = nodePool.metadata;
      const pool = nodePool.spec.template.metadata.labels["keelson.dev/pool"];
      return [name, { pool, nodePool, nodeClass: classOf(name) }];
    }),
  );
}

/** A copy of the pool, so that one Karpenter judges every edit at once. Copies whose class is not edited share it. */
function copyOf({ nodePool, nodeClass }, name, className) {
  const copies = structuredClone([nodeClass, nodePool]);
  [copies[0].metadata.name, copies[1].metadata.name] = [className, name];
  copies[1].spec.template.spec.nodeClassRef.name = className;
  return copies;
}

/** What Karpenter compares with each node. All else goes into a hash, which is the same for every node of a pool. */
function judgedByNode({ nodePool, nodeClass }) {
  const selectors = Object.entries(nodeClass.spec).filter(([key]) => /Selector|^ami/.test(key));
  return [nodePool.spec.template.spec.requirements, selectors];
}

function trialOf(copy, name, before, after) {
  const className = isDeepStrictEqual(before.nodeClass, after.nodeClass) ? name : copy;
  const copies = { before: copyOf(before, copy, className), after: copyOf(after, copy, className) };
  const pods = witnessesOf(copies.before[1]);
  const isAlikeForAll = isDeepStrictEqual(judgedByNode(before), judgedByNode(after));
  return { copy, ...copies, pods: isAlikeForAll ? pods.slice(0, 1) : pods };
}

function objectsFor(side) {
  const objects = cases.flatMap((each) => each[side]);
  return [...new Map(objects.map((object) => [`${object.kind}/${object.metadata.name}`, object])).values()];
}

const nodePools = nodePoolsOf(from);

/** A case for each NodePool that an edit changes, or of which its plan says that nodes are replaced. */
const cases = platform.edits.flatMap(([patch, verdict], index) => {
  if (verdict.includes("different-cluster")) return [];
  const to = clusterOf(platform.spec, patch);
  const [planned, edited] = [plan(from, to), nodePoolsOf(to)];
  return [...nodePools].flatMap(([name, before]) => {
    // An edit to the whole cluster is tried on its other pools, which have more kinds of node.
    if (name in KARPENTER_POOLS && !patch.nodePools?.[name]) return [];
    const after = edited.get(name);
    const said = replacedIn(planned, before.pool);
    if (!after || (said === "none" && isDeepStrictEqual(before, after))) return [];
    const title = `${JSON.stringify(patch)} replaces ${said} of ${name}`;
    return [{ title, to, said, ...trialOf(`edit-${index}-${name}`, name, before, after) }];
  });
});

describe("the real Karpenter, and the plan of each edit in the table", () => {
  const labs = deployed(from, { controllers: false }, KARPENTER_POOLS.fabric.instanceTypes);

  beforeAll(async () => {
    const { aws, kubernetes, karpenter } = labs;
    await kubernetes.sync(objectsFor("before"));
    await launch(
      kubernetes,
      karpenter,
      cases.flatMap(({ pods }) => pods),
    );
    expect((await karpenter.claims()).filter(driftReason)).toEqual([]);

    const naming = cases.filter(({ title }) => /sg-|ami-|cr-|placementGroup/.test(title));
    for (const { to } of naming) await createSurroundings(aws.in(from), to);
    // A security group that Keelson makes is there only after a deploy.
    const [{ to: withGroup }] = cases.filter(({ title }) => title.startsWith('{"securityGroups"'));
    await labs.stack.apply(withGroup);
    await kubernetes.sync(objectsFor("after"));
    await karpenter.settle();
  }, 2_400_000);

  it("is asked about the only cluster of the table that has Karpenter pools", () => {
    expect(BASES.filter(({ spec }) => spec.nodePools)).toEqual([platform]);
  });

  it.each(cases.map((each) => [each.title, each]))("agree that %s", async (_title, { said, copy }) => {
    const reasons = (await labs.karpenter.claims(copy)).map(driftReason);
    const drifted = reasons.filter(Boolean);
    expect(reasons).not.toEqual([]);
    if (said === "none") expect(drifted).toEqual([]);
    else if (said === "all") expect(reasons).not.toContain(undefined);
    else expect(drifted).not.toEqual([]);
  });
});
