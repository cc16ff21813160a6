import type { Part } from "../../desired/kubernetes/index.ts";
import type { Step } from "../result.ts";

export interface ObjectName {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace?: string;
  readonly name: string;
}

/** What a step's command does, as data. An Application goes by its slice's or its controller's name. */
export type Task =
  | { readonly do: "terraform"; readonly targets?: readonly string[] }
  | { readonly do: "connect" }
  | { readonly do: "checkControlPlane" }
  | { readonly do: "installCni" }
  | { readonly do: "installArgoCd" }
  | { readonly do: "apply"; readonly part: Part }
  | { readonly do: "sync" | "startSync"; readonly applications: readonly string[] }
  | {
      readonly do: "approve";
      readonly application: string;
      /** The Applications whose syncs must first have paused or ended. */
      readonly after: readonly string[];
      readonly objects: readonly ObjectName[];
    }
  | { readonly do: "awaitHandOver"; readonly application: string }
  | { readonly do: "deleteApplication"; readonly application: string; readonly cascade: boolean }
  | { readonly do: "delete" | "awaitDeletion"; readonly objects: readonly ObjectName[] }
  | {
      readonly do: "restart";
      readonly namespace: string;
      readonly kinds: readonly string[];
      readonly selector?: string;
    }
  | { readonly do: "deleteTenantPools"; readonly namespaces: readonly string[] }
  | { readonly do: "recycle"; readonly pool: string }
  | { readonly do: "awaitReplicas"; readonly nodePool: string; readonly selector: string; readonly count: number }
  | { readonly do: "awaitInstancesGone"; readonly profileArn: string };

/** `keelson deploy` runs the task. A step that has none needs a person. */
export interface TaskStep extends Step {
  readonly task?: Task;
}

export function withoutTask({ task: _, ...step }: TaskStep): Step {
  return step;
}
