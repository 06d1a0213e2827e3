#!/bin/sh
#SBATCH --job-name=cistron
#SBATCH --array=1-10
#SBATCH --cpus-per-task=4
#SBATCH --mem=4G
#SBATCH --time=60
#SBATCH --output=cistron-%A_%a.log

# Runs "cistron batch" as a job array, a shard to a task:
#
#   sbatch --array=1-100 workflow/cistron.sbatch -o results samples.tsv
#
# After a failure or a time limit, submit the whole array again: finished
# samples are skipped.
shard=$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN + 1))
exec cistron batch --shard "$shard/$SLURM_ARRAY_TASK_COUNT" "$@"
