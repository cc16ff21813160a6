import { isHeld, liveName } from "@keelson/core/internal";
import { printable } from "../../printable.ts";
import type { ResourceFate } from "../spec/ledger.ts";
import { takenFinder } from "./stacks.ts";
import type { HandOver, HandOverStep } from "./step.ts";

export const FATES: readonly ResourceFate[] = ["not understood", "taken over", "left with its owner"];

export interface ReportRow {
  /** Its address in the state, or its type and id. */
  readonly resource: string;
  readonly fate: ResourceFate;
  readonly note: string;
}

const OWNERLESS = "it stays in AWS with no owner";

function ofStacks({ adopted: { ledger }, stacks }: HandOver): ReportRow[] {
  const isTaken = takenFinder(ledger);
  return ledger.inventory.stacks.flatMap((stack) =>
    stack.resources.map(({ type, logicalId, id }): ReportRow => {
      const resource = `${stack.name}/${logicalId} (${type})`;
      if (isTaken(id)) return { resource, fate: "taken over", note: id };
      if (!stacks.includes(stack)) return { resource, fate: "left with its owner", note: "its stack stays" };
      if (type === "AWS::IAM::Policy") return { resource, fate: "taken over", note: "goes with its role" };
      return { resource, fate: "left with its owner", note: `once its stack is deleted, ${OWNERLESS}` };
    }),
  );
}

function ofKubernetes({ adopted: { cluster, ledger } }: HandOver): ReportRow[] {
  const { nodePools = [], nodeClasses = [], controllers = [] } = ledger.inventory.inCluster ?? {};
  const held = cluster.nodePools.filter(isHeld).map(liveName);
  const row = (resource: string, isTaken: boolean, note = "no adopted pool has it"): ReportRow =>
    isTaken ? { resource, fate: "taken over", note: "held as it is" } : { resource, fate: "left with its owner", note };
  return [
    ...nodePools.map(({ name }) => row(`NodePool ${name}`, held.includes(name))),
    ...nodeClasses.map(({ name }) =>
      row(`EC2NodeClass ${name}`, Object.hasOwn(cluster.spec.adopted?.nodeClasses ?? {}, name)),
    ),
    ...controllers.map(({ name, namespace }) => row(`${name} in ${namespace}`, false, "it runs on as it is")),
  ];
}

/** Every resource that the source has, in the source's order. */
export function reportRows(handOver: HandOver): ReportRow[] {
  const { ledger } = handOver.adopted;
  const rows = ledger.inventory.items.map((item): ReportRow | undefined => {
    const verdict = ledger.verdicts.get(item);
    if (!verdict) return undefined;
    const isOrphaned = handOver.forgetting.items.has(item) && !ledger.isTaken(item);
    if (!isOrphaned) return { resource: item.label, fate: verdict.fate, note: verdict.note };
    if (!item.type.startsWith("aws_"))
      return { resource: item.label, fate: verdict.fate, note: `${verdict.note}, and is forgotten with its module` };
    return {
      resource: item.label,
      fate: "not understood",
      note: `${verdict.note}; its module is forgotten, so ${OWNERLESS}`,
    };
  });
  return rows.filter((row) => row !== undefined).concat(ofStacks(handOver), ofKubernetes(handOver));
}

export function stepsText(steps: readonly HandOverStep[]): string {
  const lines = steps.flatMap(({ summary, commands }, index) => [
    `${index + 1}. ${printable(summary)}`,
    ...commands.map((command) => `     ${printable(command)}`),
  ]);
  return `${lines.join("\n")}\n`;
}

/** Plain text, so that no name in it needs escaping and grep finds each. */
export function reportText(
  { cluster, ledger }: HandOver["adopted"],
  steps: readonly HandOverStep[],
  rows: readonly ReportRow[],
): string {
  const section = (title: string, lines: readonly string[]) =>
    `\n${title}\n\n  ${lines.map(printable).join("\n  ") || "none"}\n`;
  const fates = FATES.map((fate) => {
    const lines = rows.filter((row) => row.fate === fate).map(({ resource, note }) => `${resource}: ${note}`);
    return section(`${fate[0]?.toUpperCase()}${fate.slice(1)} (${lines.length})`, lines);
  });
  const heading = `Adoption of cluster ${cluster.name} in ${cluster.region}, account ${cluster.account}\n`;
  return [heading, `\nSteps\n\n${stepsText(steps)}`, section("Notes", [...ledger.notes]), ...fates].join("");
}
