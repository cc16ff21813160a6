import {
  formatTaint,
  type NodeMarks,
  rewriteSteps,
  rewritten,
  sameData,
  type UserDataForm,
} from "@keelson/core/internal";
import { attempt, type UserDataReading } from "./readers.ts";

const TRIALS: readonly NodeMarks[] = [
  {
    labels: { "example.com/one": "1", two: "" },
    taints: [
      { key: "example.com/one", value: "1", effect: "NoExecute" },
      { key: "two", value: "", effect: "NoSchedule" },
    ],
  },
  { labels: {}, taints: [] },
  { labels: { three: "3" }, taints: [] },
];

const asSet = (items: readonly string[]) => [...new Set(items.map((item) => item.replace("=:", ":")))].sort();

export function hasMarks(reading: UserDataReading, labels: readonly string[], taints: readonly string[]): boolean {
  return sameData([reading.labels, reading.taints].map(asSet), [labels, taints].map(asSet));
}

/** Whether one edit after another gives what it should, and changes nothing else. */
export function passesTrials(text: string, form: UserDataForm, read: (text: string) => UserDataReading): boolean {
  const found = read(text);
  let latest = text;
  for (const marks of TRIALS) {
    const steps = rewriteSteps(form, marks);
    const edited = rewritten(latest, steps);
    if (edited === undefined || edited !== rewritten(text, steps) || edited !== rewritten(edited, steps)) return false;
    const reading = attempt(() => read(edited));
    const pairs = Object.entries(marks.labels).map((pair) => pair.join("="));
    const labels = form.flags?.labels?.fixed ? found.labels : pairs;
    const taints = form.flags?.taints?.fixed ? found.taints : marks.taints.map(formatTaint);
    if (!reading || !hasMarks(reading, labels, taints) || !sameData(reading.rest, found.rest)) return false;
    latest = edited;
  }
  return true;
}
