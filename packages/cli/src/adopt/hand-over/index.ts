import { CommandError } from "../../command.ts";
import type { Adopted } from "../adopt-cluster.ts";
import { importBlocks, moduleBlock, removedBlocks } from "./blocks.ts";
import { forgettingOf } from "./forgetting.ts";
import { type ReportRow, reportRows, reportText } from "./report.ts";
import { retainingTemplate, stacksToRelease, templateFile } from "./stacks.ts";
import type { HandOverStep } from "./step.ts";
import { handOverSteps, stillNeeded } from "./steps.ts";

interface HandOverFiles {
  readonly steps: readonly HandOverStep[];
  readonly rows: readonly ReportRow[];
  /** By path in the folder. */
  readonly files: ReadonlyMap<string, string>;
}

/** All that `keelson adopt` writes. */
export function handOverOf(adopted: Adopted, module: string | undefined): HandOverFiles {
  const { cluster, ledger } = adopted;
  const isInUse = ledger.inventory.items.some(
    ({ facts }) => facts.address?.modules[0]?.replace(/\[.*$/s, "") === `module.${module}`,
  );
  if (module !== undefined && isInUse && !ledger.base)
    throw new CommandError(
      `the root has a module named ${module} already. Give --module another name, such as keelson.`,
    );
  const handOver = { adopted, forgetting: forgettingOf(ledger), stacks: stacksToRelease(ledger), module };
  const [steps, rows] = [handOverSteps(handOver), reportRows(handOver)];
  const { blocks } = handOver.forgetting;
  const needed = module === undefined ? stillNeeded(handOver) : [];
  const files: [string, string | false | undefined][] = [
    ["keelson.yaml", adopted.text],
    ["report.txt", reportText(adopted, steps, rows)],
    ["hand-over/removed.tf", blocks.length > 0 && removedBlocks(blocks)],
    ["hand-over/import.tf", module !== undefined && importBlocks(cluster, module)],
    ["hand-over/module.tf", module !== undefined && !ledger.base && moduleBlock(module)],
    ["hand-over/still-needed.txt", needed.map((address) => `${address}\n`).join("")],
    ...handOver.stacks.map((stack): [string, string | undefined] => [templateFile(stack), retainingTemplate(stack)]),
  ];
  return { steps, rows, files: new Map(files.filter((file): file is [string, string] => Boolean(file[1]))) };
}
