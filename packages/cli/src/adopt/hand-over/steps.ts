import { shellWord } from "@keelson/core/internal";
import { installCommand } from "../../peers.ts";
import type { Adopted } from "../adopt-cluster.ts";
import type { Forgetting } from "./forgetting.ts";
import { inCluster } from "./objects.ts";
import { releaseCommand, retainCommand, retainingTemplate } from "./stacks.ts";
import { type HandOver, type HandOverStep, step } from "./step.ts";

const FOR_SYNTH = `Where Keelson is installed, synth needs \`${installCommand("cdktf")}\`.`;
const SAVED = "before-keelson.tfstate";
const EXPECTED = "It must only import and change tags, and add nothing but Keelson's own records";

function holdStill({ adopted: { cluster, ledger }, stacks }: HandOver): HandOverStep[] {
  if (ledger.inventory.source === "state")
    return [
      step(
        "freeze",
        "Stop all that applies the old root, and there save its state. The copy holds secrets, so keep it out of git.",
        `terraform state pull > ${SAVED}`,
      ),
    ];
  const freeze = step(
    "freeze",
    "Stop all else that changes the cluster. If Terraform owns any of it, use --state instead, which writes the blocks that let go.",
  );
  if (stacks.length === 0) return [freeze];
  const unread = stacks.filter((stack) => !retainingTemplate(stack)).map(({ name }) => name);
  const byHand =
    unread.length > 0
      ? ` The templates of ${unread.join(", ")} could not be read: give each of their resources DeletionPolicy: Retain yourself, and run adopt again.`
      : "";
  const commands = stacks
    .filter((stack) => retainingTemplate(stack))
    .map((stack) => retainCommand(cluster.region, stack));
  return [
    freeze,
    step(
      "retain",
      `Have CloudFormation keep every resource if its stack is deleted. This changes no resource.${byHand}`,
      ...commands,
    ),
  ];
}

const stateRm = (addresses: readonly string[]) =>
  addresses.length > 0 ? [`terraform state rm ${addresses.map(shellWord).join(" ")}`] : [];

function editOldRoot({ blocks, instances }: Forgetting): string {
  const whole = blocks.length > 0 ? `delete the blocks of ${blocks.join(", ")}, and copy in hand-over/removed.tf` : "";
  const some = instances.length > 0 ? `take ${instances.join(", ")} out of their count or for_each` : "";
  return `In the old root, ${[whole, some].filter(Boolean).join("; ")}. Whatever refers to them needs another source, such as a \`data "aws_eks_cluster"\` or a literal value.`;
}

function letGo({ adopted: { cluster, ledger }, forgetting, stacks }: HandOver): HandOverStep[] {
  if (ledger.inventory.source === "state") {
    const summary = `${editOldRoot(forgetting)} The plan must destroy nothing. This is where the old owner lets go.`;
    return [step("let-go", summary, ...stateRm(forgetting.instances), "terraform init", "terraform apply")];
  }
  const summary =
    "Delete the stacks, which now keep all that they made. Never run `eksctl delete` on this cluster: it also deletes without them.";
  return stacks.length > 0
    ? [step("let-go", summary, ...stacks.map((stack) => releaseCommand(cluster.region, stack)))]
    : [];
}

function asStack(handOver: HandOver): HandOverStep[] {
  const { cluster, ledger } = handOver.adopted;
  const terraform = `terraform -chdir=${shellWord(`cdktf.out/stacks/${cluster.name}`)}`;
  const backend = ledger.base ? "" : "Set terraform.backend in the spec. ";
  return [
    step(
      "check",
      `${backend}Plan Keelson's stack, which has the import blocks. ${EXPECTED}. ${FOR_SYNTH} To back out, stop here.`,
      "keelson synth",
      `${terraform} init`,
      `${terraform} plan`,
    ),
    ...letGo(handOver),
    step(
      "import",
      "Import the cluster. If this stops half way, run it again. The plan after it must be empty.",
      `${terraform} apply`,
      `${terraform} plan`,
    ),
  ];
}

const NEEDS_PROVIDER = "The module needs AWS provider 6.25 or later";

/** Version 6 of the provider gave each resource a `region`. terraform-aws-eks 20 allows only version 5. */
function locksProvider5({ ledger: { inventory } }: Adopted): boolean {
  return inventory.source === "state" && inventory.cluster.text("region") === undefined;
}

/** `-upgrade` also moves the root's other providers and modules, so it is printed only where a plain `init` must fail. */
function initOfRoot(adopted: Adopted): { advice: string; command: string } {
  if (!locksProvider5(adopted))
    return {
      advice: `${NEEDS_PROVIDER}: if the root locks an older one, add -upgrade to init.`,
      command: "terraform -chdir=ROOT init",
    };
  return {
    advice: `${NEEDS_PROVIDER}, and an older one wrote this state. So allow 6.25 in the root's version constraints, and keep a copy of .terraform.lock.hcl to back out with: init upgrades every provider and module.`,
    command: "terraform -chdir=ROOT init -upgrade",
  };
}

/** One apply forgets and imports, so at no time do two configurations own anything. */
function asModule(handOver: HandOver, module: string): HandOverStep[] {
  const { adopted, forgetting } = handOver;
  const isState = adopted.ledger.inventory.source === "state";
  const files = adopted.ledger.base ? "hand-over/import.tf" : "hand-over/module.tf and hand-over/import.tf";
  const edit = `${isState ? `${editOldRoot(forgetting)} ` : ""}Copy ${files} into the root, and write the module there.`;
  const siblings =
    forgetting.instances.length > 0 ? " It destroys only the instances that the next step first forgets." : "";
  const init = initOfRoot(adopted);
  return [
    step(
      "check",
      `${edit} ${init.advice} Then plan the root. ${EXPECTED}.${siblings} ${FOR_SYNTH} To back out, undo these edits.`,
      `keelson synth --module ROOT/${module}`,
      init.command,
      "terraform -chdir=ROOT plan",
    ),
    ...(isState ? [] : letGo(handOver)),
    step(
      "import",
      "In the root, import the cluster. If this stops half way, run it again. The plan after it must be empty. Then delete import.tf.",
      ...stateRm(forgetting.instances),
      "terraform apply",
      "terraform plan",
    ),
  ];
}

/** The addresses that the cluster needs and that the old root keeps. */
export function stillNeeded({ adopted: { ledger }, forgetting }: HandOver): string[] {
  const needed: string[] = [];
  for (const [item, { isNeeded }] of ledger.verdicts)
    if (isNeeded && item.facts.address && !forgetting.items.has(item)) needed.push(item.label);
  return needed;
}

function retire(handOver: HandOver): HandOverStep[] {
  if (handOver.adopted.ledger.inventory.source !== "state") return [];
  const old = `Delete ${SAVED} and every other copy of the old state, and never restore an earlier version: each could still destroy the cluster.`;
  const count = stillNeeded(handOver).length;
  if (count === 0 || handOver.module !== undefined) return [step("retire", old)];
  const rest = `The old root keeps ${count} resources that the cluster may need, such as its network. Keep that root. Only if you must destroy it, first have it forget them, with its path for ROOT:`;
  return [
    step(
      "retire",
      `${old} ${rest}`,
      "tr '\\n' '\\0' < hand-over/still-needed.txt | xargs -0 terraform -chdir=ROOT state rm",
    ),
  ];
}

/** The old owner lets go before Keelson imports, so that it can never destroy what Keelson has. */
export function handOverSteps(handOver: HandOver): HandOverStep[] {
  const { adopted, module } = handOver;
  const replace = step(
    "replace-spec",
    "Put keelson.yaml in place of your spec. It has all that yours has and extends, less the comments.",
  );
  return [
    ...(adopted.ledger.base ? [replace] : []),
    ...holdStill(handOver),
    ...(module === undefined ? asStack(handOver) : asModule(handOver, module)),
    ...inCluster(handOver),
    ...retire(handOver),
  ];
}
