import { existsSync, mkdirSync } from "node:fs";
import { connect } from "node:net";
import { delimiter, dirname, join } from "node:path";
import { argsOf, Children, type Flags } from "../children.ts";
import { freePorts } from "../ports.ts";
import { offlineEnv, programs } from "../programs.ts";
import { gitEnv } from "./git.ts";

type Env = Record<string, string>;

interface Setup {
  readonly kubeconfig: string;
  readonly namespace: string;
  /** For every program. */
  readonly env: Env;
  /** The folder of plugin.yaml, and the PATH on which its command is found. */
  readonly plugin: { readonly folder: string; readonly path: string };
}

const LOOPBACK = "127.0.0.1";

/** For the services that the lab does not run, whose default addresses are host names. */
const CLOSED = `${LOOPBACK}:9`;

function listens(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, LOOPBACK);
    socket.on("error", () => resolve(false)).on("connect", () => resolve(socket.destroy().destroyed));
  });
}

/** Argo CD's real programs, with their files and logs in one folder. */
export class Processes extends Children {
  readonly #dir: string;

  constructor(dir: string) {
    super(dir);
    this.#dir = dir;
  }

  /** Returns the address of argocd-server, which asks for no sign-in. */
  async start({ kubeconfig, namespace, env: given, plugin }: Setup): Promise<string> {
    const [redisPort = 0, repoPort = 0, serverPort = 0, ...metrics] = await freePorts(6);
    const sockets = this.#folder("sockets");
    const env = {
      ...offlineEnv,
      ...gitEnv,
      ...given,
      PATH: [dirname(programs.helm3), gitEnv.PATH].join(delimiter),
      HTTPS_PROXY: `http://${CLOSED}`,
      GOGC: "300",
      GRPC_ENABLE_TXT_SERVICE_CONFIG: "false",
      KUBECONFIG: kubeconfig,
      ARGOCD_FAKE_IN_CLUSTER: "true",
      ARGOCD_GPG_ENABLED: "false",
      ARGOCD_PLUGINSOCKFILEPATH: sockets,
      ARGOCD_ASK_PASS_SOCK: join(this.#dir, "ask-pass.sock"),
    };
    const redis = `${LOOPBACK}:${redisPort}`;
    const client = { namespace, redis, "repo-server": `${LOOPBACK}:${repoPort}`, "repo-server-plaintext": true };
    const listener = (port: number, metricsPort?: number) => ({
      address: LOOPBACK,
      port,
      "metrics-address": LOOPBACK,
      "metrics-port": metricsPort,
    });

    this.run("redis", programs.redis, ["--bind", LOOPBACK, "--port", String(redisPort), "--save", ""], {});
    this.#runPart("cmp-server", { "config-dir-path": plugin.folder }, { ...env, PATH: plugin.path });
    await this.waitFor("Redis", () => listens(redisPort));
    this.#runPart("repo-server", { ...listener(repoPort, metrics[0]), redis, "disable-tls": true }, env);
    const open = { insecure: true, "disable-auth": true, "dex-server": CLOSED };
    this.#runPart("server", { ...client, ...listener(serverPort, metrics[1]), ...open }, env);
    await this.waitFor("the plugin server", () => existsSync(join(sockets, "keelson.sock")));
    await this.waitFor("the repo server", () => listens(repoPort));
    // No flag keeps its metrics to loopback.
    this.#runPart("application-controller", { ...client, "commit-server": CLOSED, "metrics-port": metrics[2] }, env);
    const address = `${LOOPBACK}:${serverPort}`;
    const isHealthy = () =>
      fetch(`http://${address}/healthz`).then(
        ({ ok }) => ok,
        () => false,
      );
    await this.waitFor("argocd-server", isHealthy);
    return address;
  }

  override waitFor(what: string, ready: () => unknown, seconds = 180): Promise<void> {
    return super.waitFor(what, ready, seconds);
  }

  /** Each has a temporary folder of its own: the plugin server empties its own when it starts. */
  #runPart(part: string, flags: Flags, env: Env): void {
    const home = this.#folder(part);
    this.run(part, programs.argocd, argsOf(flags), {
      ...env,
      ARGOCD_BINARY_NAME: `argocd-${part}`,
      HOME: home,
      TMPDIR: home,
    });
  }

  #folder(name: string): string {
    mkdirSync(join(this.#dir, name));
    return join(this.#dir, name);
  }
}
