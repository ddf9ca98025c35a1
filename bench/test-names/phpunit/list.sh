#!/bin/sh
# Lists the tests in Debian's source packages, since PHP libraries are installed without theirs. None is run.
set -eu
mkdir -p apt/lists/partial
echo 'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian bookworm main' \
  >apt/sources.list
private_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$PWD/apt/sources.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State::Lists="$PWD/apt/lists" -o Dir::Cache="$PWD/apt" "$@" >&2
}
private_apt update
private_apt source php-twig php-nesbot-carbon php-monolog
# Debian's build of Carbon merges these folders.
cp -R php-nesbot-carbon-*/lazy/Carbon php-nesbot-carbon-*/src/

here=$(dirname "$0")
for package in "$PWD"/php-*/; do
  (cd "$package" && phpunit --no-configuration --bootstrap "$here/autoload.php" --list-tests tests >tests.txt)
  php "$here/listing.php" "$package"
done
