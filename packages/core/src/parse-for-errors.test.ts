import { expect, it } from "vitest";
import { parseCluster, parseForErrors } from "./parse.ts";
import { specWith } from "./testing/cluster.ts";

const both = (edits) => {
  const text = JSON.stringify(specWith({ nodePools: { general: {} }, ...edits }));
  return [parseCluster(text), parseForErrors(text, "keelson.yaml", () => "")];
};

it("gives the cluster of a spec that has only warnings, and none of them", () => {
  const [whole, short] = both({});
  expect(whole.findings).not.toEqual([]);
  expect(short.findings).toEqual([]);
  expect(short.cluster.spec).toEqual(whole.cluster.spec);
});

it("gives every error of reading and of the rules", () => {
  const [whole, short] = both({ colour: "red", tenants: { shop: { quota: { pods: "1.5" } } } });
  expect(short.findings.map(({ code }) => code)).toEqual(expect.arrayContaining(["unknown-field", "invalid-quota"]));
  expect(short).toEqual({ findings: whole.findings.filter(({ severity }) => severity === "error") });
});
