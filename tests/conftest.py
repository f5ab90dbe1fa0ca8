"""Hypothesis profiles, and the rule that CI may skip nothing that it installs."""

import os

import pytest
from hypothesis import HealthCheck, settings

# Only the checks on time are off, since a busy machine fails them.
_COMMON = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow], "database": None}
settings.register_profile("brief", max_examples=12, derandomize=True, **_COMMON)
settings.register_profile("quick", max_examples=18, derandomize=True, **_COMMON)
settings.register_profile("thorough", max_examples=60, derandomize=True, **_COMMON)
settings.register_profile("long", max_examples=2000, derandomize=False, print_blob=True, **_COMMON)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def _forbid_missing_package(report):
    if report.skipped and os.environ.get("HEARTS_FULL_TESTS") and "could not import" in str(report.longrepr):
        report.outcome = "failed"
        report.longrepr = f"HEARTS_FULL_TESTS is set, so this may not be skipped: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_missing_package((yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_missing_package((yield))
