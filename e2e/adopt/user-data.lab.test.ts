import { formatTaint, rewriteSteps, rewritten } from "@keelson/core/internal";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { Attributes } from "../../packages/cli/src/adopt/inventory.ts";
import { startNode } from "../../packages/cli/src/adopt/testing/node-stand-in.ts";
import { passing, SCRIPTED, shell } from "../../packages/cli/src/adopt/testing/scripted-user-data.ts";
import { bootstrap, cloudConfig, EDITABLE } from "../../packages/cli/src/adopt/testing/user-data.ts";
import { userDataFormOf } from "../../packages/cli/src/adopt/user-data/form.ts";
import { ADOPTED } from "../../packages/core/src/testing/adopted.ts";
import { overlay, specWith } from "../../packages/core/src/testing/cluster.ts";
import { synthesize } from "../lab/aws/configuration.ts";
import { type AwsLab, startAws } from "../lab/aws/index.ts";
import { loadKubelet } from "../lab/kubelet.ts";
import { programs } from "../lab/programs.ts";

const HOME = { account: "111122223333", region: "eu-west-1" };
const NEW = {
  labels: { empty: "", "x.io/team": "shop" },
  taints: [
    { key: "new", value: "", effect: "NoExecute" },
    { key: "x.io/team", value: "shop", effect: "NoSchedule" },
  ],
};
const NONE = { labels: {}, taints: [] };

const encoded = (data) => Buffer.from(data).toString("base64");
const formOf = (data) => userDataFormOf(new Attributes({ user_data: encoded(data) })).userData;
const edited = (text, marks, from = text) => rewritten(from, rewriteSteps(formOf(text), marks));

describe("Terraform", () => {
  let aws: AwsLab;
  beforeAll(async () => {
    aws = await startAws();
    aws.signIn(HOME.account);
  });
  afterAll(() => aws?.stop());

  let templates = 0;
  async function templateWith(data) {
    const params = { LaunchTemplateName: `old-${templates++}`, LaunchTemplateData: { UserData: encoded(data) } };
    return (await aws.in(HOME)("ec2", "CreateLaunchTemplate", params)).LaunchTemplate.LaunchTemplateId;
  }

  /**
   * The user data that Keelson's stack gives each of some adopted groups.
   * @param groups what each had when it was adopted, and what its template has now
   */
  async function written(groups, { labels, taints }, program = "terraform") {
    const [nodeGroups, records] = [{ batch: null }, { batch: null }];
    const [found, record] = [ADOPTED.nodeGroups.batch, ADOPTED.adopted.nodeGroups.batch];
    const ids = [];
    for (const [index, { had, has = had }] of groups.entries()) {
      const id = await templateWith(has);
      ids.push(id);
      nodeGroups[`g${index}`] = { ...found, labels, taints: taints.map(formatTaint) };
      records[`g${index}`] = {
        ...record,
        name: id,
        template: { id, version: "1" },
        holds: { aws_launch_template: [id] },
        userData: formOf(had),
        was: { ...record.was, labels: { work: "batch" } },
      };
    }
    const spec = overlay(specWith(ADOPTED), { nodeGroups, adopted: { nodeGroups: records } });
    const { terraform, provider, data, resource, import: imports } = synthesize(spec, aws.folder).configuration;
    const outputOf = (id) => {
      const [, name] = imports.find((each) => each.id === id).to.split(".");
      return [id, { value: resource.aws_launch_template[name].user_data, sensitive: true }];
    };
    const workspace = aws.workspace(program);
    const lookUps = { aws_launch_template: data.aws_launch_template };
    await workspace.apply({ terraform, provider, data: lookUps, output: Object.fromEntries(ids.map(outputOf)) });
    return ids.map((id) => Buffer.from(workspace.outputs()[id], "base64").toString());
  }

  const texts = [...Object.values(EDITABLE), ...Object.values(SCRIPTED).map(({ text }) => text)];

  it.each(["terraform", "tofu"])("as %s writes what the trial edits do, from one edit to the next", async (program) => {
    let latest = texts;
    for (const marks of [NEW, NONE, NEW]) {
      const groups = texts.map((had, index) => ({ had, has: latest[index] }));
      latest = await written(groups, marks, program);
      expect(latest).toEqual(texts.map((text) => edited(text, marks)));
    }
  });

  async function refusal(group, marks = NEW) {
    const { message } = await written([group], marks).then(
      () => ({ message: "" }),
      (error) => error,
    );
    for (const secret of ["hunter2", encoded(group.has ?? group.had).slice(0, 24)])
      expect(message).not.toContain(secret);
    return message.replace(/\s+/g, " ");
  }

  it.each([
    ["only a computed label", "id=$ID", "id=$ID,zone=$ZONE"],
    ["marked lines in a script with branches", "\nKEELSON_TAINTS", "\n# KEELSON_TAINTS"],
  ])("stops, and prints none of the user data, if one with %s has changed its form", async (name, from, to) => {
    const { text: had } = SCRIPTED[name];
    expect(await refusal({ had, has: had.replace(from, () => to) })).toContain("has changed its form");
  });

  it.each([
    ["a released form", bootstrap()],
    ["a computed label", shell(passing('"--node-labels=id=$ID"'))],
  ])("stops an edit to %s that is a byte longer than EC2 allows", async (_, start) => {
    const text = `${start}# ééé`;
    const filling = (bytes) => text + "x".repeat(bytes - Buffer.byteLength(edited(text, NEW)));
    const [longest] = await written([{ had: filling(16_384) }], NEW);
    expect(Buffer.byteLength(longest)).toBe(16_384);
    expect(await refusal({ had: filling(16_385) })).toContain("would be longer than the 16384 bytes that EC2 allows");
  });

  it("measures eksctl's gzip with the message around it", async () => {
    const labels = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`key-${index}`, "v".repeat(50)]));
    expect(await refusal({ had: cloudConfig() })).toBe("");
    expect(await refusal({ had: cloudConfig() }, { labels, taints: [] })).toContain("longer than the 16384 bytes");
  });
});

it.each(Object.entries(SCRIPTED).filter(([, { text }]) => text.startsWith("<powershell>")))(
  "%s starts a node with each edit, and with what the script computes",
  (_, { text, taints = [], ownLabels, ownTaints = [] }) => {
    const has = (userData, labels, plainTaints) =>
      expect(startNode(userData, programs.pwsh)).toEqual({
        labels: { ...labels, ...ownLabels },
        taints: [...plainTaints, ...ownTaints].sort(),
        otherFlags: [],
      });
    has(text, { work: "batch" }, taints);
    has(edited(text, NONE), {}, []);
    has(edited(text, NEW, edited(text, NONE)), NEW.labels, NEW.taints.map(formatTaint));
  },
);

describe("the kubelet", () => {
  async function taintsWith(...flags) {
    const config = { registerWithTaints: [{ key: "configured", effect: "NoSchedule" }] };
    const { loads, output } = await loadKubelet("1.36", { config, flags: ["--v=5", ...flags] });
    const logged = output.slice(output.indexOf('"KubeletConfiguration"'));
    return loads ? [...logged.matchAll(/\b(configured|first|last)\b/g)].map(([key]) => key) : "refused";
  }

  it("takes the taints of its last flag over those of its configuration, even if that is empty", async () => {
    expect(await taintsWith()).toEqual(["configured"]);
    expect(await taintsWith("--register-with-taints=")).toEqual([]);
    const flags = ["first", "last"].map((key) => `--register-with-taints=${key}:NoSchedule`);
    expect(await taintsWith(...flags)).toEqual(["last"]);
  });

  it("passes over an empty label, and refuses an empty taint", async () => {
    expect(await taintsWith("--node-labels=,a=b")).toEqual(["configured"]);
    expect(await taintsWith("--register-with-taints=,last:NoSchedule")).toBe("refused");
  });
});
