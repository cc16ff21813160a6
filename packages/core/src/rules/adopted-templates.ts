import { isHeld } from "../model/adopted.ts";
import { copying, templateObstacle, UNEDITABLE } from "../model/adopted-obstacles.ts";
import { hasNewImage, templateIds } from "../model/adopted-templates.ts";
import { error, type Rule, warning } from "./rule.ts";

const oldImageStays = warning(
  "old-image-stays",
  "A new AMI does not reach the instance types of an adopted group that have a launch template of their own.",
  function* (cluster) {
    for (const group of cluster.nodeGroups.filter(isHeld)) {
      const { was, record } = group.adoption ?? {};
      if (!was || !record || !hasNewImage(group, was, record)) continue;
      const at = group.at("image");
      if (record.uneditable === UNEDITABLE.overridden)
        yield {
          at,
          message: `some instance types of ${group.name} have a launch template of their own, which keeps its AMI`,
          fix: `To reach them, ${copying(group.name)}.`,
        };
      for (const [id, { image, newImage }] of Object.entries(record.otherTemplates ?? {})) {
        if (image === undefined || newImage !== undefined) continue;
        const types = record.overrides?.filter(({ template }) => template === id).map((each) => each.instanceType);
        yield {
          at,
          message: `${group.name} launches ${types?.join(", ")} from ${id}, which keeps ${image}`,
          fix: `Set adopted.nodeGroups.${group.name}.otherTemplates.${id}.newImage to an AMI for those types.`,
        };
      }
    }
  },
);

const invalidTemplates = error(
  "invalid-adopted-templates",
  "An adopted group's entry asks for something that its launch templates cannot do.",
  function* (cluster) {
    for (const { name, adoption } of cluster.nodeGroups.filter(isHeld)) {
      const record = adoption?.record;
      if (!record) continue;
      const at = (...path: (string | number)[]) => cluster.at("adopted", "nodeGroups", name, ...path);
      for (const [index, { template }] of (record.overrides ?? []).entries())
        if (template !== undefined && !templateIds(record).includes(template))
          yield {
            at: at("overrides", index, "template"),
            message: `otherTemplates has no ${template}`,
            fix: "Restore `adopted` as `keelson adopt` wrote it.",
          };
      for (const [id, { newImage }] of Object.entries(record.otherTemplates ?? {})) {
        const obstacle = newImage && templateObstacle(name, record, cluster.spec.adopted);
        if (obstacle)
          yield {
            at: at("otherTemplates", id, "newImage"),
            message: `${id} cannot get another AMI, as ${obstacle.why}`,
            fix: `Remove it. To set it, first ${obstacle.way}.`,
          };
      }
    }
  },
);

export const adoptedTemplateRules: readonly Rule[] = [oldImageStays, invalidTemplates];
