import { distinctBy } from "../../../data/groups.ts";
import { isMadeElsewhere } from "../../../model/adopted.ts";
import type { Cluster } from "../../../model/cluster.ts";
import type { NodeGroup } from "../../../model/node-group.ts";
import { ref } from "../expression.ts";
import type { Resource } from "../resource.ts";
import { imageId, rootDevice } from "./image.ts";
import { launchTemplate } from "./launch-template.ts";
import { managedGroups } from "./managed.ts";
import { nodeRole } from "./node-role.ts";
import { selfManagedGroups } from "./self-managed.ts";

function groupResources(cluster: Cluster, group: NodeGroup): Resource[] {
  const role = nodeRole(cluster, group);
  const image = imageId(cluster, group);
  const root = rootDevice(cluster, group);
  const template = launchTemplate(cluster, group, { id: image.value, rootDevice: root.value }, role.profileArn);
  const groups = (group.managed ? managedGroups : selfManagedGroups)(cluster, group, {
    roleArn: role.arn,
    template: { id: ref(template, "id"), version: ref(template, "latest_version") },
    ready: role.ready,
  });
  return [...role.resources, ...image.resources, ...root.resources, template, ...groups];
}

export function nodeGroupResources(cluster: Cluster): Resource[] {
  const resources = cluster.nodeGroups
    .filter((group) => !isMadeElsewhere(group))
    .flatMap((group) => groupResources(cluster, group));
  // Groups that share a role of the user's share its access entry.
  return distinctBy(resources, ({ address }) => address);
}
