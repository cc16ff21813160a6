import type { Adopted } from "../adopt-cluster.ts";
import type { OwningStack } from "../inventory.ts";
import type { Forgetting } from "./forgetting.ts";

export interface HandOverStep {
  /** Stays the same from release to release, for programs. */
  readonly action:
    | "replace-spec"
    | "freeze"
    | "retain"
    | "check"
    | "let-go"
    | "import"
    | "release-objects"
    | "disown-fields"
    | "sync"
    | "retire";
  readonly summary: string;
  /** For a POSIX shell. */
  readonly commands: readonly string[];
}

export interface HandOver {
  readonly adopted: Adopted;
  readonly forgetting: Forgetting;
  readonly stacks: readonly OwningStack[];
  /** The name under which the present root is to call Keelson's module. Absent for a stack of its own. */
  readonly module?: string;
}

export const step = (action: HandOverStep["action"], summary: string, ...commands: string[]): HandOverStep => ({
  action,
  summary,
  commands,
});
