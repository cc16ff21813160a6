import { generateKeyPairSync, randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argsOf, Children, type Flags } from "../children.ts";
import { freePorts } from "../ports.ts";
import { programs } from "../programs.ts";
import { writeKubeconfig } from "./kubeconfig.ts";
import { Transport } from "./transport.ts";

/** Those that act on workloads, namespaces, quotas and RBAC. The node lifecycle controller would want heartbeats. */
const CONTROLLERS = [
  "clusterrole-aggregation",
  "cronjob",
  "daemonset",
  "deployment",
  "disruption",
  "garbagecollector",
  "job",
  "namespace",
  "podgc",
  "replicaset",
  "resourcequota",
  "serviceaccount",
  "statefulset",
];

const PROGRAMS = {
  etcd: programs.etcd,
  "kube-apiserver": programs.kubeApiserver,
  "kube-scheduler": programs.kubeScheduler,
  "kube-controller-manager": programs.kubeControllerManager,
};

export interface ApiServer {
  url: string;
  /** The self-signed serving certificate and its authority, valid for 127.0.0.1, as PEM. */
  certificate: string;
  key: string;
  /** The administrator's. */
  token: string;
  transport: Transport;
}

/** The real programs of a control plane, on loopback, with their files and logs in one folder. */
export class ControlPlane extends Children {
  readonly #dir: string;
  readonly #tokens = { admin: randomUUID(), "kube-scheduler": randomUUID(), "kube-controller-manager": randomUUID() };

  constructor(dir: string) {
    super(dir);
    this.#dir = dir;
  }

  /** `egress` is the socket through which the API server reaches Services, so that it never dials a cluster address. */
  async startApiServer(egress: string, disabledPlugins: string[]): Promise<ApiServer> {
    const [client, peer, secure = 0] = await freePorts(3);
    const [etcd, peers] = [`http://127.0.0.1:${client}`, `http://127.0.0.1:${peer}`];
    this.#run("etcd", {
      "data-dir": join(this.#dir, "etcd"),
      "listen-client-urls": etcd,
      "advertise-client-urls": etcd,
      "listen-peer-urls": peers,
      "initial-advertise-peer-urls": peers,
      "initial-cluster": `default=${peers}`,
      "unsafe-no-fsync": true,
    });
    const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
    const signingKey = this.#write("accounts.key", privateKey.export({ type: "sec1", format: "pem" }).toString());
    const users = Object.entries(this.#tokens).map(([name, token]) =>
      name === "admin" ? `${token},admin,admin,system:masters` : `${token},system:${name},${name}`,
    );
    const connection = { proxyProtocol: "HTTPConnect", transport: { uds: { udsName: egress } } };
    const selector = {
      apiVersion: "apiserver.k8s.io/v1beta1",
      kind: "EgressSelectorConfiguration",
      egressSelections: [{ name: "cluster", connection }],
    };
    this.#run("kube-apiserver", {
      "etcd-servers": etcd,
      "bind-address": "127.0.0.1",
      "advertise-address": "127.0.0.1",
      "secure-port": secure,
      "cert-dir": this.#dir,
      "endpoint-reconciler-type": "none",
      "service-cluster-ip-range": "172.20.0.0/16",
      "egress-selector-config-file": this.#write("egress.json", JSON.stringify(selector)),
      "token-auth-file": this.#write("tokens.csv", users.join("\n")),
      "service-account-issuer": "https://kubernetes.default.svc",
      "service-account-key-file": signingKey,
      "service-account-signing-key-file": signingKey,
      "authorization-mode": "Node,RBAC",
      "allow-privileged": true,
      "enable-admission-plugins": "NodeRestriction,ExtendedResourceToleration",
      "disable-admission-plugins": ["TaintNodesByCondition", ...disabledPlugins].join(),
      "enable-priority-and-fairness": false,
      profiling: false,
    });

    const [certFile, keyFile] = [join(this.#dir, "apiserver.crt"), join(this.#dir, "apiserver.key")];
    await this.waitFor("the API server's certificate", () => existsSync(keyFile) && readFileSync(keyFile).length > 0);
    const [certificate, key] = [readFileSync(certFile, "utf8"), readFileSync(keyFile, "utf8")];
    const url = `https://127.0.0.1:${secure}`;
    const transport = new Transport(url, certificate, this.#tokens.admin);
    const ready = (): Promise<boolean> =>
      transport.send({ method: "GET", path: "/readyz" }).then(
        ({ ok }) => ok,
        () => false,
      );
    await this.waitFor("the API server", ready);
    return { url, certificate, key, token: this.#tokens.admin, transport };
  }

  startScheduler(server: ApiServer): void {
    this.#run("kube-scheduler", this.#clientFlags("kube-scheduler", server));
  }

  /** Each controller acts under its own service account, as on EKS, so admission sees who it really is. */
  startControllers(server: ApiServer): void {
    this.#run("kube-controller-manager", {
      ...this.#clientFlags("kube-controller-manager", server),
      controllers: CONTROLLERS.join(),
      "use-service-account-credentials": true,
    });
  }

  #clientFlags(name: "kube-scheduler" | "kube-controller-manager", server: ApiServer): Flags {
    return {
      kubeconfig: writeKubeconfig(join(this.#dir, `${name}.kubeconfig`), server, { token: this.#tokens[name] }),
      "leader-elect": false,
      "secure-port": 0,
      "kube-api-qps": 1000,
      "kube-api-burst": 1000,
    };
  }

  #run(name: keyof typeof PROGRAMS, flags: Flags): void {
    // Memory is cheaper than the collector's share of a small machine.
    this.run(name, PROGRAMS[name], argsOf(flags), { GOGC: "500" });
  }

  #write(name: string, content: string): string {
    writeFileSync(join(this.#dir, name), content);
    return join(this.#dir, name);
  }
}
