"""Tests of the runner, which need no engine, no peer and no clock."""
