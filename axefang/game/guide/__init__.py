"""The guided start: one instruction at a time, worked out afresh from how things stand."""
