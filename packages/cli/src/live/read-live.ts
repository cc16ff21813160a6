import type { Cluster } from "@keelson/core";
import { type AwsFacts, type Deployed, type LiveFacts, objectsToCompare } from "@keelson/core/internal";
import type { Aws } from "../aws/connect.ts";
import { readContents } from "../aws/read-eks.ts";
import { readResources } from "../aws/read-resources.ts";
import type { Io } from "../io.ts";
import { memberReader } from "./group-members.ts";
import { type Connections, ifAllowed, readConditions, type Unread } from "./read-conditions.ts";
import { readGoneHeld } from "./read-held.ts";
import { readObjects } from "./read-objects.ts";
import { readLiveWorkloads } from "./read-workloads.ts";
import { specPathOf } from "./spec-path.ts";

async function readAws(aws: Aws, to: Cluster, { instances }: Deployed, unread: Unread): Promise<AwsFacts | undefined> {
  if (instances.length === 0) {
    unread.push({ what: "the AWS half", why: "Terraform's state has none of it" });
    return undefined;
  }
  const resources = await readResources(aws, to.name, instances);
  if (to.controlPlane.existing) return { resources };
  return { resources, contents: await ifAllowed("what EKS has beside the spec", readContents(aws, to.name), unread) };
}

/** All that `planLive` needs. It only reads. */
export async function readLive(
  to: Cluster,
  file: string,
  deployed: Deployed,
  { aws, api }: Connections,
  io: Pick<Io, "now">,
): Promise<LiveFacts> {
  const unread: Unread = [];
  const recorded = (deployed.finished ?? deployed.started)?.cluster;
  if (!recorded) return { deployed, unread };
  const conditions = await readConditions(to, { aws, api }, io, unread);
  const specs = [recorded, deployed.started?.cluster ?? recorded, to];
  const goneHeld = await readGoneHeld(aws, [...new Set(specs)], unread);
  const facts = { deployed, unread, conditions, goneHeld, aws: await readAws(aws, to, deployed, unread) };
  if (!api) return facts;

  const specPath = specPathOf(file);
  const rendered = [recorded, to].flatMap((each) => objectsToCompare(each, specPath)).map(({ object }) => object);
  const { objects, forbidden } = await readObjects(api, rendered);
  for (const kind of forbidden)
    unread.push({ what: `the kind ${kind}`, why: `context "${api.context.name}" may not read it` });
  const readMembers = memberReader(
    recorded,
    () => aws,
    (why) => unread.push({ what: "which nodes adopted groups have", why }),
  );
  return {
    ...facts,
    kubernetes: { objects, specPath },
    inventory: await readLiveWorkloads(api, recorded, readMembers),
  };
}
