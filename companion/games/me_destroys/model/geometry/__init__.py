"""Where things are and what lies between them, in cm from the south-west corner. All pure."""
