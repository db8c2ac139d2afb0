# shellcheck shell=bash disable=SC2034,SC2154
# Builds and tests src/web. Source it after lib.sh.

web=$root/src/web

has_node() {
  command -v npm >/dev/null && node -e '
    const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19) ? 0 : 1)
  ' 2>/dev/null
}
no_node="Node.js 20.19, or 22.12 or later, and npm were not found"

# Sets $chromium to the browser that CORKBOARD_CHROMIUM names, or the first that is installed.
find_chromium() {
  local name
  for name in "${CORKBOARD_CHROMIUM:-}" chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    ! chromium=$(command -v "$name") || return 0
  done
  return 1
}

web_npm() {
  supervise env npm_config_update_notifier=false npm --prefix "$web" "$@"
}

# No package's install script is needed, and one of them would report the install to its makers.
install_web() {
  local sum
  sum=$(cksum <"$web/package-lock.json")
  [ "$(cat "$web/node_modules/.installed" 2>/dev/null)" != "$sum" ] || return 0
  web_npm ci --ignore-scripts --include=dev && echo "$sum" >"$web/node_modules/.installed"
}

# Sets $page to the built page, building it and the client if their sources have changed.
# If that cannot be done it says why and fails. Each build has a folder of its own.
need_page() {
  local sum build
  page=
  sum=$(cd "$root" && find src/openapi src/web \( -name node_modules -o -name dist -o -name schema.ts \) \
    -prune -o -type f -exec cksum {} + | sort | cksum)
  build=$root/target/web/${sum%% *}
  if [ ! -f "$build/done" ]; then
    has_node || {
      echo "corkboard: serving the API without its page, since $no_node." >&2
      return 1
    }
    lock "$root/target/web/lock"
    if [ ! -f "$build/done" ]; then
      echo "Building the page." >&2
      mkdir -p "$build"
      { install_web && web_npm run build -- --outDir "$build/page" --emptyOutDir; } >"$build/log" 2>&1 &&
        touch "$build/done"
    fi
    unlock "$root/target/web/lock"
  fi
  [ -f "$build/done" ] || {
    echo "corkboard: serving the API without its page, whose build failed; the reason is in $build/log." >&2
    return 1
  }
  page=$build/page
}

# Runs an npm script of src/web, once its packages are there and no build is under way.
web_script() {
  lock "$root/target/web/lock"
  install_web || fail "the web packages could not be installed; the reason is above."
  web_npm run --silent "$@"
  unlock "$root/target/web/lock"
}

# Starts scripts/run on a free port, with its data and log in a folder, as $child, and sets $url once it is ready.
start_server() {
  local port i folder=$1
  port=$(node -e 'const s = require("net").createServer().listen(0, "127.0.0.1", () => {
    console.log(String(s.address().port)); s.close() })')
  url=http://127.0.0.1:$port
  spawn "$root/scripts/run" --port "$port" --data "$folder/data" >"$folder/server.log" 2>&1
  for ((i = 0; i < 1800; i++)); do
    ! grep -qs "^Corkboard is at" "$folder/server.log" || return 0
    kill -0 "$child" 2>/dev/null || break
    sleep 0.5
  done
  cat "$folder/server.log" >&2
  fail "the server did not start; its output is above."
}
