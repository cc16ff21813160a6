import { spawn } from "node:child_process";
import { offlineEnv, programs } from "../lab/programs.ts";

/** One whole process. */
export interface Job {
  readonly command: readonly string[];
  readonly cwd: string;
  readonly env?: Record<string, string>;
}

/** One line of the report. */
export interface Figure {
  readonly work: string;
  readonly beside: string;
  readonly measured: string;
  readonly result: string;
  readonly target: string;
  readonly met: boolean;
}

export const keelson = (cwd: string, ...args: string[]): Job => ({
  command: [process.execPath, programs.keelson, ...args],
  cwd,
});

/** Runs it with its output going to a pipe that is read to the end. */
export function runJob({
  command: [program = "", ...args],
  cwd,
  env,
}: Job): Promise<{ seconds: number; stdout: Buffer[]; stderr: string }> {
  return new Promise((resolve, reject) => {
    const started = performance.now();
    const child = spawn(program, args, {
      cwd,
      env: env ?? { PATH: process.env.PATH, HOME: process.env.HOME, ...offlineEnv },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const stdout: Buffer[] = [];
    let stderr = "";
    child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => {
      stderr += chunk;
    });
    child.on("error", reject).on("close", (status) => {
      if (status === 0) resolve({ seconds: (performance.now() - started) / 1000, stdout, stderr });
      else
        reject(
          new Error(
            `${[program, ...args].join(" ")} exited with ${status}:\n${stderr}${Buffer.concat(stdout).subarray(-2000)}`,
          ),
        );
    });
  });
}

/** Stops a benchmark whose job does not do the work that its row names. */
export async function demandOutput(job: Job, expected: RegExp): Promise<void> {
  const printed = Buffer.concat((await runJob(job)).stdout).toString();
  if (!expected.test(printed)) throw new Error(`${job.command.join(" ")} did not print ${expected}:\n${printed}`);
}

/** Median seconds of each job. They take turns, after one round that is not counted, so that both see the same machine. */
export async function sideBySide(first: Job, second: Job, rounds: number): Promise<[number, number]> {
  const times: [number[], number[]] = [[], []];
  for (let round = 0; round <= rounds; round++) {
    times[0].push((await runJob(first)).seconds);
    times[1].push((await runJob(second)).seconds);
  }
  const median = (all: number[]) => all.slice(1).sort((a, b) => a - b)[Math.floor(rounds / 2)] ?? Number.NaN;
  return [median(times[0]), median(times[1])];
}

/** The most memory that a Node job held, in MB. */
export async function peakMemory({ command: [node = "", ...args], ...job }: Job): Promise<number> {
  const report = "data:text/javascript,process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))";
  const { stderr } = await runJob({ ...job, command: [node, "--import", report, ...args] });
  return Math.round((Number(/^peak (\d+)$/m.exec(stderr)?.[1]) * 1024) / 1e6);
}

export function atMost(work: string, beside: string, [ours, theirs]: [number, number], limit: number): Figure {
  const measured = `${ours.toFixed(3)} s / ${theirs.toFixed(3)} s`;
  return {
    work,
    beside,
    measured,
    result: `${(ours / theirs).toFixed(2)}x`,
    target: `at most ${limit}x`,
    met: ours / theirs <= limit,
  };
}

export async function repeat(count: number, work: (index: number) => Promise<unknown>): Promise<void> {
  let next = 0;
  const worker = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: 16 }, worker));
}
