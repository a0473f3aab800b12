"""The only place that wires parts together: the box, the appliance and the test harness."""
