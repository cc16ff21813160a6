// Terraform spends over two seconds of each run decoding the schemas of some 2,300 AWS resource types. This hides those
// that no configuration uses. The schemas that remain are the provider's, byte for byte.

/** The protobuf fields that map a type's name to its schema, by tfplugin5 method. */
export const schemaMaps = new Map([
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
export function shortened(frame: Buffer, maps: number[], types: ReadonlySet<string>): Buffer {
  const kept = [...fieldsOf(frame.subarray(5))].filter(
    ({ number, value }) => !maps.includes(number) || types.has(String(fieldsOf(value).next().value?.value)),
  );
  const shorter = Buffer.concat([Buffer.alloc(5), ...kept.map(({ whole }) => whole)]);
  shorter.writeUInt32BE(shorter.length - 5, 1);
  return shorter;
}
