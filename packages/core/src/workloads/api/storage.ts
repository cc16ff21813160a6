import { DNS_NAME, LABEL_KEY, labelKey } from "./formats.ts";
import { keysAre, refuseRepeats, unique } from "./rules.ts";
import { formatted, oneOf, quantities, text, texts } from "./scalars.ts";
import { nodeTerms } from "./scheduling.ts";
import { type ApiRule, type ApiShape, checked, each, list, present, struct } from "./shape.ts";

// The rules of StorageClasses and PersistentVolumes. Their fields and types are in catalog/api-rows.ts.

const distinct: ApiRule<readonly unknown[]> = (items, refuse) =>
  refuseRepeats(
    "item",
    items.map((item, index) => [[index], typeof item === "string" ? item : JSON.stringify(item)]),
    refuse,
  );

const topologyTerm = struct({ key: labelKey, values: checked(texts, distinct) }, { needs: ["key", "values"] });
const topology = struct(
  { matchLabelExpressions: checked(list(topologyTerm), unique("key")) },
  { needs: ["matchLabelExpressions"] },
);

export const STORAGE_CLASS_FIELDS: Record<string, ApiShape<unknown>> = {
  provisioner: formatted({ ...LABEL_KEY, test: (name) => LABEL_KEY.test(name.toLowerCase()) }),
  volumeBindingMode: oneOf("Immediate", "WaitForFirstConsumer"),
  allowedTopologies: checked(list(topology), distinct),
};

const driver = formatted({
  test: (name) => name.length <= 63 && DNS_NAME.test(name.toLowerCase()),
  rule: "a driver's name, such as efs.csi.aws.com",
});

const OTHER_SOURCES = `awsElasticBlockStore azureDisk azureFile cephfs cinder fc flexVolume flocker gcePersistentDisk
  glusterfs hostPath iscsi local nfs photonPersistentDisk portworxVolume quobyte rbd scaleIO storageos
  vsphereVolume`.split(/\s+/);

const capacity = checked(quantities, keysAre({ test: (key) => key === "storage", rule: "storage" }), (all, refuse) => {
  if (Object.keys(all).length === 0) refuse([], "a volume needs its size", "Add storage.");
});

export const volumeSpec: ApiShape<object> = checked(
  struct<Record<string, ApiShape<unknown>>>(
    {
      capacity,
      accessModes: texts,
      nodeAffinity: struct({ required: nodeTerms }, { needs: ["required"] }),
      csi: struct({ driver, volumeHandle: text }, { needs: ["driver", "volumeHandle"] }),
      ...each(OTHER_SOURCES, present),
    },
    { needs: ["capacity", "accessModes"] },
  ),
  (spec, refuse) => {
    if (["csi", ...OTHER_SOURCES].filter((source) => spec[source]).length !== 1)
      refuse([], "a volume needs exactly one source, such as csi", "Give it one.");
  },
);
