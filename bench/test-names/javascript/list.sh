#!/bin/sh
# vitest and mocha list their tests. node:test has to run them, so its package is one that uses no network.
set -eu
here=$(dirname "$0")
echo '{}' >package.json
npm install --silent --ignore-scripts vitest@4.1.12 mocha@11.7.5 zod@4.6.7 fast-json-stringify@8.0.0 jsonpath@1.3.0 \
  hash.js@1.1.7 bn.js@4.11.6 >&2
# The runners pass over whatever lies in node_modules.
rm -rf packages && mkdir packages
for name in zod fast-json-stringify jsonpath hash.js bn.js; do cp -R "node_modules/$name" packages/; done

echo 'export default { test: { dir: "packages/zod/src", isolate: false, includeTaskLocation: true } }' >vitest.config.mjs
node "$here/vitest.mjs"
node_modules/.bin/mocha --dry-run --ui tdd --reporter "$here/mocha.cjs" packages/jsonpath/test
node_modules/.bin/mocha --dry-run --reporter "$here/mocha.cjs" packages/hash.js/test packages/bn.js/test
node --test --test-reporter "$here/node-test.mjs" packages/fast-json-stringify/test/*.test.js || true
