import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "./kubernetes/until.ts";

export type Flags = Record<string, string | number | boolean | undefined>;

export const argsOf = (flags: Flags): string[] => Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);

const isRunning = ({ exitCode, signalCode }: ChildProcess): boolean => exitCode === null && signalCode === null;

/** Servers that run in one folder, each with a log there. They end with this process at the latest. */
export class Children {
  readonly #dir: string;
  readonly #byName = new Map<string, ChildProcess>();
  readonly #killAll = (): void => {
    for (const child of this.#byName.values()) child.kill("SIGKILL");
  };

  constructor(dir: string) {
    this.#dir = dir;
    process.on("exit", this.#killAll);
  }

  run(name: string, program: string, args: string[], env: NodeJS.ProcessEnv): void {
    const log = openSync(join(this.#dir, `${name}.log`), "a");
    this.#byName.set(name, spawn(program, args, { cwd: this.#dir, stdio: ["ignore", log, log], env }));
    closeSync(log);
  }

  logOf(name: string): string {
    return readFileSync(join(this.#dir, `${name}.log`), "utf8");
  }

  /** Like `until`, but fails at once, with the end of its log, if one of the programs has ended. */
  async waitFor(what: string, ready: () => unknown, seconds?: number): Promise<void> {
    const ask = () => {
      for (const [name, child] of this.#byName) {
        if (!isRunning(child)) throw new Error(`${name} ended:\n${this.logOf(name).slice(-3000)}`);
      }
      return ready();
    };
    await until(what, ask, seconds);
  }

  async stop(): Promise<void> {
    const running = [...this.#byName.values()].filter(isRunning);
    this.#killAll();
    await Promise.all(running.map((child) => once(child, "exit")));
    process.off("exit", this.#killAll);
  }
}
