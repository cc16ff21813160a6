import { expect, it } from "vitest";
import { copyOf, stableJson } from "./json.ts";

it("sorts keys at every depth by code unit, with whole numbers first as in any object", () => {
  const value = { b: [{ z: 1, Z: undefined, é: null }], a: { 10: 0, 9: 0, "-": 0 }, when: new Date(0) };
  expect(stableJson(value)).toBe('{"a":{"9":0,"10":0,"-":0},"b":[{"z":1,"é":null}],"when":"1970-01-01T00:00:00.000Z"}');
});

it("keeps keys that have a meaning to JavaScript", () => {
  const text = '{"__proto__":{"a":1,"b":2},"toJSON":"x"}';
  expect(stableJson(JSON.parse(text))).toBe(text);
  expect(JSON.stringify(copyOf(JSON.parse(text)))).toBe(text);
});
