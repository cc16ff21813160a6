import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import type { RecordedCall, ResourceChange } from "../lab/aws/index.ts";

type Tags = Record<string, string>;

/** What a change does beyond tags, or which tags it loses. Nothing, if it only adds tags. */
export function beyondTags({ address, type, mode, change }: ResourceChange): string[] {
  const { actions, before, after } = change;
  if (mode === "data" || type === "terraform_data") return [];
  // Terraform has no other word for what a `removed` block does.
  if (actions.join() === "forget" || actions.join() === "no-op") return [];
  if (actions.join() !== "update") return [`${actions} ${address}`];
  // What only AWS sets is "known after apply" in any update, of tags too.
  const differing = Object.keys({ ...before, ...after })
    .filter((key) => !["tags", "tags_all"].includes(key) && change.after_unknown[key] !== true)
    .filter((key) => !isDeepStrictEqual(before?.[key], after?.[key]));
  const [had, has] = [before, after].map((side) => ({ ...(side?.tags_all as Tags), ...(side?.tags as Tags) }));
  const lost = Object.keys(had ?? {}).filter((key) => had?.[key] !== has?.[key]);
  return [
    ...differing.map((key) => `${address} ${key}: ${JSON.stringify(before?.[key])} -> ${JSON.stringify(after?.[key])}`),
    ...lost.map((key) => `${address} loses the tag ${key}`),
  ];
}

/** No destroy, no replacement, nothing new in AWS, and no update but added tags. */
export function expectOnlyTags(changes: readonly ResourceChange[]): void {
  expect(changes.flatMap(beyondTags)).toEqual([]);
  expect(changes.map(({ type }) => type)).toContain("aws_eks_cluster");
}

export function expectOnlyTagCalls(writes: readonly RecordedCall[]): void {
  expect(writes.map(({ action }) => action).filter((action) => !action.startsWith("Tag"))).toEqual([]);
}
