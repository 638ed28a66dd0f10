"""`touchline` in a process of its own, forked from one that has done the imports: most of a start."""

import multiprocessing
import os

from tests.support import seeds

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(
    ["touchline.api.cli.main", "touchline.api.cli.hosting.serve", "touchline.service.store.postgres"]
)


class Forked:
    """Has what the tests use of a Popen. The process calls `first`, a function of `tests.support`."""

    def __init__(self, arguments, folder, log_file, first=None):
        self._process = _forks.Process(target=_run, args=(arguments, folder, log_file, first), daemon=True)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def wait(self, timeout):
        self._process.join(timeout)
        assert self.poll() is not None, "it did not end"
        return self.poll()


async def only_loopback(host):
    """The tests' resolver. Whatever URL a fuzzer makes up, no name is looked up and no stranger called."""
    if host != "127.0.0.1":
        raise OSError("no such host")
    return [host]


def _run(arguments, folder, log_file, first):
    from touchline.api.cli.main import main
    from touchline.service.webhooks import sender

    sender.look_up = only_loopback
    if seeds.FILE in os.environ:
        seeds.use_seeds()
    if first:
        first()
    os.chdir(folder)
    log = os.open(log_file, os.O_WRONLY | os.O_APPEND)
    for output in (1, 2):
        os.dup2(log, output)
    main(arguments)
