import { IMAGE_FAMILIES } from "../catalog/images.ts";
import { isHeld } from "../model/adopted.ts";
import { copying, templateObstacle, UNEDITABLE } from "../model/adopted-obstacles.ts";
import { foundImage, hasNewImage, OF_AWS, onMainTemplate, templateIds } from "../model/adopted-templates.ts";
import type { NodeGroup } from "../model/node-group.ts";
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

/** AWS's parameter for an image, less the Kubernetes version. */
const unversioned = (parameter: string) => parameter.replace(/\b1\.\d+/, "");

/** Whether a look-up would give the build that AWS's parameter does, and not one without FIPS or of another Windows. */
function looksUp({ family, arch = "amd64", variant, version }: NodeGroup, found: string): boolean {
  const lookup = IMAGE_FAMILIES[family].imageId({ family, arch, variant, version });
  const build = "parameter" in lookup && lookup.parameter.replace(/(recommended\/|latest\/)?image_id$/, "");
  return build !== false && unversioned(found).startsWith(unversioned(`resolve:ssm:${build}`));
}

const otherImageBuild = error(
  "other-image-build",
  "An adopted group's template names one of AWS's images by a parameter, and an edit would look up another build.",
  function* (cluster) {
    for (const group of cluster.nodeGroups.filter(isHeld)) {
      const { was, record } = group.adoption ?? {};
      if (!was || !record || group.spec.image.id !== undefined || !hasNewImage(group, was, record)) continue;
      const found = foundImage(was, record) ?? "";
      if (!found.startsWith(OF_AWS) || looksUp(onMainTemplate(group, record), found)) continue;
      yield {
        at: group.at("image"),
        message: `${group.name} launches ${found}, and Keelson would look up another build in its place`,
        fix: "Set image.id to the AMI that it is to have.",
      };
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

export const adoptedTemplateRules: readonly Rule[] = [oldImageStays, otherImageBuild, invalidTemplates];
