import { isRecordAddress } from "@keelson/core/internal";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { type AwsLab, type Stack, startAws } from "../lab/aws/index.ts";
import { batchesOf, leavesItsVpc } from "./batches.ts";
import { clusterOf } from "./edit.ts";
import { BASES } from "./edits/index.ts";
import { predicted } from "./predictions.ts";

const isPredicted = (address) => !address.startsWith("data.") && !isRecordAddress(address);

describe("terraform plan", () => {
  let aws: AwsLab;
  beforeAll(async () => {
    aws = await startAws();
  });
  afterAll(() => aws?.stop());

  describe.each(BASES)("for edits to $name", (base) => {
    const from = clusterOf(base.spec);
    let stack: Stack;
    beforeAll(async () => {
      stack = await aws.deploy(from);
    });

    it("starts from a state that holds what the plan for a new cluster creates", () => {
      const deployed = stack.resources().filter(({ address }) => isPredicted(address));
      expect(predicted(undefined, from).sort()).toEqual(deployed.map(({ address }) => [address, "create"]).sort());
    });

    it.each(batchesOf(base).map((batch, index) => [index, batch.edits.length, batch]))(
      "does to every address what is predicted, in batch %i of %i edits",
      async (_index, _count, { edits, cluster }) => {
        if (cluster.account !== from.account) {
          await expect(stack.plan(cluster)).rejects.toThrow(/account/);
          return;
        }
        if (cluster.name !== from.name || cluster.region !== from.region) {
          await expect(stack.plan(cluster)).rejects.toThrow("This state belongs to");
          return;
        }
        if (cluster.network.vpc.source === "name") await aws.prepare(cluster);
        if (leavesItsVpc(from, cluster)) {
          await expect(stack.plan(cluster)).rejects.toThrow("The VPC of cluster");
          return;
        }
        const real = (await stack.actions(cluster)).filter(([address]) => isPredicted(address));
        // An edit that is alone in its batch is checked below.
        for (const { patch, cluster: to, reach } of edits.filter((edit) => edit.cluster !== cluster)) {
          const own = real.filter(([address]) => reach.has(address));
          expect.soft(Object.fromEntries(predicted(from, to)), JSON.stringify(patch)).toEqual(Object.fromEntries(own));
        }
        const together = JSON.stringify(edits.map(({ patch }) => patch));
        expect(Object.fromEntries(predicted(from, cluster)), together).toEqual(Object.fromEntries(real));
      },
    );
  });
});
