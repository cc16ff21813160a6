import { expect, it } from "vitest";
import { ask, passing, shell } from "../testing/scripted-user-data.ts";
import { cloudConfig } from "../testing/user-data.ts";
import { unpacked } from "./packed.ts";
import { perNodeMarks, registrationOf } from "./registration.ts";

it.each([
  [
    "al2023",
    'kind: NodeConfig\nmaxPods: 58\nflags:\n- --node-labels=a=b,x.io/c=d\n- "--register-with-taints=t=1:NoSchedule"',
  ],
  [
    "al2",
    `/etc/eks/bootstrap.sh prod --kubelet-extra-args '--node-labels "a=b,x.io/c=d" --register-with-taints=t=1:NoSchedule --max-pods=58'`,
  ],
  [
    "al2",
    "NODE_LABELS=a=b,x.io/c=d\nNODE_TAINTS=t=1:NoSchedule\nMAX_PODS=58\n/var/lib/cloud/scripts/eksctl/bootstrap.al2.sh",
  ],
  [
    "bottlerocket",
    '[settings.kubernetes]\nmax-pods = 58\n[settings.kubernetes.node-labels]\na = "b"\n"x.io/c" = "d"\n[settings.kubernetes.node-taints]\nt = ["1:NoSchedule"]\n',
  ],
])("reads the labels, taints and pod limit of %s", (family, userData) => {
  expect(registrationOf(userData)).toEqual({
    family,
    labels: { a: "b", "x.io/c": "d" },
    taints: ["t=1:NoSchedule"],
    maxPods: 58,
  });
});

it("takes nothing that a shell would fill in, or that is commented out", () => {
  expect(registrationOf("# --node-labels=old=1\n--node-labels=a=$VALUE,b=c").labels).toEqual({ b: "c" });
});

it("takes no value that goes on after a quote", () => {
  expect(registrationOf(`--node-labels=b=c,a="$VALUE"`).labels).toEqual({ b: "c" });
});

it.each(["", " $MORE"])("names what a script works out by key alone, whether or not it can be edited (%j)", (more) => {
  const flags = `--node-labels=a=b,id=$(${ask("id,token=hunter2")}) --register-with-taints=zone=$Z:NoSchedule${more}`;
  expect(perNodeMarks(shell(passing(`"${flags}"`)))).toEqual(["per-node label id", "per-node taint zone"]);
});

it("names the label that eksctl's helper adds", () => {
  expect(perNodeMarks(unpacked(cloudConfig().toString("base64")))).toEqual(["per-node label node-lifecycle"]);
});
