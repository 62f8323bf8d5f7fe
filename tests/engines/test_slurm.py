"""deploy/job.sbatch on a real Slurm, whose controller and two nodes all run on loopback."""

import os
import re
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from harness.jobs import SLOW_IN_SLIDES, Job
from harness.server import BINARY, ENVIRONMENT, PATIENCE_S, ROOT, free_port, run, wait_until

CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmUser=root
AuthInfo=socket={folder}/munge.socket,cred_expire=5
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool-%n
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/%n.pid
SlurmctldLogFile={folder}/controller.log
SlurmdLogFile={folder}/%n.log
NodeName=d1 NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[1]} CPUs=1 RealMemory=4096
NodeName=d2 NodeHostname={host} NodeAddr=127.0.0.1 Port={ports[2]} CPUs=1 RealMemory=4096
PartitionName=all Nodes=ALL Default=YES State=UP
"""


class Cluster:
    def __init__(self, folder):
        self.folder, self.daemons = folder, []
        path = os.pathsep.join([os.path.dirname(BINARY), os.environ["PATH"], "/usr/sbin"])
        self.environment = ENVIRONMENT | {"SLURM_CONF": str(folder / "slurm.conf"), "PATH": path}

    def start(self, *words):
        self.daemons.append(subprocess.Popen(words, env=self.environment, cwd=self.folder))

    def call(self, *words):
        return subprocess.run(list(map(str, words)), env=self.environment, cwd=self.folder,
                              stdout=subprocess.PIPE, text=True, timeout=PATIENCE_S).stdout.strip()

    def submit(self, job):
        return self.call("sbatch", "--parsable", f"--array=0-{job.shards - 1}",
                         ROOT / "deploy/job.sbatch", job.folder)

    def describe(self, task):
        words = self.call("scontrol", "show", "job", task).split()
        return dict(word.split("=", 1) for word in words if "=" in word)

    def worker_of(self, task):
        """The process of a running task that is taquin, or None."""
        fields = self.describe(task)
        if fields["JobState"] != "RUNNING":
            return None
        # Its output names the task, and the folder that holds it is this cluster's own.
        for process in Path("/proc").glob("[0-9]*"):
            try:
                if (os.readlink(process / "fd/1") == fields["StdOut"]
                        and os.readlink(process / "exe") == os.path.realpath(BINARY)):
                    return int(process.name)
            except OSError:
                continue
        return None


def has_pending_signal(process):
    return int(re.search(r"ShdPnd:\s(\w+)", Path(f"/proc/{process}/status").read_text())[1], 16)


@pytest.fixture(scope="module")
def cluster():
    # The path of a socket must be short, and munged wants all users to reach it.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "slurm.conf").write_text(CONFIGURATION.format(
            host=socket.gethostname().split(".")[0], folder=folder,
            ports=[free_port() for _ in range(3)]))
        (folder / "munge.key").write_bytes(os.urandom(128))
        (folder / "munge.key").chmod(0o600)
        slurm = Cluster(folder)
        try:
            slurm.start("munged", "--foreground", f"--socket={folder}/munge.socket", *(
                f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed")))
            wait_until((folder / "munge.socket").exists)
            slurm.start("slurmctld", "-D")
            slurm.start("slurmd", "-D", "-N", "d1")
            slurm.start("slurmd", "-D", "-N", "d2")
            wait_until(lambda: slurm.call("sinfo", "--noheader", "--format=%D %t") == "2 idle")
            yield slurm
            slurm.call("scancel", "--user=root")
            wait_until(lambda: not slurm.call("squeue", "--noheader"))
        finally:
            for daemon in reversed(slurm.daemons):
                daemon.terminate()
                daemon.wait(PATIENCE_S)


def test_an_array_finishes_though_one_task_is_killed_and_one_runs_out_of_time(cluster, tmp_path):
    text = run("scramble", "--count", 600, "--seed", "slurm")[1] + SLOW_IN_SLIDES
    flags = ["--mode", "optimal", "--metric", "multi"]
    job = Job(tmp_path / "job", text, 3, *flags, "--divide-from", 1_000_000)
    array = cluster.submit(job)
    first, second = (wait_until(lambda: cluster.worker_of(f"{array}_{task}")) for task in (0, 1))
    # The second is held, so that it cannot finish before the signal that warns of the time limit.
    os.kill(second, signal.SIGSTOP)
    nodes = {cluster.describe(f"{array}_{task}")["BatchHost"] for task in (0, 1)}
    wait_until(lambda: job.files("shards/0/answers-*"))
    os.kill(first, signal.SIGKILL)
    cluster.call("scancel", "--batch", "--signal=USR1", f"{array}_1")
    wait_until(lambda: has_pending_signal(second))
    os.kill(second, signal.SIGCONT)
    wait_until(lambda: not cluster.call("squeue", "--noheader"))
    tasks = [cluster.describe(f"{array}_{task}") for task in range(3)]
    assert [(task["JobState"], task["Restarts"]) for task in tasks] == [
        ("COMPLETED", "1"), ("COMPLETED", "1"), ("COMPLETED", "0")]
    assert nodes == {"d1", "d2"} and job.status()["proofs"]
    assert job.results("--print", "length") == run("solve", *flags, "--print", "length", text=text)


def test_a_task_that_is_cancelled_stays_so(cluster, tmp_path):
    job = Job(tmp_path / "job", "\n".join([SLOW_IN_SLIDES] * 100), 1, "--metric", "multi")
    task = cluster.submit(job) + "_0"
    wait_until(lambda: cluster.worker_of(task))
    cluster.call("scancel", task)
    wait_until(lambda: not cluster.call("squeue", "--noheader"))
    fields = cluster.describe(task)
    assert (fields["JobState"], fields["Restarts"]) == ("CANCELLED", "0")
