import { AI } from "./ai.ts";
import { BUSINESS } from "./business.ts";
import { CLOUD } from "./cloud.ts";
import { COMMERCE } from "./commerce.ts";
import { DATA } from "./data.ts";
import { DELIVERY } from "./delivery.ts";
import { DEVELOPER_TOOLS } from "./developer-tools.ts";
import type { Format } from "./format.ts";
import { GENERAL } from "./general.ts";
import { IDENTITY } from "./identity.ts";
import { MESSAGING } from "./messaging.ts";
import { MONITORING } from "./monitoring.ts";
import { PACKAGES } from "./packages.ts";
import { SECURITY } from "./security.ts";
import { SOCIAL } from "./social.ts";
import { SOURCE_HOSTS } from "./source-hosts.ts";

/** Where several fit a value equally well, the first names it. */
export const FORMATS: readonly Format[] = [
  AI,
  BUSINESS,
  CLOUD,
  COMMERCE,
  DATA,
  DELIVERY,
  DEVELOPER_TOOLS,
  GENERAL,
  IDENTITY,
  MESSAGING,
  MONITORING,
  PACKAGES,
  SECURITY,
  SOCIAL,
  SOURCE_HOSTS,
].flat();
