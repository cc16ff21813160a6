import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { repositoryRoot } from "../lab/programs.ts";
import { withoutSyncSettings } from "./argo-cd-settings.ts";
import { withoutHeldGuard } from "./held-guard.ts";
import { fixturesDir, specsIn, storedState } from "./stored-state.ts";
import { seenByAws } from "./unseen-by-aws.ts";

/** What a later release may correct, since it changes in place and no node or pod notices. All else must stay as it is. */
const CORRECTABLE = [
  [/^aws_iam_(role_)?policy\./, "policy"],
  [/^(Validating|Mutating)AdmissionPolicy\//, "spec"],
  [/^(Cluster)?Role\//, "rules"],
  // e2e/tenants/namespaces lifts its limit under a running pod.
  [/^ResourceQuota\/.*\/keelson-no-cross-namespace-affinity$/, "spec"],
];

/** They only tell cluster-autoscaler what an empty group's node offers. e2e/autoscaler shows that they roll nothing. */
const isRoomTag = ({ key }) => /\/node-template\/resources\/(cpu|memory|ephemeral-storage)$/.test(key);

function withoutRoomTags(item) {
  return item?.tag ? { ...item, tag: [item.tag].flat().filter((tag) => !isRoomTag(tag)) } : item;
}

/** They are a policy's text too: they choose which new pods the webhook sees. */
function withoutMatchConditions(item) {
  return item?.webhooks ? { ...item, webhooks: item.webhooks.map(({ matchConditions, ...rest }) => rest) } : item;
}

function lasting(address, stored) {
  const item = withoutSyncSettings(
    withoutMatchConditions(withoutRoomTags(seenByAws(address, withoutHeldGuard(address, stored)))),
  );
  const [, field] = CORRECTABLE.find(([pattern]) => pattern.test(address)) ?? [];
  return item && field ? { ...item, [field]: undefined } : item;
}

it.each(specsIn(fixturesDir))("reads %s, and would replace, roll or delete nothing that it made", (spec) => {
  const stored = JSON.parse(readFileSync(join(fixturesDir, dirname(spec), "desired.json"), "utf8"));
  const today = storedState(join(fixturesDir, spec));
  const view = (state) =>
    Object.fromEntries(Object.keys(stored).map((address) => [address, lasting(address, state[address])]));
  expect(Object.keys(stored)).toContainEqual(expect.stringMatching(/aws_eks_cluster\./));
  expect(view(today)).toEqual(view(stored));
});

it("has a fixture for every example that was released", () => {
  const frozen = specsIn(fixturesDir).map((spec) => spec.replace(/^[^/]+\//, ""));
  expect(frozen).toEqual(expect.arrayContaining(specsIn(join(repositoryRoot, "examples"))));
});
