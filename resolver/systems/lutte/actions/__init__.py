"""One function an action. Each checks what it needs, spends its time, then rolls."""
