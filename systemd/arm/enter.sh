#!/bin/bash
# Runs a command in an arm64 root. Only run.sh calls this, from inside a new user and mount
# namespace, so the mounts and the emulator's registration end with the command.
#
#   enter.sh ROOT EMULATOR SOURCE COMMAND...
set -euo pipefail

root=$1
emulator=$2
source=$3
shift 3
# The start of an ELF file for aarch64, and which of its bits matter.
magic='\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00'
mask='\xff\xff\xff\xff\xff\xff\xff\x00\xff\xff\xff\xff\xff\xff\xff\xff\xfe\xff\xff\xff'

mkdir -p "$root"/{binfmt,dev,proc,source,sys,tmp}
mount --types binfmt_misc binfmt_misc "$root/binfmt" || {
  echo "Error: this kernel allows no emulator in a namespace; use Linux 6.7 or later." >&2
  exit 1
}
echo ":arm64:M::$magic:$mask:$emulator:F" >"$root/binfmt/register"
for folder in dev proc sys; do mount --rbind "/$folder" "$root/$folder"; done
mount --bind --read-only "$source" "$root/source"
# The Pi 4's processor, so that an instruction that only newer ones have would fail here too.
exec env --ignore-environment QEMU_CPU=cortex-a72 HOME=/tmp LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin \
  PIP_NO_INDEX=1 PIP_FIND_LINKS=/wheels PIP_COMPILE=false OPENBLAS_NUM_THREADS=1 TZ=UTC \
  chroot "$root" "$@"
