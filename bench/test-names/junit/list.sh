#!/bin/sh
# Has the JUnit Platform discover the tests that these Apache Commons releases publish. None is run.
set -eu
here=$(dirname "$0")
mvn -B -q -f "$here/pom.xml" org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies \
  -DexcludeTransitive -DoutputDirectory="$PWD/lib" >&2
mkdir -p src/test
for archive in "$PWD"/lib/*-test-sources.jar; do (cd src/test && jar xf "$archive"); done
java -cp 'lib/*' "$here/Listing.java" "$PWD/src/test" lib/*-tests.jar
