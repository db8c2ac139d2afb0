# shellcheck shell=bash
# What the scripts share. Written for bash 3.2, which macOS ships.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/corkboard

fail() {
  echo "corkboard: $*" >&2
  exit 1
}

# Prints the comment at the top of the calling script.
usage() {
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

need_value() {
  [ -n "${2:-}" ] || fail "$1 needs a value."
}

need_port() {
  [[ $2 =~ ^[1-9][0-9]{0,4}$ && $2 -le 65535 ]] || fail "$1 needs a number from 1 to 65535, not '$2'."
}

need_loopback() {
  [[ $1 =~ ^https?://(127\.0\.0\.1|localhost|\[::1\])(:[0-9]+)?/?$ ]] ||
    fail "--dynamodb needs a loopback URL such as http://127.0.0.1:10080, not '$1'."
}

# Sets $java to the one that Maven uses.
need_java() {
  local version
  java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  command -v "${java}c" >/dev/null || fail "a JDK, 17 or later, is needed, and ${java}c was not found."
  version=$("${java}c" -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p')
  [ "${version:-0}" -ge 17 ] || fail "a JDK, 17 or later, is needed, and ${java}c is older."
  command -v mvn >/dev/null || fail "Maven, 3.8 or later, is needed, and mvn was not found."
}

need_java25() {
  local home
  for home in "${JAVA25_HOME:-}" /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home; do
    if grep -qs '^JAVA_VERSION="25' "$home/release"; then
      export JAVA25_HOME=$home
      return
    fi
  done
  fail "Java 25, which the functions run on, was not found; set JAVA25_HOME."
}

# No AWS SDK or CLI started after this can find a real account.
no_real_aws() {
  unset AWS_PROFILE AWS_SESSION_TOKEN
  export AWS_ACCESS_KEY_ID=local AWS_SECRET_ACCESS_KEY=local AWS_REGION=us-east-1
  export AWS_DEFAULT_REGION=us-east-1 AWS_EC2_METADATA_DISABLED=true SAM_CLI_TELEMETRY=0
}

listening() {
  (exec 3<>"/dev/tcp/127.0.0.1/$1") 2>/dev/null
}

# When the script ends its children are stopped, last first, and its locks and $scratch removed.
children=()
locks=()
scratch=
clean_up() {
  local i
  set +e
  trap '' INT TERM HUP PIPE
  while [ ${#children[@]} -gt 0 ]; do stop_last_child; done
  for ((i = 0; i < ${#locks[@]}; i++)); do unlock "${locks[i]}"; done
  [ -z "$scratch" ] || rm -rf "$scratch"
  echo end >&9
  wait "$watcher" 2>/dev/null || true
}
trap clean_up EXIT
trap 'exit 130' INT
trap 'exit 143' TERM HUP

# SIGKILL runs no trap, but it closes this pipe, whose reader knows which children are left.
watch_children() {
  local line left=
  trap '' INT TERM HUP
  while read -r line && [ "$line" != end ]; do left=$line; done
  for line in $left; do kill "$line" || true; done
}
exec 9> >(watch_children >/dev/null 2>&1)
watcher=$!

# Starts a command in the background, as $child.
spawn() {
  "$@" </dev/null 9>&- &
  child=$!
  children+=("$child")
  echo "${children[*]}" >&9
}

stop_last_child() {
  local last=$((${#children[@]} - 1))
  kill "${children[last]}" 2>/dev/null || true
  wait "${children[last]}" 2>/dev/null || true
  unset "children[$last]"
  echo "${children[*]:-}" >&9
}

# Runs a command to its end. Bash would hold back a signal while a plain command ran.
supervise() {
  local status=0
  spawn "$@"
  wait "$child" || status=$?
  stop_last_child
  return "$status"
}

# A lock file holds a process's id and command line. A killed holder's lock is taken over, even
# when another program has its id by then.
try_lock() {
  local holder
  mkdir -p "$(dirname "$1")"
  holder=$(cat "$1" 2>/dev/null) || true
  [ -z "$holder" ] || [ "$holder" = "$(describe_process "${holder%% *}")" ] || rm -f "$1"
  (set -o noclobber && echo "$self" >"$1") 2>/dev/null && locks+=("$1")
}

describe_process() {
  ! kill -0 "$1" 2>/dev/null || echo "$1 $(ps -ww -o args= -p "$1" 2>/dev/null | cksum)"
}
self=$(describe_process $$)

lock() {
  local waits=0
  until try_lock "$1"; do
    [ -w "$(dirname "$1")" ] || fail "cannot write to the folder $(dirname "$1")."
    [ $((++waits)) -ne 25 ] || echo "Waiting for another script, which holds $1." >&2
    sleep 0.2
  done
}

unlock() {
  [ "$(cat "$1" 2>/dev/null)" != "$self" ] || rm -f "$1"
}

# lock_data DIR USER: one engine and one server at most use a data folder.
lock_data() {
  { mkdir -p "$1" && [ -w "$1" ]; } 2>/dev/null || fail "cannot write to the folder $1."
  try_lock "$1/$2.lock" || fail "another $2 is using $1; name another folder with --data."
}

# Sets $dynoxide, installing it in the user's cache the first time.
need_engine() {
  local home=$cache/dynoxide-1.5.0 rust
  find_engine "$home" && return
  lock "$home.lock"
  if ! find_engine "$home"; then
    rust=$(cargo --version 2>/dev/null | sed -n 's/^cargo 1\.\([0-9]*\).*/\1/p') || true
    if [ "${rust:-0}" -ge 88 ]; then
      echo "Building the DynamoDB engine, dynoxide. This takes a few minutes, once." >&2
      supervise cargo install dynoxide-rs --quiet --version 3.2.0 --locked --no-default-features \
        --features native-sqlite,http-server,cli --root "$home" >&2 || true
    elif command -v npm >/dev/null; then
      echo "Installing the DynamoDB engine, dynoxide, once." >&2
      supervise npm install --prefix "$home" dynoxide@1.5.0 >&2 || true
    else
      fail "installing the DynamoDB engine needs Rust 1.88 or later, or npm."
    fi
    find_engine "$home" || fail "dynoxide could not be installed; the reason is above."
  fi
  unlock "$home.lock"
}

find_engine() {
  for dynoxide in "$1/bin/dynoxide" "$1/node_modules/.bin/dynoxide"; do
    [ ! -x "$dynoxide" ] || return 0
  done
  return 1
}

# start_engine PORT FILE: sets $dynamodb to its URL and $child to its process.
# With no port it takes one that browsers refuse to contact, since the engine answers any web page.
start_engine() {
  local port ports=${1:-10080 6665 6666 6667 6668 6669 6697 6566 6679 6000 5060 5061 4190 4045 3659}
  need_engine
  for port in $ports; do
    if try_lock "$cache/ports/$port" && ! listening "$port"; then
      spawn "$dynoxide" --port "$port" --log quiet --db-path "$2" >/dev/null
      await_port "$port" "the engine"
      index_stream "$2"
      # shellcheck disable=SC2034
      dynamodb=http://127.0.0.1:$port
      return
    fi
    unlock "$cache/ports/$port"
  done
  fail "the engine's port is in use: $ports."
}

# The same, with data that goes when the script ends.
start_scratch_engine() {
  local room parent=${TMPDIR:-/tmp}
  # The engine syncs its file after every write, so keep it in memory where there is room.
  room=$(df -Pk /dev/shm 2>/dev/null | awk 'NR == 2 { print $4 }') || true
  [ "${room:-0}" -lt 4000000 ] || parent=/dev/shm
  scratch=$(mktemp -d "$parent/corkboard.XXXXXX")
  start_engine "" "$scratch/table.db"
}

# dynoxide reads its whole stream to number each record, so writes slow down as the stream grows.
index_stream() {
  python3 -c 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).execute(sys.argv[2])' "$1" \
    'CREATE INDEX IF NOT EXISTS stream_order
       ON _stream_records (table_name, CAST(sequence_number AS INTEGER))' 2>/dev/null ||
    echo "Without Python 3 and its sqlite3 module, the engine slows down as it is written to." >&2
}

await_port() {
  local i
  for ((i = 0; i < 1200; i++)); do
    kill -0 "$child" 2>/dev/null || fail "$2 stopped before it listened on port $1."
    ! listening "$1" || return 0
    sleep 0.05
  done
  fail "$2 did not listen on port $1 within a minute."
}

# Sets $classpath to the product and the local server, building them if the sources have changed.
# Each build has a folder of its own, so a new one never disturbs a running server.
need_build() {
  local sum build
  sum=$(cd "$root" && find pom.xml src/main src/local -type f -exec cksum {} + | sort | cksum)
  build=$root/target/local/${sum%% *}
  if ! built "$build"; then
    lock "$root/target/local/lock"
    if ! built "$build"; then
      echo "Building Corkboard." >&2
      rm -rf "$build"
      mkdir -p "$build"
      supervise mvn --batch-mode --quiet --file "$root/pom.xml" -Plocal "-Dcorkboard.target=$build" \
        test-compile dependency:build-classpath "-Dmdep.outputFile=$build/libraries" \
        >"$build/log" 2>&1 || {
        cat "$build/log" >&2
        fail "the build failed; Maven's reason is above."
      }
      touch "$build/done"
    fi
    unlock "$root/target/local/lock"
  fi
  # shellcheck disable=SC2034
  classpath=$build/classes:$build/test-classes:$(cat "$build/libraries")
}

# A build also needs its libraries, which are in Maven's cache and may have been cleared.
built() {
  local jars
  [ -f "$1/done" ] || return 1
  IFS=: read -r -a jars <"$1/libraries" || true
  ls "${jars[@]}" >/dev/null 2>&1
}

# operate CLASS COUNT ARGUMENT...: runs an operator's command on that many tables.
operate() {
  local class=$1 count=$2 tables=() dynamodb=
  shift 2
  while [ $# -gt 0 ]; do
    case $1 in
      --dynamodb) need_loopback "${2:-}" && dynamodb=$2 && shift ;;
      -h | --help) usage && exit ;;
      -*) fail "unknown option '$1'; see $0 --help." ;;
      *) tables+=("$1") ;;
    esac
    shift
  done
  [ ${#tables[@]} -eq "$count" ] ||
    fail "name the table, as in $0 --help: a stack's TableName output, or corkboard on a local engine."
  need_java
  [ -z "$dynamodb" ] || no_real_aws
  need_build
  DYNAMODB_ENDPOINT=$dynamodb supervise "$java" -cp "$classpath" "$class" "${tables[@]}"
}
