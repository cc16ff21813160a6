import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { refusals } from "../deploy/authorization.ts";
import type { StateResource } from "../lab/aws/index.ts";
import type { World } from "./world.ts";

interface State {
  resources: { type: string; instances: { attributes: object }[] }[];
}

/** Holds the calls of one deploy after another against what `keelson iam --deploy` prints for the specs of each. */
export class Rights {
  readonly #world: World;
  readonly #deployed: StateResource[] = [];
  #specs: string[] = [];
  #copies = 0;
  #judged: number;

  /** Calls count from now on. */
  constructor(world: World) {
    this.#world = world;
    this.#judged = world.aws.calls.length;
    this.note();
  }

  /** Keeps the spec and the state as they are now. */
  note(): void {
    const { aws, file, state } = this.#world;
    const copy = join(aws.folder, `spec-${this.#copies++}.yaml`);
    copyFileSync(file, copy);
    this.#specs.push(copy);
    if (!existsSync(state)) return;
    const { resources }: State = JSON.parse(readFileSync(state, "utf8"));
    for (const { type, instances } of resources)
      for (const { attributes } of instances) this.#deployed.unshift({ type, values: attributes } as StateResource);
  }

  /** Which of the calls since it was last asked the stand-in for IAM refuses, under the specs since then. */
  async refused(): Promise<string[]> {
    const world = this.#world;
    this.note();
    const { policies } = JSON.parse(await world.shell(`keelson iam --deploy ${this.#specs.join(" ")} -o json`));
    const calls = world.aws.calls.slice(this.#judged);
    if (calls.length === 0) throw new Error("No call was made.");
    this.#judged += calls.length;
    this.#specs = this.#specs.slice(-1);
    const statements = policies.flatMap(({ Statement }: { Statement: object[] }) => Statement);
    return refusals(statements, calls, { ...world.cluster, deployed: this.#deployed });
  }
}
