import { sameMarks } from "../../../model/adopted-pools.ts";
import { foundImage, hasNewImage, marksOn, onMainTemplate } from "../../../model/adopted-templates.ts";
import type { Cluster } from "../../../model/cluster.ts";
import type { NodeGroup } from "../../../model/node-group.ts";
import type { AdoptedGroup, OtherTemplate } from "../../../spec/schema/adopted.ts";
import type { UserDataForm } from "../../../spec/schema/adopted-user-data.ts";
import { ref, type Text } from "../expression.ts";
import { imageId } from "../node-groups/image.ts";
import { originOf } from "../node-groups/parts.ts";
import type { Resource } from "../resource.ts";
import { heldName, heldResources, partial } from "./held.ts";
import { editedUserData } from "./user-data.ts";

export interface Launch {
  /** What the group holds, with its templates. */
  readonly resources: readonly Resource[];
  readonly template?: { readonly id: string; readonly version: Text };
  /** What it launches of each template, by id. */
  readonly versions: ReadonlyMap<string, Text>;
  readonly hasNewVersion: boolean;
}

/** What the spec wants of one template. */
interface Wanted {
  readonly id: string;
  readonly version: string;
  readonly image: { readonly value?: Text; readonly isNew: boolean };
  readonly form?: UserDataForm;
  /** With the labels and taints of this template's nodes. */
  readonly group: NodeGroup;
  readonly lookUpName?: string;
}

function otherWanted(main: Wanted, id: string, other: OtherTemplate): Wanted {
  const { version, image: found, newImage, userData: form } = other;
  const asFound = found === undefined ? main.image : { value: found, isNew: false };
  const image = newImage === undefined || newImage === found ? asFound : { value: newImage, isNew: true };
  return { id, version, image, form, group: { ...main.group, ...marksOn(main.group, other) }, lookUpName: id };
}

/** Another AMI, label or taint takes a new version of the template, in which all else stays as it is. */
function versionOf(cluster: Cluster, { id, version, image, form, group, lookUpName }: Wanted) {
  const isNew = image.isNew || (form !== undefined && !sameMarks(group.adoption?.was ?? group.spec, group.spec));
  // A version starts from the latest, which may have an edit that has been taken back since. So each states both.
  const userData = form && isNew ? editedUserData(cluster, group, id, form, lookUpName) : undefined;
  const own = partial(
    originOf(group),
    "aws_launch_template",
    heldName(cluster, id),
    { ...(image.value !== undefined && { imageId: image.value }), ...(userData && { userData: userData.value }) },
    { importId: id, isHeld: !isNew },
  );
  return { id, own, lookUps: userData?.resources ?? [], isNew, version: isNew ? ref(own, "latest_version") : version };
}

export function launchOf(cluster: Cluster, group: NodeGroup, record: AdoptedGroup): Launch {
  const { holds, template, userData: form, otherTemplates = {} } = record;
  const held = heldResources(cluster, originOf(group), holds);
  if (!template) return { resources: held, versions: new Map(), hasNewVersion: false };
  const was = group.adoption?.was ?? group.spec;
  const isNew = hasNewImage(group, was, record);
  const image = isNew
    ? imageId(cluster, onMainTemplate(group, record))
    : { value: foundImage(was, record), resources: [] };
  const wanted = { ...template, image: { value: image.value, isNew }, form, group };
  const main = versionOf(cluster, wanted);
  const others = Object.entries(otherTemplates).map(([id, other]) =>
    versionOf(cluster, otherWanted(wanted, id, other)),
  );
  const all = [main, ...others];
  return {
    resources: [
      ...image.resources,
      ...all.flatMap(({ lookUps }) => lookUps),
      ...held.map((each) => all.find(({ own }) => own.address === each.address)?.own ?? each),
    ],
    template: { id: template.id, version: main.version },
    versions: new Map(all.map(({ id, version }) => [id, version])),
    hasNewVersion: all.some((each) => each.isNew),
  };
}
