import { sameData } from "../../data/compare.ts";
import { dig } from "../../data/maps.ts";
import { handedOver } from "../../plan/hand-over.ts";
import type { Judgement } from "./judgement.ts";
import { doomedGroups } from "./parking.ts";
import { shrinksIn } from "./sizes.ts";
import type { Stage } from "./stage.ts";
import { doesSomething, isGroup, isLoss, isUpdate, type PlannedChange, storedAddress } from "./terraform-json.ts";

const verbOf = ({ change }: PlannedChange) => (change.actions.includes("create") ? "replace" : "delete");

const isFailedAttempt = ({ action_reason }: PlannedChange) => action_reason === "replace_because_tainted";

/** What Terraform would delete or replace and Keelson's plan does not say, each as "delete ADDRESS". */
export function unsaidLosses(
  changes: readonly PlannedChange[],
  { mayLose, mayMake }: Pick<Judgement, "mayLose" | "mayMake">,
  retired: readonly string[],
): string[] {
  const isSaid = (planned: PlannedChange) => {
    const address = storedAddress(planned);
    if (mayLose.has(address) || retired.includes(address)) return true;
    // What a failed apply left of a group is drained first, like any other.
    if (isGroup(planned) && planned.deposed !== undefined) return true;
    return isFailedAttempt(planned) && mayMake.has(address);
  };
  // A terraform_data is nothing in AWS.
  const losses = changes.filter((each) => isLoss(each) && each.type !== "terraform_data");
  return losses.filter((each) => !isSaid(each)).map((each) => `${verbOf(each)} ${each.address}`);
}

/** The doomed groups whose successors would need the same name in AWS, and so cannot be made beside them. */
export function nameBoundGroups(changes: readonly PlannedChange[], { comparison }: Judgement): string[] {
  const keepsName = ({ address, change }: PlannedChange) => {
    const attributes = comparison.after.resources.get(address)?.attributes;
    const name = dig(attributes, "nodeGroupName") ?? dig(attributes, "name");
    return name !== undefined && name === (dig(change.before, "node_group_name") ?? dig(change.before, "name"));
  };
  return doomedGroups(changes, [])
    .filter(keepsName)
    .map(({ address }) => address);
}

/** What an apply would do before its time, which only a change since the steps were worked out can cause. */
export function prematureChanges(
  changes: readonly PlannedChange[],
  retired: readonly string[],
  stage: Stage | undefined,
): string[] {
  const versions = changes.filter(
    (each) =>
      each.type === "aws_eks_cluster" && dig(each.change.before, "version") !== dig(each.change.after, "version"),
  );
  return [
    ...doomedGroups(changes, retired).map(({ address }) => `end the nodes of ${address} with no drain`),
    ...shrinksIn(changes).map(({ address, live, size }) => `shrink ${address} from ${live} to ${size} with no drain`),
    ...(stage?.keepsVersion ? versions.map(({ address }) => `change the version of ${address} before its nodes'`) : []),
  ];
}

/** What is unknown until the apply is absent from `after`, and in an update of tags only AWS sets that. */
function onlyImportsAndTags({ change: { importing, before, after } }: PlannedChange): boolean {
  const others = Object.keys(after ?? {}).filter((key) => key !== "tags" && key !== "tags_all");
  return importing !== undefined && others.every((key) => sameData(before?.[key], after?.[key]));
}

/** The addresses that Terraform makes or updates beyond Keelson's plan, mostly to undo a change by hand. */
export function unsaidRepairs(
  changes: readonly PlannedChange[],
  { plan, fromReached, comparison }: Judgement,
): string[] {
  const isHandOver = handedOver(comparison).length > 0;
  const said = new Set([...plan.changes, ...(fromReached?.changes ?? [])].flatMap(({ addresses }) => addresses));
  const repairOf = (each: PlannedChange) => (isUpdate(each) ? "update" : each.change.importing ? "import" : "create");
  return changes
    .filter((each) => doesSomething(each) && !isLoss(each) && each.type !== "terraform_data")
    .filter((each) => !said.has(storedAddress(each)))
    .filter((each) => !(isHandOver && onlyImportsAndTags(each)))
    .map((each) => `${repairOf(each)} ${each.address}`);
}
