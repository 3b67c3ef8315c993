# Used with `--profile`, this adds to profiles/default. See docs/cluster.md.
executor: slurm
jobs: 50
software-deployment-method: [conda]
# Snakemake's own choice, sacct, waits for ever on a cluster without accounting.
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 10
# A node's files can take a while to show on the submitting host.
latency-wait: 60
