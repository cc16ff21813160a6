import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";

interface ServerProcess {
  /** The first group of the `ready` pattern. */
  announced: string;
  /** This process no longer waits for it, and kills it at its own end. */
  unref(): void;
  stop(): Promise<void>;
}

/** Starts a program with exactly this environment, and waits until its standard output says that it is ready. */
export async function startServer(
  program: string,
  args: string[],
  { env, ready }: { env: Record<string, string>; ready: RegExp },
): Promise<ServerProcess> {
  const child = spawn(program, args, { env });
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  let log = "";
  child.stderr.on("data", (chunk) => {
    log = (log + chunk).slice(-8000);
  });
  const ended = once(child, "exit");
  const announced = await new Promise<string>((resolve, reject) => {
    let output = "";
    child.stdout.on("data", (chunk) => {
      output = (output + chunk).slice(-8000);
      const value = ready.exec(output)?.[1];
      if (value) resolve(value);
    });
    ended.then(() => reject(new Error(`${program} ended before it was ready:\n${log}`)), reject);
  });
  return {
    announced,
    unref() {
      child.unref();
      for (const pipe of child.stdio) (pipe as Socket).unref();
    },
    async stop() {
      process.off("exit", kill);
      kill();
      await ended;
    },
  };
}
