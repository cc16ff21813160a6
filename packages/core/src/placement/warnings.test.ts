import { expect, it } from "vitest";
import { clusterWith } from "../testing/cluster.ts";
import { admit } from "./admit.ts";
import { placementConfig } from "./configure.ts";

it.each([
  [true, ["daemon-set-on-fargate"]],
  [false, []],
])("with the controller %s, a tenant's DaemonSet that tolerates everything is warned of %j", (controller, codes) => {
  const spec = { system: { controller }, nodePools: { own: { tenant: "a" } }, fargateProfiles: { burst: {} } };
  const config = placementConfig(clusterWith({ ...spec, tenants: { a: {} } }));
  const daemonSet = { kind: "DaemonSet", pod: { spec: { containers: [], tolerations: [{ operator: "Exists" }] } } };
  const { warnings } = admit(config, { name: "a", labels: { "keelson.dev/tenant": "a" } }, daemonSet);
  expect(warnings.map(({ code }) => code)).toEqual(codes);
});
