// A gRPC relay between Terraform and the provider. It shortens the schemas, and asks no offline question twice.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { connect, createServer, type IncomingHttpHeaders } from "node:http2";
import { createConnection } from "node:net";
import { bodyOf } from "./body.ts";
import { schemaMaps, shortened } from "./short-schema.ts";

interface Reply {
  headers: IncomingHttpHeaders;
  body: Buffer;
  trailers?: IncomingHttpHeaders;
}

/**
 * Like its schemas, the provider's answers to these follow from the question alone, with no call to AWS. To answer
 * the first, it checks all its own schemas each time.
 */
const OFFLINE = new Set(
  ["PrepareProviderConfig", "ValidateResourceTypeConfig", "ValidateDataSourceConfig", "UpgradeResourceState"].map(
    (method) => `/tfplugin5.Provider/${method}`,
  ),
);

/** For all the labs of this process. */
const remembered = new Map<string, Reply>();

/** Listens on one Unix socket and relays to another, at which that version listens. `types` may grow between runs. */
export async function startRelay(socket: string, providerSocket: string, version: string, types: ReadonlySet<string>) {
  const provider = connect("http://localhost", {
    createConnection: () => createConnection(providerSocket),
    maxSessionMemory: 200,
  });
  provider.on("error", () => {});

  async function relay(headers: IncomingHttpHeaders, body: Buffer): Promise<Reply> {
    const request = provider.request(headers).end(body);
    const reply: Omit<Reply, "body"> = { headers: {} };
    request.on("response", (received) => Object.assign(reply, { headers: received }));
    request.on("trailers", (trailers) => Object.assign(reply, { trailers }));
    return Object.assign(reply, { body: await bodyOf(request) });
  }

  async function recall(headers: IncomingHttpHeaders, body: Buffer): Promise<Reply> {
    const question = `${version} ${headers[":path"]} ${createHash("sha256").update(body).digest("base64")}`;
    const reply = remembered.get(question) ?? (await relay(headers, body));
    if (reply.trailers?.["grpc-status"] === "0") remembered.set(question, reply);
    return reply;
  }

  async function answer(headers: IncomingHttpHeaders, body: Buffer): Promise<Reply> {
    const method = headers[":path"] ?? "";
    const maps = schemaMaps.get(method);
    if (!maps) return (OFFLINE.has(method) ? recall : relay)(headers, body);
    const reply = await recall(headers, body);
    return { ...reply, body: shortened(reply.body, maps, types) };
  }

  const server = createServer().on("stream", async (stream, headers) => {
    stream.on("error", () => {});
    // These stream for as long as the provider lives, and carry only its logs.
    if (headers[":path"]?.startsWith("/plugin.")) return stream.respond({ "content-type": "application/grpc" });
    try {
      const { headers: replyHeaders, body, trailers } = await answer(headers, await bodyOf(stream));
      stream.respond(replyHeaders, { endStream: !trailers, waitForTrailers: Boolean(trailers) });
      if (trailers) stream.once("wantTrailers", () => stream.sendTrailers(trailers)).end(body);
    } catch (error) {
      stream.destroy(error as Error);
    }
  });
  server.on("sessionError", () => {});
  await once(server.listen(socket), "listening");
  return () => {
    server.close();
    provider.destroy();
  };
}
