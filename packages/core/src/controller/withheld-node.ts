import { compareText } from "../data/order.ts";
import { COMPUTE_TYPE } from "../kubernetes/keys.ts";
import type { PodSpec } from "../kubernetes/pod.ts";
import { NODE_NAME_KEY, podRequirements, requirements, satisfies } from "../kubernetes/requirements.ts";
import { untolerated } from "../kubernetes/taints.ts";
import type { shownNode } from "./fargate-nodes.ts";

// The DaemonSet controller reads only a Node's name, labels and taints, so no Node can turn away a DaemonSet that
// tolerates everything and selects nothing. A change to its template would roll its pods, so the Node gives way.

/** A DaemonSet, with all of its template that decides which nodes get a pod. */
export interface DaemonSetPlacement extends Pick<PodSpec, "nodeName" | "nodeSelector" | "affinity" | "tolerations"> {
  readonly namespace: string;
  readonly name: string;
}

/** Of the Pool of a profile with `showAsNode`. */
export interface ShownStatus {
  readonly node: "Shown" | "Withheld";
  readonly message: string;
}

type ShownNode = ReturnType<typeof shownNode>;

const MOST_NAMED = 5;

const titleOf = ({ namespace, name }: DaemonSetPlacement): string => `${namespace}/${name}`;

/** As `NodeShouldRunDaemonPod` in Kubernetes' pkg/controller/daemon decides. */
function wantsPodOn({ metadata, spec }: ShownNode, daemonSet: DaemonSetPlacement): boolean {
  if (daemonSet.nodeName && daemonSet.nodeName !== metadata.name) return false;
  if (untolerated(spec.taints, daemonSet.tolerations).length > 0) return false;
  const node = requirements({ ...metadata.labels, [NODE_NAME_KEY]: metadata.name });
  return satisfies(node, podRequirements({ ...daemonSet, containers: [] }));
}

/** Those that would wait for ever for a pod on this Node, by name. While there is one, the Node is withheld. */
export function daemonSetsMisledBy<T extends DaemonSetPlacement>(node: ShownNode, daemonSets: Iterable<T>): T[] {
  const misled = [...daemonSets].filter((daemonSet) => wantsPodOn(node, daemonSet));
  return misled.sort((a, b) => compareText(titleOf(a), titleOf(b)));
}

export function shownStatus(nodeName: string, misled: readonly DaemonSetPlacement[]): ShownStatus {
  if (misled.length === 0) return { node: "Shown", message: `Its Node is ${nodeName}.` };
  const more = misled.length > MOST_NAMED ? ` and ${misled.length - MOST_NAMED} more` : "";
  const names = misled.slice(0, MOST_NAMED).map(titleOf).join(", ") + more;
  const [subject, object] = misled.length > 1 ? ["DaemonSets", "each"] : ["DaemonSet", "it"];
  const why = `The Node ${nodeName} is withheld, since the ${subject} ${names} would wait for ever for a pod on it.`;
  return {
    node: "Withheld",
    message: `${why} Give ${object} the required node affinity ${COMPUTE_TYPE} NotIn [fargate].`,
  };
}
