import { constant, type FieldEffect, type ObjectEffectTable, PLAIN_METADATA, unseen } from "../effect.ts";

// notes/tenant-pools.ts says what becomes of tenants' objects, and their CRD is never pruned.

const INERT = { created: unseen, deleted: unseen, metadata: PLAIN_METADATA };

/** Pools have a status only while a profile has `showAsNode`. */
const ofDefinition: FieldEffect<unknown> = (before, after, scene, field) =>
  scene.diff.name !== "pools.keelson.dev" && constant(before, after, scene, field);

export const customKindEffects: ObjectEffectTable<
  "CustomResourceDefinition" | "Pool" | "ValidatingWebhookConfiguration"
> = {
  CustomResourceDefinition: { ...INERT, fields: { spec: ofDefinition } },
  // Only people read it.
  Pool: { ...INERT, metadata: { ...PLAIN_METADATA, labels: unseen }, fields: { spec: unseen } },
  // It sees no pod.
  ValidatingWebhookConfiguration: { ...INERT, fields: { webhooks: constant } },
};
