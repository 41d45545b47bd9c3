"""Hints, grading, the chart, the trainer and the simulator."""
