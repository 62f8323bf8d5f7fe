#!/bin/bash
# A Slurm job array that works on a planned job, with one task for each shard. For 64 shards:
#
#     sbatch --array=0-63 deploy/job.sbatch DIR
#
# DIR must be on a file system that all nodes share. Words after it go to `taquin job work`. Flags
# before the script, such as --cpus-per-task=8 or --partition=long, replace those below.
#SBATCH --job-name=taquin
#SBATCH --cpus-per-task=1
#SBATCH --mem=2G
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@120
set -u
: "${1:?give the folder of the job}" "${SLURM_ARRAY_TASK_ID:?give sbatch --array=0-N, where N is the last shard}"

# Slurm itself requeues a task whose node fails, or that is preempted. This script does so when the
# task nears its time limit, and when its worker is killed.
readonly MOST_RESTARTS=1000 KILLED_STATUS=137

taquin job work "$@" --workers "${SLURM_CPUS_PER_TASK:-1}" --progress &
worker=$!
is_out_of_time=false
trap 'is_out_of_time=true; kill -TERM "$worker"' USR1
wait "$worker"
status=$?
# The signal has ended that wait early, and the worker is still saving.
if $is_out_of_time; then wait "$worker"; fi

if { $is_out_of_time || ((status == KILLED_STATUS)); } && ((${SLURM_RESTART_COUNT:-0} < MOST_RESTARTS)); then
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
fi
exit "$status"
