import { expect, it } from "vitest";
import { ADOPTED } from "../../../testing/adopted.ts";
import { clusterWith, overlay } from "../../../testing/cluster.ts";
import { desiredAws } from "../index.ts";

const resourcesOf = (edits = {}) => desiredAws(clusterWith(overlay(ADOPTED, edits))).resources;

it("guards what is held, and nothing else", () => {
  const guarded = resourcesOf().filter(({ lifecycle }) => JSON.stringify(lifecycle).includes("never makes"));
  expect(guarded).toEqual(resourcesOf().filter(({ lifecycle }) => lifecycle.isHeld));
  expect(guarded).not.toEqual([]);
});

it("guards a launch template that an edit adds a version to, by an attribute that stays ignored", () => {
  const edited = resourcesOf({ nodeGroups: { batch: { image: { id: "ami-0000000b" } } } });
  expect(edited.find(({ type }) => type === "aws_launch_template")).toMatchObject({
    attributes: { imageId: "ami-0000000b", description: "(held)" },
    lifecycle: {
      ignoreChanges: expect.arrayContaining(["description"]),
      postconditions: [{ message: expect.stringContaining("lt-0000000a") }],
    },
  });
});
