import { formatTaint, rewriteSteps, rewritten } from "@keelson/core/internal";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Attributes } from "../inventory.ts";
import { startNode } from "../testing/node-stand-in.ts";
import {
  ask,
  DROP_IN,
  INIT,
  MARKED,
  passing,
  SCRIPTED,
  shell,
  withTaintsInConfig,
  written,
} from "../testing/scripted-user-data.ts";
import { EDITABLE, multipart, nodeConfig, powerShell } from "../testing/user-data.ts";
import { userDataFormOf } from "./form.ts";
import { hasUnreadMarks, registrationOf } from "./registration.ts";

const formOf = (text) => userDataFormOf(new Attributes({ user_data: btoa(text) }));
const edited = (text, marks, from = text) => rewritten(from, rewriteSteps(formOf(text).userData, marks));
const taint = (key, value = "") => ({ key, value, effect: "NoSchedule" });
const NEW = { labels: { "x.io/team": "shop", empty: "" }, taints: [taint("x.io/team", "shop"), taint("new")] };
const NONE = { labels: {}, taints: [] };

describe.each(Object.entries(SCRIPTED))("user data with %s", (_, sample) => {
  const { text, taints = [], ownLabels = {}, ownTaints = [] } = sample;
  const labels = sample.hasNoLabel ? {} : { work: "batch" };

  it("gives the spec its plain labels and taints, and of the script's only the keys", () => {
    const { userData, uneditable } = formOf(text);
    expect(uneditable).toBeUndefined();
    expect(registrationOf(text)).toEqual(expect.objectContaining({ labels, taints }));
    expect(hasUnreadMarks(text)).toBe(false);
    expect(userData.flags.labels?.computed ?? []).toEqual(Object.keys(ownLabels));
    expect(JSON.stringify(userData)).not.toMatch(/hunter2|fixed/);
  });

  it("reads as editable after an edit too", () => {
    const result = edited(text, NEW);
    expect(registrationOf(result).labels).toEqual(NEW.labels);
    expect(registrationOf(edited(result, NONE))).toMatchObject({ taints: [] });
  });

  // PowerShell is in the lab.
  if (text.startsWith("<powershell>")) return;

  it("starts a node with each edit, and with what the script computes", () => {
    const { otherFlags, ...before } = startNode(text);
    expect(before).toEqual({ labels: { ...labels, ...ownLabels }, taints: [...taints, ...ownTaints].sort() });
    let latest = text;
    for (const marks of [NONE, NEW]) {
      latest = edited(text, marks, latest);
      expect(startNode(latest)).toEqual({
        labels: { ...marks.labels, ...ownLabels },
        taints: [...marks.taints.map(formatTaint), ...ownTaints].sort(),
        otherFlags,
      });
    }
  });
});

it("leaves the script's value of a key that the spec has too", () => {
  const text = shell(passing('"--node-labels=id=$ID --register-with-taints=node=$ID:NoSchedule"'));
  const marks = { labels: { id: "mine", a: "b" }, taints: [taint("node", "mine")] };
  expect(startNode(edited(text, marks))).toMatchObject({
    labels: { id: "i-0abc", a: "b" },
    taints: ["node=i-0abc:NoSchedule"],
  });
});

it.each(Object.entries(EDITABLE))("can still edit %s once an edit is in its template", (_, text) => {
  expect(formOf(edited(text, NEW)).uneditable).toBeUndefined();
});

describe.each([
  ["taints", "come from a command", `"--node-labels=a=b --register-with-taints=$(echo t:NoExecute)"`, ""],
  ["taints", "would follow a comma", '"--node-labels=a=b --register-with-taints=$T,u=$ID:NoExecute"', "T=t:NoExecute"],
  ["taints", "have no quotes to go in", "--node-labels=a=b,id=$ID", ""],
  ["labels", "have a branch", '"--node-labels=$L"', 'L=a=b\nif true; then L="$L,c=d"; fi'],
  ["labels", "serve something else too", '"--node-labels=$L"', "L=a=b\nregistry-login $L"],
  ["labels", "have a computed key", '"--node-labels=a=b,$ID=true"', ""],
  ["labels", "have a list for a value", '"--node-labels=a=$V"', 'W=",c=d"\nV="b$W"'],
  ["labels", "may go on after a value", '"--node-labels=a=b$(echo ,c=d)"', ""],
  ["labels", "may go on after a computed value", '"--node-labels=a=b,id=$ID$M"', "M=$(true && echo ,a=c)"],
  ["labels", "have a key twice", '"--node-labels=id=none,id=$ID"', ""],
  ["labels", "are set before another file is read", '"--node-labels=$L"', "L=a=b\n. /dev/null"],
])("user data whose %s %s", (kind, _, flags, before) => {
  const text = shell(before, passing(flags));

  it("keeps those as they are, and takes an edit to the others", () => {
    expect(formOf(text).userData.flags[kind]).toEqual({ fixed: true });
    const [had, has] = [startNode(text), startNode(edited(text, NEW))];
    expect(has[kind]).toEqual(had[kind]);
    if (kind === "taints") expect(has.labels).toMatchObject(NEW.labels);
    else expect(has.taints).toEqual(["new:NoSchedule", "x.io/team=shop:NoSchedule"]);
  });
});

it("does not override taints in the kubelet's configuration that it cannot read", () => {
  const text = withTaintsInConfig("[{ key: a, value: 1, effect: NoSchedule }]");
  expect(formOf(text).userData.flags).toEqual({ through: "node-config", taints: { fixed: true } });
});

const WITH_ID = nodeConfig("--node-labels=a=b,id=$ID");
const FLAGS = '"--node-labels=a=b,id=$ID"';
const USES = passing('"--node-labels=$KEELSON_LABELS --register-with-taints=$KEELSON_TAINTS"');
const USES_T = USES.replace("KEELSON_TAINTS", "T");

it.each([
  ["more flags in a variable", shell(passing('"--node-labels=a=b $MORE"'))],
  ["more options after the flags", shell(`${passing(FLAGS)} $MORE`)],
  ["flags that a branch adds to", shell(`F=${FLAGS}`, '[ -n "$ID" ] && F="$F --v=2"', passing('"$F"'))],
  ["flags that are set in a branch", shell(`true && F=${FLAGS}`, passing('"$F"'))],
  ["flags that are set in a function", shell(`function f {\nF=${FLAGS}\n}`, passing('"$F"'))],
  ["flags that are set in a subshell", shell(`(F=${FLAGS})`, passing('"$F"'))],
  ["flags that are set in a pipeline", shell(`export F=${FLAGS} | cat`, passing('"$F"'))],
  ["a command that looks like an assignment", shell(`\\F=${FLAGS}`, passing('"$F"'))],
  ["flags that are set too late", shell(passing('"$F"'), `F=${FLAGS}`)],
  ["flags that the shell splits", shell(`F=${FLAGS}`, passing("$F"))],
  ["flags in an array", shell("F=(--node-labels=a=b)", passing('"${F[*]}"'))],
  ["flags that are not exported", shell(`KUBELET_EXTRA_ARGS=${FLAGS}`, "/etc/eks/bootstrap.sh prod")],
  ["flags that sudo drops", shell(`export KUBELET_EXTRA_ARGS=${FLAGS}`, "sudo /etc/eks/bootstrap.sh prod")],
  ["a call that is only written to a file", shell(written("/etc/later.sh", `${passing(FLAGS)}\n`))],
  ["flags that are edited afterwards", shell(passing(FLAGS), "sed -i s/b/c/ /etc/30-kubelet-extra-args.conf")],
  ["quotes in a flag's name", shell(passing(`'--node-labels=id='$ID' --reg""ister-with-taints=a:NoExecute'`))],
  ["a quote that never closes", shell(passing(FLAGS), "echo 'hunter2")],
  ["a NodeConfig that sed fills in", shell(written("/etc/node.yaml", WITH_ID), "sed -i s/b/c/ /etc/node.yaml", INIT)],
  ["a NodeConfig that nodeadm never gets", shell(written("/etc/other.yaml", WITH_ID), INIT)],
  ["a NodeConfig with more from a variable", shell(written("/etc/node.yaml", `${WITH_ID}    - $MORE\n`), INIT)],
  ["a NodeConfig that two programs read", multipart(nodeConfig(), shell(written("/etc/node.yaml", WITH_ID), INIT))],
  ["a drop-in for some nodes", multipart(nodeConfig(), shell("if true; then", written(DROP_IN, WITH_ID), "fi"))],
  ["PowerShell flags that are set in a block", powerShell("-KubeletExtraArgs $F", `if ($A) {\n$F = ${FLAGS}\n}\n`)],
  ["PowerShell flags that are added to", powerShell("-KubeletExtraArgs $F", `$F = ${FLAGS}\n$f += $More\n`)],
])("does not offer to edit user data with %s", (_, text) => {
  expect(formOf(text)).toEqual({ uneditable: expect.not.stringContaining("hunter2") });
});

it.each([
  ["does not set KEELSON_TAINTS just once", shell("KEELSON_LABELS='a=b'", USES)],
  ["does not set KEELSON_LABELS just once", shell(MARKED, 'KEELSON_LABELS="$KEELSON_LABELS,a=hunter2"', USES)],
  ["does not set KEELSON_LABELS just once", shell(MARKED.replace("batch", "$ID"), USES)],
  ["sets KEELSON_LABELS, and does not use it after that", shell(USES, MARKED)],
  ["a comma beside KEELSON_TAINTS", shell(MARKED, USES.replace("_TAINTS", "_TAINTS,a:NoSchedule"))],
  ["a comma beside KEELSON_TAINTS", shell(MARKED, USES.replace("taints=", "taints=a:NoSchedule,"))],
  ["a comma beside KEELSON_TAINTS", shell(MARKED, 'T="$KEELSON_TAINTS"\nT="$T,a:NoSchedule"', USES_T)],
  ["a comma beside KEELSON_TAINTS", shell(MARKED, 'A=${KEELSON_TAINTS}\nT=$A\nT+=",a:NoSchedule"', USES_T)],
  ["a space in place of =", shell(MARKED, "T=$KEELSON_TAINTS", USES_T.replace("taints=", "taints "))],
  ["does not use it after that", multipart(shell(MARKED), shell(USES))],
  ["in single quotes", shell(MARKED, USES.replaceAll('"', "'"))],
  ["a space in place of =", shell(MARKED, USES.replace("labels=", "labels "))],
  ["only the last counts", shell(MARKED, USES.replace("_TAINTS", "_TAINTS --register-with-taints=a:NoSchedule"))],
  ["sets work both in a KEELSON_ line and outside it", shell(MARKED, USES.replace("_LABELS", "_LABELS,work=hunter2"))],
])("says of marked lines that the user data %j (%#)", (words, text) => {
  expect(formOf(text)).toEqual({ uneditable: expect.stringContaining(words) });
  expect(formOf(text).uneditable).not.toContain("hunter2");
});

it.each([
  ["only a computed label", "id=$ID", "id=$ID,zone=$ZONE"],
  ["only a computed label", 'id=$ID"', 'id=$ID --register-with-taints=a:NoSchedule"'],
  ["lists in variables", "\nNODE_TAINTS", '\nNODE_LABELS="$NODE_LABELS,a=b"\nNODE_TAINTS'],
  ["lists in variables", "${NODE_LABELS},", ""],
  ["flags in the environment, in a MIME part with no empty line", "'prod'", "prod --kubelet-extra-args --v=2"],
  ["a drop-in for nodeadm", "id=$ID", "id=$ID --register-with-taints=a:NoSchedule"],
  ["marked lines in a script with branches", "\nKEELSON_TAINTS", "\n# KEELSON_TAINTS"],
  ["marked lines in a script with branches", '"$KEELSON_LABELS"', ""],
  ["PowerShell with marked lines", "$KEELSON_LABELS,", ""],
])("stops if user data with %s has had %j changed to %j since it was adopted", (name, from, to) => {
  const { text } = SCRIPTED[name];
  expect(edited(text, NEW)).toContain("team=shop");
  expect(
    edited(
      text,
      NEW,
      text.replace(from, () => to),
    ),
  ).toBeUndefined();
});

it("changes only the plain labels and taints of any script that it offers to edit", () => {
  const values = ["$ID", "${ID}", "x-$ID", `$(${ask("instance-id")})`, "`echo a,b=c | tr -d ,=`", '"$ID"', "$V"];
  const item = fc.oneof(fc.constantFrom("", "1", "a.b"), fc.constantFrom(...values));
  const list = (end) =>
    fc.array(item, { maxLength: 3 }).map((items) => items.map((value, at) => `k${at}=${value}${end}`).join());
  const flag = (name, end) =>
    fc.record({ name: fc.constant(name), items: list(end), inVariable: fc.boolean(), by: fc.constantFrom("=", " ") });
  const script = fc
    .tuple(flag("node-labels", ""), flag("register-with-taints", ":NoExecute"), fc.nat(2), fc.boolean())
    .map(([labels, taints, place, isReversed]) => {
      const present = (isReversed ? [taints, labels] : [labels, taints]).filter(({ items }) => items !== "");
      const lists = present.map(({ items, inVariable }, at) => (inVariable ? `L${at}="${items}"` : ""));
      const words = present.map(
        ({ name, by, items, inVariable }, at) => `--${name}${by}${inVariable ? `$L${at}` : items}`,
      );
      const flags = `"${[...words, "--v=2"].join(" ")}"`;
      const exported = `export KUBELET_EXTRA_ARGS=${flags}\n/etc/eks/bootstrap.sh prod`;
      return shell("V=v", ...lists, [passing(flags), `F=${flags}\n${passing('"$F"')}`, exported][place]);
    });
  const scripts = fc.sample(script, { seed: 18, numRuns: Number(process.env.KEELSON_USER_DATA_CASES ?? 40) });
  const editable = scripts.filter((text) => formOf(text).userData);
  expect(editable.length).toBeGreaterThan(scripts.length * 0.8);
  for (const text of editable) {
    const [{ flags }, plain, had] = [formOf(text).userData, registrationOf(text), startNode(text)];
    const ownLabels = Object.fromEntries(Object.entries(had.labels).filter(([key]) => !(key in plain.labels)));
    const ownTaints = had.taints.filter((each) => !plain.taints.includes(each.replace("=:", ":")));
    expect(had.labels, text).toMatchObject(plain.labels);
    expect(startNode(edited(text, NEW, edited(text, NONE))), text).toEqual({
      labels: flags?.labels?.fixed ? had.labels : { ...ownLabels, ...NEW.labels },
      taints: flags?.taints?.fixed ? had.taints : [...ownTaints, ...NEW.taints.map(formatTaint)].sort(),
      otherFlags: ["--v=2"],
    });
  }
});
