import { describe, expect, it } from "vitest";
import { clusterWith } from "../../testing/cluster.ts";
import { changesOf, deploying, stateOf } from "../../testing/deploying.ts";
import { recordText } from "../record/write.ts";
import { journalIn, unfinishedDeploy, withJournal } from "./journal.ts";
import { baselinesOf, judgeDeploy } from "./judgement.ts";
import { journalFor } from "./next-journal.ts";
import { prematureChanges, unsaidLosses } from "./objections.ts";
import { retire, unpark } from "./parking.ts";
import { keptFinder } from "./restoring.ts";
import { judgeRoll } from "./roll.ts";
import { addressOf } from "./terraform-json.ts";

const web = { instanceTypes: ["m7i.large"], size: { min: 2, max: 10 } };
const WEB = "aws_eks_node_group.dev_node_web";
const withGroups = (nodeGroups, rest = {}) => clusterWith({ nodeGroups, ...rest });
const [before, spot, renamed] = [{ web }, { web: { ...web, capacity: "spot" } }, { api: web }].map((each) =>
  withGroups(each),
);
const parkedTypes = ({ journal }) => [...new Set(journal.parked.map(({ resource }) => resource.type))].sort();
const addresses = ({ resources }) => resources.map(addressOf).sort();

describe("parking", () => {
  it("takes a replaced group out of the state, and leaves what its heir shares", () => {
    const books = deploying(before, spot);
    expect(parkedTypes(books)).toEqual(["aws_eks_node_group"]);
    expect(addresses(stateOf(before)).filter((each) => !addresses(books.state).includes(each))).toEqual([WEB]);
  });

  it("takes all that the old nodes need and that the edit deletes, but nothing else that it deletes", () => {
    const rest = { securityGroups: { db: {}, unused: {} } };
    const books = deploying(withGroups({ web: { ...web, securityGroups: ["db"] } }, rest), renamed);
    expect(parkedTypes(books)).toEqual(
      expect.arrayContaining(["aws_iam_role", "aws_iam_role_policy_attachment", "aws_launch_template"]),
    );
    expect(addresses(books.state).filter((each) => each.startsWith("aws_security_group."))).toEqual([
      expect.stringContaining("unused"),
    ]);
  });

  it("takes the hook of a self-managed group that Terraform would only update", () => {
    const own = { ...web, managed: false, update: { waitForReady: true } };
    const books = deploying(withGroups({ web: own }), withGroups({ web: { ...own, zones: ["eu-west-1a"] } }));
    expect(parkedTypes(books)).toEqual(["aws_autoscaling_group", "aws_autoscaling_lifecycle_hook"]);
  });

  it("is undone whole when the edit is taken back, unless an heir has the address", () => {
    const back = unpark(deploying(before, renamed), keptFinder(before, before));
    expect(addresses(back.state)).toEqual(addresses(stateOf(before)));
    expect(back.journal).toMatchObject({ parked: [], touched: [{ scalingGroup: `${WEB}/old` }] });

    const { journal, state } = deploying(before, spot);
    expect(unpark({ journal, state: stateOf(spot, "new") }, keptFinder(before, before)).journal.parked).toHaveLength(1);
    expect(unpark({ journal, state }, keptFinder(before, spot)).journal.parked).toHaveLength(1);
  });

  it("ends at addresses of their own, where the group is deleted before its role", () => {
    const { state, journal } = retire(deploying(before, renamed));
    const group = state.resources.find((each) => addressOf(each).startsWith(`${WEB}_retired`));
    expect(journal.parked).toEqual([]);
    expect(group.instances[0].dependencies).toContain(journal.retired.find((each) => each.startsWith("aws_iam_role.")));
  });

  it("does not have Terraform delete what another apply has taken on again", () => {
    const { journal } = deploying(before, renamed);
    expect(retire({ journal, state: stateOf(before, "old") }).journal.retired).toEqual([]);
    expect(retire({ journal, state: stateOf(before, "new") }).journal.retired).toHaveLength(journal.parked.length);
  });
});

describe("the journal", () => {
  const { state, journal } = deploying(before, spot);
  const midway = { ...journal, done: ["apply"] };

  it("comes back from the state as it went in, and leaves none of itself at the end", () => {
    const odd = { ...journal, runner: { who: "e\u0301 ${x}", machine: "m", pid: 1 } };
    const written = withJournal(state, spot, odd);
    expect(journalIn(JSON.parse(JSON.stringify(written).normalize()))).toEqual(odd);
    expect(written.serial).toBe(state.serial + 1);
    expect(unfinishedDeploy(written)).toContain("The old nodes of web still run");
    expect(unfinishedDeploy(withJournal(written, spot, undefined))).toBeUndefined();
  });

  it("keeps what is done for the same spec, and only what is parked for another", () => {
    const deployed = { finished: { cluster: spot } };
    expect(journalFor(midway, deployed, before, spot).done).toEqual(["apply"]);
    expect(journalFor(midway, deployed, before, renamed)).toMatchObject({
      done: [],
      parked: journal.parked,
      abandoned: [recordText(spot)],
    });
  });

  it("plans from where the deploy began, and also from another spec that AWS has reached", () => {
    const deployed = { finished: { cluster: spot } };
    expect(baselinesOf(deployed, midway, spot)).toMatchObject({
      from: { spec: { nodeGroups: { web: { capacity: "on-demand" } } } },
      reached: undefined,
    });
    expect(baselinesOf(deployed, midway, renamed).reached).toBe(spot);
  });

  it("plans a rollback when an upgrade that reached AWS is taken back", () => {
    const [older, newer] = ["1.35", "1.36"].map((version) => clusterWith({ version }));
    const upgrading = journalFor(undefined, {}, older, newer);
    expect(baselinesOf({ finished: { cluster: newer } }, upgrading, older).from.version).toBe("1.36");
  });
});

describe("Terraform's plan", () => {
  const loss = (address, fields = {}) => ({
    address,
    mode: "managed",
    type: address.split(".")[0],
    change: { actions: ["delete", "create"] },
    ...fields,
  });
  const judged = (baselines, to) => judgeDeploy({ tried: [], ...baselines }, to, undefined, {});

  it("may lose what Keelson's says, and nothing more", () => {
    const changes = [...changesOf(before, renamed), loss("aws_eks_cluster.dev_cluster")];
    expect(unsaidLosses(changes, judged({ from: before }, renamed), [])).toEqual([
      "replace aws_eks_cluster.dev_cluster",
    ]);
  });

  it("may make again what this deploy failed to make, but not what someone else has tainted", () => {
    const changes = [loss("aws_eks_cluster.dev_cluster", { action_reason: "replace_because_tainted" })];
    expect(unsaidLosses(changes, judged({}, before), [])).toEqual([]);
    expect(unsaidLosses(changes, judged({ from: before }, spot), [])).toHaveLength(1);
  });

  it("may delete what an abandoned spec made, but never data for its sake", () => {
    const leftOver = changesOf(renamed, before);
    expect(unsaidLosses(leftOver, judged({ from: before }, before), [])).not.toEqual([]);
    expect(unsaidLosses(leftOver, judged({ from: before, tried: [renamed] }, before), [])).toEqual([]);
    const other = withGroups({ web }, { network: { cidr: "10.9.0.0/16" } });
    expect(unsaidLosses([loss("aws_eks_cluster.dev_cluster")], judged({ tried: [other] }, before), [])).toHaveLength(1);
  });

  it("may not end a node that is not drained, though Keelson's says so", () => {
    expect(prematureChanges(changesOf(before, spot), [])).toEqual([`end the nodes of ${WEB} with no drain`]);
    expect(prematureChanges(changesOf(before, spot), [WEB])).toEqual([]);
  });
});

it.each([
  ["InProgress", [{ id: "a", since: 90, hasJoined: false }], [], "running"],
  ["InProgress", [{ id: "a", since: 10, hasJoined: false }], [], "stuck"],
  ["InProgress", [{ id: "a", since: 10, hasJoined: true }], ["b"], "running"],
  ["InProgress", [], ["b", "c"], "stuck"],
  ["Successful", [{ id: "a", since: 90, hasJoined: false }], [], "running"],
  ["Successful", [{ id: "a", since: 10, hasJoined: true }], [], "done"],
  ["Cancelled", [], [], "failed"],
])("a roll that is %s, with %j launched and %j lost, is %s", (status, launched, lost, expected) => {
  expect(judgeRoll(status, launched, lost, 100, 50).is).toBe(expected);
});
