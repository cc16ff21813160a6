import { expect, it } from "vitest";
import { AwsError } from "../aws/aws-error.ts";
import { adoptCluster } from "./adopt-cluster.ts";
import { readCapabilities } from "./from-aws/eks.ts";
import { chooseCluster, readState } from "./read-state.ts";
import { SMALL, stateFile } from "./testing/state.ts";

/** Adopts a cluster with no Argo CD among its pods. `listCapabilities` is a stand-in for EKS's call. */
async function adopt(listCapabilities) {
  const found = await readCapabilities({ eks: () => ({ listCapabilities }) }, "prod");
  const items = [...readState(Buffer.from(stateFile(SMALL)), "state"), ...found];
  const inCluster = { controllers: [], nodePools: [], nodeClasses: [] };
  const inventory = { source: "aws", cluster: chooseCluster(items, "state", {}), items, stacks: [], inCluster };
  const { ledger, cluster } = adoptCluster(inventory);
  const lines = found.map(
    (item) => `${item.id} is ${ledger.verdicts.get(item).fate}: ${ledger.verdicts.get(item).note}`,
  );
  return { lines, leavesArgoCd: cluster.spec.gitops.external };
}

it.each([
  ["KRO", false],
  ["ARGOCD", true],
])("reports the capabilities of every page, and with %s leaves Argo CD alone: %s", async (type, leavesArgoCd) => {
  const list = async ({ nextToken }) =>
    nextToken
      ? { capabilities: [{ capabilityName: "second", type }] }
      : { capabilities: [{ capabilityName: "first", type: "ACK" }], nextToken: "more" };
  const lines = ["first", "second"].map((id) => `${id} is not understood: it refers to the cluster or to a part of it`);
  expect(await adopt(list)).toEqual({ lines, leavesArgoCd });
});

it.each([
  ["denied", "AccessDeniedException", "the credentials may not read these"],
  ["refused", "UnknownOperationException", "EKS did not list these (UnknownOperationException)"],
])("has a line in the report if the listing is %s", async (fault, code, words) => {
  const { lines } = await adopt(() => Promise.reject(new AwsError("no", fault, code)));
  expect(lines).toEqual([expect.stringContaining(words)]);
});
