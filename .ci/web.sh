# shellcheck shell=bash disable=SC2154
# The parts of .ci/run that check src/web and src/openapi.

# shellcheck source=scripts/web.sh
source "$root/scripts/web.sh"

need_node() {
  has_node || fail "$no_node."
}

# scripts/test passes without a browser, having said so. CI must not.
need_chromium() {
  local sudo=sudo
  need_node
  ! find_chromium || return 0
  command -v apt-get >/dev/null || fail "the browser journeys need Chromium or Chrome; install one."
  [ "$(id -u)" -ne 0 ] || sudo="env"
  "$sudo" apt-get update -qq
  "$sudo" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null
  find_chromium || fail "Chromium could not be installed."
}

lint_web() {
  need_node
  web_script check
}

# Schemathesis, on a server of its own. The default phases try the examples and each boundary;
# CORKBOARD_PHASES=fuzzing,stateful tries generated input and sequences, which takes longer.
check_openapi() {
  need_node
  python_tools schemathesis schemathesis==4.32.5
  scratch=${scratch:-$(mktemp -d "${TMPDIR:-/tmp}/corkboard.XXXXXX")}
  start_server "$scratch"
  fuzz '{"sub": "owner"}' '^/v1/'
  fuzz '{"backend": true}' '^/admin/'
  stop_last_child
}

fuzz() {
  local token
  token=$(curl -fsS "$url/dev/token" -d "$1" | node -p 'JSON.parse(fs.readFileSync(0)).token')
  # It leaves its caches in the folder that it runs in.
  cd "$scratch" || return
  supervise schemathesis --config-file "$root/.ci/schemathesis.toml" run "$url/openapi.json" \
    --header "Authorization: Bearer $token" --include-path-regex "$2" \
    --phases "${CORKBOARD_PHASES:-examples,coverage}"
  cd "$root" || return
}
