software-deployment-method: [conda]
# One copy of each tool environment serves every study.
conda-prefix: ~/.cache/examinee/envs
cores: all
scheduler: greedy
# A `run:` block would otherwise start a second Snakemake.
force-use-threads: true
# One model's failure must not stop the others.
keep-going: true
# Examinee holds its own lock, which a killed run releases, so the same command resumes.
nolock: true
rerun-incomplete: true
# Each job's list of files would bury the progress and the messages.
quiet: [rules, reason, host]
