"""What the service tells Prometheus. Under `--workers`, any worker answers for all of them."""

import os

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
"""The variable that names where workers keep their figures. The library reads it when it is imported."""

SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

COMMANDS = Counter("touchline_commands", "Commands from clients that were accepted, retries included.")
EVENTS = Counter("touchline_log_entries", "Entries committed to the log.")
CONFLICTS = Counter("touchline_conflicts", "Writes that were decided again, because another came first.")
STORE_FAILURES = Counter("touchline_store_failures", "Reads and writes that failed in the store.")
COMMIT_SECONDS = Histogram("touchline_commit_seconds", "Time to put one commit on the disk.", buckets=SECONDS)
BATCH_SIZE = Histogram(
    "touchline_commit_batch_size", "Writes in one commit.", buckets=(1, 2, 4, 8, 16, 32, 64, 256, 1024)
)
PROJECTION_LAG = Gauge(
    "touchline_projection_lag",
    "Events that the slowest list has yet to take in.",
    multiprocess_mode="livemax",
)
STREAMS = Gauge("touchline_open_streams", "Open streams and long polls.", multiprocess_mode="livesum")
CACHED_MATCHES = Gauge("touchline_cached_matches", "Matches in memory.", multiprocess_mode="livesum")
WAITING_WRITES = Gauge("touchline_waiting_writes", "Writes queued for a commit.", multiprocess_mode="livesum")
DAMAGED = Gauge(
    "touchline_damaged_streams",
    "Each damaged stream, by the start of its id. Standard error has the whole id.",
    ["stream"],
    multiprocess_mode="max",
)


def exposition() -> bytes:
    if SHARED_FOLDER not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
