// Makes values from the notation of the formats, without the code that matches it.
import type { Format } from "../../src/leaks/formats/format.ts";
import { ALPHABETS, jwt, random, reseed, uuid } from "./support.ts";

const PARTS = { uuid, jwt: () => jwt({ iat: 1 }), label: () => "contoso", pad: () => "", bar: () => "|" };

function fill(shape: string, longest: boolean) {
  const chosen = shape.replace(/\[(.*?)\]/g, (_, options) => (longest ? options.split("|").at(-1) : ""));
  return chosen
    .split("|")
    .at(longest ? -1 : 0)
    .replace(/\{(\w+)(?::(\d+)([+-]\d*)?)?\}/g, (_, name, least, most = "") => {
      if (least === undefined) return PARTS[name]();
      const upper = most === "+" ? Number(least) + 30 : Number(most.slice(1) || least);
      return random(ALPHABETS[name], longest ? upper : Math.max(Number(least), Math.min(upper, 12)));
    });
}

/** The shortest and the longest value under each prefix. */
export function valuesOf({ name, prefix = "", body }: Format, seed = name) {
  reseed(seed);
  return prefix.split(" ").flatMap((each) => [false, true].map((longest) => each + fill(body, longest)));
}

/** A line that holds the value with no more help than the format asks for. */
export function lineWith({ near, publicNear }: Format, value: string) {
  const name = (near?.split(" ")[0].replace("=", "=1 ") ?? "x") + (publicNear ? "_secret" : "");
  return `${name} = "${value}"\n`;
}
