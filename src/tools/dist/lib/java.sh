# shellcheck shell=sh disable=SC2034,SC2154
# Sourced by the programs in bin, with $home set. Sets $java, $lib and $classpath.

if [ -x "$home/runtime/bin/java" ]; then
  java=$home/runtime/bin/java
elif [ -n "${JAVA_HOME:-}" ]; then
  java=$JAVA_HOME/bin/java
else
  java=$(command -v java || true)
fi
if [ ! -x "$java" ]; then
  echo "Backlot needs Java 17 or later. Install it, or set JAVA_HOME to its folder." >&2
  exit 1
fi

lib=$home/lib
if [ -d /proc/self/fd ]; then
  # Java takes the encoding of file names from the locale.
  [ "$(locale charmap 2>&1)" = UTF-8 ] || export LC_ALL=C.UTF-8
  # With a heap for each thread, the C library holds on to much of what is freed.
  export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-2}"
  # A class archive is tied to the paths of its jars. This one stays the same wherever they are moved.
  exec 9<"$lib"
  lib=/proc/self/fd/9
fi

classpath=
for jar in "$lib"/*.jar; do
  classpath=$classpath${classpath:+:}$jar
done

# Prints what the class archives depend on: this Java, and these very jars.
stamp() {
  stat -L --printf '%s-%Y.' "$java" "$lib"/*.jar 2>/dev/null
}
