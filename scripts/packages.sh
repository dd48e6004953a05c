# shellcheck shell=sh disable=SC2034,SC2086
# Sourced by the other scripts: installs the Debian packages that are missing.

WINDOW_PACKAGES="libgtk-3-0 libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libglx-mesa0 libxtst6 libxxf86vm1 fonts-dejavu-core"
TEST_PACKAGES="xvfb xauth python3 glslang-tools nginx-light"

need_packages() {
  for tool in java mvn; do
    command -v "$tool" >/dev/null || { echo "Backlot needs a JDK (17 or later) and Maven; '$tool' is missing." >&2; exit 1; }
  done
  [ "$(uname -s)" = Linux ] || return 0
  if ! command -v apt-get >/dev/null; then
    echo "Backlot needs your system's equivalents of these Debian packages: $*" >&2
    return 0
  fi
  # A renamed package (libgtk-3-0t64) provides its old name.
  present=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | sed -n 's/^installed //p' | tr ' ,' '\n\n')
  missing=""
  for package in "$@"; do
    printf '%s\n' "$present" | grep -qxF "$package" || missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  echo "Installing with apt-get:$missing" >&2
  sudo=""
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq >&2
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing >&2
}
