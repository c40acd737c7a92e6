"""The presentation, which any window that plays a run can give on a projector."""
