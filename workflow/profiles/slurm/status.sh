#!/bin/sh
# Tells Snakemake how a Slurm job stands. Without this it would wait for ever on
# one that Slurm killed for its time or memory.
job=${1%%;*} # sbatch --parsable may add ";CLUSTER".

state=$(squeue --noheader --states=all --jobs="$job" --format=%T 2>&1)
case $state in
*"Invalid job id"* | "") # The controller forgets a job minutes after its end.
	state=$(sacct --noheader --allocations --parsable2 --jobs="$job" --format=State 2>/dev/null) ;;
esac
case $state in
COMPLETED) echo success ;;
BOOT_FAIL | CANCELLED* | DEADLINE | FAILED | NODE_FAIL | OUT_OF_MEMORY | PREEMPTED | TIMEOUT | "") echo failed ;;
*) echo running ;; # Also while the controller doesn't answer.
esac
