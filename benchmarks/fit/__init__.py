"""Fits the weights of the expert: `python -m benchmarks.fit`, in the compiled build. It needs NumPy."""
