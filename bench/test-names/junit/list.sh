#!/bin/sh
# Has the JUnit Platform discover the tests that these Apache Commons releases publish. None is run.
set -eu
fetch() {
  mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy -DoutputDirectory="$1" -Dartifact="$2" >&2
}
for release in org.apache.commons:commons-lang3:3.17.0 org.apache.commons:commons-collections4:4.4 \
  org.apache.commons:commons-text:1.12.0; do
  fetch lib "$release"
  fetch tests "$release:jar:tests"
  fetch sources "$release:jar:test-sources"
done
for library in org.junit.platform:junit-platform-console-standalone:1.11.4 org.junit-pioneer:junit-pioneer:1.9.1 \
  org.easymock:easymock:5.4.0 org.assertj:assertj-core:3.26.3 org.hamcrest:hamcrest:2.2 org.openjdk.jmh:jmh-core:1.37 \
  org.apache.commons:commons-rng-client-api:1.6 commons-io:commons-io:2.16.1 org.mockito:mockito-core:4.11.0; do
  fetch lib "$library"
done
mkdir -p src/test
for archive in "$PWD"/sources/*.jar; do (cd src/test && jar xf "$archive"); done
java -cp 'lib/*:tests/*' "$(dirname "$0")/Listing.java" "$PWD/src/test" tests/*.jar
