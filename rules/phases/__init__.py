"""The five phases. These functions list chance outcomes and legal choices; they never roll or choose."""
