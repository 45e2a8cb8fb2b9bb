#!/bin/sh
# Installs the named needs where they are missing, or prints the command that would.
# Needs: venv, pango, chromium, webkit, gettext, postgresql, caddy, npm.
set -u
PYTHON=${PYTHON:-python3}

present() {
  case $1 in
    venv) "$PYTHON" -c 'import ensurepip' 2>/dev/null ;;
    pango)
      if [ "$(uname)" = Darwin ]; then brew list pango >/dev/null 2>&1; else
        "$PYTHON" -c 'import ctypes
for name in ("libpango-1.0.so.0", "libpangoft2-1.0.so.0", "libharfbuzz-subset.so.0"): ctypes.CDLL(name)' 2>/dev/null
      fi ;;
    chromium)
      [ -n "${MUSTER_CHROMIUM:-}" ] || [ -d "/Applications/Google Chrome.app" ] || [ -d /Applications/Chromium.app ] ||
        command -v chromium-headless-shell >/dev/null ||
        command -v chromium >/dev/null || command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null ;;
    webkit) command -v WebKitWebDriver >/dev/null && command -v xvfb-run >/dev/null && command -v xauth >/dev/null ;;
    npm) command -v npm >/dev/null ;;
    caddy) command -v caddy >/dev/null ;;
    gettext) command -v xgettext >/dev/null ;;
    postgresql) command -v pg_virtualenv >/dev/null && ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 ;;
  esac
}

apt_packages="" brew_packages="" dnf_packages=""
for need in "$@"; do
  present "$need" && continue
  apt=$need brew=$need dnf=$need
  case $need in
    venv) apt=python3-venv brew=python dnf=python3 ;;
    pango) apt="libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core" ;;
    npm) brew=node ;;
    webkit) apt="webkit2gtk-driver xvfb xauth" ;;
    chromium) apt=chromium-headless-shell brew=google-chrome ;;
  esac
  apt_packages="$apt_packages $apt" brew_packages="$brew_packages $brew" dnf_packages="$dnf_packages $dnf"
done
[ -n "$apt_packages" ] || exit 0

if command -v apt-get >/dev/null; then
  sudo="sudo " && [ "$(id -u)" = 0 ] && sudo=""
  install="${sudo}apt-get update -qq && ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq$apt_packages"
elif command -v brew >/dev/null; then
  install="brew install$brew_packages"
else
  echo "Muster needs system packages. On Fedora: sudo dnf install$dnf_packages" >&2
  echo "On Arch: sudo pacman -S$dnf_packages. On macOS, with Homebrew: brew install$brew_packages" >&2
  exit 1
fi

echo "Installing missing system packages: $install"
sh -c "$install" && exit 0
echo "That did not work. Run it yourself, then try again:" >&2
echo "  $install" >&2
exit 1
