"""The thirteen actions. Each checks before it spends, and raises a Hindrance if it must."""
