# Finds the tools that ./gyre, ./check and a release's bin/gyre need, and starts the command.

# Points JAVA_HOME at a Java 25 that has this program.
find_jdk() {
  local home on_path
  on_path=$(command -v java) && on_path=$(dirname "$(dirname "$(readlink -f "$on_path")")")
  for home in "${JAVA_HOME:-}" "$on_path" /usr/lib/jvm/* "${HOME:-}"/.sdkman/candidates/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home; do
    if [ -x "$home/bin/$1" ] && grep -qs '^JAVA_VERSION="25[."]' "$home/release"; then
      export JAVA_HOME=$home
      return
    fi
  done
  echo "gyre: no JDK 25 was found (install one, and set JAVA_HOME to it)" >&2
  exit 1
}

need_maven() {
  command -v mvn >/dev/null || {
    echo "gyre: building needs Maven 3.10 or later (install it, and put mvn on the PATH)" >&2
    exit 1
  }
}

# Sets the array tornado_flags to the JVM flags of the SDK's launcher.
find_tornado_flags() {
  local printed word words
  printed=$("$TORNADOVM_HOME/bin/tornado" --printJavaFlags 2>/dev/null | grep -e '--module-path') || {
    echo "gyre: $TORNADOVM_HOME/bin/tornado --printJavaFlags failed (run it to see why)" >&2
    exit 1
  }
  # The flags are printed unquoted after the path of java, so the SDK's path is masked while they are split.
  printed=${printed#*bin/java }
  read -r -a words <<<"${printed//"${TORNADOVM_HOME%/}"/%SDK%}"
  tornado_flags=()
  for word in "${words[@]}"; do
    # The launcher puts the current folder on the module path, where any stray jar stops the JVM.
    word=${word#.:}
    tornado_flags+=("${word//%SDK%/"${TORNADOVM_HOME%/}"}")
  done
}

# Maven builds the tornado device whenever the variable is set, so it must be usable or gone.
check_tornado_home() {
  if [ -z "${TORNADOVM_HOME:-}" ]; then
    unset TORNADOVM_HOME
  elif [ ! -f "$TORNADOVM_HOME/share/java/tornado/tornado-api-5.2.0-jdk25.jar" ]; then
    echo "gyre: $TORNADOVM_HOME is not TornadoVM 5.2.0-jdk25, so the tornado device is left out" >&2
    unset TORNADOVM_HOME
  fi
}

# Replaces this shell by Java, with these arguments after the usual options.
launch() {
  # JMH still calls sun.misc.Unsafe, of which the JVM would warn.
  local options=(-XX:MaxRAMPercentage=80 --sun-misc-unsafe-memory-access=allow)
  # Large arrays fill in half the time on huge pages. Where Linux has none, the JVM would warn.
  if grep -qs '\[madvise\]' /sys/kernel/mm/transparent_hugepage/enabled; then
    options+=(-XX:+UseTransparentHugePages)
  fi
  if [ -n "${TORNADOVM_HOME:-}" ] && [[ " $* " =~ \.jar\ devices\ |\ --device[\ =]tornado\  ]]; then
    find_tornado_flags
    options+=("${tornado_flags[@]}")
  fi
  # shellcheck disable=SC2086 # The user's options are meant to be split into words.
  exec "$JAVA_HOME/bin/java" "${options[@]}" ${GYRE_JAVA_OPTIONS:-} "$@"
}
