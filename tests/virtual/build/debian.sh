#!/bin/bash
# usage: debian.sh FOLDER PYTHON
# Makes FOLDER/root, a bare Debian 13 that stands in for Raspberry Pi OS Lite, with its kernel
# and initrd beside it. The packages in FOLDER/packages.txt and the wheels in
# FOLDER/requirements.txt are not installed, only put where its apt and pip will find them.
set -euo pipefail
umask 022
here=$(dirname "$(realpath "$0")")
python=$2
cd "$1"

# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
bootstrap() {
    mmdebstrap --variant=apt --architectures=amd64 --dpkgopt=force-unsafe-io \
        --dpkgopt='path-exclude=/usr/share/'{doc,man,locale}'/*' "$@" \
        "${mirror:?apt knows no Debian mirror; run apt-get update on a Debian host}"
}
download() { "$python" -m pip download --quiet "$@"; }

bootstrap trixie workshop --include=linux-headers-amd64,linux-source,make,gcc,xz-utils,swig \
    --include=python3-dev,python3-pip,python3-setuptools,python3-wheel
cp -r "$here" workshop/parts
download --dest=workshop/parts/sources --no-deps --no-binary=lgpio lgpio==0.2.2.0 rpi-lgpio==0.6
chroot workshop env -i PATH=/usr/sbin:/usr/bin bash /parts/workshop.sh

mv workshop/parts/debs debs
# shellcheck disable=SC2016
bootstrap trixie root --include=linux-image-amd64,tiny-initramfs,systemd-sysv,udev,dbus,kmod \
    --include=libpam-systemd,login,passwd,sudo,e2fsprogs,procps,python3 \
    --customize-hook='export APT_CONFIG=$MMDEBSTRAP_APT_CONFIG
        apt-get install --yes --download-only $(apt-cache pkgnames | grep -Fxf packages.txt) &&
        mv "$1"/var/cache/apt/archives/*.deb debs'

(cd debs && dpkg-scanpackages . >Packages)
mv debs root/srv/debs
echo 'deb [trusted=yes] file:/srv/debs ./' >root/etc/apt/sources.list

download --dest=root/srv/wheels --requirement=requirements.txt --only-binary=:all: \
    --python-version=3.13 --platform=manylinux_2_{17..41}_x86_64 --platform=manylinux2014_x86_64
printf '%s\n' '[global]' 'no-index = true' 'find-links = /srv/wheels' >root/etc/pip.conf

kernel=$(basename root/lib/modules/*)
install -D -m644 -t "root/lib/modules/$kernel/updates" workshop/parts/modules/*.ko
chroot root depmod "$kernel"
chroot root mktirfs -o /initrd -m no -M no --include-modules=virtio_blk,crc32c_generic,ext4 "$kernel"
mv root/initrd initrd
mv "root/boot/vmlinuz-$kernel" kernel
rm -rf --one-file-system workshop
