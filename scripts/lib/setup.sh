# shellcheck shell=bash
# The set-up that the scripts share. Sourcing it moves to the top of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit

# install_packages GROUP...: installs what scripts/packages lists for them and this system lacks.
install_packages() {
  local group package missing=() as_root=()
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian: install the equivalents of scripts/packages ($*) yourself." >&2
    return
  fi
  while read -r group package; do
    if [[ " $* " == *" $group "* && -n $package ]] &&
      ! dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
      missing+=("$package")
    fi
  done <scripts/packages
  if ((${#missing[@]} == 0)); then return; fi

  echo "Installing: ${missing[*]}" >&2
  if ((EUID != 0)); then as_root=(sudo); fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# configure [CMAKE_OPTION...]: sets up build/, keeping the options that it was given before.
configure() {
  local preset=(--preset default)
  if [[ -f build/CMakeCache.txt ]]; then preset=(-S . -B build); fi
  cmake "${preset[@]}" --log-level=WARNING "$@" >/dev/null
}

# One compiler a core, since each can take a gigabyte.
build() {
  cmake --build build --parallel "$(nproc)"
}
