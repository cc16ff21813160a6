import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { rewriteSteps, rewritten } from "@keelson/core/internal";
import { describe, expect, it } from "vitest";
import { Attributes } from "../inventory.ts";
import { userDataOf } from "../spec/template.ts";
import { bootstrapArguments } from "../testing/cloud-init-stand-in.ts";
import { cloudConfig, passingOn, READ_HELPER } from "../testing/user-data.ts";
import { userDataFormOf } from "./form.ts";
import { hasUnreadMarks, registrationOf } from "./registration.ts";

const templateWith = (data) => new Attributes({ user_data: Buffer.from(data).toString("base64") });
const formOf = (data) => userDataFormOf(templateWith(data));
const edited = (data, marks) =>
  rewritten(Buffer.isBuffer(data) ? data.toString("base64") : data, rewriteSteps({ form: "eksctl", lacks: [] }, marks));
const MARKS = { labels: { "x.io/a": "b", c: "" }, taints: [{ key: "t", value: "", effect: "NoExecute" }] };
const NONE = { labels: {}, taints: [] };

describe("eksctl's compressed cloud-config", () => {
  it.each([
    ["its own script", {}],
    ["an override that passes on all flags", { override: passingOn("${KUBELET_EXTRA_ARGS}") }],
    [
      "an override that passes on each",
      { override: passingOn("--node-labels=${NODE_LABELS} --register-with-taints=${NODE_TAINTS}") },
    ],
  ])("gives the kubelet the edited labels and taints through %s", (_, options) => {
    const original = cloudConfig(options);
    expect(formOf(original)).toEqual({
      userData: { form: "eksctl", lacks: ["mime"], checksum: expect.stringMatching(/^[0-9a-f]{4}$/) },
    });
    expect(bootstrapArguments(Buffer.from(edited(original, MARKS)))).toBe(
      "prod --kubelet-extra-args --node-labels=x.io/a=b,c=,node-lifecycle=spot --register-with-taints=t:NoExecute",
    );
  });

  it("loses them all in a later edit, which leaves the gzip as it is", () => {
    const original = cloudConfig();
    const twice = edited(edited(original, MARKS), NONE);
    expect(twice).toBe(edited(original, NONE));
    expect(twice).toContain(`\n${original.toString("base64")}\n`);
    expect(bootstrapArguments(Buffer.from(twice))).toBe("prod --kubelet-extra-args --node-labels=,node-lifecycle=spot");
  });

  it.each([
    [MARKS, { labels: MARKS.labels, taints: ["t:NoExecute"] }],
    [NONE, NONE],
  ])("is adopted again after an edit, with that edit's labels and taints (%#)", (marks, read) => {
    const original = cloudConfig();
    const wrapped = edited(original, marks);
    expect(formOf(wrapped)).toEqual({ userData: { ...formOf(original).userData, lacks: [] } });
    expect(registrationOf(userDataOf(templateWith(wrapped)))).toEqual({ family: "al2", ...read });
    expect(hasUnreadMarks(userDataOf(templateWith(wrapped)))).toBe(false);
  });

  it("stops at a message that someone has added to", () => {
    const changed = edited(cloudConfig(), MARKS).replace("\nEND\n", "\nEND\nreboot\n");
    expect(edited(changed, NONE)).toBeUndefined();
    expect(formOf(changed).uneditable).toContain("a trial edit");
  });

  it.each([
    ["not as eksctl writes it", gzipSync("#!/bin/bash\n/etc/eks/bootstrap.sh hunter2\n")],
    ["not as eksctl writes it", cloudConfig().subarray(0, 99)],
    ["not as eksctl writes it", cloudConfig({ more: { bootcmd: ["true"] } })],
    ["not as eksctl writes it", cloudConfig({ more: { write_files: [null] } })],
    ["not as eksctl writes it", cloudConfig({ helper: "NODE_LABELS=a=b\n" })],
    ["not valid YAML", gzipSync("#cloud-config\nruncmd: [hunter2")],
    ["encoded twice", cloudConfig().toString("base64")],
    ["not ASCII", cloudConfig({ before: "echo é" })],
    ["nearly as long", cloudConfig({ before: `true ${randomBytes(12_000).toString("base64")}` })],
    ["only the node", cloudConfig({ before: "sed -i s/batch/$ZONE/ /etc/eksctl/kubelet.env" })],
    ["only the node", cloudConfig({ override: passingOn("${KUBELET_EXTRA_ARGS} --node-labels=a=b") })],
    ["only the node", cloudConfig({ override: passingOn().replace(READ_HELPER, "$&\nKUBELET_EXTRA_ARGS=") })],
    ["does not hand both", cloudConfig({ override: passingOn("--node-labels=${NODE_LABELS}") })],
    ["does not hand both", cloudConfig({ override: passingOn().replace(READ_HELPER, "") })],
    ["does not hand both", cloudConfig({ override: "/etc/eks/bootstrap.sh prod" })],
    ["just once", cloudConfig({ override: "/opt/join" })],
    ["just once", cloudConfig({ before: "/etc/eks/bootstrap.sh prod" })],
  ])("is left alone, with the words %j (%#)", (words, data) => {
    expect(formOf(data)).toEqual({ uneditable: expect.stringContaining(words) });
    expect(formOf(data).uneditable).not.toContain("hunter2");
  });
});
