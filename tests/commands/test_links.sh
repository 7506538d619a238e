#!/bin/bash
# The check of the manual's links finds what is broken, and only that.
# shellcheck source=tests/support/test.sh
source tests/support/test.sh
mkdir "$scratch/docs"
cat >"$scratch/docs/a page.md" <<'PAGE'
# What's `new` & Größe?
## Tests
## Tests
```sh
# Comment [not a link](missing.md)
```
[Up](../README.md), [here](#tests), [the web](https://example.org/#nowhere)
PAGE

links() {
    echo "$1" >"$scratch/README.md"
    tests/check-links.sh "$scratch/README.md" "$scratch/docs/a page.md"
}

links '[a](docs/a%20page.md#whats-new--größe) [b](<docs/a page.md#tests-1>) [c](docs)'
expect_failure 1 "docs/gone.md: there is no such file" links '| [a](docs/gone.md) |'
expect_failure 1 "gone.png: there is no such file" links '![a](gone.png)'
expect_failure 1 "#tests-2: there is no such heading" links '[a](docs/a%20page.md#tests-2)'
expect_failure 1 "#tests: there is no such heading" links '[a](#tests)'
expect_failure 1 "no such heading" links $'[a][b]\n\n[b]: docs/a%20page.md#comment'
