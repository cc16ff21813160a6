import { shownStatus } from "@keelson/core/internal";
import { expect, it, vi } from "vitest";
import { ShownReports } from "./shown-status.ts";

it("tells each DaemonSet once that the Node is withheld, and names no other namespace's to it", async () => {
  const sent = [];
  const write = async ({ path, body }) => sent.push([path, body.message.match(/\w+\/agent/g)]);
  const reports = new ShownReports({ write, signal: new AbortController().signal, telemetry: { info() {} } });
  const [shop, search, ads] = ["shop", "search", "ads"].map((namespace) => ({
    namespace,
    name: "agent",
    uid: namespace,
  }));
  for (const misled of [[search, shop], [search, shop], [ads]])
    await reports.report("burst", false, shownStatus("fargate-profile-burst", misled), misled);
  await vi.waitFor(() =>
    expect(sent).toEqual([
      ["/api/v1/namespaces/search/events", ["search/agent"]],
      ["/api/v1/namespaces/shop/events", ["shop/agent"]],
      ["/api/v1/namespaces/ads/events", ["ads/agent"]],
    ]),
  );
});
