import { gzipSync } from "node:zlib";
import { rewriteSteps, rewritten } from "@keelson/core/internal";
import { expect, it } from "vitest";
import { Attributes } from "../inventory.ts";
import { bootstrap, EDITABLE, LOGIN, multipart, nodeConfig, powerShell } from "../testing/user-data.ts";
import { userDataFormOf } from "./form.ts";
import { registrationOf } from "./registration.ts";

const formOf = (data) => userDataFormOf(new Attributes({ user_data: Buffer.from(data).toString("base64") }));
const edited = (text, marks, from = text) => rewritten(from, rewriteSteps(formOf(text).userData, marks));
const taint = (key, value) => ({ key, value, effect: "NoSchedule" });
const OF_A_TENANT = { labels: { "keelson.dev/tenant": "shop" }, taints: [taint("keelson.dev/tenant", "shop")] };

it.each(Object.entries(EDITABLE))("writes labels and taints into %s, and keeps every other line", (name, text) => {
  expect(formOf(text).uneditable).toBeUndefined();
  const result = edited(text, OF_A_TENANT);
  const { labels, taints } = registrationOf(result);
  expect({ labels, taints }).toEqual({ labels: OF_A_TENANT.labels, taints: ["keelson.dev/tenant=shop:NoSchedule"] });
  const others = text
    .split("\n")
    .filter((line) => !/batch|node-labels|node-taints|bootstrap\.sh|KubeletExtraArgs|EKSClusterName|# ours/.test(line));
  expect(result.split("\n")).toEqual(expect.arrayContaining(others));

  const found = name.endsWith("none")
    ? { labels: {}, taints: [] }
    : { labels: { work: "batch" }, taints: [taint("batch", "true")] };
  const back = edited(text, found, result);
  if (name.endsWith("'s TOML")) expect(registrationOf(back)).toEqual(registrationOf(text));
  else expect(back).toBe(text);
});

it("adds a flag beside those that bootstrap.sh hands to the kubelet", () => {
  const text = bootstrap("--kubelet-extra-args '--max-pods=9 --node-labels=a=b'");
  expect(edited(text, { labels: { c: "d" }, taints: [taint("t", "")] })).toBe(
    bootstrap("--kubelet-extra-args '--register-with-taints=t:NoSchedule --max-pods=9 --node-labels=c=d'"),
  );
});

it.each(["--kubelet-extra-args '--max-pods=9'", '--use-max-pods false --kubelet-extra-args "--max-pods=9"'])(
  "stops if a call of bootstrap.sh has gained %s since it was adopted",
  (argument) => {
    expect(edited(bootstrap(), OF_A_TENANT, bootstrap(argument))).toBeUndefined();
    expect(edited(bootstrap(), OF_A_TENANT, `${bootstrap()}# ${argument}`)).toContain("tenant=shop");
  },
);

it("stops if a call of the Windows script has gained its argument since it was adopted", () => {
  expect(edited(powerShell(), OF_A_TENANT, powerShell("-KubeletExtraArgs '--max-pods=9'"))).toBeUndefined();
});

it.each([
  ["compressed", gzipSync(bootstrap())],
  ["is not a NodeConfig", ""],
  ["just once", "<powershell>\n& Start-EKSBootstrap.ps1\n</powershell>"],
  ["just once", powerShell() + powerShell()],
  ["only the node", powerShell("@more")],
  ["only the node", powerShell("-kubelet '--v=2'")],
  ["only the node", powerShell('-KubeletExtraArgs "--node-labels=a=b $More"')],
  ["only the node", powerShell('-KubeletExtraArgs "$KubeletExtraArgs"')],
  [
    "only the node",
    powerShell('-KubeletExtraArgs "$KubeletExtraArgs"', '$KubeletExtraArgs = ""\n$KubeletExtraArgs += $More\n'),
  ],
  ["only the node", powerShell("`\n  -DNSClusterIP 10.0.0.10")],
  ["is not a NodeConfig", multipart("#!/bin/bash\necho 'kind: NodeConfig' > /etc/mine.yaml")],
  ["not valid YAML", `${nodeConfig()}  password: [hunter2`],
  ["not valid TOML", "[settings.kubernetes]\nhunter2"],
  ["not valid MIME", multipart(nodeConfig()).replace("--BOUNDARY--", "")],
  ["is encoded", multipart(nodeConfig(), LOGIN).replace("x-shellscript", "$&\r\nContent-Transfer-Encoding: base64")],
  ["only the node", multipart(nodeConfig(), "#!/bin/bash\necho --node-labels=a=b >> /etc/flags")],
  ["only the node", bootstrap('--kubelet-extra-args "--node-labels=a=b $MORE"')],
  ["only the node", bootstrap("$MORE")],
  ["only the node", `export KUBELET_EXTRA_ARGS=--v=2\n${bootstrap()}`],
  ["just once", bootstrap() + bootstrap()],
  ["a trial edit", '[settings.kubernetes]\nnode-labels = { a = "b" }\n'],
  ["other characters", `${bootstrap()}echo e\u0301`],
])("leaves user data alone, and says %j without quoting it (%#)", (words, data) => {
  expect(formOf(data)).toEqual({ uneditable: expect.stringContaining(words) });
  expect(formOf(data).uneditable).not.toContain("hunter2");
});

it("takes the taints of the last flag, as the kubelet does", () => {
  const text = nodeConfig("--register-with-taints=a:NoSchedule", "--register-with-taints=b:NoSchedule");
  expect(registrationOf(text).taints).toEqual(["b:NoSchedule"]);
  expect(registrationOf(edited(text, OF_A_TENANT)).taints).toEqual(["keelson.dev/tenant=shop:NoSchedule"]);
});

it.each([
  ["taints", `${nodeConfig()}  kubelet: { config: { registerWithTaints: [{ key: a }] } }`],
  ["labels", `${nodeConfig()}  kubelet: { flags: [--node-labels=a=b] }`],
])("says that only its %s cannot be edited", (kind, text) => {
  expect(formOf(text).userData.flags).toEqual({ through: "node-config", [kind]: { fixed: true } });
});
