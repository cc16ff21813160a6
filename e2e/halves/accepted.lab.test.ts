import { plan } from "@keelson/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { mergePatch } from "../../packages/core/src/data/merge-patch.ts";
import { asManifest } from "../../packages/core/src/desired/kubernetes/own-objects.ts";
import { ownObjectFindings } from "../../packages/core/src/rules/api-server.ts";
import { clusterWith, specWith } from "../../packages/core/src/testing/cluster.ts";
import { FULL_OBJECTS } from "../../packages/core/src/workloads/testing/full-objects.ts";
import { FULL_WORKLOADS } from "../../packages/core/src/workloads/testing/full-workloads.ts";
import { KARPENTER_MISTAKES } from "../../packages/core/src/workloads/testing/karpenter-mistakes.ts";
import { validCluster } from "../admission/clusters.ts";
import { seededMistakes } from "../day-two/seeded-mistakes.ts";
import { installCrds } from "../lab/kubernetes/crds.ts";
import { objectsOf } from "../lab/kubernetes/halves.ts";
import { type KubernetesLab, startKubernetes } from "../lab/kubernetes/index.ts";
import { read } from "../plan/edit.ts";
import { everyField } from "./awkward-values.ts";
import { tableAgainst } from "./open-api.ts";

const OF_AWS_ALONE = /^(apiVersion|kind|account|region|version|controlPlane|terraform|addons|access|nodeGroups)\b/;

/** A patch of a Terraform type reaches no object, and only a cluster knows which API groups its CRDs add. */
const NOT_TRIED = /(^|\.)patch\.aws_|^objects\.\d+\.apiVersion$/;

/** What docs/patch.md says that Keelson leaves to the server: CEL, a CRD's schema, and rules that vary by version. */
const NOT_JUDGED =
  /compilation failed|must evaluate to|openAPIV3Schema\.\w+: |scaleTargetRef\.apiVersion|scaling to zero/;

/** Server-side apply takes this, and stores a negative number. */
const OVERFLOWS = `PriorityClass value = ${2 ** 31}`;

/** How many seeded edits of a spec's own objects are tried. SCALE=10 tries them all. */
const EDITS = 400 * Number(process.env.SCALE ?? 1);

/** Each object as JSON, or nothing if the spec is not valid or is warned of a field that the cluster may lack. */
function rendered(spec): string[] | undefined {
  const { cluster, findings } = read(spec);
  if (findings.some(({ message }) => /has no field/.test(message))) return undefined;
  const parts = cluster?.gitops.repoUrl ? ["cluster", "apps"] : ["cluster"];
  return cluster && parts.flatMap((part) => objectsOf(cluster, part)).map((object) => JSON.stringify(object));
}

describe("the API server takes every object of a valid spec", () => {
  let lab: KubernetesLab;

  /** A dry run has no namespaces of its own, and a Deployment's pods are held to more than its template is. */
  async function refusalOf(object): Promise<string | undefined> {
    const metadata = { ...object.metadata, namespace: object.metadata.namespace && "default" };
    const answer = await lab.admin.attempt("apply", { ...object, metadata }, { dryRun: true });
    if (!answer.ok)
      return answer.message.length > 400
        ? `${answer.message.slice(0, 200)} … ${answer.message.slice(-200)}`
        : answer.message;
    if (object.kind !== "Deployment") return undefined;
    const spec = { ...object.spec.template.spec, priorityClassName: undefined };
    return refusalOf({
      apiVersion: "v1",
      kind: "Pod",
      metadata: { ...object.spec.template.metadata, ...metadata },
      spec,
    });
  }

  beforeAll(async () => {
    lab = await startKubernetes({ scheduler: false, controllers: false });
    await installCrds(lab.admin, ["NodePool", "EC2NodeClass", "NodeClass", "Application", "AppProject"]);
    const withPools = clusterWith({ system: { listPools: true } });
    await lab.sync(objectsOf(withPools).filter(({ kind }) => kind === "CustomResourceDefinition"));
  });
  afterAll(() => lab?.stop());

  test("whatever awkward value a field has", async () => {
    const refusals: string[] = [];
    const tried = new Set<string>();
    const reached = new Set<string>();
    const fields = everyField().filter(({ name }) => !OF_AWS_ALONE.test(name) && !NOT_TRIED.test(name));
    for (const { name, spec, variants } of fields) {
      const usual = new Set(rendered(spec));
      let unchanged = 0;
      for (const [label, variant] of variants) {
        const changed = rendered(variant)?.filter((json) => !usual.has(json));
        // This field, too, is the AWS half's alone.
        if (changed?.length === 0 && ++unchanged === 2 && !reached.has(name)) break;
        const oneOfEachKind = new Map(changed?.map((json) => [JSON.parse(json).kind, json]));
        for (const json of oneOfEachKind.values()) {
          reached.add(name);
          if (tried.has(json)) continue;
          tried.add(json);
          const refusal = await refusalOf(JSON.parse(json));
          if (refusal) refusals.push(`${name} = ${label}: ${refusal}`);
        }
      }
    }
    expect(refusals).toEqual([]);
    expect([...reached]).toEqual(
      expect.arrayContaining([
        "admission.image",
        "nodePools.*.labels",
        "tenants.*.quota.requests.cpu",
        "nodePools.*.patch.NodePool.spec.weight",
        "objects.0.provisioner",
      ]),
    );
  });

  test("Keelson's table of fields and types is the server's own", async () => {
    const { differences, compared } = tableAgainst((await lab.admin.request("GET", "/openapi/v2")).object);
    expect(differences).toEqual([]);
    expect(compared).toBeGreaterThan(1300);
  });

  test("server-side apply refuses an unknown field even with no validation, and the other ways drop it", async () => {
    const object = JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "typo" }, dta: {} });
    const send = (...verb) => lab.kubectl([...verb, "--validate=false", "--dry-run=server", "--filename", "-"], object);
    expect((await send("apply", "--server-side")).stderr).toContain(".dta: field not declared in schema");
    expect([(await send("apply")).status, (await send("create")).status]).toEqual([0, 0]);
  });

  test("validate gives the server's verdict on seeded edits of a spec's own objects", async () => {
    const cluster = clusterWith({ gitops: { argoCdVersion: "3.2" } });
    const inDefault = (each) => ({ ...each, metadata: { ...each.metadata, namespace: "default" } });
    const whole = [...FULL_OBJECTS, ...FULL_WORKLOADS.map(inDefault)].map((object) => ({ edit: object.kind, object }));
    const edits = seededMistakes(FULL_OBJECTS, 16, EDITS).filter(
      ({ edit }) => !/^\w+ metadata/.test(edit) && edit !== OVERFLOWS,
    );
    const disagreements = [];
    let refused = 0;
    for (const { edit, object } of [...whole, ...edits]) {
      const manifest = asManifest(object);
      const answer = await lab.admin.attempt("apply", manifest, { dryRun: true });
      const [ours] = ownObjectFindings(cluster, manifest).filter(({ finding }) => finding.severity === "error");
      if (!answer.ok) refused++;
      if (answer.ok ? ours : !ours && !NOT_JUDGED.test(answer.message))
        disagreements.push(`${edit}: ${answer.message?.slice(-170) ?? `only Keelson: ${ours.finding.message}`}`);
    }
    expect(disagreements.sort().join("\n")).toBe("");
    expect(Math.min(refused, edits.length - refused)).toBeGreaterThan(100);
  });

  test("and on patches of Karpenter's objects that break a rule between fields", async () => {
    const spec = specWith({ nodePools: { general: {} } });
    const objects = objectsOf(read(spec).cluster);
    for (const [good, bad] of KARPENTER_MISTAKES) {
      for (const [[kind, patch], isRefused] of [
        [good, false],
        [bad, true],
      ]) {
        const patched = mergePatch(
          objects.find((object) => object.kind === kind),
          patch,
        );
        const { findings } = read({ ...spec, nodePools: { general: { patch: { [kind]: patch } } } });
        const verdicts = [findings.some(({ severity }) => severity === "error"), Boolean(await refusalOf(patched))];
        expect.soft(verdicts, JSON.stringify(patch)).toEqual([isRefused, isRefused]);
      }
    }
  });

  test("and the Application that a plan's step carries to Argo CD's new namespace", async () => {
    const gitops = { repoUrl: "https://git.example.com/c.git", autoSync: true };
    const from = validCluster({ gitops, controllers: { "aws-load-balancer-controller": {} } });
    const to = validCluster({ gitops: { ...gitops, namespace: "argo" } });
    const application = objectsOf(from, "apps").find(({ spec }) => spec.source?.chart);
    for (const name of ["argocd", "argo"])
      await lab.admin.create({ apiVersion: "v1", kind: "Namespace", metadata: { name } });
    const stored = await lab.admin.apply(application);

    const { command } = plan(from, to).steps.find(({ summary }) => summary.startsWith("Move the Application"));
    let piped = "";
    for (const each of command.split(/ \| | && /)) {
      const [, ...args] = [...each.matchAll(/'([^']*)'|\S+/g)].map(([word, quoted]) => quoted ?? word);
      const { status, stdout, stderr } = await lab.kubectl(args, piped);
      expect(status, stderr).toBe(0);
      piped = stdout;
    }
    expect(await lab.admin.list("Application")).toMatchObject([{ metadata: { namespace: "argo" }, spec: stored.spec }]);
  });
});
