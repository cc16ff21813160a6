import { describe, expect, it } from "vitest";
import { sideOf } from "../../plan/comparison.ts";
import { ADOPTED } from "../../testing/adopted.ts";
import { clusterWith, overlay } from "../../testing/cluster.ts";
import { changesOf, deploying, stateOf } from "../../testing/deploying.ts";
import { deployedIn } from "../record/read.ts";
import { baselinesOf, judgeDeploy } from "./judgement.ts";
import { park, retire } from "./parking.ts";
import { restoreParked } from "./restoring.ts";
import { addressOf, isGroup } from "./terraform-json.ts";

const held = clusterWith(ADOPTED);
const controllers = { "aws-node-termination-handler": { external: true } };
const edited = (nodeGroups) => clusterWith(overlay(ADOPTED, { nodeGroups, controllers }));
const idOf = ({ instances }) => instances[0].attributes.id;
const idsIn = ({ resources }) => resources.map(idOf).sort();
const parkedGroups = ({ journal }) =>
  journal.parked.flatMap(({ resource }) => (isGroup(resource) ? idOf(resource) : []));

/** As in a real state, what was imported has the id that it was imported by. */
function withImportId(resource) {
  const id = sideOf(held).resources.get(addressOf(resource))?.lifecycle.importId;
  const instances = resource.instances.map((each) => ({ ...each, attributes: { ...each.attributes, id } }));
  return id ? { ...resource, instances } : resource;
}

/** The books once the apply of `moved` has made the heir. */
function midway(moved) {
  const { state, journal } = deploying(held, moved);
  const kept = state.resources.map(withImportId);
  const made = stateOf(moved, "new").resources.filter((each) => !kept.map(addressOf).includes(addressOf(each)));
  const parked = journal.parked.map((each) => ({ ...each, resource: withImportId(each.resource) }));
  return { state: { ...state, resources: [...kept, ...made] }, journal: { ...journal, parked } };
}

function judged({ state, journal }, moved, to) {
  const deployed = { ...deployedIn(state, to), finished: { cluster: moved } };
  return judgeDeploy(baselinesOf(deployed, journal, to), to, undefined, {});
}

/** @param inState the spec whose group is in the state */
function restored(books, moved, inState, to) {
  const { pools } = judged(books, moved, to);
  return restoreParked(books, changesOf(inState, to), pools, { from: held, applied: [moved], to });
}

describe.each([
  ["managed", "dev:System_1", edited({ system: { instanceTypes: ["m7i.xlarge"] } })],
  ["self-managed", "batch-1", edited({ batch: { instanceTypes: ["m7i.xlarge"] } })],
])("the move of an adopted %s group", (_, id, moved) => {
  const books = midway(moved);
  const back = () => restored(books, moved, moved, held);

  it("can be taken back until the group is given to Terraform to delete", () => {
    const codesOf = (each) => judged(each, moved, held).fromReached.findings.map(({ code }) => code);
    expect(judged(books, moved, held).fromReached.blocked).toBe(false);
    expect(codesOf(back())).not.toContain("adopted-gone");
    expect(codesOf(retire(books))).toContain("adopted-gone");
  });

  it("is taken back by parking the heir and its role in the group's place", () => {
    const { state, journal } = back();
    expect(idsIn(state)).toEqual(idsIn({ resources: stateOf(held).resources.map(withImportId) }));
    expect(parkedGroups({ journal })).toEqual([expect.stringMatching(/\/new$/)]);
    expect(journal.parked.map(({ resource }) => resource.type)).toContain("aws_iam_role");
    expect(journal.touched).toEqual([{ scalingGroup: expect.stringMatching(/\/old$/), protectedInstances: [] }]);
    expect(restored(back(), moved, held, held)).toBeUndefined();
  });

  it("leaves nothing to drain of a group that a plain apply has imported again", () => {
    const state = { ...books.state, resources: stateOf(held).resources.map(withImportId) };
    expect(restored({ ...books, state }, moved, held, held)).toMatchObject({ state, journal: { parked: [] } });
  });

  it("restores nothing while it goes on", () => {
    expect(restored(books, moved, moved, moved)).toBeUndefined();
  });

  it("gets its heir's role again when it is made after all, and can be taken back once more", () => {
    const forward = restored(back(), moved, held, moved);
    expect(forward.journal.parked.map(({ resource }) => resource.type)).toEqual([expect.stringMatching(/_group$/)]);

    const twice = park(forward, changesOf(held, moved), () => undefined);
    const again = restoreParked(twice, [], new Map(), { from: held, applied: [moved], to: held });
    expect(idsIn(again.state)).toContain(id);
    expect(parkedGroups(again)).not.toContain(id);
  });
});
