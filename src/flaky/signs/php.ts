import { named, type Signs } from "./signs.ts";

/** PHP's function and class names ignore letter case. */
export const phpSigns: Signs = {
  sleep: [/^(u?sleep|time_nanosleep|time_sleep_until)\(/i, /^browser\.(\w+\.)*pause\(/],
  fakeTimers: [/^ClockMock\.(register|withClockMock)\(/],
  random: [named(/^(rand|mt_rand|random_int|array_rand|shuffle|str_shuffle|lcg_value)$/i)],
  seed: [/^(mt_)?srand\((?!\)|.*time\()/i],
  clock: [
    /^(time|microtime|hrtime|now|today|(Carbon|CarbonImmutable|Chronos)\.(now|today))\(/i,
    /^new DateTime(Immutable)?\((["']now["'].*)?\)$/i,
    ({ name, args }) => /^(gm)?date$/i.test(name) && args.length === 1,
  ],
  fakeClock: [
    /^ClockMock\.(register|withClockMock|freeze)\(/,
    /\.setTestNow\((?!\)|null)/,
    named(/^this\.(freezeTime|freezeSecond|travelTo)$/),
  ],
  realTime: [/\.setTestNow\((null)?\)$/, named(/^this\.travelBack$/)],
  assertion: [named(/(^|\.)assert\w*$|^expect(\.|$)/i)],
  selector: [
    named(/\.(xpath|cssSelector|filter|filterXPath|assertSelector\w+|find|findAll)$/),
    named(/^(browser|I)\.(\w+\.)*(click|type|waitFor\w*|element|seeElement|assertVisible)$/),
  ],
  position: [/(crawler|\.filter(XPath)?)\.(\w+\.)*eq\(\d+\)$/i],
  mock: [
    named(/\.(create(Configured|Partial)?(Mock|Stub)|getMockBuilder|getMockForAbstractClass|prophesize)$/),
    named(/^(Mockery|m|this)\.(mock|spy|partialMock)$/),
  ],
};
