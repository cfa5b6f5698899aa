"""The parts of rtlbe-report.  docs/record.md describes what they read."""
