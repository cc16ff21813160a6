import type { Cluster } from "@keelson/core";
import {
  type GroupMembers,
  heldSelfManaged,
  isFargateNode,
  liveName,
  NODE_GROUP_LABEL,
  NODE_POOL_LABEL,
  POOL_LABEL,
} from "@keelson/core/internal";
import { type Aws, type AwsOptions, connectToAccount } from "../aws/connect.ts";
import { CommandError } from "../command.ts";
import { describeGroups } from "../deploy/scaling-groups.ts";
import type { Io } from "../io.ts";
import { printWarning } from "../print-findings.ts";
import { instanceOf, type LiveNode } from "./objects.ts";

/** Which adopted self-managed group each of these nodes is in. Undefined if only their labels can tell. */
export type MemberReader = (nodes: Iterable<LiveNode>) => Promise<GroupMembers | undefined>;

export const byLabelsAlone: MemberReader = async () => undefined;

function namesItsPool({ metadata: { labels = {} } }: LiveNode): boolean {
  return isFargateNode(labels) || [POOL_LABEL, NODE_GROUP_LABEL, NODE_POOL_LABEL].some((key) => key in labels);
}

/**
 * AWS is asked only about a node that is new and names no pool, so most clusters need no credentials.
 * @param onFailure is told once why AWS did not answer, and may throw
 */
export function memberReader(
  cluster: Cluster,
  connect: () => Aws | Promise<Aws>,
  onFailure: (cause: string) => void = () => {},
): MemberReader {
  const names = heldSelfManaged(cluster).map(liveName);
  const members = new Map<string, string>();
  const asked = new Set<string>();
  let aws: Aws | undefined;
  let isOutOfReach = names.length === 0;
  return async (nodes) => {
    if (isOutOfReach) return undefined;
    const unknown = [...nodes].filter((node) => !namesItsPool(node)).map(instanceOf);
    if (unknown.every((id) => id === "" || asked.has(id))) return members;
    try {
      aws ??= await connect();
      for (const { name, instances } of await describeGroups(aws, names))
        for (const { id } of instances) members.set(id, name);
      for (const id of unknown) asked.add(id);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      // What AWS has said once stays true, and it is asked again about the rest.
      if (asked.size > 0) return members;
      isOutOfReach = true;
      onFailure(error.message);
      return undefined;
    }
    return members;
  };
}

/** On a network that drops what is sent to AWS, each try takes ten seconds. */
const TRIES = 2;

/**
 * For a command that otherwise needs only the Kubernetes API.
 * @param refusal what the command cannot do if AWS does not answer. Without one it warns, and goes on.
 */
export function connectMembers(cluster: Cluster, options: AwsOptions, io: Io, refusal?: string): MemberReader {
  return memberReader(
    cluster,
    () => connectToAccount(cluster, { ...options, mostTries: refusal ? undefined : TRIES }, io),
    (cause) => {
      if (refusal) throw new CommandError(`${refusal}, and AWS could not be asked: ${cause}`);
      const guess = "the nodes of adopted self-managed groups are told by their labels and instance types";
      printWarning(`${guess}, as AWS could not be asked: ${cause}`, io.err);
    },
  );
}
