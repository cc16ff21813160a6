// Terraform spends over two seconds of each run decoding the schemas of some 2,300 AWS resource types. This gRPC relay
// hides those that no configuration uses. The schemas that remain, and every other call, pass through byte for byte.
import { once } from "node:events";
import { connect, createServer, type IncomingHttpHeaders } from "node:http2";
import { createConnection } from "node:net";
import { bodyOf } from "./body.ts";

interface Reply {
  headers: IncomingHttpHeaders;
  body: Buffer;
  trailers?: IncomingHttpHeaders;
}

/** The protobuf fields that map a type's name to its schema, by tfplugin5 method. */
const schemaMaps = new Map([
  ["/tfplugin5.Provider/GetSchema", [2, 3, 8, 9, 11]],
  ["/tfplugin5.Provider/GetResourceIdentitySchemas", [1]],
]);

function varint(bytes: Buffer, start: number): [value: number, end: number] {
  let value = 0;
  for (let at = start; ; at++) {
    const byte = bytes.readUInt8(at);
    value += (byte & 0x7f) * 128 ** (at - start);
    if (byte < 0x80) return [value, at + 1];
  }
}

/** The fields of a message in which all are length-delimited. */
function* fieldsOf(message: Buffer): Generator<{ number: number; value: Buffer; whole: Buffer }> {
  for (let at = 0; at < message.length; ) {
    const [tag, afterTag] = varint(message, at);
    const [length, start] = varint(message, afterTag);
    yield {
      number: tag >> 3,
      value: message.subarray(start, start + length),
      whole: message.subarray(at, start + length),
    };
    at = start + length;
  }
}

/** A gRPC frame is a byte that says whether it is compressed, four of length, and the message. */
function shortened(frame: Buffer, maps: number[], types: ReadonlySet<string>): Buffer {
  const kept = [...fieldsOf(frame.subarray(5))].filter(
    ({ number, value }) => !maps.includes(number) || types.has(String(fieldsOf(value).next().value?.value)),
  );
  const shorter = Buffer.concat([Buffer.alloc(5), ...kept.map(({ whole }) => whole)]);
  shorter.writeUInt32BE(shorter.length - 5, 1);
  return shorter;
}

/** Listens on one Unix socket and relays to another. `types` may grow between runs. */
export async function startShortSchema(socket: string, providerSocket: string, types: ReadonlySet<string>) {
  const provider = connect("http://localhost", {
    createConnection: () => createConnection(providerSocket),
    maxSessionMemory: 200,
  });
  provider.on("error", () => {});
  const schemas = new Map<string, Promise<Reply>>();

  async function relay(headers: IncomingHttpHeaders, body: Buffer): Promise<Reply> {
    const request = provider.request(headers).end(body);
    const reply: Omit<Reply, "body"> = { headers: {} };
    request.on("response", (received) => Object.assign(reply, { headers: received }));
    request.on("trailers", (trailers) => Object.assign(reply, { trailers }));
    return Object.assign(reply, { body: await bodyOf(request) });
  }

  async function answer(headers: IncomingHttpHeaders, body: Buffer): Promise<Reply> {
    const method = headers[":path"] ?? "";
    const maps = schemaMaps.get(method);
    if (!maps) return relay(headers, body);
    const whole = schemas.get(method) ?? relay(headers, body);
    schemas.set(method, whole);
    const reply = await whole;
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
