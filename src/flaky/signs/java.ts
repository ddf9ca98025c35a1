import { named, type Signs } from "./signs.ts";

export const javaSigns: Signs = {
  sleep: [
    named(/(^|\b(Thread(\.currentThread)?|SystemClock|Selenide|[A-Z]*SECONDS|MINUTES)\.)sleep$/),
    named(/(^|\.)(sleepUninterruptibly|waitForTimeout|parkNanos)$/),
  ],
  fakeTimers: [],
  random: [
    /^new (Random|SecureRandom|SplittableRandom)\((.*\bSystem\.(currentTimeMillis|nanoTime)\(.*)?\)$/,
    named(/\bMath\.random$|\bThreadLocalRandom\.current$|\bRandom(String)?Utils\.(random|next)\w*$/),
    ({ name, args }) => name === "Collections.shuffle" && args.length === 1,
  ],
  seed: [/\.setSeed\((?!.*\bSystem\.)/],
  clock: [
    named(/\bSystem\.(currentTimeMillis|nanoTime)$/),
    // With any other argument than a zone, `now` reads the Clock that it is given.
    /\b(Instant|(Local|Zoned|Offset)?(Date|Time|DateTime)|Year(Month)?)\.now\((\)|Zone|UTC)/,
    /^(new Date|Calendar\.getInstance)\(\)$/,
  ],
  fakeClock: [/\bmockStatic\(\w*(Instant|Date|Time|Clock)\.class/, named(/\.setCurrentMillisFixed$/)],
  realTime: [named(/\.setCurrentMillisSystem$/)],
  assertion: [named(/(^|\.)assert[A-Z]\w*(\.|$)/)],
  isAssertingSyntax: (node) => node.parent?.type === "assert_statement" && node.parent.children[0] === node,
  selector: [named(/(^|\.)(xpath|cssSelector|locator|querySelector(All)?|waitForSelector|\$\$?x?)$|^page\.\w+$/)],
  position: [/\.nth\(\d+\)$/],
  mock: [named(/^(\w+\.)*(mock|spy|mockStatic|mockConstruction|create(Nice|Strict)?Mock)$/)],
};
