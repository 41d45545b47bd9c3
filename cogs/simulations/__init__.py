"""The queue in which every game's simulations wait, run, show progress and can be cancelled."""
