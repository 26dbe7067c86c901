# Sourced by ./gyre and ./check: points JAVA_HOME at a JDK 25.
find_jdk() {
  local home on_path
  on_path=$(command -v java) && on_path=$(dirname "$(dirname "$(readlink -f "$on_path")")")
  for home in "${JAVA_HOME:-}" "$on_path" /usr/lib/jvm/* "${HOME:-}"/.sdkman/candidates/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home; do
    if [ -x "$home/bin/javac" ] && grep -qs '^JAVA_VERSION="25[."]' "$home/release"; then
      export JAVA_HOME=$home
      return
    fi
  done
  echo "gyre: no JDK 25 was found (install one, and set JAVA_HOME to it)" >&2
  exit 1
}

need_maven() {
  command -v mvn >/dev/null || {
    echo "gyre: building needs Maven 3.8 or later (install it, and put mvn on the PATH)" >&2
    exit 1
  }
}
