import {
  CONTROLLER,
  type DaemonSetPlacement,
  SHOWN_NODE_PREFIX,
  type ShownStatus,
  sameData,
  shownStatus,
} from "@keelson/core/internal";
import { Events } from "./events.ts";
import type { LeaderTerm } from "./leader.ts";
import { MADE_PATHS } from "./live-objects.ts";

export interface LiveDaemonSet extends DaemonSetPlacement {
  readonly uid: string;
}

/** Says whether each profile's Node is shown: in its Pool's status, and in an Event on each DaemonSet in the way. */
export class ShownReports {
  readonly #term: LeaderTerm;
  readonly #events: Events;
  /** By profile. It serves where there are no Pools to hold it. */
  readonly #said = new Map<string, ShownStatus | undefined>();

  constructor(term: LeaderTerm) {
    this.#term = term;
    this.#events = new Events(term, { apiVersion: "apps/v1", kind: "DaemonSet" }, "nodes");
  }

  /** It never throws: a failure would put off the Node's next heartbeat, which tries this again anyway. */
  async report(
    profile: string,
    hasPool: boolean,
    status?: ShownStatus,
    misled: readonly LiveDaemonSet[] = [],
  ): Promise<void> {
    const { signal, telemetry } = this.#term;
    try {
      const isNews = hasPool ? await this.#setStatus(profile, status) : !sameData(this.#said.get(profile), status);
      this.#said.set(profile, status);
      if (!isNews || status?.node !== "Withheld") return;
      telemetry.info(status.message);
      for (const daemonSet of misled) {
        // A tenant can read its namespace's Events, so each names no other DaemonSet.
        const { message } = shownStatus(SHOWN_NODE_PREFIX + profile, [daemonSet]);
        this.#events.add(daemonSet, "Warning", "NodeWithheld", message);
      }
    } catch (error) {
      if (!signal.aborted) telemetry.error("nodes", `write the status of the Pool ${profile}`, error);
    }
  }

  /** Whether it has changed. The Pool may come later in the same sync. */
  async #setStatus(profile: string, status: ShownStatus | undefined): Promise<boolean> {
    const path = `${MADE_PATHS.Pool}/${profile}/status`;
    const pool = await this.#term.api.get<{ status?: ShownStatus }>(path);
    if (!pool || sameData(pool.status, status)) return false;
    const request = { path: `${path}?fieldManager=${CONTROLLER.name}`, body: { status: status ?? null } };
    return (await this.#term.write({ method: "PATCH", ...request }, [404])) !== undefined;
  }
}
