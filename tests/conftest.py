"""Settings for the whole suite: property tests are quick, and try the same inputs on every run."""

from hypothesis import HealthCheck, settings

# No deadline, since the first example may have to wait for numba to compile.
settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")
