import { connect } from "node:net";
import { fileURLToPath } from "node:url";
import { offlineEnv, programs } from "../../programs.ts";
import { exchange } from "../body.ts";
import { startServer } from "../server-process.ts";

export interface Scope {
  account: string;
  region: string;
}

export class AwsError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(`${code}: ${message}`);
    this.code = code;
  }
}

/** Calls moto, unrecorded, with parameters and result as in AWS's API reference. `chosenId` names what it creates. */
export type Call = <Result = unknown>(
  service: string,
  action: string,
  params?: object,
  chosenId?: string,
) => Promise<Result>;

export interface Moto {
  port: number;
  in(scope: Scope): Call;
  stop(): Promise<void>;
}

/** Gives the port of a process that has loaded moto, and lives as long as this one. */
async function preload(): Promise<number> {
  const server = await startServer(programs.python, ["-B", fileURLToPath(new URL("server.py", import.meta.url))], {
    ready: /^(\d+)\n/,
    env: {
      ...offlineEnv,
      AWS_CONFIG_FILE: "/dev/null",
      AWS_SHARED_CREDENTIALS_FILE: "/dev/null",
      MOTO_IAM_LOAD_MANAGED_POLICIES: "true",
      MOTO_EC2_LOAD_DEFAULT_AMIS: "false",
      MOTO_DISABLE_GLOBAL_CORS: "true",
      PYTHONWARNINGS: "ignore",
    },
  });
  server.unref();
  return Number(server.announced);
}

let preloaded: Promise<number> | undefined;

/** An empty moto in a process of its own. Loading it takes seconds, so each is forked from one that is loaded. */
export async function startMoto(): Promise<Moto> {
  preloaded ??= preload();
  const lifeline = connect(await preloaded, "127.0.0.1");
  const ended = new Promise((resolve) => lifeline.on("close", resolve));
  let log = "";
  const port = await new Promise<number>((resolve, reject) => {
    lifeline.on("error", reject).on("data", (chunk) => {
      log = (log + chunk).slice(-8000);
      const announced = /^(\d+)\n/m.exec(log)?.[1];
      if (announced) resolve(Number(announced));
    });
    ended.then(() => reject(new Error(`moto ended before it was ready:\n${log}`)));
  });
  return {
    port,
    async stop() {
      lifeline.end();
      await ended;
    },
    in:
      ({ account, region }) =>
      async <Result>(service: string, action: string, params: object = {}, chosenId?: string) => {
        const question = JSON.stringify({ service, action, params, account, region, chosenId });
        const { status, body } = await exchange({ port, method: "POST", path: "/lab/call" }, question);
        if (status !== 200) throw new Error(`moto failed on ${service}:${action}\n${log}`);
        const answer: { result: Result; error?: { Code: string; Message: string } } = JSON.parse(body.toString());
        if (answer.error) throw new AwsError(answer.error.Code, answer.error.Message);
        return answer.result;
      },
  };
}
