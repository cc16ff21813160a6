import { describe, expect, it } from "vitest";
import { desiredKubernetes } from "../../desired/kubernetes/index.ts";
import { isHeld } from "../../model/adopted.ts";
import { parseCluster } from "../../parse.ts";
import { ADOPTED_POOLS, AMI, managed, nodePool, specOfAdopted } from "../../testing/adopted-pools.ts";
import { clusterOf, overlay } from "../../testing/cluster.ts";
import { compareSides, sideOf } from "../comparison.ts";
import { needsDeployFirst } from "../needs/deploy-first.ts";
import { plan } from "../plan.ts";

const selecting = (terms, image = {}) =>
  specOfAdopted(nodePool(image, { amiFamily: "AL2023", amiSelectorTerms: terms }));
const withTerms = (terms) => ({ adopted: { nodeClasses: { found: { amiSelectorTerms: terms } } } });
const withPool = (edit) => ({ nodePools: { old: edit } });
const UPGRADE = { version: "1.33" };
const GOLDEN = [{ name: "golden-1.32-*", owner: "self" }];
const NEWER = [{ name: "golden-1.33-*", owner: "self" }];

function planned(spec, ...edits) {
  const after = clusterOf(edits.reduce((edited, edit) => overlay(edited, edit), spec));
  const result = plan(clusterOf(spec), after);
  const classes = desiredKubernetes(after, "cluster").filter(({ object }) => object.kind === "EC2NodeClass");
  return {
    ...result,
    isHeld: isHeld(after.nodePools.find(({ name }) => name === "old")),
    change: result.changes.find(({ name }) => name === "old"),
    said: result.changes.flatMap(({ reason, details }) => [reason, ...details]).join("\n"),
    pinned: result.findings.filter(({ code, path }) => code === "pinned-on-upgrade" && !path.startsWith("addons.")),
    images: Object.fromEntries(classes.map(({ object }) => [object.metadata.name, object.spec.amiSelectorTerms])),
  };
}

describe.each([
  ["name", GOLDEN, {}],
  ["tags", [{ tags: { golden: "1.32" } }], {}],
  ["parameter", [{ ssmParameter: "/golden/1.32" }], {}],
  ["several ids", [{ id: AMI }, { id: "ami-0000000b" }], { family: "al2023", id: AMI }],
])("a held pool whose class selects AMIs by %s", (_, terms, image) => {
  const spec = selecting(terms, image);

  it("is not told to pin a release", () => {
    expect(parseCluster(spec).findings.map(({ code }) => code)).not.toContain("unpinned-image");
  });

  it("does not roll at an upgrade, whose plan says where its AMIs are chosen", () => {
    const { change, pinned } = planned(spec, UPGRADE);
    expect(change).toBeUndefined();
    expect(pinned.map(({ path }) => path)).toEqual(["adopted.nodeClasses.found.amiSelectorTerms"]);
  });

  it("rolls once, after the control plane, if the upgrade has a new selector", () => {
    const { change, findings, pinned, order } = planned(spec, UPGRADE, withTerms(NEWER));
    expect(change.reason).toMatch(/^rolls .*: its image changes, so/);
    expect([pinned, order]).toEqual([[], "deploy-then-sync"]);
    expect(findings.map(({ code }) => code)).not.toContain("rolls-twice");
  });

  it("needs the new control plane before a new selector, whatever else the edit needs", () => {
    const [from, to] = [spec, overlay(overlay(spec, UPGRADE), withTerms(NEWER))].map((each) => clusterOf(each));
    const needs = [...needsDeployFirst({ ...compareSides(sideOf(from), sideOf(to)), from, to })];
    expect(needs.map(({ what }) => what)).toContain("the upgrade to 1.33");
  });

  it("is told that a rollback needs an older selector", () => {
    const upgraded = overlay(spec, UPGRADE);
    const fixesOf = (...edits) => planned(upgraded, { version: "1.32" }, ...edits).findings.map(({ fix }) => fix);
    const fix = expect.stringContaining("Edit its class's amiSelectorTerms");
    expect(fixesOf()).toContainEqual(fix);
    expect(fixesOf(withTerms(NEWER))).not.toContainEqual(fix);
  });

  it("rolls when the selector only gains a term", () => {
    expect(planned(spec, withTerms([...terms, ...NEWER])).change.impact).toBe("rolling");
  });

  it.each([
    ["a release", { image: { id: null, version: "v20260801" } }],
    ["an id", { image: { family: "al2023", id: "ami-0000000c" } }],
    ["a move", { expireAfter: "48h" }],
  ])("is told that %s discards the selector", (_, edit) => {
    const { change, said } = planned(spec, withPool(edit));
    expect(change).toMatchObject({ impact: "disruptive", certain: false });
    expect(said).toMatch(/its own AMI selector .* is discarded/);
  });
});

describe("a held pool whose class has an alias or one id", () => {
  it("is still told that it follows the newest release, and rolls at an upgrade", () => {
    const spec = selecting([{ alias: "al2023@latest" }]);
    expect(parseCluster(spec).findings.map(({ code }) => code)).toContain("unpinned-image");
    expect(planned(spec, UPGRADE).change.reason).toContain("Kubernetes version");
  });

  it("takes another id as a plain roll", () => {
    const spec = selecting([{ id: AMI }], { family: "al2023", id: AMI });
    expect(planned(spec, withPool({ image: { id: "ami-0000000b" } })).change.impact).toBe("rolling");
  });
});

describe("a class that other NodePools use", () => {
  const FOUND = [{ alias: "al2023@v20260801" }];
  const alone = specOfAdopted(ADOPTED_POOLS.NodePool);
  const unrecorded = overlay(alone, { nodePools: { legacy: { external: true } } });
  const recorded = overlay(alone, { adopted: { sharedNodeClasses: { found: ["legacy"] } } });
  const repin = withPool({ image: { version: "v20260901" } });
  const move = withPool({ expireAfter: "48h" });

  it("is copied for a pool with another image", () => {
    const { images, impact } = planned(recorded, repin);
    expect(images).toEqual({ found: FOUND, "found.old": [{ alias: "al2023@v20260901" }] });
    expect(impact).toBe("rolling");
  });

  it.each([
    ["moves", move],
    ["goes", withPool(null)],
    ["goes with its entry", { ...withPool(null), adopted: { nodePools: null } }],
  ])("stays when its held pool %s", (_, edit) => {
    const { images, changes } = planned(recorded, edit);
    expect(images.found).toEqual(FOUND);
    expect(changes.flatMap(({ objects }) => objects).filter(({ name }) => name === "found")).toEqual([]);
  });

  it("names them when the class itself is edited or let go", () => {
    expect(planned(recorded, withTerms(NEWER)).said).toContain("found changes under NodePool legacy");
    const letGo = { adopted: { sharedNodeClasses: { found: null } } };
    expect(planned(overlay(recorded, move), letGo).said).toContain("found is deleted under NodePool legacy");
  });

  it("rolls every held pool that uses it when it is edited", () => {
    const second = { ...alone.adopted.nodePools.old, name: "second" };
    const spec = overlay(alone, { nodePools: { second: alone.nodePools.old }, adopted: { nodePools: { second } } });
    const rolled = planned(spec, withTerms([{ alias: "al2023@v20260901" }])).changes;
    expect(rolled.map(({ name, impact }) => `${name} ${impact}`)).toEqual(["old rolling", "second rolling"]);
  });

  it("is edited or deleted with a warning if there is an external pool and no record", () => {
    const [repinned, moved] = [planned(unrecorded, repin), planned(unrecorded, move)];
    expect([Object.keys(repinned.images), Object.keys(moved.images)]).toEqual([["found"], ["old"]]);
    expect(repinned.said).toContain("found changes, and the external NodePool legacy may use it");
    expect(moved.said).toContain("found is deleted, and the external NodePool legacy may use it");
  });

  it("brings no warning once the record says that none does", () => {
    expect(planned(unrecorded, repin, { adopted: { sharedNodeClasses: { found: [] } } }).impact).toBe("rolling");
  });

  it("must be one of the adopted classes", () => {
    const { findings } = parseCluster(overlay(alone, { adopted: { sharedNodeClasses: { fond: ["legacy"] } } }));
    expect(findings).toContainEqual(expect.objectContaining({ path: "adopted.sharedNodeClasses.fond" }));
  });
});

describe("the default family of a held pool", () => {
  const spec = specOfAdopted(ADOPTED_POOLS.NodePool);
  const implied = { adopted: { nodePools: { old: { impliedFamily: true } } } };
  const byId = withPool({ image: { family: "al2023", id: AMI, version: null } });

  it("moves the pool if stated without impliedFamily, and the plan gives the way in place", () => {
    const { isHeld, said } = planned(spec, byId);
    expect(isHeld).toBe(false);
    expect(said).toContain("to edit it in place, set adopted.nodePools.old.impliedFamily to true");
    expect(planned(spec, byId, implied)).toMatchObject({ isHeld: true, images: { found: [{ id: AMI }] } });
  });

  it("is not offered as a way if another edit moves the pool", () => {
    expect(planned(spec, byId, withPool({ expireAfter: "48h" })).said).not.toContain("impliedFamily");
    expect(planned(spec, implied, withPool({ image: { family: "bottlerocket", version: null } })).isHeld).toBe(false);
  });

  it("changes nothing by being stated", () => {
    const stated = planned(overlay(selecting(GOLDEN), implied), withPool({ image: { family: "al2023" } }));
    expect([stated.changes, stated.images]).toEqual([[], { found: GOLDEN }]);
  });
});

it("says that a second roll follows the upgrade of a Bottlerocket group that keeps its pin", () => {
  const spec = specOfAdopted(managed("BOTTLEROCKET_x86_64", { family: "bottlerocket", version: "v1.61.0" }));
  expect(planned(spec, UPGRADE).pinned[0].fix).toContain("a second roll");
});
