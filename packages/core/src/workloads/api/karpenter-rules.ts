import { quote } from "../../data/suggest.ts";
import { parseQuantity } from "../../kubernetes/quantity.ts";
import { LABEL_KEY } from "./formats.ts";
import { refuseFields, refuseRepeats } from "./rules.ts";
import type { Format } from "./scalars.ts";
import type { ApiRule } from "./shape.ts";

// What the CRDs of NodePool and EC2NodeClass say in CEL.

const isKarpentersOwn = (key: string) => /^[^/]*karpenter\.sh(\/|$)/.test(key) && key !== "karpenter.sh/capacity-type";

export const NODE_LABEL_KEY: Format = {
  test: (key) => LABEL_KEY.test(key) && !isKarpentersOwn(key) && key !== "kubernetes.io/hostname",
  rule: "a label's key, but not kubernetes.io/hostname or one under karpenter.sh",
};

export const INSTANCE_TAG_KEY: Format = {
  test: (key) =>
    !/^($|kubernetes\.io\/cluster|(eks:eks-cluster-name|karpenter\.sh\/node(pool|claim)|karpenter\.k8s\.aws\/ec2nodeclass)$)/.test(
      key,
    ),
  rule: "a tag that Karpenter does not set itself",
};

export const EVICTION_SIGNAL: Format = {
  test: (key) => /^((memory|pid)\.available|(nodefs|imagefs)\.(available|inodesFree))$/.test(key),
  rule: "an eviction signal, such as memory.available",
};

export const THRESHOLD: Format = {
  test: (text) => /^((\d{1,2}(\.\d{1,2})?|100(\.0{1,2})?)%)?$/.test(text) || parseQuantity(text) !== undefined,
  rule: "a percentage with at most two decimals, or a quantity",
};

export const RESERVED_RESOURCE: Format = {
  test: (key) => /^(cpu|memory|ephemeral-storage|pid)$/.test(key),
  rule: "one of cpu, memory, ephemeral-storage, pid",
};

export const RESERVATION: Format = {
  test: (text) => !text.startsWith("-") && parseQuantity(text) !== undefined,
  rule: "a quantity such as 250m or 1Gi",
};

export const ALIAS: Format = {
  test: (alias) => alias.length <= 30 && /^((al2|al2023|bottlerocket)@.+|windows\d+@latest)$/.test(alias),
  rule: "FAMILY@VERSION, such as al2023@v20260714, and for Windows FAMILY@latest",
};

type Requirement = { readonly operator: string; readonly values?: readonly string[]; readonly minValues?: number };

export const hasItsValues: ApiRule<Requirement> = ({ operator, values = [], minValues = 1 }, refuse) => {
  if (operator === "In" && values.length < minValues)
    refuse(["values"], `this requirement needs at least ${minValues} in values`, "Add some.");
  if (/^(Gt|Lt)/.test(operator) && !/^\+?\d+$/.test(values.join(" ")))
    refuse(["values"], `${operator} needs one whole number`, "Write one, in quotes.");
};

interface Kubelet {
  readonly imageGCHighThresholdPercent?: number;
  readonly imageGCLowThresholdPercent?: number;
  readonly evictionSoft?: object;
  readonly evictionSoftGracePeriod?: object;
}

export const kubeletAgrees: ApiRule<Kubelet> = (kubelet, refuse) => {
  const { imageGCHighThresholdPercent: high = Infinity, imageGCLowThresholdPercent: low = -1 } = kubelet;
  if (low >= high) refuse(["imageGCLowThresholdPercent"], "the low threshold must be below the high one", "Lower it.");
  const [soft, period] = ["evictionSoft", "evictionSoftGracePeriod"] as const;
  for (const one of [soft, period]) {
    const other = one === soft ? period : soft;
    for (const signal of Object.keys(kubelet[one] ?? {}))
      if (!Object.hasOwn(kubelet[other] ?? {}, signal))
        refuse([one, signal], `${quote(signal)} must be in ${other} too`, "Add it there.");
  }
};

type ImageTerm = Partial<Record<"alias" | "id" | "name" | "owner" | "ssmParameter" | "tags", unknown>>;

export const imageTermsAgree: ApiRule<readonly ImageTerm[]> = (terms, refuse) => {
  for (const [index, term] of terms.entries()) {
    const here: typeof refuse = (path, message, fix) => refuse([index, ...path], message, fix);
    if (term.alias !== undefined && terms.length > 1) here([], "an alias must be the only term", "Remove the others.");
    if (term.alias !== undefined) refuseFields(term, ["id", "tags", "name", "owner"], "beside alias", here);
    else if (term.id !== undefined) refuseFields(term, ["tags", "name", "owner"], "beside id", here);
    else if ((term.name ?? term.tags ?? term.ssmParameter) === undefined)
      here([], "this selects no image", "Add name.");
  }
};

export const namesItsFamily: ApiRule<{ amiFamily?: string; amiSelectorTerms: readonly ImageTerm[] }> = (
  spec,
  refuse,
) => {
  if (spec.amiFamily === undefined && !spec.amiSelectorTerms.some(({ alias }) => alias !== undefined))
    refuse(["amiSelectorTerms"], "an image that is not given by alias needs amiFamily", "Use the pool's `image.id`.");
};

export const hasOneRoot: ApiRule<readonly { readonly rootVolume?: boolean }[]> = (volumes, refuse) => {
  if (volumes.filter(({ rootVolume }) => rootVolume).length > 1)
    refuse([], "only one volume may be the rootVolume", "Set it on one.");
};

type Interface = { readonly deviceIndex: number; readonly networkCardIndex: number; readonly interfaceType: string };

export const interfacesAgree: ApiRule<readonly Interface[]> = (all, refuse) => {
  const placeOf = ({ networkCardIndex, deviceIndex }: Interface) => `${networkCardIndex}/${deviceIndex}`;
  if (all.length > 0 && !all.some((each) => placeOf(each) === "0/0" && each.interfaceType === "interface"))
    refuse([], "the first device of the first card must be of type interface", "Add it.");
  refuseRepeats(
    "card and device",
    all.map((each, index) => [[index], placeOf(each)]),
    refuse,
  );
  refuseRepeats(
    "card of an efa-only interface",
    all.map((each, index) => [[index], each.interfaceType === "efa-only" ? String(each.networkCardIndex) : undefined]),
    refuse,
  );
};
