// A mocha reporter that writes down each test.

/** @param {import("node:events")} runner */
module.exports = function Listing(runner) {
  runner.on("test end", (test) => {
    console.log(JSON.stringify({ file: test.file, scope: test.file }));
    console.log(JSON.stringify({ runner: "mocha", scope: test.file, id: test.fullTitle() }));
  });
};
