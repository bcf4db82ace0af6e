"""Real processes on loopback, for the process tests and the benchmarks."""
