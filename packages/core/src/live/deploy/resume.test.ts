import { describe, expect, it } from "vitest";
import { clusterWith } from "../../testing/cluster.ts";
import { changesOf, deploying, stateOf } from "../../testing/deploying.ts";
import { leftByDeploy, WATCH_ROLLS } from "./journal.ts";
import { journalFor, openBooks } from "./next-journal.ts";
import { unpark } from "./parking.ts";
import { deploySteps, MAIN_APPLY } from "./steps.ts";

const web = { instanceTypes: ["m7i.large"], size: { min: 2, max: 10 } };
const withWeb = (fields = {}) =>
  clusterWith({ gitops: { repoUrl: "https://git.example.com/a.git" }, nodeGroups: { web: { ...web, ...fields } } });
const cluster = withWeb();
const { judgement: unchanged } = deploying(cluster, cluster);

/** A run in a cluster that has the root Application, and whose earlier run did this many steps. */
function run(judgement, earlier?, count = 0, changes = []) {
  const done = earlier?.steps.slice(0, count).map(({ key }) => key);
  const { from, to } = judgement.comparison;
  const read = journalFor(earlier && JSON.parse(JSON.stringify({ ...earlier.journal, done })), {}, from, to);
  const { journal } = openBooks(stateOf(to), read, changes, judgement, { hasPods: true, isInstalled: true });
  return {
    journal,
    steps: deploySteps(judgement, { changes, journal }).filter(({ key }) => !journal.done.includes(key)),
  };
}

describe("a deploy that goes on", () => {
  const sync = { action: "sync", summary: "Sync cluster.", task: { do: "sync", applications: ["cluster"] } };
  const withSteps = (...steps) => ({ ...unchanged, plan: { ...unchanged.plan, steps } });

  it("finishes an installation, though the root Application exists by now", () => {
    const first = deploying(cluster, cluster, { isInstalled: false });
    expect(first.tasks).toContain("syncAll");
    for (const count of first.steps.keys())
      expect(run(unchanged, first, count).steps).toEqual(first.steps.slice(count));
  });

  it("runs a sync that only the live cluster showed the need for, unless the spec was edited since", () => {
    const first = run(withSteps(sync));
    expect(run(unchanged, first).steps).toMatchObject([sync]);
    const edited = deploying(cluster, withWeb({ tags: { a: "b" } }));
    expect(run(edited.judgement, first, 0, edited.changes).steps).toEqual(edited.steps);
  });

  it("runs the second of two equal steps", () => {
    expect(run(unchanged, run(withSteps(sync, sync)), 1).steps).toMatchObject([sync]);
  });

  it("applies again if someone has deleted the new group", () => {
    const spot = withWeb({ capacity: "spot" });
    const first = deploying(cluster, spot);
    const creation = changesOf(undefined, spot).filter(({ address }) => address === "aws_eks_node_group.dev_node_web");
    expect(run(first.judgement, first, 1).steps[0].task.do).toBe("awaitNodes");
    expect(run(first.judgement, first, 1, creation).steps[0].key).toBe(MAIN_APPLY);
  });
});

it("remembers the roll of a group that a later edit replaces, and watches it again if the group comes back", () => {
  const [start, rolled] = [withWeb({ managed: false }), withWeb({ managed: false, disk: { size: "99Gi" } })];
  const first = deploying(start, rolled);
  const replacing = deploying(start, withWeb({ managed: true }));
  const found = { hasPods: true, isInstalled: true };
  const { state, journal } = openBooks(stateOf(rolled), first.journal, replacing.changes, replacing.judgement, found);
  expect(journal.rolling).toEqual([]);
  expect(journal.parked.flatMap(({ group }) => group ?? [])).toMatchObject([{ wasRolling: true }]);
  expect(unpark({ state, journal }, () => true).journal.rolling).toEqual(["aws_autoscaling_group.dev_node_web"]);
});

it("tells of a roll that nobody watches", () => {
  const { journal } = deploying(withWeb({ managed: false }), withWeb({ managed: false, disk: { size: "99Gi" } }));
  expect(leftByDeploy(journal)).toEqual([expect.stringContaining("may still be rolling")]);
  expect(leftByDeploy({ ...journal, done: [WATCH_ROLLS] })).toEqual([]);
});
