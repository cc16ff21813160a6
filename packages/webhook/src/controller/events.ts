import { CONTROLLER } from "@keelson/core/internal";
import type { FailingPart } from "../telemetry.ts";
import type { LeaderTerm } from "./leader.ts";

const MOST_WAITING = 5000;
const LONGEST_MESSAGE = 1024;

interface Kind {
  readonly apiVersion: string;
  readonly kind: string;
}

interface Involved {
  readonly namespace: string;
  readonly name: string;
  readonly uid: string;
}

/** Sends the Events of one kind of object one at a time, so that no work waits for them. */
export class Events {
  readonly #term: LeaderTerm;
  readonly #kind: Kind;
  readonly #part: FailingPart;
  #last: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  constructor(term: LeaderTerm, kind: Kind, part: FailingPart) {
    this.#term = term;
    this.#kind = kind;
    this.#part = part;
  }

  add({ namespace, name, uid }: Involved, type: "Normal" | "Warning", reason: string, message: string): void {
    if (this.#waiting >= MOST_WAITING) return;
    const now = new Date().toISOString();
    const body = {
      metadata: { generateName: `${name}.` },
      involvedObject: { ...this.#kind, namespace, name, uid },
      source: { component: CONTROLLER.name },
      ...{ type, reason, message: message.slice(0, LONGEST_MESSAGE) },
      ...{ count: 1, firstTimestamp: now, lastTimestamp: now },
    };
    const { write, signal, telemetry } = this.#term;
    this.#waiting++;
    this.#last = this.#last
      // A namespace that is being deleted takes no new object.
      .then(() => write({ method: "POST", path: `/api/v1/namespaces/${namespace}/events`, body }, [403, 404]))
      .catch((error) => signal.aborted || telemetry.error(this.#part, "record an Event", error))
      .finally(() => this.#waiting--);
  }
}
