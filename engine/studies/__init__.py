"""Questions about variants, answered by the sampler or the solver."""
