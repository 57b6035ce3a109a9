"""What every analysis is made of: options, the study, a curve's data, estimates and results."""
