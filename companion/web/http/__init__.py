"""What every request passes through: guards, limits, bodies and errors."""
