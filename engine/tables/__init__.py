"""Arrays compiled from the reference game. Kernels read these and know nothing of switches."""
