#!/bin/bash
# Installs or upgrades Vigil on Pi OS Lite, Bookworm or Trixie. Saves and settings are kept.
#
#   sudo systemd/install.sh [--uninstall | --no-pi-packages]
#
# --no-pi-packages leaves out the camera and GPIO packages, which plain Debian lacks.
set -euo pipefail
umask 022

source=$(cd "$(dirname "$0")/.." && pwd)
home=/opt/vigil
unit=/etc/systemd/system/vigil.service
settings=/etc/vigil/settings.toml
command=/usr/local/bin/vigil

debian_packages=(python3-venv python3-numpy python3-opencv python3-pygame fontconfig libfribidi0
  fonts-dejavu-core libegl1 libegl-mesa0 libgles2 libgl1-mesa-dri)
pi_packages=(python3-picamera2 python3-rpi-lgpio)

fail() {
  echo "Error: $1" >&2
  exit 1
}

systemd_is_running() {
  [ -d /run/systemd/system ]
}

uninstall() {
  if systemd_is_running; then systemctl stop vigil || true; fi
  if [ -f "$unit" ]; then systemctl disable vigil; fi
  rm -rf "$unit" "$command" "$home"
  if systemd_is_running; then systemctl daemon-reload; fi
  echo "Vigil is removed. Its saves stay in /var/lib/vigil, and its settings in $settings."
}

# Beside the running one, so that an upgrade that fails or loses power leaves that working.
build_release() {
  release=$(mktemp -d "$home/release-XXXXXX")
  chmod 755 "$release"
  /usr/bin/python3 -m venv --system-site-packages "$release"
  # pip cannot see apt's OpenCV, and its own numpy or pygame would break the camera or the screen.
  "$release/bin/python" - "$source/pyproject.toml" >"$release/requirements.txt" <<'PYTHON'
import sys, tomllib
with open(sys.argv[1], "rb") as file:
    needs = tomllib.load(file)["project"]["dependencies"]
print(*(need for need in needs if not need.startswith(("numpy", "opencv", "pygame"))), sep="\n")
PYTHON
  "$release/bin/pip" install --quiet --requirement "$release/requirements.txt"
  "$release/bin/pip" install --quiet --no-deps "$source"
  "$release/bin/vigil" --help >/dev/null
}

add_user() {
  id vigil >/dev/null 2>&1 ||
    useradd --system --user-group --home-dir /var/lib/vigil --shell /usr/sbin/nologin vigil
  # Joined here and not in the unit, where a missing group would stop it from starting.
  for group in video render input gpio audio; do
    if getent group "$group" >/dev/null; then usermod --append --groups "$group" vigil; fi
  done
  install -d -o vigil -g vigil -m 700 /var/lib/vigil
}

add_command() {
  cat >"$command" <<WRAPPER
#!/bin/sh
# As root, Vigil runs as the table's own user, on the table's saves and settings.
[ "\$(id -u)" = 0 ] || exec $home/current/bin/vigil "\$@"
exec runuser -u vigil -- env VIGIL_DATA=/var/lib/vigil VIGIL_CONFIG=$settings \\
  LG_WD=/var/lib/vigil $home/current/bin/vigil "\$@"
WRAPPER
  chmod 755 "$command"
}

case "${1-}" in
  "" | --uninstall) ;;
  --no-pi-packages) pi_packages=() ;;
  *) fail "$1 is not an option; use --uninstall, --no-pi-packages or none." ;;
esac
[ "$(id -u)" = 0 ] || fail "This needs root; run it with sudo."
if [ "${1-}" = --uninstall ]; then
  uninstall
  exit
fi

apt-get update --quiet
DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet --no-install-recommends \
  "${debian_packages[@]}" "${pi_packages[@]}" ||
  fail "apt could not install the packages; check the network, and that this is Pi OS."
mkdir -p "$home"
build_release
add_user
[ -f "$settings" ] || install -D -m 644 "$source/device/settings.toml" "$settings"
install -m 644 "$source/systemd/vigil.service" "$unit"
add_command
sync
ln -sfn "$release" "$home/next"
mv -T "$home/next" "$home/current"
systemctl enable vigil
if systemd_is_running; then
  systemctl daemon-reload
  systemctl restart vigil
fi
find "$home" -maxdepth 1 -name 'release-*' ! -path "$release" -exec rm -rf {} +
echo "Vigil is installed, and starts at boot. To check the hardware: sudo vigil doctor"
