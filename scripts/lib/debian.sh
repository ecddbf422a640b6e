# shellcheck shell=bash
# Debian's packages for another architecture, and its sources, without changing this system.

# private_apt FOLDER ARCHITECTURE APT_GET_ARGUMENT...: runs apt-get in FOLDER, with its own lists.
private_apt() (
  mkdir -p "$1/lists/partial" && cd "$1" || exit
  # shellcheck disable=SC2016 # apt fills these in
  apt-get indextargets --format '$(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Component: main' |
    sort -u | sed 's/.*/deb &\ndeb-src &/' >sources.list
  local options=(-qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$PWD/lists" -o Dir::State::Status=/dev/null -o "Dir::Cache=$PWD"
    -o "APT::Architecture=$2" -o "APT::Architectures=$2" -o "APT::Sandbox::User=$(id -un)")
  apt-get "${options[@]}" update && apt-get "${options[@]}" "${@:3}"
)
