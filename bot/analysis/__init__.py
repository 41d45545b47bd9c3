"""Simulators, exact values and HAL. They read the rules, never the other way round."""
