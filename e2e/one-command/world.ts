import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Cluster } from "@keelson/core";
import { loadCluster } from "@keelson/core/node";
import type { V1ConfigMap, V1Node } from "@kubernetes/client-node";
import { dump, load } from "js-yaml";
import { overlay } from "../../packages/core/src/testing/cluster.ts";
import { gitEnv, Repository } from "../lab/argocd/git.ts";
import { type ArgoCdLab, type Hosting, startArgoCd, startHosting } from "../lab/argocd/index.ts";
import type { ChartValues } from "../lab/argocd/settings.ts";
import { type AwsLab, runProgram, startAws } from "../lab/aws/index.ts";
import { type BootingGroups, startBootingGroups } from "../lab/booting-groups.ts";
import { type KubernetesLab, ref, startKubernetes, until } from "../lab/kubernetes/index.ts";
import { programs } from "../lab/programs.ts";

/** The name of the kubeconfig's context too. */
export const ARN = "arn:aws:eks:eu-west-1:111122223333:cluster/demo";

export interface Ended {
  readonly status: number | null;
  /** Standard output and standard error, as they came. */
  readonly printed: string;
}

export interface Run {
  readonly ended: Promise<Ended>;
  /** Waits until it has printed this. */
  says(text: RegExp): Promise<void>;
  /** With SIGKILL. */
  kill(): Promise<Ended>;
}

export interface RunOptions {
  /** A work tree of its own, with a home of its own. Default: the one that is pushed from. */
  readonly machine?: string;
  readonly env?: Record<string, string>;
}

/** An empty AWS account, an empty git repository, and a control plane that stands for the one that EKS will make. */
export class World {
  readonly aws: AwsLab;
  readonly lab: KubernetesLab;
  readonly hosting: Hosting;
  readonly groups: BootingGroups;
  readonly state: string;
  readonly #kubeconfig: string;

  private constructor(aws: AwsLab, lab: KubernetesLab, hosting: Hosting) {
    this.aws = aws;
    this.lab = lab;
    this.hosting = hosting;
    this.groups = lab.own(
      startBootingGroups(lab, aws, { name: "demo", account: "111122223333", region: "eu-west-1", version: "1.35" }),
    );
    this.state = join(aws.folder, "shared.tfstate");
    this.#kubeconfig = lab.kubeconfigFor({ context: ARN });
    mkdirSync(join(aws.folder, "bin"));
    for (const name of ["helm", "keelson", "kubectl", "terraform"] as const)
      symlinkSync(programs[name], join(aws.folder, "bin", name));
    lab.startKubelet({ readyAfter: 200 });
  }

  static async start(): Promise<World> {
    const [aws, lab] = await Promise.all([startAws(), startKubernetes()]);
    return new World(aws, lab, lab.own(await startHosting()));
  }

  get file(): string {
    return join(this.hosting.repository.dir, "keelson.yaml");
  }

  get cluster(): Cluster {
    const { cluster, findings } = loadCluster(this.file);
    if (!cluster) throw new Error(JSON.stringify(findings));
    return cluster;
  }

  /** `keelson init --rendered`, with the lab's charts and a state that every machine can reach. It renders no edit. */
  async init(edits: object): Promise<void> {
    const where = ["--name", "demo", "--account", "111122223333", "--region", "eu-west-1"];
    const gitops = ["--repo-url", this.hosting.repoUrl, "--rendered"];
    await runProgram(
      process.execPath,
      [programs.keelson, "init", ...where, ...gitops],
      this.hosting.repository.dir,
      this.aws.env,
    );
    appendFileSync(join(this.hosting.repository.dir, ".gitignore"), "*.tgz\n");
    this.edit({
      mirror: { charts: this.hosting.chartsUrl },
      terraform: { backend: { local: { path: this.state } } },
      ...edits,
    });
    await this.aws.prepare(this.cluster);
  }

  edit(edits: object): void {
    writeFileSync(this.file, dump(overlay(load(readFileSync(this.file, "utf8")), edits)));
  }

  push(edits: object = {}): Promise<string> {
    this.edit(edits);
    return this.hosting.repository.commit();
  }

  /** A fresh clone. */
  async machine(name: string): Promise<string> {
    const folder = join(this.aws.folder, name);
    await new Repository(this.aws.folder).git("clone", "--quiet", this.hosting.repoUrl, folder);
    return folder;
  }

  /** The built command. */
  start(args: readonly string[], { machine = this.hosting.repository.dir, env }: RunOptions = {}): Run {
    const child = spawn(process.execPath, [programs.keelson, ...args], {
      cwd: machine,
      env: { ...this.#env(), ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    let printed = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (printed += chunk));
    let isOver = false;
    const ended = once(child, "close").then(([status]) => {
      isOver = true;
      if (process.env.KEELSON_DEBUG) console.log(`$ keelson ${args.join(" ")}\n${printed}`);
      return { status, printed };
    });
    this.lab.own({ stop: () => void child.kill("SIGKILL") });
    return {
      ended,
      async says(text) {
        await until(`${text}`, () => text.test(printed) || isOver, 500);
        if (!text.test(printed)) throw new Error(`It ended before it said ${text}:\n${printed}`);
      },
      kill() {
        child.kill("SIGKILL");
        return ended;
      },
    };
  }

  /** What it printed. It must succeed. */
  async keelson(args: readonly string[], options?: RunOptions): Promise<string> {
    const { status, printed } = await this.start(args, options).ended;
    if (status !== 0) throw new Error(`keelson ${args.join(" ")} exited with ${status}:\n${printed}`);
    return printed;
  }

  /** What `cdktf deploy` runs, without the start of cdktf's own program. It waits for a killed deploy's Terraform. */
  async plainDeploy(): Promise<void> {
    await this.keelson(["synth"]);
    await this.terraform("apply", "-auto-approve", "-lock-timeout=5m");
    await this.groups.settle();
  }

  terraform(...args: string[]): Promise<string> {
    return runProgram(
      programs.terraform,
      args,
      join(this.hosting.repository.dir, "cdktf.out/stacks/demo"),
      this.#env(),
    );
  }

  /** The standard output of a command as it was printed, run in the work tree. It must succeed. */
  shell(command: string): Promise<string> {
    const env = { ...this.#env(), TF_CLI_ARGS_apply: "-auto-approve" };
    return runProgram("/bin/bash", ["-o", "pipefail", "-c", command], this.hosting.repository.dir, env);
  }

  /** No container runs in the lab, so Argo CD's programs start once Helm has installed its chart, with that release's values. */
  async startArgoCdOnceInstalled(): Promise<ArgoCdLab> {
    return startArgoCd(this.lab, this.hosting, await this.argoCdValues());
  }

  /** The values of Helm's release, once there is one. */
  async argoCdValues(): Promise<ChartValues> {
    const release = await until(
      "Helm's release",
      () => this.lab.admin.find<V1ConfigMap>(ref("ConfigMap", "stand-in-values", "argocd")),
      500,
    );
    return JSON.parse(release.data?.values ?? "");
  }

  async nodes(pool: string): Promise<V1Node[]> {
    await this.groups.settle();
    return this.lab.admin.list<V1Node>("Node", { labelSelector: `keelson.dev/pool=${pool}` });
  }

  eks<Result>(action: string, params: object = {}): Promise<Result> {
    return this.aws.in(this.cluster)<Result>("eks", action, { clusterName: "demo", ...params });
  }

  async stop(): Promise<void> {
    try {
      await this.lab.stop();
    } finally {
      await this.aws.stop();
    }
  }

  #env(): Record<string, string> {
    const env = existsSync(this.file) ? this.aws.envFor(this.cluster) : this.aws.env;
    const PATH = [join(this.aws.folder, "bin"), env.PATH, gitEnv.PATH].join(delimiter);
    return { ...env, ...gitEnv, PATH, KUBECONFIG: this.#kubeconfig };
  }
}
