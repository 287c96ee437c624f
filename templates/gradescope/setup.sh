#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail

source_dir="${AUTOGRADER_DIR:-/autograder}/source"
runtime="$source_dir/runtime"
releases="${NODE_MIRROR:-https://nodejs.org/dist}/latest-v24.x"

has_node() {
  npm --version >/dev/null 2>&1 && node -e '
    const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22 ? 0 : 1)'
}

# Ubuntu 22.04's own package is Node 12.
install_node() {
  if ! command -v curl >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates curl
  fi
  local arch=x64 checksum archive
  if [[ $(uname -m) == aarch64 ]]; then arch=arm64; fi
  checksum=$(curl -fsSL --retry 3 "$releases/SHASUMS256.txt" | grep -- "-linux-$arch.tar.gz$")
  archive=${checksum##* }
  curl -fsSL --retry 3 -o "$archive" "$releases/$archive"
  sha256sum --check <<<"$checksum"
  tar -xzf "$archive" -C "$runtime" --strip-components 1 --no-same-owner
  rm "$archive"
}

cd "$source_dir"
rm -rf "$runtime"
mkdir -p "$runtime/bin"
if has_node; then
  ln -s "$(node -p process.execPath)" "$runtime/bin/node"
else
  install_node
fi
export PATH="$runtime/bin:$PATH"

npm install --ignore-scripts --no-audit --no-fund

# Grading step 6 compiles the workbook and creates the database template, which takes more memory
# than a submission's run has. It also fails the build now if the autograder does not work.
export WORKBOOK_CACHE_DIR="$source_dir/cache"
node workbook/bin/agents-workbook.js grade 6 --module workbook/stand-ins

# Marking them finds out which checks pass before any work is done, once for all submissions.
# A lab has no stand-in, so 1 is a verdict like 0.
node workbook/bin/agents-workbook.js grade --module workbook/stand-ins \
  --course workbook/course.json || (($? == 1))

chmod -R a+rX,go-w "$source_dir"
