// The build replaces this file with its values, so that a commit which holds no prefix never loads the formats.
import { groupBy } from "../../support/group-by.ts";
import { once } from "../once.ts";
import { ai } from "./ai.ts";
import { business } from "./business.ts";
import { cloud } from "./cloud.ts";
import { commerce } from "./commerce.ts";
import { data } from "./data.ts";
import { delivery } from "./delivery.ts";
import { developerTools } from "./developer-tools.ts";
import { type Format, prefixesOf } from "./format.ts";
import { general } from "./general.ts";
import { identity } from "./identity.ts";
import { messaging } from "./messaging.ts";
import { monitoring } from "./monitoring.ts";
import { packages } from "./packages.ts";
import { security } from "./security.ts";
import { social } from "./social.ts";
import { sourceHosts } from "./source-hosts.ts";

/** Where several fit a value equally well, the first names it. */
export const formats = once((): readonly Format[] =>
  [
    ai,
    business,
    cloud,
    commerce,
    data,
    delivery,
    developerTools,
    general,
    identity,
    messaging,
    monitoring,
    packages,
    security,
    social,
    sourceHosts,
  ].flatMap((field) => field()),
);

/** The prefixes of all formats, by their first two bytes read as one number. The longest come first. */
export const PREFIXES_BY_PAIR: Readonly<Record<number, readonly string[]>> = Object.fromEntries(
  groupBy(
    [...new Set(formats().flatMap(prefixesOf))].sort((a, b) => b.length - a.length),
    (prefix) => (prefix.charCodeAt(0) << 8) | prefix.charCodeAt(1),
  ),
);
