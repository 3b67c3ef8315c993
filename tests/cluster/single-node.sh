#!/usr/bin/env bash
# Starts a one-node Slurm, runs tests/cluster on it, and leaves nothing behind.
# Needs root, and on Debian: apt-get install slurmctld slurmd slurm-client munge iproute2
# Slurm gets namespaces of its own, so it sees no network and touches no real Slurm's files.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cd "$root"

if [ -z "${EXAMINEE_TEST_SLURM:-}" ]; then
    # The environments and the model must be fetched while there is a network.
    ./run python tests/cluster/fetch.py
    EXAMINEE_TEST_SLURM=1 exec unshare --net --mount --uts --pid --fork --kill-child --mount-proc \
        bash "$root/tests/cluster/single-node.sh" "$@"
fi

hostname localhost
ip link set lo up
# Slurm's address look-ups fail where 127.0.0.1 is the only address.
ip address add 127.0.0.2/8 dev lo
mkdir -p /run/munge
for folder in /etc/slurm /run/munge /var/lib/slurm; do
    mount -t tmpfs -o mode=755 none "$folder"
done

cat >/etc/slurm/slurm.conf <<CONF
ClusterName=examinee
SlurmctldHost=localhost
SlurmUser=root
StateSaveLocation=/var/lib/slurm/state
SlurmdSpoolDir=/var/lib/slurm/spool
SlurmctldPidFile=/var/lib/slurm/slurmctld.pid
SlurmdPidFile=/var/lib/slurm/slurmd.pid
SlurmctldLogFile=/var/lib/slurm/slurmctld.log
SlurmdLogFile=/var/lib/slurm/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
MinJobAge=3600
GresTypes=gpu
NodeName=localhost CPUs=$(nproc) RealMemory=16000 Gres=gpu:1
PartitionName=main Nodes=ALL Default=YES
CONF
echo "CgroupPlugin=cgroup/v1" >/etc/slurm/cgroup.conf
# A stand-in device, so that Slurm schedules the GPU request. The model runs on the CPU.
echo "Name=gpu File=/dev/zero" >/etc/slurm/gres.conf

munge_files=/var/lib/slurm/munge
mungekey --create --keyfile "$munge_files.key"
munged --force --key-file "$munge_files.key" --log-file "$munge_files.log" \
    --seed-file "$munge_files.seed"
slurmctld
slurmd
for _ in $(seq 60); do
    [ "$(sinfo --noheader --format %T)" = idle ] && break
    sleep 1
done
sinfo

HF_HUB_OFFLINE=1 ./run pytest tests/cluster -n 0 -s "$@"
