import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { programs } from "../programs.ts";
import { type Configuration, typesIn } from "./configuration.ts";
import { type Provider, runProgram } from "./terraform.ts";

/** A resource or data source in the state, with attributes as Terraform spells them. */
export interface StateResource {
  address: string;
  /** With `data.` before a data source's. */
  type: string;
  name: string;
  values: Record<string, unknown>;
}

export interface ResourceChange {
  address: string;
  mode: "managed" | "data";
  type: string;
  name: string;
  change: {
    actions: ("no-op" | "create" | "read" | "update" | "delete")[];
    before: Record<string, unknown> | null;
    after: Record<string, unknown> | null;
    after_unknown: Record<string, unknown>;
    replace_paths?: (string | number)[][];
  };
}

export type PlannedAction = [address: string, action: "create" | "read" | "update" | "replace" | "delete"];

export interface PlanOptions {
  /** Read every resource from AWS first. Without it the plan is against the state, which is much cheaper. */
  refresh?: boolean;
}

interface State {
  resources: { mode: string; type: string; name: string; instances: { attributes: Record<string, unknown> }[] }[];
  outputs: Record<string, { value: unknown }>;
}

export type Program = "terraform" | "tofu";

const STATE = "terraform.tfstate";

/** A Terraform state, and the configuration that was last applied to it. */
export class Workspace {
  readonly folder: string;
  readonly #types = new Set<string>();
  readonly #provider: Provider;
  readonly #program: Program;

  constructor(parent: string, provider: Provider, program: Program = "terraform") {
    this.#program = program;
    this.folder = mkdtempSync(join(parent, "workspace-"));
    this.#provider = provider;
  }

  /** Gives what the program printed. */
  apply(configuration: Configuration, ...flags: string[]): Promise<string> {
    this.#write(this.folder, configuration);
    return this.#terraform(this.folder, "apply", "-auto-approve", "-refresh=false", "-parallelism=30", ...flags);
  }

  /** @param configuration default: the last that was applied, or tried */
  async destroy(configuration?: Configuration): Promise<void> {
    if (configuration) this.#write(this.folder, configuration);
    await this.#terraform(this.folder, "destroy", "-auto-approve", "-parallelism=30");
  }

  /** The `resource_changes` of `terraform show -json` that do something. */
  plan(configuration: Configuration, { refresh = false }: PlanOptions = {}): Promise<ResourceChange[]> {
    return this.#inCopy(configuration, async (copy) => {
      const printed = await this.#terraform(copy, "plan", `-refresh=${refresh}`, "-lock=false", "-out=plan");
      if (/^No changes\./m.test(printed)) return [];
      const plan: { resource_changes?: ResourceChange[] } = JSON.parse(
        await this.#terraform(copy, "show", "-json", "plan"),
      );
      return (plan.resource_changes ?? []).filter(({ change }) => change.actions.join() !== "no-op");
    });
  }

  /** Only the action for each address, against the state. That takes one run of Terraform, where `plan` takes two. */
  actions(configuration: Configuration): Promise<PlannedAction[]> {
    return this.#inCopy(configuration, async (copy) => {
      const printed = await this.#terraform(copy, "plan", "-refresh=false", "-lock=false", "-json");
      const messages = printed
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      return messages
        .filter(({ type }) => type === "planned_change")
        .map(({ change }) => [change.resource.addr, change.action]);
    });
  }

  resources(): StateResource[] {
    return this.#state().resources.flatMap(({ mode, name, instances, ...resource }) => {
      const type = mode === "data" ? `data.${resource.type}` : resource.type;
      return instances.map(({ attributes }) => ({ address: `${type}.${name}`, type, name, values: attributes }));
    });
  }

  outputs(): Record<string, unknown> {
    return Object.fromEntries(Object.entries(this.#state().outputs).map(([name, { value }]) => [name, value]));
  }

  /** Plans work on a copy of the state, so that they may run side by side. */
  async #inCopy<Result>(configuration: Configuration, work: (copy: string) => Promise<Result>): Promise<Result> {
    const copy = mkdtempSync(`${this.folder}-plan-`);
    try {
      this.#write(copy, configuration);
      if (existsSync(join(this.folder, STATE))) copyFileSync(join(this.folder, STATE), join(copy, STATE));
      return await work(copy);
    } finally {
      rmSync(copy, { recursive: true });
    }
  }

  #state(): State {
    const path = join(this.folder, STATE);
    return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : { resources: [], outputs: {} };
  }

  /** With no backend and an attached provider, Terraform needs no `init`. */
  #write(folder: string, configuration: Configuration): void {
    for (const type of typesIn(configuration)) this.#types.add(type);
    const terraform = { ...configuration.terraform, backend: undefined, cloud: undefined };
    writeFileSync(join(folder, "cdk.tf.json"), JSON.stringify({ ...configuration, terraform }, undefined, 1));
  }

  #terraform(folder: string, command: string, ...args: string[]): Promise<string> {
    return runProgram(
      programs[this.#program],
      [command, "-no-color", ...args],
      folder,
      this.#provider.envFor(this.#types),
    );
  }
}
