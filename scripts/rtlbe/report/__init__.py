"""The parts of rtlbe-report.  docs/report.md describes what they read."""
