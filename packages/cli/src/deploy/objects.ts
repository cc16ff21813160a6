import type { Cluster } from "@keelson/core";
import type { ObjectName } from "@keelson/core/internal";
import { type Api, ClusterError, statusOf } from "@keelson/kubernetes-client";
import { type ApiResource, apiRoot, type LiveObject } from "../live/objects.ts";
import type { Progress } from "./progress.ts";

export interface Applicable {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly namespace?: string };
}

interface FieldManager {
  readonly manager: string;
  readonly operation: "Apply" | "Update";
  readonly subresource?: string;
  readonly fieldsV1?: Readonly<Record<string, object>>;
}

interface Managed {
  readonly metadata: { readonly resourceVersion: string; readonly managedFields?: readonly FieldManager[] };
}

const MANAGER = "argocd-controller";

/** An Argo CD that applied an object client-side has the same name, and is another manager all the same. */
const sharesSpec = ({ manager, operation, subresource, fieldsV1 }: FieldManager) =>
  (manager !== MANAGER || operation !== "Apply") && !subresource && fieldsV1?.["f:spec"] !== undefined;

/** A CRD is served within seconds of being applied. */
const NEW_KIND_MS = 120_000;

/** Objects of any kind in one cluster. */
export class ClusterObjects {
  readonly #api: Api;
  readonly #progress: Progress;
  readonly #served = new Map<string, ApiResource>();

  constructor(api: Api, progress: Progress) {
    this.#api = api;
    this.#progress = progress;
  }

  /**
   * Server-side, under Argo CD's own name: it cannot remove a field that another manager has applied too.
   * @param isAdopted whether the object is taken from whatever applied it before Keelson
   */
  async apply(
    objects: readonly Applicable[],
    defaultNamespace?: string,
    isAdopted: (object: Applicable) => boolean = () => false,
  ): Promise<void> {
    for (const body of objects) {
      const { apiVersion, kind, metadata } = body;
      await this.#progress.until(
        async () => {
          const path = await this.#pathOf({
            apiVersion,
            kind,
            name: metadata.name,
            namespace: metadata.namespace ?? defaultNamespace,
          });
          if (!path) return `the cluster does not serve ${kind} of ${apiVersion}`;
          if (isAdopted(body) && !(await this.#dropOldOwners(path))) return `${kind} ${metadata.name} keeps changing`;
          await this.#api.send({
            method: "PATCH",
            path: `${path}?fieldManager=${MANAGER}${isAdopted(body) ? "&force=true" : ""}`,
            body,
            isApply: true,
          });
          return undefined;
        },
        Math.min(NEW_KIND_MS, this.#progress.timeoutMs),
      );
    }
  }

  async delete(objects: readonly ObjectName[]): Promise<void> {
    for (const object of objects) {
      const path = await this.#pathOf(object);
      if (!path) continue;
      const reply = await this.#api.send(
        { method: "DELETE", path: `${path}?propagationPolicy=Background` },
        [404, 409],
      );
      // A namespace that is being emptied answers so.
      if (reply.status === 409 && object.kind !== "Namespace") throw new ClusterError(statusOf(reply).message ?? path);
    }
  }

  async awaitDeletion(objects: readonly ObjectName[]): Promise<void> {
    for (const object of objects) {
      await this.#progress.until(async () => {
        const path = await this.#pathOf(object);
        return path && (await this.#api.get(path)) !== undefined && `${object.kind} ${object.name} has not gone`;
      });
    }
  }

  /**
   * An apply of the same values, even a forced one, leaves the old owner its share in each field. That would refuse a
   * later change to the field, and keep it when it is removed. False if the object changed meanwhile.
   */
  async #dropOldOwners(path: string): Promise<boolean> {
    const { resourceVersion, managedFields: had = [] } = (await this.#api.get<Managed>(path))?.metadata ?? {};
    if (!had.some(sharesSpec)) return true;
    const managedFields = had.map((each) =>
      sharesSpec(each) ? { ...each, fieldsV1: { ...each.fieldsV1, "f:spec": undefined } } : each,
    );
    const body = { metadata: { resourceVersion, managedFields } };
    return (await this.#api.send({ method: "PATCH", path, body }, [409])).status !== 409;
  }

  /** Undefined for a kind that the cluster does not serve. */
  async #pathOf({ apiVersion, kind, namespace = "default", name }: ObjectName): Promise<string | undefined> {
    const group = apiRoot(apiVersion);
    if (!this.#served.has(`${group} ${kind}`)) {
      const { resources = [] } = (await this.#api.get<{ resources?: ApiResource[] }>(group)) ?? {};
      for (const each of resources) if (!each.name.includes("/")) this.#served.set(`${group} ${each.kind}`, each);
    }
    const served = this.#served.get(`${group} ${kind}`);
    const scope = served?.namespaced ? `/namespaces/${namespace}` : "";
    return served && `${group}${scope}/${served.name}/${encodeURIComponent(name)}`;
  }
}

/** Whether `keelson adopt` found an object of this name, which keeps its old owners though its pool has moved since. */
export function isAdoptedObject({ spec: { adopted } }: Cluster, { kind, metadata }: Applicable): boolean {
  if (kind === "EC2NodeClass") return Object.hasOwn(adopted?.nodeClasses ?? {}, metadata.name);
  return kind === "NodePool" && Object.values(adopted?.nodePools ?? {}).some(({ name }) => name === metadata.name);
}

/** As `kubectl rollout restart` does. */
export async function restartWorkload(api: Api, path: string): Promise<void> {
  const annotations = { "kubectl.kubernetes.io/restartedAt": new Date().toISOString() };
  await api.send({ method: "PATCH", path, body: { spec: { template: { metadata: { annotations } } } } }, [404]);
}

export async function restartAll(
  api: Api,
  { namespace, kinds, selector }: { namespace: string; kinds: readonly string[]; selector?: string },
  progress: Progress,
): Promise<void> {
  for (const kind of kinds) {
    const path = `/apis/apps/v1/namespaces/${namespace}/${kind.toLowerCase()}s`;
    for (const { metadata } of await api.list<LiveObject>(path, { labelSelector: selector ?? "" })) {
      await restartWorkload(api, `${path}/${metadata.name}`);
      progress.say(`Restarted ${kind} ${namespace}/${metadata.name}.`);
    }
  }
}
