"""Timings beside the fastest peers, each in a process of its own, on the same inputs."""
